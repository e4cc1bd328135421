"""Moving, skipping and pausing, and repeats that count from Done."""

import pytest

from guardian.durations import DAY, HOUR
from guardian.engine.data.reminder import Draft
from guardian.engine.data.repeat import AfterDone
from guardian.engine.reminders.presets import presets
from guardian.errors import Refusal
from tests.rig.desk import ZONE, at, clock, daily
from tests.rig.expectations import YEAR

EVERY_THIRD_DAY = AfterDone("3 days after it is done", 3, "days", "10:00")


def add(pc, when="10:00", **fields):
    return pc.ask("add", draft=Draft("pills", when and at(when), **fields))["id"]


def until(pc, text):
    pc.wait(at(text) - pc.now)
    return [clock(moment) for moment in pc.times("pills")]


def test_a_single_one_moves_earlier_or_far_past_any_snooze(pc):
    id = add(pc, priority="urgent")
    assert pc.ask("move", id=id, to=at("09:30"))["message"] == "Moved to today 09:30: pills"
    assert until(pc, "09:31") == ["09:30"]
    assert pc.ask("move", id=id, to=at("05-20 16:00"))["status"] == "pending"
    assert "reminder-1" not in pc.screen
    assert until(pc, "05-20 16:01") == ["09:30", "05-20 16:00"]


def test_a_repeat_goes_on_around_the_time_that_was_moved(pc):
    id = add(pc, repeat=daily("10:00"))
    moved = pc.ask("move", id=id, to=at("05-05 15:00"))
    assert "this time only (the repeat goes on tomorrow 10:00)" in moved["message"]
    pc.quit()
    pc.start()
    assert until(pc, "05-06 11:00") == ["05-05 10:00", "05-05 15:00", "05-06 10:00"]


def test_moving_one_forward_brings_back_none_that_was_skipped(pc):
    id = add(pc, repeat=daily("10:00"))
    pc.ask("answer", id=id, action="skip")
    pc.ask("move", id=id, to=at("09:15"))
    assert until(pc, "05-06 11:00") == ["09:15", "05-06 10:00"]


def test_the_last_of_a_repeat_can_be_moved_past_its_end(pc):
    id = add(pc, repeat=daily("10:00", until="2027-05-04T10:00"))
    pc.ask("move", id=id, to=at("05-05 12:00"))
    assert until(pc, "05-05 13:00") == ["05-05 12:00"]
    assert pc.ask("answer", id=id, action="done")["status"] == "done"


def test_one_that_insists_is_silent_until_its_new_time(pc):
    id = add(pc, until_done=True)
    pc.ask("move", id=id, to=at("15:10"))
    assert until(pc, "16:00") == ["15:10", "15:40"]


def test_one_for_a_place_gets_a_time_and_still_insists(pc):
    id = add(pc, None, context="Inkscape", until_done=True)
    assert pc.ask("move", id=id, to="hour")["context"] is None
    assert until(pc, "10:45") == ["10:00", "10:30"]


def test_a_moved_time_outlives_a_clock_that_was_a_year_ahead(pc):
    pc.ask("move", id=add(pc, repeat=daily("10:00")), to=at("15:00"))
    pc.set_clock(YEAR)
    pc.set_clock(0)
    assert "15:00" in until(pc, "16:00")


def test_a_move_made_by_a_wrong_clock_is_pointed_out(pc):
    id = add(pc)
    pc.set_clock(YEAR)
    pc.ask("move", id=id, to="tomorrow")
    pc.set_clock(0)
    assert "clock has gone back since you set #1" in pc.ask("status")["problems"][0]


@pytest.mark.parametrize("change", [("move", {"to": at("05-09 12:00")}), ("pause_repeat", {})])
def test_undone_after_its_time_it_comes_as_missed_and_goes_on(pc, change):
    id = add(pc, repeat=daily("10:00"))
    pc.ask(change[0], id=id, **change[1])
    until(pc, "12:00")
    pc.ask("undo")
    assert until(pc, "05-05 11:00") == ["12:00", "05-05 10:00"]


