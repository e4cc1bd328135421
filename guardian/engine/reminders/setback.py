"""Puts a reminder back on its real time, after a clock that was ahead has been put right."""

from dataclasses import replace

from guardian.durations import HOUR
from guardian.engine.context import Context
from guardian.engine.data.reminder import Occurrence, Reminder
from guardian.engine.data.repeat import AfterDone, Interval

# After a smaller step back, what was shown came about on time, and twice would be worse.
SMALL_SETBACK = 2 * HOUR


def must_go_back(reminder: Reminder, step_back: float, now: float) -> bool:
    """Not to before it was made: then the clock may as well be behind, as with a dead battery."""
    if not reminder.created_at <= now < reminder.as_of:
        return False
    repeat = reminder.repeat
    small = min(SMALL_SETBACK, repeat.seconds) if isinstance(repeat, Interval) else SMALL_SETBACK
    return max(step_back, reminder.as_of - now) > small


def set_back(reminder: Reminder, context: Context, now: float) -> Reminder:
    """After a clock that was ahead is put right. In doubt it comes once too often, never late."""
    occurrence, coming = reminder.occurrence, [reminder.next_at]
    moved = {*reminder.moved, *(moment for moment in reminder.moved_before if moment > now)}
    counts_from_done = isinstance(reminder.repeat, AfterDone)
    if occurrence and occurrence.due > now and not reminder.context:
        if not reminder.repeat or counts_from_done:
            coming.append(occurrence.due)
        elif occurrence.shown_at is None or occurrence.wanted_since > now:
            coming.append(occurrence.wanted_since)
        occurrence = None
    if isinstance(reminder.repeat, AfterDone) and reminder.next_at:
        coming.append(reminder.repeat.after_answer(now, context.zone))
    elif reminder.repeat:
        coming.append(reminder.repeat.after(now, context.zone))
    return replace(
        reminder,
        next_at=min(filter(None, coming), default=None),
        occurrence=occurrence and _still_due(reminder, occurrence, context, now),
        moved=tuple(sorted(moved)),
        moved_before=tuple(moment for moment in reminder.moved_before if moment <= now),
        warned_at=min(reminder.warned_at, now),
        paused_until=reminder.paused_until and now + max(reminder.paused_until - reminder.as_of, 0),
        as_of=now,
    )


def _still_due(
    reminder: Reminder, occurrence: Occurrence, context: Context, now: float
) -> Occurrence:
    due, since = min(occurrence.due, now), occurrence.wanted_since
    if occurrence.snoozed and occurrence.show_at:
        until = min(occurrence.show_at, now + max(occurrence.show_at - reminder.as_of, 0))
        return replace(occurrence, due=due, show_at=until, overdue_since=until, since=until)
    if now < since <= now + context.settings.priority.of(reminder.priority).max_snooze:
        return Occurrence(due, since, since, snoozed=True, since=since)  # its snooze was cut short
    if (occurrence.shown_at or now) > now:  # perhaps before its time, for all we know
        return Occurrence(due, due, now)
    return replace(
        occurrence,
        due=due,
        since=min(since, now),
        show_at=occurrence.show_at and min(occurrence.show_at, now),
        overdue_since=min(occurrence.overdue_since, now),
    )
