from zoneinfo import ZoneInfo

import pytest

from guardian.durations import DAY, HOUR, MINUTE
from guardian.engine.data.repeat import Interval
from guardian.errors import Refusal
from guardian.settings.schema import Reminders
from monitor.events import Away, Back, Focus
from tests.rig.desk import Desk, at, daily


def test_done_on_a_repeat_ends_that_occurrence_only():
    desk = Desk()
    drops = desk.add("eye drops", "10:00", repeat=daily("10:00"))
    desk.until("10:05")
    assert desk.answer(drops, "done") == "Done (next tomorrow 10:00): eye drops"
    desk.until("05-05 12:00")
    assert desk.times("eye drops") == ["10:00", "05-05 10:00"]


def test_done_ahead_of_time_says_which_occurrence_it_skips():
    desk = Desk()
    drops = desk.add("eye drops", "10:00", repeat=daily("10:00"))
    assert desk.answer(drops, "done") == "Done for today 10:00 (next tomorrow 10:00): eye drops"


def test_a_second_press_on_a_stale_banner_skips_nothing():
    desk = Desk()
    desk.add("eye drops", "10:00", repeat=daily("10:00"))
    desk.until("10:05")
    desk.press("done")
    desk.press("done")
    desk.until("05-05 12:00")
    assert desk.times("eye drops") == ["10:00", "05-05 10:00"]


def test_until_done_repeats_through_a_dismissal_and_ends_with_done():
    desk = Desk()
    hourly = Interval("every hour", at("10:00"), HOUR)
    form = desk.add("tax form", "10:00", repeat=hourly, until_done=True)
    desk.until("10:05")
    desk.answer(form, "dismiss")
    desk.until("11:05")
    desk.answer(form, "done")
    desk.until("15:00")
    assert (desk.times("tax form"), desk.status(form)) == (["10:00", "11:00"], "ended")


@pytest.mark.parametrize(
    ("priority", "asked", "again", "said"),
    [
        ("urgent", MINUTE, "10:05", "urgent reminders snooze for at least 5 minutes"),
        ("urgent", DAY, "11:00", "urgent reminders snooze for at most 1 hour"),
        ("normal", 3 * DAY, "05-05 10:00", "normal reminders snooze for at most 24 hours"),
        ("normal", None, "10:15", "until today 10:15: call"),
        ("low", MINUTE, "11:00", "low reminders snooze for at least 1 hour"),
        ("low", 30 * DAY, "05-11 10:00", "low reminders snooze for at most 7 days"),
    ],
)
def test_a_snooze_is_clamped_and_the_answer_says_so(priority, asked, again, said):
    desk = Desk()
    call = desk.add("call", "10:00", priority=priority)
    desk.until("10:00")
    assert said in desk.answer(call, "snooze", asked)
    desk.until("05-12 12:00")
    assert desk.times("call")[:2] == ["10:00", again]


def test_snoozing_one_that_is_still_to_come_never_brings_it_forward():
    desk = Desk()
    call = desk.add("call", "15:00")
    assert "today 16:00" in desk.answer(call, "snooze", HOUR)
    desk.answer(call, "snooze", HOUR)
    desk.until("18:00")
    assert desk.times("call") == ["17:00"]


def test_a_snooze_silences_the_repeats_that_fall_inside_it():
    desk = Desk()
    water = desk.add("water", "10:00", repeat=Interval("every hour", at("10:00"), HOUR))
    desk.until("10:10")
    desk.answer(water, "snooze", 2 * HOUR)
    desk.until("13:00")
    assert desk.times("water") == ["10:00", "12:10", "13:00"]


def test_missed_repeats_fire_once_and_lead_with_the_last_time():
    desk = Desk()
    desk.add("eye drops", "21:30", repeat=daily("21:30"))
    desk.see(Away, "sleep")
    desk.until("05-09 09:00")
    desk.see(Back)
    assert [each.title for each in desk.shown] == ["Missed yesterday 21:30: eye drops"]


