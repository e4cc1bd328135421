import csv
import json
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from guardian.analysis.history.recording import open_recording
from guardian.analysis.history.steps import End
from guardian.errors import Refusal
from guardian.system import tables
from monitor.events import Away, Back, Focus
from tests.rig.recordings import as_tockler_json, read_whole

ZONE = ZoneInfo("Europe/Berlin")
HEADER = "App;Type;Title;Begin;End"
ROWS = [
    'Writer;AppTrackItem;"café; menu.odt";2025-04-22 13:00:05;2025-04-22 13:20:00',
    "Slack;AppTrackItem;general;2025-04-22 13:20:00;2025-04-22 13:21:30",
    "Writer;AppTrackItem;notes.odt;2025-04-22 14:00:00;2025-04-22 14:05:00",
]
CLEAN = "\n".join([HEADER, *ROWS, ""])
ITEMS = json.loads(as_tockler_json(CLEAN))


def at(clock, day="2025-04-22"):
    return datetime.fromisoformat(f"{day} {clock}").replace(tzinfo=ZONE).timestamp()


STEPS = [
    Focus(at("13:00:05"), "Writer", "café; menu.odt"),
    Focus(at("13:20:00"), "Slack", "general"),
    Away(at("13:22:30"), "idle"),
    Back(at("14:00:00")),
    Focus(at("14:00:00"), "Writer", "notes.odt"),
    End(at("14:05:00")),
]


def steps(*rows, order=None):
    return read_whole("\n".join(["App;Title;Begin;End", *rows]), ZONE, order).steps


def separated_by(separator):
    return CLEAN.replace(";", separator).replace(f"café{separator}", "café;")


SAVED_AS = {
    "exported": CLEAN.encode(),
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16 with tabs": separated_by("\t").encode("utf-16"),
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "commas": separated_by(",").encode(),
    "title rows": f"sep=;\nMy April;;;;\n\n{CLEAN}".encode(),
    "a title in brackets": f"[April]\n{CLEAN}".encode(),
    "a NUL in a title": CLEAN.replace("general", "general\0").encode(),
    "blank rows": CLEAN.replace("\n", "\n\n;;;;\n").encode(),
    "newest first": "\n".join([HEADER, *ROWS[::-1]]).encode(),
    "two overlapping exports joined": (CLEAN + CLEAN).encode(),
    "database names": CLEAN.replace(HEADER, "app;taskName;title;beginDate;endDate").encode(),
    "JSON": as_tockler_json(CLEAN).encode(),
    "JSON on one line, in UTF-16": json.dumps(ITEMS).encode("utf-16"),
    "JSON, newest first": json.dumps(ITEMS[::-1]).encode(),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_an_export_reads_the_same_however_it_was_saved(way, tmp_path):
    (tmp_path / "export").write_bytes(SAVED_AS[way])
    assert list(open_recording(tmp_path / "export", ZONE, None).steps) == STEPS


def test_one_title_that_is_not_utf_8_does_not_garble_the_others(tmp_path):
    (tmp_path / "export").write_bytes(CLEAN.encode().replace(b"general", b"gener\x81l"))
    first, second, *_ = open_recording(tmp_path / "export", ZONE, None).steps
    assert (first.title, second.title) == ("café; menu.odt", "gener\ufffdl")


@pytest.mark.parametrize(
    "spelling",
    [
        "22-4-2025 13:00",
        "22.04.2025 13:00:00",
        "4/22/25 1:00 PM",
        "2025/04/22 13:00",
        "2025-04-22T11:00:00.000Z",
        "2025-04-22T13:00:00+02:00",
        "22-Apr-25 13:00",
        "Tuesday, April 22, 2025 1:00:00 p.m.",
        "45769,5416666667",
        "1745319600000",
    ],
)
def test_times_are_read_in_their_usual_spellings(spelling):
    assert steps(f"Writer;a;{spelling};{spelling}")[0].t == at("13:00")


@pytest.mark.parametrize("spelling", ["13:00", "2025-04-22", "April 13:00", "31-4-2025 13:00", ""])
def test_half_a_time_is_refused_with_its_line(spelling):
    with pytest.raises(Refusal, match=r"Line 2: .* is not a date with a time"):
        steps(f"Writer;a;{spelling};2025-04-22 13:05")


def on_days(*days):
    return [f"Writer;a;{day} 08:32;{day} 08:40" for day in days]


@pytest.mark.parametrize(
    ("days", "first"),
    [
        (("6-3-2023", "13-3-2023"), "2023-03-06"),
        (("6-3-2023", "6-13-2023"), "2023-06-03"),
        (("6-3-2023", "7-3-2023", "9-3-2023"), "2023-03-06"),
        (("6/3/2023", "6/4/2023", "6/5/2023"), "2023-06-03"),
        (("3-3-2023",), "2023-03-03"),
    ],
)
def test_the_whole_file_settles_the_order_of_day_and_month(days, first):
    assert steps(*on_days(*days))[0].t == at("08:32", first)


def test_an_order_that_stays_open_is_refused_until_it_is_given():
    with pytest.raises(Refusal, match="--date-order dmy"):
        steps(*on_days("6-3-2023"))
    assert steps(*on_days("6-3-2023"), order="mdy")[0].t == at("08:32", "2023-06-03")


def test_dates_in_both_orders_are_refused():
    with pytest.raises(Refusal, match=r"Line 2 has the day first .* line 3 the month"):
        steps(*on_days("13-3-2023", "3-14-2023"))


@pytest.mark.parametrize("direction", [1, -1])
def test_rows_that_share_a_minute_keep_their_order_and_split_it(direction):
    rows = [
        "Writer;z;22-4-2025 08:30;22-4-2025 08:32",
        "Writer;y;22-4-2025 08:32;22-4-2025 08:32",
        "Writer;x;22-4-2025 08:32;22-4-2025 08:32",
        "Writer;w;22-4-2025 08:32;22-4-2025 08:35",
    ]
    assert [(step.title, step.t) for step in steps(*rows[::direction])[:-1]] == [
        ("z", at("08:30:00")),
        ("y", at("08:32:15")),
        ("x", at("08:32:30")),
        ("w", at("08:32:45")),
    ]


def test_the_hour_that_the_clock_change_doubles_stays_in_order():
    found = steps(
        "Writer;a;2025-10-26 02:40:01;2025-10-26 02:10:01",
        "Writer;b;2025-10-26 02:10:01;2025-10-26 02:20:01",
        "Writer;c;2025-10-26 02:20:01;2025-10-26 03:10:01",
    )
    assert [(step.t - found[0].t) / 60 for step in found] == [0, 30, 40, 90]


@pytest.mark.parametrize("export", [str, as_tockler_json], ids=["CSV", "JSON"])
def test_idle_rows_are_absence_and_notes_are_no_windows(export):
    extra = (
        "IDLE;StatusTrackItem;idle;2025-04-22 13:05:00;2025-04-22 13:15:00\n"
        "Project;LogTrackItem;billing;2025-04-22 13:01:00;2025-04-22 13:02:00\n"
    )
    found = read_whole(export(CLEAN + extra), ZONE).steps
    assert found[1:3] == [Away(at("13:06"), "idle"), Back(at("13:15"))]
    assert found[4:] == STEPS[1:]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Writer;a;b;2025-04-22 13:00;2025-04-22 13:05", "more columns than the header"),
        ('Writer;"a;2025-04-22 13:00;2025-04-22 13:05\nWriter;b', "opens a quote"),
        ("Writer;a;2025-04-22 13:00;2025-04-21 13:05", "cannot last from"),
        ("Writer;a;1925-04-22 13:00;1925-04-22 13:05", "between the years"),
    ],
)
def test_a_broken_row_is_refused_with_its_line_and_cause(row, cause):
    with pytest.raises(Refusal, match=f"Line 2.*{cause}"):
        steps(row)


