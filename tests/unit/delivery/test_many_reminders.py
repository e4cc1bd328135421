"""What a switch of windows costs does not grow with the list."""

from dataclasses import replace

from guardian.daemon.tray_view import tray_view
from guardian.engine.data.reminder import Reminder
from monitor.events import Focus
from tests.rig.desk import Desk, daily


def test_leaving_a_task_looks_at_no_reminder_that_is_far_off(monkeypatch):
    desk = Desk()
    far_off = [desk.add(f"errand {day}", f"06-{day:02} 09:00") for day in range(1, 8)][-1]
    desk.see(Focus, "kate", "*plan.md - Kate")
    desk.until("09:05")
    tray_view(desk.engine, desk.now)
    read, rounds = set(), desk.engine.revision

    def note_reading(reminder, name):
        read.add(object.__getattribute__(reminder, "id"))
        return object.__getattribute__(reminder, name)

    monkeypatch.setattr(Reminder, "__getattribute__", note_reading)
    desk.see(Focus, "Slack", "general - Slack")
    tray_view(desk.engine, desk.now)
    assert desk.engine.revision > rounds
    assert read and far_off not in read


def test_the_choices_for_a_coming_reminder_follow_the_reminder_and_the_hour():
    desk = Desk()
    errand = desk.add("errand", "06-01 09:00")

    def choices():
        menu = tray_view(desk.engine, desk.now).menu
        return next(each for each in menu if each.label == "Coming up").children[0].children

    before = choices()
    assert choices() is before
    assert "This evening" in str(before)
    desk.until("19:00")
    assert "This evening" not in str(choices())
    reminders = desk.engine.reminders
    reminders.put(replace(reminders.require(errand), repeat=daily("09:00")), desk.now)
    assert choices()[-1].label == "Pause the repeat"