def test_a_skip_is_no_done_and_an_urgent_one_stays_away(pc):
    id = add(pc, repeat=daily("10:00"), priority="urgent")
    until(pc, "10:01")
    assert (
        pc.ask("answer", id=id, action="skip")["message"] == "Skipped (next tomorrow 10:00): pills"
    )
    assert until(pc, "20:00") == ["10:00"]
    logged = pc.session.connection.execute("SELECT event FROM audit").fetchall()
    assert logged == [("shown",), ("skipped",)]


def test_a_pause_stops_the_nagging_and_ends_by_itself_even_while_off(pc):
    id = add(pc, repeat=daily("10:00"), nag=True)
    until(pc, "10:01")
    paused = pc.ask("pause_repeat", id=id, until=at("05-07 09:00"))
    assert (paused["when"], paused["next"]) == ("paused until Fri 7 May, 09:00", None)
    assert until(pc, "05-06 12:00") == ["10:00"]
    pc.quit()
    pc.now = at("05-07 11:00")
    pc.start()
    assert pc.screen["reminder-1"].title == "Missed today 10:00: pills"


def test_a_pause_without_an_end_waits_to_be_resumed(pc):
    id = add(pc, repeat=daily("10:00"))
    pc.ask("pause_repeat", id=id)
    pc.sleep(60 * DAY + 2 * HOUR)
    assert pc.ask("agenda")["sometime"] == []
    assert pc.ask("resume_repeat", id=id)["next"] == "2027-07-04T10:00:00+01:00"
    assert pc.times("pills") == []


@pytest.mark.parametrize(
    ("fields", "operation", "arguments", "remedy"),
    [
        ({}, "move", {"to": at("08:00")}, "name a later time"),
        ({}, "move", {"to": "never"}, "choose another"),
        ({}, "answer", {"action": "skip"}, "Only a repeat"),
        ({"until_done": True}, "pause_repeat", {}, "Only a repeat"),
        ({"repeat": daily("10:00")}, "resume_repeat", {}, "not paused"),
        (
            {"repeat": daily("10:00"), "paused": True},
            "answer",
            {"action": "done"},
            "resume-repeat 1",
        ),
        (
            {"repeat": daily("10:00", until="2027-05-06T10:00")},
            "pause_repeat",
            {"until": at("05-09 09:00")},
            "would run out",
        ),
    ],
)
def test_what_makes_no_sense_is_refused(pc, fields, operation, arguments, remedy):
    id = add(pc, **fields)
    before = pc.ask("reminders")
    with pytest.raises(Refusal, match=remedy):
        pc.ask(operation, id=id, **arguments)
    assert pc.ask("reminders") == before


def test_counted_from_done_it_waits_for_the_answer(pc):
    id = add(pc, repeat=EVERY_THIRD_DAY)
    assert until(pc, "05-09 17:00") == ["10:00"]
    assert pc.ask("answer", id=id, action="done")["next"] == "2027-05-12T10:00:00+01:00"
    assert pc.ask("answer", id=id, action="skip")["next"] == "2027-05-15T10:00:00+01:00"
    until(pc, "05-10 12:00")
    assert pc.ask("answer", id=id, action="done")["next"] == "2027-05-13T10:00:00+01:00"


def test_counted_from_done_it_is_owed_after_a_pause_and_after_a_wrong_clock(pc):
    id = add(pc, repeat=EVERY_THIRD_DAY)
    pc.set_clock(YEAR)
    pc.set_clock(0)
    assert until(pc, "11:00")[-1] == "10:00"
    pc.ask("pause_repeat", id=id, until=at("05-06 12:00"))
    assert until(pc, "05-06 13:00")[-2:] == ["10:00", "05-06 12:00"]


@pytest.mark.parametrize(
    ("now", "times"),
    [
        ("09:00", ["10:00", "18:00", "05-05 09:00", "05-08 09:00", "05-10 09:00"]),
        ("05-07 17:30", ["05-07 18:30", "05-08 09:00", "05-10 09:00"]),
        ("05-09 23:30", ["05-10 00:30", "05-10 09:00"]),
    ],
)
def test_presets_lie_ahead_and_none_stands_twice(now, times):
    assert [clock(preset.at) for preset in presets(at(now), ZONE)] == times


