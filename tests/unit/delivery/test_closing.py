"""Banners that are closed, lost with their server, or answered after a restart of ours."""

import pytest

from guardian.daemon.tray_view import tray_view
from guardian.durations import HOUR, MINUTE
from guardian.engine.data.reminder import Draft
from notifier.message import DISMISSED, LOST
from tests.rig.computer import CHAT
from tests.rig.desk import clock


def show(pc, title, priority="normal"):
    pc.ask("add", draft=Draft(title, pc.clock, priority=priority))


def in_the_tray(pc):
    return [entry.label for entry in tray_view(pc.engine, pc.clock).menu if entry.children]


def nudge(pc):
    pc.leave(("gedit", "*letter.txt - gedit", "1"))
    pc.stay_in(CHAT, 20 * MINUTE)
    return "nudge-t1"


def test_clear_all_ends_nothing_and_only_the_urgent_one_returns(pc):
    show(pc, "mop")
    show(pc, "stove", "urgent")
    pc.wait(2 * MINUTE)
    for key in list(pc.screen):
        pc.press(key, DISMISSED)
    assert {"mop", "[!] stove"} <= set(in_the_tray(pc))
    assert [each["title"] for each in pc.ask("agenda")["unanswered"]] == ["mop", "stove"]
    pc.wait(6 * MINUTE)
    assert [clock(each) for each in pc.times("mop")] == ["09:00"]
    assert [clock(each) for each in pc.times("stove")] == ["09:00", "09:07"]


def test_a_nudge_learns_from_dismiss_and_not_from_a_close(pc):
    pc.press(nudge(pc), DISMISSED)
    assert (pc.session.profile.dismissal_run, pc.session.profile.answers["dismiss"]) == (0, 0)
    assert "You left letter.txt" in in_the_tray(pc)
    pc.ask("answer", id="t1", action="dismiss")
    assert pc.session.profile.dismissal_run == 1


def test_an_urgent_banner_returns_with_the_server_even_after_its_ladder(pc):
    show(pc, "mop")
    show(pc, "stove", "urgent")
    pc.wait(HOUR)
    for key in list(pc.screen):
        pc.press(key, LOST)
    pc.driver.retry_deliveries()
    pc.settle()
    assert [each.title for each in pc.screen.values()] == ["[!] stove"]


@pytest.mark.parametrize(("action", "status"), [("done", "done"), ("snooze", "snoozed")])
def test_an_answer_after_a_restart_counts(pc, action, status):
    show(pc, "mop")
    pc.kill()
    pc.start()
    pc.press("reminder-1", action)
    assert pc.ask("reminders", ended_too=True)[0]["status"] == status


def test_a_nudge_can_be_answered_after_a_crash(pc):
    key = nudge(pc)
    pc.kill()
    pc.start()
    pc.press(key, "later")
    assert [each["title"] for each in pc.ask("reminders")] == ["Back to letter.txt"]


def test_a_banner_that_was_answered_by_a_command_meanwhile_goes_at_the_start(pc):
    show(pc, "mop")
    pc.quit()
    pc.ask("answer", id=1, action="done")
    pc.start()
    assert "reminder-1" not in pc.screen