def test_a_quote_that_stays_open_is_refused_before_it_takes_in_a_long_file(monkeypatch):
    monkeypatch.setattr(tables, "_LONGEST_CELL", 1000)
    before = csv.field_size_limit(1000)
    try:
        with pytest.raises(Refusal, match="Line 2 opens a quote"):
            steps('Writer;"a', *on_days("13-3-2023") * 50, 'b";2025-04-22 13:00;2025-04-22 13:05')
    finally:
        csv.field_size_limit(before)


def test_an_item_may_lack_its_title_or_its_times_and_give_them_in_milliseconds():
    first = {"app": "Writer", "title": None, "beginDate": 1745319605000, "endDate": 1745320800000}
    untimed = ITEMS[0] | {"beginDate": None, "endDate": None}
    recording = read_whole(json.dumps([first, untimed, *ITEMS[1:]]), ZONE)
    assert recording.steps == [Focus(at("13:00:05"), "Writer", ""), *STEPS[1:]]
    assert recording.notes == ["Left out: 1 item without times."]


@pytest.mark.parametrize(
    ("items", "cause"),
    [
        ([ITEMS[0], ITEMS[1] | {"endDate": "Invalid date"}], "Item 2: 'Invalid date' is not a"),
        ([ITEMS[0] | {"endDate": "2025-04-21 13:00:00"}], "Item 1 cannot last from"),
        ([ITEMS[0] | {"title": ["a"]}], 'Item 1: "title" must be text'),
        ([*ITEMS, None], "Item 4 is not a JSON object"),
        ([{"app": "a", "title": "b", "beginDate": "2025-04-22 13:00"}], 'No item .* "endDate"'),
        ([ITEMS[0] | {"taskName": "LogTrackItem"}], "export the type App"),
        ([{"name": "Tea"}], "Tockler's list of items with app, title, beginDate and endDate"),
        ([], "This export is empty"),
    ],
)
def test_a_json_export_that_cannot_be_used_is_refused_with_its_item_and_cause(items, cause):
    with pytest.raises(Refusal, match=cause):
        read_whole(json.dumps(items), ZONE)
