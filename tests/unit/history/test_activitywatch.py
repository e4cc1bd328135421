import json
from datetime import UTC, datetime

import pytest

from guardian.analysis.history.steps import End
from guardian.errors import Refusal
from monitor.events import Away, Back, Focus
from tests.rig.recordings import read_whole

START = datetime(2025, 4, 22, 9, tzinfo=UTC).timestamp()


def event(second, duration, **data):
    stamp = datetime.fromtimestamp(START + second, UTC).isoformat()
    return {"timestamp": stamp, "duration": duration, "data": data}


def window(second, duration, title):
    return event(second, duration, app="kate", title=title)


def bucket(kind, *events, host="desk"):
    return {"id": f"{kind}_{host}", "type": kind, "hostname": host, "events": list(events)}


def read(*buckets):
    return read_whole(json.dumps({"buckets": {each["id"]: each for each in buckets}}), UTC)


def focus(second, title):
    return Focus(START + second, "kate", title)


NEWEST_FIRST = bucket("currentwindow", window(100, 50, "b"), window(0, 99.5, "a"))


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "export",
    [
        {"buckets": {"one": NEWEST_FIRST}},
        {"buckets": [NEWEST_FIRST]},
        NEWEST_FIRST,
        NEWEST_FIRST["events"],
    ],
)
def test_every_shape_of_export_reads_the_same(export, indent):
    steps = read_whole(json.dumps(export, indent=indent), UTC).steps
    assert steps == [focus(0, "a"), focus(100, "b"), End(START + 150)]


def test_a_window_returns_after_one_that_overlaps_it_and_copies_count_once():
    events = window(0, 300, "a"), window(100, 20, "b"), window(0, 200, "a"), window(100, 20, "b")
    steps = read(bucket("currentwindow", *events)).steps
    assert steps == [focus(0, "a"), focus(100, "b"), focus(120, "a"), End(START + 300)]


def test_afk_time_is_absence_unless_input_was_seen_in_it():
    afk = bucket("afkstatus", event(100, 900, status="afk"), event(700, 300, status="not-afk"))
    recording = read(bucket("currentwindow", window(0, 1000, "a")), afk)
    assert recording.steps == [
        focus(0, "a"),
        Away(START + 160, "idle"),
        Back(START + 700),
        focus(700, "a"),
        End(START + 1000),
    ]
    assert recording.notes == []


def test_the_computer_that_is_attended_is_the_one_followed():
    recording = read(
        bucket("currentwindow", window(0, 900, "a")),
        bucket("afkstatus", event(300, 600, status="afk")),
        bucket("currentwindow", window(10, 890, "b"), host="laptop"),
        bucket("afkstatus", event(0, 300, status="afk"), host="laptop"),
    )
    assert recording.steps == [focus(0, "a"), focus(300, "b"), End(START + 900)]


def test_what_was_left_out_or_is_missing_is_said():
    unused, no_afk = read(NEWEST_FIRST, bucket("web.tab.current", "anything")).notes
    assert unused == "Not used: web.tab.current_desk."
    assert "time away counts as work" in no_afk


def test_a_window_flagged_incognito_loses_its_title():
    hidden = event(0, 60, app="kate", title="gift ideas", incognito=True)
    assert read(bucket("currentwindow", hidden)).steps[0] == focus(0, "")


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        (bucket("afkstatus", event(0, 5, status="afk")), "holds no windows"),
        (bucket("currentwindow", window(0, 5, "a"), {"data": {}}), 'Event 2 .*"timestamp"'),
        (bucket("currentwindow", window(0, float("nan"), "a")), '"duration"'),
        (bucket("currentwindow") | {"events": None}, "no list of events"),
    ],
)
def test_a_faulty_export_is_refused_with_its_cause(broken, cause):
    with pytest.raises(Refusal, match=cause):
        read(broken)


def test_a_download_that_was_cut_short_is_refused():
    with pytest.raises(Refusal, match="cut short"):
        read_whole(json.dumps({"buckets": {"one": NEWEST_FIRST}})[:-30], UTC)
