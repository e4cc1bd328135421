"""Takes back one change: the steps that the reminders remembered of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from guardian.engine.context import Context
from guardian.engine.effects import Step, Undone
from guardian.engine.reminders.collection import OpenReminders
from guardian.engine.reminders.reminder import Note, Reminder


@dataclass(frozen=True, slots=True)
class Restored:
    item: Reminder | Note
    message: str


def undo(
    context: Context, reminders: OpenReminders, steps: Sequence[Step], now: float
) -> list[Restored]:
    """`steps` are in the order in which they were made."""
    context.effects.append(Undone(steps[0].change))
    with reminders.one_change():
        return [_take_back(reminders, step, now) for step in reversed(steps)]


def _take_back(reminders: OpenReminders, step: Step, now: float) -> Restored:
    before = step.before
    current = (
        reminders.notes.get(before.id) if isinstance(before, Note) else reminders.find(before.id)
    )
    if current and (step.action == "added" or isinstance(current, Note)):
        reminders.end(current, "deleted", "undo", now)
    if step.action == "added":
        return Restored(before, f"Removed again: {before.title}")
    if isinstance(before, Note):
        reminders.put_note(before)
    else:
        before = reminders.put(_as_of_now(before, reminders.find(before.id), step, now), now)
    reminders.audit(before, "undone", now, step.action)
    return Restored(before, f"No longer {step.action}: {before.title}")


def _as_of_now(before: Reminder, current: Reminder | None, step: Step, now: float) -> Reminder:
    if step.action == "expired" and before.occurrence:  # or the next agenda would close it again
        before = replace(before, occurrence=replace(before.occurrence, overdue_since=now))
    came_round = before.repeat and before.next_at is not None and before.next_at <= now
    if came_round and current and current.repeat == before.repeat:
        # Going back to the old `next_at` would fire what has been fired since.
        occurrence = current.occurrence or before.occurrence
        return replace(before, next_at=current.next_at, occurrence=occurrence, as_of=current.as_of)
    return before
