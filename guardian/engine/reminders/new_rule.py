"""What stays of a repeat when its rule is changed."""

from dataclasses import replace
from datetime import time, tzinfo

from guardian.engine.data.reminder import Reminder
from guardian.engine.data.repeat import AfterDone
from guardian.engine.wall_clock import moment_on, wall_of


def time_by_rule(reminder: Reminder, zone: tzinfo) -> float | None:
    """When its repeat would have it, with no move or pause. A new rule takes its hour from this."""
    repeat, due = reminder.repeat, reminder.occurrence and reminder.occurrence.due
    if isinstance(repeat, AfterDone) and repeat.time and (moment := due or reminder.next_at):
        return moment_on(wall_of(moment, zone).date(), time.fromisoformat(repeat.time), zone)
    if not repeat:
        return None
    return due if due and repeat.after(due - 1, zone) == due else reminder.next_at


def carried_over(before: Reminder, after: Reminder, now: float, zone: tzinfo) -> Reminder:
    """`after` has the new rule, and gets the pause, the moved times and the nagging."""
    if not (before.repeat and before.repeats and after.repeat and after.repeats):
        return after
    after = replace(after, paused=before.paused, paused_until=before.paused_until)
    if before.nag and after.nag and not _comes_later_today_instead(before, after, now, zone):
        after = replace(after, occurrence=before.occurrence)
    if not before.moved or isinstance(after.repeat, AfterDone):
        return after
    next_at = after.next_at
    while after.repeat and next_at and _was_taken_out(before, next_at, zone):
        next_at = after.repeat.after(next_at, zone)
    return replace(after, next_at=next_at, moved=before.moved, moved_before=before.moved_before)


def _comes_later_today_instead(before: Reminder, after: Reminder, now: float, zone: tzinfo) -> bool:
    """Then nagging on as well would ask for one dose twice."""

    def is_today(moment: float | None) -> bool:
        return moment is not None and wall_of(moment, zone).date() == wall_of(now, zone).date()

    return is_today(after.next_at) and not is_today(before.next_at)


def _was_taken_out(reminder: Reminder, moment: float, zone: tzinfo) -> bool:
    repeat, next_at = reminder.repeat, reminder.next_at
    return bool(repeat and next_at and repeat.after(moment - 1, zone) == moment < next_at)
