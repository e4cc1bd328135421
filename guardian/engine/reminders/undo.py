"""Takes back a change to reminders and notes."""

from collections.abc import Sequence
from dataclasses import replace

from guardian.engine.context import Context
from guardian.engine.data.reminder import Note, Reminder
from guardian.engine.data.repeat import AfterDone
from guardian.engine.effects import Step, Undone
from guardian.engine.reminders.collection import OpenReminders


def undo(
    context: Context, reminders: OpenReminders, steps: Sequence[Step], now: float
) -> list[tuple[Reminder | Note, str]]:
    """`steps` are those of one change, in the order in which they were made."""
    context.effects.append(Undone(steps[0].change))
    with reminders.one_change():
        return [_take_back(reminders, step, now) for step in reversed(steps)]


def _take_back(reminders: OpenReminders, step: Step, now: float) -> tuple[Reminder | Note, str]:
    before = step.before
    current = (
        reminders.notes.get(before.id) if isinstance(before, Note) else reminders.find(before.id)
    )
    if current and (step.action == "added" or isinstance(current, Note)):
        reminders.end(current, "deleted", "undo", now)
    if step.action == "added":
        return before, f"Removed again: {before.title}"
    if isinstance(before, Note):
        reminders.put_note(before)
    else:
        before = reminders.put(_as_of_now(before, reminders.find(before.id), step, now), now)
    reminders.audit(before, "undone", now, step.action)
    return before, f"No longer {step.action}: {before.title}"


def _as_of_now(before: Reminder, current: Reminder | None, step: Step, now: float) -> Reminder:
    if step.action == "expired" and before.occurrence:  # or the next agenda would close it again
        before = replace(before, occurrence=replace(before.occurrence, overdue_since=now))
    came_round = before.repeat and before.next_at is not None and before.next_at <= now
    if not (came_round and current and current.repeat == before.repeat):
        return before
    # In these, the time that has passed may never have been shown.
    put_off = current.paused or before.paused or set(current.moved) - set(before.moved)
    if put_off or isinstance(before.repeat, AfterDone):
        return before
    # Going back to the old `next_at` would fire what has been fired since.
    return replace(
        before,
        next_at=current.next_at,
        moved=tuple(moment for moment in before.moved if moment > now),
        occurrence=current.occurrence or before.occurrence,
        warned_at=current.warned_at,
        as_of=current.as_of,
    )