def test_undo_takes_back_each_step_in_turn():
    desk = Desk()
    actions, call = desk.engine.actions, desk.add("call", "10:00")
    actions.edit(call, {"title": "ring", "next_at": at("11:00")}, desk.now)
    actions.done(call, desk.now)
    assert desk.undo()[1] == "No longer done: ring"
    actions.delete(call, desk.now)
    assert desk.undo()[0].next_at == at("11:00")
    assert desk.undo()[0].next_at == at("10:00")
    assert desk.undo()[1] == "Removed again: call"
    assert desk.status(call) == "ended"


def test_a_late_undo_fires_no_occurrence_twice():
    desk = Desk()
    drops = desk.add("eye drops", "10:00", repeat=daily("10:00"))
    desk.until("10:05")
    desk.answer(drops, "done")
    desk.until("05-05 11:00")
    desk.undo()
    assert desk.times("eye drops") == ["10:00", "05-05 10:00"]


def test_a_change_of_priority_is_audited():
    desk = Desk()
    desk.engine.actions.edit(desk.add("call", "10:00"), {"priority": "urgent"}, desk.now)
    desk.settle()
    assert desk.audit("priority") == [("09:00", "normal to urgent")]


def test_the_limit_on_active_reminders_names_its_setting_and_ignores_those_already_shown():
    desk = Desk(reminders=Reminders(max_active=2))
    desk.add("one", "10:00")
    desk.add("two", "11:00")
    with pytest.raises(Refusal, match=r"already 2 .* reminders\.max_active"):
        desk.add("three", "12:00")
    desk.until("10:30")
    assert desk.add("three", "12:00") == 3


def test_travel_moves_a_repeat_with_the_wall_clock_and_nothing_else():
    desk = Desk()
    desk.add("eye drops", "15:00", repeat=daily("15:00"))
    desk.add("team call", "15:30", repeat=daily("15:30", zone="Europe/Lisbon"))
    desk.add("flight", "16:00")
    desk.engine.configure(desk.engine.context.settings, ZoneInfo("America/New_York"))
    desk.settle()
    desk.until("23:00")
    titles = ("eye drops", "team call", "flight")
    assert [desk.times(title) for title in titles] == [["20:00"], ["15:30"], ["16:00"]]


def test_a_clock_set_back_fires_nothing_twice():
    desk = Desk()
    desk.add("eye drops", "10:00", repeat=daily("10:00"))
    desk.until("10:30")
    desk.now = at("09:30")
    desk.add("tea", "09:35")
    desk.until("12:00")
    assert (desk.times("eye drops"), desk.times("tea")) == (["10:00"], ["09:35"])


@pytest.mark.parametrize(
    ("place", "app", "title", "fires"),
    [
        ("GIMP", "gimp-2.10", "Untitled", True),
        ("the rota sheet", "soffice", "Rota_2027.ods - LibreOffice Calc", True),
        ("VS Code", "Code", "a.py - Visual Studio Code", True),
        ("the rota sheet", "soffice", "Rotation.ods - LibreOffice Calc", False),
        ("GIMP", "xterm", "guardian remind crop it when I open GIMP", False),
        ("the café menu", "Pages", "Cafe\u0301 menu", True),
        ("Word", "WINWORD.EXE", "Tender.docx", True),
    ],
)
def test_a_context_reminder_fires_once_on_coming_to_its_place(place, app, title, fires):
    desk = Desk()
    desk.add("check", context=place)
    for _ in range(2):
        desk.see(Focus, "Slack", "general", "1")
        desk.see(Focus, app, title, "2")
    assert len(desk.shown) == int(fires)


def test_a_context_reminder_set_in_its_place_waits_for_the_next_visit():
    desk = Desk()
    desk.see(Focus, "gimp", "a.xcf", "1")
    desk.see(Focus, "intent-guardian", "Quick add", "2")
    desk.add("check", context="GIMP")
    desk.see(Focus, "gimp", "*a.xcf", "1")
    assert desk.shown == []


def test_text_is_cleaned_and_limited():
    desk = Desk()
    reminder = desk.engine.reminders.find(desk.add("a\x1b[31m\x00b\ud800", body="one\ntwo\x07"))
    assert (reminder.title, reminder.body) == ("a[31mb\ufffd", "one\ntwo")
    with pytest.raises(Refusal, match="1000 characters"):
        desk.add("x" * 1001)
    with pytest.raises(Refusal, match="no title"):
        desk.add(" \x00")