@pytest.mark.parametrize(
    ("words", "moved"),
    [
        ("tomorrow 9", "05-05T09:00"),
        ("to friday", "05-07T17:30"),
        ("friday morning", "05-07T09:00"),
        ("2027-06-01", "06-01T17:30"),
        ("2h", "05-04T19:00"),
        ("tonight", "05-04T20:00"),
    ],
)
def test_a_move_is_said_in_plain_words_and_a_day_keeps_the_hour(cli, monkeypatch, words, moved):
    monkeypatch.setattr("time.time", lambda: at("09:00"))  # 17:00 in this home's Tokyo
    cli("remind", "vet on thursday at 17:30")
    assert cli.json("move", "1", *words.split())["next"] == f"2027-{moved}:00+09:00"


def test_a_pause_ends_as_its_day_begins_and_a_move_takes_one_time(cli, monkeypatch):
    monkeypatch.setattr("time.time", lambda: at("09:00"))
    cli("remind", "pills every day at 8am")
    assert "not one time" in cli.refusal("move", "1", "every friday")
    paused = cli.json("pause-repeat", "1", "until", "3 June")
    assert paused["paused_until"] == "2027-06-03T00:00:00+09:00"


def test_a_new_rule_takes_neither_the_hour_of_a_move_nor_the_moved_time(cli, monkeypatch):
    monkeypatch.setattr("time.time", lambda: at("09:00"))
    cli("remind", "pills every day at 8pm")
    cli("move", "1", "21:15")
    edited = cli.json("edit", "1", "--every", "weekday")
    assert edited["repeat"] == "every weekday at 20:00"
    assert edited["next"] == "2027-05-04T21:15:00+09:00"
    assert cli.json("done", "1")["next"] == "2027-05-05T20:00:00+09:00"


def test_a_new_rule_keeps_the_pause_and_the_day_of_a_paused_repeat(cli, monkeypatch):
    monkeypatch.setattr("time.time", lambda: at("09:00"))
    cli("remind", "pills every friday at 14:00")
    cli("pause-repeat", "1")
    edited = cli.json("edit", "1", "--every", "2 weeks")
    assert (edited["repeat"], edited["paused"]) == ("every 2 weeks on Friday at 14:00", True)


@pytest.mark.parametrize(
    ("first", "hour", "shown"),
    [("05-05 08:00", "08:00", ["10:00", "10:30"]), ("10:45", "10:45", ["10:00", "10:45"])],
)
def test_under_a_new_rule_it_nags_on_unless_it_comes_later_today(pc, first, hour, shown):
    id = add(pc, repeat=daily("10:00"), nag=True)
    until(pc, "10:10")
    pc.ask("edit", id=id, changes={"next_at": at(first), "repeat": daily(hour)})
    assert until(pc, "10:50") == shown


def test_a_repeat_can_be_ended_while_it_is_paused_or_overdue(cli, monkeypatch):
    monkeypatch.setattr("time.time", lambda: at("09:00"))
    cli("remind", "pills every day at 8pm")
    cli("remind", "ferns", "--at", "6pm", "--every", "3 days after done")
    cli("pause-repeat", "1", "until", "3 June")
    monkeypatch.setattr("time.time", lambda: at("11:00"))
    ended = [cli.json("edit", id, "--every", "never") for id in "12"]
    assert [(each["repeat"], each["paused"], each["due"]) for each in ended] == [
        (None, False, "2027-06-03T20:00:00+09:00"),
        (None, False, "2027-05-04T18:00:00+09:00"),
    ]


def test_counted_from_done_it_keeps_its_hour_after_a_pause_that_ends_at_midnight(pc):
    pc.ask("pause_repeat", id=add(pc, repeat=EVERY_THIRD_DAY), until=at("05-07 00:00"))
    assert until(pc, "05-07 11:00") == ["05-07 10:00"]


def test_the_list_keeps_its_columns_beside_a_long_pause(cli):
    cli("remind", "pills every day at 8pm")
    cli("remind", "pills")
    cli("pause-repeat", "1", "until", "2071-03-11")
    first, second = cli("list").out.splitlines()
    assert first.index("pills") == second.index("pills")
