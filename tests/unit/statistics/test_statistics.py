import json
import time
from contextlib import closing
from dataclasses import replace
from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from guardian.analysis.statistics import focus, interruptions
from guardian.analysis.statistics.reminders import Effectiveness, effectiveness
from guardian.analysis.statistics.summary import summarise
from guardian.analysis.statistics.wording import sections
from guardian.cli.main import main
from guardian.engine.effects import Audit
from guardian.engine.tasks.records import Stay
from guardian.store.activity import add_records, roll_up
from guardian.store.database import open_database
from guardian.store.reminders import apply_writes
from guardian.system.home import Home
from tests.rig.people import suspension

ZONE = ZoneInfo("Asia/Kolkata")  # its hours do not begin with those of UTC
MIDNIGHT = datetime(2025, 4, 14, tzinfo=ZONE).timestamp()
WEEK = MIDNIGHT, MIDNIGHT + 7 * 86400


@pytest.fixture
def connection(tmp_path, monkeypatch):
    monkeypatch.setenv("GUARDIAN_HOME", str(tmp_path))
    with closing(open_database(Home.at(tmp_path))[0]) as connection:
        yield connection


def stay(hour, minutes, task="", base=MIDNIGHT):
    start = base + hour * 3600
    return Stay(start, start + minutes * 60, "app", "", "", task, "work" if task else "chat")


def test_a_stay_is_divided_among_its_days_and_hours_and_cut_to_the_range(connection):
    add_records(connection, [stay(-1, 70, "a"), stay(12, 15), stay(23.5, 120, "b")])
    assert focus.focus_by_day(connection, *WEEK, ZONE) == [
        focus.DayFocus(date(2025, 4, 14), 40 * 60, 55 * 60),
        focus.DayFocus(date(2025, 4, 15), 90 * 60, 90 * 60),
    ]
    by_hour = focus.focus_by_hour(connection, *WEEK, ZONE)
    assert {h: s / 60 for h, s in enumerate(by_hour) if s} == {0: 70, 1: 30, 23: 30}
    assert focus.peak_hours(by_hour, most=5) == [0, 1, 23]


def test_focus_by_day_outlasts_the_detail(connection):
    add_records(connection, [stay(-5, 9, "a"), stay(9, 70, "a"), stay(12, 15), stay(33, 20, "b")])
    first, second = focus.focus_by_day(connection, *WEEK, ZONE)
    roll_up(connection, MIDNIGHT + 86400, ZONE)
    assert connection.execute("SELECT count(*) FROM stays").fetchone() == (1,)
    assert focus.focus_by_day(connection, *WEEK, ZONE) == [replace(first, rolled_up=True), second]
    assert focus.rolled_up_apps(connection, *WEEK, ZONE) == [("app", 85 * 60, 70 * 60)]


def test_what_was_rolled_up_is_not_reported_as_never_having_happened(connection):
    add_records(connection, [stay(9, 70, "a"), stay(33, 20, "b"), suspension(MIDNIGHT)])
    roll_up(connection, MIDNIGHT + 86400, ZONE)
    assert "Up to 14 April only daily totals" in str(sections(summarise(connection, *WEEK, ZONE)))
    old = sections(summarise(connection, MIDNIGHT, MIDNIGHT + 86400, ZONE))
    assert list(old) == ["Time"]
    assert old["Time"][0].startswith("1 hour 10 minutes on tasks")


def test_a_glance_does_not_end_a_stretch_but_a_minute_away_does(connection):
    stays = stay(9, 29.5, "a"), stay(9 + 29.5 / 60, 0.5, "b"), stay(9.5, 29, "a"), stay(10, 20, "a")
    add_records(connection, stays)
    found = focus.longest_stretches(connection, *WEEK, most=2)
    assert [(each.task, each.seconds / 60) for each in found] == [("a", 58.5), ("a", 20)]


def test_sources_and_returns_leave_out_absence_and_other_weeks(connection):
    add_records(
        connection,
        [
            suspension(MIDNIGHT, ended_at=MIDNIGHT + 100),
            suspension(MIDNIGHT, ended_at=MIDNIGHT + 300, forgotten=True),
            suspension(MIDNIGHT, left_for="Mail", outcome="abandoned"),
            suspension(MIDNIGHT, left_for=""),
            suspension(MIDNIGHT - 1),
        ],
    )
    assert interruptions.interruption_sources(connection, *WEEK) == [
        interruptions.Source("Slack", 2, 1, 200),
        interruptions.Source("Mail", 1, 0, None),
    ]
    assert interruptions.returns(connection, *WEEK) == interruptions.Returns(3, 2, 1, 200)


