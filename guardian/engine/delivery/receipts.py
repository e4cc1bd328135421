"""What it means for a reminder that it was shown, and that nobody may have seen it."""

from guardian.engine.context import Context
from guardian.engine.data.notification import Notification
from guardian.engine.data.reminder import Reminder
from guardian.engine.delivery.urgent import LADDER, next_rung_at, rungs_reached
from guardian.engine.reminders.collection import OpenReminders


def still_open(reminders: OpenReminders, notification: Notification) -> list[Reminder]:
    """Its reminders that have been neither answered nor overtaken by their next occurrence."""
    found = []
    for sent in notification.reminders:
        current = reminders.find(sent.id)
        if current and current.occurrence and sent.occurrence:
            unchanged = current.occurrence.due == sent.occurrence.due
            put_off = current.occurrence.snoozed and (
                current.occurrence.show_at != sent.occurrence.show_at
            )
            if unchanged and not put_off:
                found.append(current)
    return found


def record_shown(
    context: Context, reminders: OpenReminders, notification: Notification, unseen: bool, now: float
) -> None:
    unseen = unseen and "banner" in notification.channels
    for reminder in still_open(reminders, notification):
        occurrence = reminder.occurrence
        assert occurrence
        show_at = occurrence.show_at
        if show_at is not None and not (occurrence.again and show_at > notification.t):
            _record_first(context, reminders, reminder, notification, unseen, now)
        elif next_rung_at(reminder) and notification.kind == "reminder":
            reached = rungs_reached(reminder, notification.t)
            if reached > occurrence.rungs_climbed:
                reminders.audit(reminder, "ladder", now, LADDER[reached - 1].logged_as)
                unseen = unseen and occurrence.unseen
                reminders.amend(reminder, now, rungs_climbed=reached, unseen=unseen)


def _record_first(
    context: Context,
    reminders: OpenReminders,
    reminder: Reminder,
    notification: Notification,
    unseen: bool,
    now: float,
) -> None:
    occurrence = reminder.occurrence
    assert occurrence
    missed = notification.key == "missed"
    ladder_from, rungs = occurrence.ladder_from, occurrence.rungs_climbed
    if missed:
        ladder_from = None
    elif ladder_from:  # shown once more: the ladder goes on from where it has got to
        rungs = max(rungs, min(rungs_reached(reminder, now), len(LADDER) - 1))
    elif context.settings.priority.of(reminder.current_priority).escalate_channels:
        ladder_from, rungs = now, 0
    if occurrence.shown_at is None:
        reminders.audit(reminder, "shown", now)
    if missed and not occurrence.missed:
        reminders.audit(reminder, "expired", now)
    reminders.amend(
        reminder,
        now,
        show_at=now + reminder.nag_every if reminder.nag else None,
        again=reminder.nag,
        shown_at=now,
        overdue_since=occurrence.overdue_since if occurrence.again else now,
        snoozed=False,
        unseen=unseen,
        missed=missed or (occurrence.missed and not reminder.nag),
        ladder_from=ladder_from,
        rungs_climbed=rungs,
    )


def record_closed(
    context: Context, reminders: OpenReminders, notification: Notification, now: float
) -> None:
    """That answers nothing: several desktops report a plain click, or "clear all", the same way."""
    for reminder in still_open(reminders, notification):
        pause = context.settings.priority.of(reminder.current_priority).repeat_on_dismiss
        if pause and reminder.status == "delivered":
            reminders.amend(reminder, now, show_at=now + pause, again=True, ladder_from=None)


def record_lost(reminders: OpenReminders, notification: Notification, now: float) -> None:
    """Its server went away. An urgent banner is meant to stay until it is answered."""
    for reminder in still_open(reminders, notification):
        if reminder.current_priority == "urgent" and reminder.status == "delivered":
            reminders.amend(reminder, now, show_at=now, again=True)


def mark_unseen_since(reminders: OpenReminders, left_at: float, now: float) -> None:
    """Idleness is noticed late: what came after the last input was shown to an empty room."""
    for reminder, occurrence in reminders.come_due():
        shown_since = reminder.unanswered and (occurrence.shown_at or 0) > left_at
        if shown_since and reminder.current_priority != "low":
            reminders.amend(reminder, now, unseen=True)


def show_unseen_again(reminders: OpenReminders, now: float) -> None:
    for reminder, occurrence in reminders.come_due():
        if occurrence.unseen:
            reminders.amend(reminder, now, unseen=False, show_at=occurrence.shown_at)
