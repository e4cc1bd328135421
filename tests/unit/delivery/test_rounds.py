from dataclasses import replace
from datetime import time

from guardian.settings.schema import Delivery, Escalation, Levels
from monitor.events import Away, Back
from tests.rig.desk import Desk, clock

CHORES = ("mop", "iron", "dust", "shop", "cook", "sew", "weed")


def shape(desk):
    return [(clock(each.t), each.priority, len(each.items)) for each in desk.shown]


def test_urgent_goes_first_and_alone_and_takes_no_place():
    desk = Desk()
    desk.add("sort cables", "10:00", priority="low")
    for chore in CHORES[:3]:
        desk.add(chore, "10:00")
    desk.add("stove", "10:00", priority="urgent")
    desk.add("tap", "10:00", priority="urgent")
    desk.until("10:04")
    assert shape(desk) == [
        ("10:00", "urgent", 1),
        ("10:00", "urgent", 1),
        ("10:00", "normal", 3),
        ("10:02", "low", 1),
    ]
    assert [each.priority for each in desk.shown] == ["urgent", "urgent", "normal", "low"]
    assert [each.title.startswith("[") for each in desk.shown] == [True, True, False, False]


def test_a_round_with_nothing_held_back_does_not_delay_the_next_reminder():
    desk = Desk()
    for chore in CHORES[:3]:
        desk.add(chore, "10:00")
    desk.add("tea", "10:00:30")
    desk.until("10:05")
    assert desk.times("tea") == ["10:00:30"]


def test_the_limit_and_the_batch_size_are_settings():
    levels = Levels(normal=replace(Levels().normal, batch_size=2))
    desk = Desk(delivery=Delivery(max_per_round=5), priority=levels)
    for chore in CHORES:
        desk.add(chore, "10:00")
    desk.until("10:05")
    assert [(when, size) for when, _, size in shape(desk)] == [
        ("10:00", 2),
        ("10:00", 2),
        ("10:00", 1),
        ("10:02", 2),
    ]


def test_low_ones_become_one_summary_of_five_and_a_count_without_duplicates():
    desk = Desk()
    ids = [desk.add(chore, "10:00", priority="low") for chore in (*CHORES, "Mop!")]
    desk.until("10:05")
    (summary,) = desk.shown
    assert summary.title == "Background reminders (7 items)"
    assert summary.body == "- mop\n- iron\n- dust\n- shop\n- cook\nand 2 more"
    assert summary.channels == ("tray",)
    assert {desk.status(each) for each in ids} == {"delivered"}


def test_a_detailed_summary_has_times_and_bodies():
    desk = Desk(delivery=Delivery(summary="detailed"))
    desk.add("mop", "10:00", body="hall first")
    desk.add("iron", "10:00")
    desk.until("10:05")
    assert desk.shown[0].body == (
        "- mop\nDue today 10:00\nhall first\n---\n- iron\nDue today 10:00"
    )


def test_low_ones_wait_for_the_digest():
    desk = Desk(priority=Levels(low=replace(Levels().low, digest_time=time(16))))
    desk.add("mop", "10:00", priority="low")
    desk.add("learn to juggle")
    desk.add("iron", "17:00", priority="low")
    desk.until("05-05 20:00")
    assert [(clock(each.t), each.items) for each in desk.shown] == [
        ("16:00", ("mop", "learn to juggle")),
        ("05-05 16:00", ("iron",)),
    ]
    assert "Missed" not in desk.shown[0].body


def test_each_of_a_batch_is_answered_alone_and_the_banner_goes_with_the_last():
    desk = Desk()
    mop, iron = desk.add("mop", "10:00"), desk.add("iron", "10:00")
    desk.until("10:01")
    desk.close()
    desk.answer(mop, "done")
    assert (desk.status(iron), desk.withdrawn) == ("delivered", [])
    desk.answer(iron, "snooze")
    assert desk.withdrawn == [desk.shown[0].key]


def test_waking_to_twelve_overdue_reminders_is_orderly():
    desk = Desk()
    for day in ("05-04", "05-06"):
        for hour in range(10, 16):
            desk.add(f"job {day} {hour}", f"{day} {hour}:00")
    desk.see(Away, "sleep")
    desk.until("05-06 17:00")
    desk.see(Back)
    desk.until("05-06 18:00")
    assert [(clock(each.t), each.kind, len(each.items)) for each in desk.shown] == [
        ("05-06 17:00", "missed", 6),
        ("05-06 17:00", "reminder", 3),
        ("05-06 17:02", "reminder", 3),
    ]
    assert desk.status(1) == "expired"


def test_overdue_reminders_escalate_one_level_at_a_time_up_to_the_daily_cap():
    desk = Desk(escalation=Escalation(enabled=True, daily_cap=2))
    for chore in CHORES[:3]:
        desk.add(chore, "10:00")
    desk.add("sort cables", "09:30", priority="low")
    desk.until("05-07 10:00")
    assert desk.audit("escalated") == [
        ("12:00", "normal to urgent, 2 hours overdue"),
        ("12:00", "normal to urgent, 2 hours overdue"),
        ("05-05 07:00", "normal to urgent, 21 hours overdue"),
        ("05-07 09:30", "low to normal, 3 days overdue"),
    ]


def test_nothing_escalates_unless_asked():
    desk = Desk()
    desk.add("mop", "10:00")
    desk.until("05-09 10:00")
    assert desk.times("mop") == ["10:00"]