def test_one_mishap_is_not_riskier_than_a_pattern(connection):
    for target, times, lost in (("Once", 1, 1), ("Often", 5, 4), ("Never", 20, 0)):
        left = (suspension(MIDNIGHT, left_for=target, forgotten=n < lost) for n in range(times))
        add_records(connection, left)
    risky = interruptions.riskiest_transitions(connection, *WEEK)
    assert [pair.target for pair in risky] == ["Often", "Once"]
    assert [round(pair.least_rate, 2) for pair in risky] == [0.28, 0.13]


def test_only_answers_to_nudges_are_counted(connection):
    answers = "resume", "resume", "dismiss", None
    add_records(connection, (suspension(MIDNIGHT, nudged_at=MIDNIGHT, answer=a) for a in answers))
    add_records(connection, [suspension(MIDNIGHT, answer="done")])
    found = interruptions.nudge_answers(connection, *WEEK)
    assert (found.shown, found.resume, found.dismiss, found.unanswered, found.done) == (
        4,
        2,
        1,
        1,
        0,
    )


@pytest.mark.parametrize(
    ("trail", "expected"),
    [
        ("shown done shown dismissed shown expired shown", (1, 1, 1, 0, 0, 0, None)),
        ("shown done undone:done dismissed", (0, 1, 0, 0, 0, 0, None)),
        ("shown done undone:edited undone:deleted", (1, 0, 0, 0, 0, 0, None)),
        ("shown dismissed:back ladder done", (1, 0, 0, 0, 0, 0, None)),
        ("shown dismissed shown dismissed:back undone:dismissed", (0, 1, 0, 0, 0, 0, None)),
        ("shown expired done", (1, 0, 0, 0, 0, 0, None)),
        ("shown snoozed shown snoozed done shown snoozed", (1, 0, 0, 2, 3, 2, 900)),
        ("shown snoozed undone:snoozed", (0, 0, 0, 0, 0, 0, None)),
    ],
)
def test_each_firing_counts_once_by_how_it_ended(connection, trail, expected):
    for number, word in enumerate(trail.split()):
        event, _, detail = word.partition(":")
        detail, seconds = detail.replace("back", "it comes back"), 900 * (event == "snoozed")
        apply_writes(connection, [Audit(MIDNIGHT + number, 1, "x", "low", event, detail, seconds)])
    found = effectiveness(connection, *WEEK)
    assert found["low"] == Effectiveness(*expected)
    assert found["urgent"] == Effectiveness(0, 0, 0, 0, 0, 0, None)


def test_stats_gives_the_same_figures_in_words_and_as_json(connection, capsys):
    base = time.time() - 86400
    add_records(connection, [stay(0, 45, "\x1b[2Jplan", base), stay(-240, 9, "old", base)])
    add_records(connection, [suspension(base, forgotten=True, nudged_at=base, answer="resume")])
    apply_writes(connection, [Audit(base, 1, "x", "urgent", "done")])

    assert main(["stats"]) == 0
    words = capsys.readouterr().out
    assert "45 minutes on tasks" in words
    assert "From Writer to Slack: 1 of 1" in words
    assert "You left a task once, lost track of it once" in words
    assert "You found 1 of 1 nudge useful." in words
    assert "Urgent: 1 of 1 done, 0 dismissed, 0 missed." in words
    assert "\x1b" not in words

    assert main(["stats", "--days", "30", "--json"]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert figures["focus_seconds"] == 54 * 60
    assert figures["reminders"]["urgent"]["completed"] == figures["model"]["examples"] == 1


def test_a_new_home_has_statistics_too(connection, capsys):
    assert main(["stats"]) == 0
    assert "No activity was recorded." in capsys.readouterr().out


@pytest.mark.parametrize("days", ["0", "-3", "week", "99999999999"])
def test_a_range_that_makes_no_sense_is_refused(days, capsys):
    with pytest.raises(SystemExit):
        main(["stats", "--days", days])
    assert "from 1 to 10000" in capsys.readouterr().err
