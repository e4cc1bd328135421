"""What the person can do with a reminder. Each action says what came of it, and can be undone."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import NamedTuple

from guardian.durations import spell_duration
from guardian.engine.context import Context
from guardian.engine.data.reminder import (
    NAG_EVERY,
    RANKS,
    Changes,
    Draft,
    Ending,
    Note,
    Reminder,
    changed,
)
from guardian.engine.data.repeat import Interval
from guardian.engine.effects import Step, Undone
from guardian.engine.reminders.collection import OpenReminders
from guardian.engine.tasks.views import WayBack
from guardian.engine.wall_clock import next_time_of_day, spell_time
from guardian.errors import Refusal
from monitor.text import clean_text

LONGEST_TITLE = 1000
LONGEST_BODY = 10_000

_DRAFT_FIELDS = tuple(field.name for field in fields(Draft))


class Outcome(NamedTuple):
    reminder: Reminder
    message: str


class Actions:
    def __init__(self, context: Context, reminders: OpenReminders) -> None:
        self._context, self._reminders = context, reminders

    def add(self, draft: Draft, now: float, way_back: WayBack | None = None) -> Outcome:
        settings, memory = self._context.settings, self._context.memory
        limit = settings.reminders.max_active
        if (
            sum(
                reminder.fires_at is not None or not reminder.unanswered
                for reminder in self._reminders
            )
            >= limit
        ):
            raise Refusal(
                f"There are already {limit} active reminders: finish or delete some, "
                "or raise the setting reminders.max_active."
            )
        chosen = {name: getattr(draft, name) for name in _DRAFT_FIELDS}
        chosen["priority"] = draft.priority or settings.reminders.default_priority
        reminder = Reminder(
            memory.last_reminder_id + 1, created_at=now, way_back=way_back, **chosen
        )
        reminder = _insisting(_tidy(reminder), now)
        if reminder.for_sometime:
            digest = settings.priority.low.digest_time
            next_at = next_time_of_day(digest, now, self._context.zone) if digest else None
            reminder = replace(reminder, priority=draft.priority or "low", next_at=next_at)
        memory.last_reminder_id = reminder.id
        self._reminders.remember("added", reminder, now)
        return Outcome(self._reminders.put(reminder, now), f"Added: {reminder.title}")

    def edit(self, reminder_id: int, changes: Changes, now: float) -> Outcome:
        """A new time or context replaces the old schedule."""
        before = self._reminders.require(reminder_id)
        after = before
        if changes.keys() & {"next_at", "context"}:
            after = replace(after, next_at=None, repeat=None, context=None, occurrence=None)
            after = replace(after, created_at=min(after.created_at, now), as_of=now)
        after = _insisting(_tidy(changed(after, changes)), now)
        if before.nag and not after.nag and after.occurrence and after.occurrence.again:
            after = replace(after, occurrence=replace(after.occurrence, show_at=None, again=False))
        if "priority" in changes and after.priority != before.current_priority:
            if after.occurrence:
                anew = replace(
                    after.occurrence, escalated_to=None, ladder_from=None, overdue_since=now
                )
                after = replace(after, occurrence=anew)
            change = f"{before.current_priority} to {after.priority}"
            self._reminders.audit(after, "priority", now, change)
        self._reminders.remember("edited", before, now)
        return Outcome(self._reminders.put(after, now), f"Changed: {after.title}")

    def done(self, reminder_id: int, now: float) -> Outcome:
        return self._close(self._reminders.require(reminder_id), "done", now)

    def dismiss(self, reminder_id: int, now: float) -> Outcome:
        reminder = self._reminders.require(reminder_id)
        pause = self._context.settings.priority.of(reminder.current_priority).repeat_on_dismiss
        if not (pause and reminder.status == "delivered"):
            return self._close(reminder, "dismissed", now)
        self._reminders.remember("dismissed", reminder, now)
        self._reminders.audit(reminder, "dismissed", now, "it comes back")
        message = f"Dismissed. It comes back in {spell_duration(pause)} unless it is done"
        return Outcome(self._put_off(reminder, now + pause, now), f"{message}: {reminder.title}")

    def snooze(self, reminder_id: int, seconds: float | None, now: float) -> Outcome:
        """With no length given, as briefly as its priority allows."""
        before = reminder = self._reminders.require(reminder_id)
        priority = reminder.current_priority
        level = self._context.settings.priority.of(priority)
        granted = min(max(seconds or 0, level.min_snooze), level.max_snooze)
        # One that is still to come is put off from its own time: a snooze never brings it forward.
        occurrence = reminder.occurrence
        is_due = occurrence and (occurrence.due <= now or occurrence.shown_at)
        start = now if is_due else reminder.fires_at or now
        if not occurrence:
            reminder = replace(reminder, next_at=self._reminders.following(reminder))
            reminder = self._reminders.bring_due(reminder, start, now)
        self._reminders.remember("snoozed", before, now)
        self._reminders.audit(reminder, "snoozed", now, seconds=granted)
        until = spell_time(start + granted, now, self._context.zone)
        if seconds is not None and granted != seconds:
            bound = "at least" if granted > seconds else "at most"
            until += f" ({priority} reminders snooze for {bound} {spell_duration(granted)})"
        snoozed = self._put_off(reminder, start + granted, now)
        return Outcome(snoozed, f"Snoozed until {until}: {reminder.title}")

    def delete(self, reminder_id: int, now: float) -> Outcome:
        reminder = self._reminders.require(reminder_id)
        self._reminders.end(reminder, "deleted", "answer", now)
        return Outcome(reminder, f"Deleted: {reminder.title}")

    def _close(self, before: Reminder, ending: Ending, now: float) -> Outcome:
        said, zone = ending.capitalize(), self._context.zone
        after = self._reminders.close_occurrence(before, ending, now)
        if after.ended and before.repeat:
            said += ", and it will not repeat"
        elif after.next_at:
            if before.next_at and not before.occurrence:
                said += f" for {spell_time(before.next_at, now, zone)}"
            said += f" (next {spell_time(after.next_at, now, zone)})"
        return Outcome(after, f"{said}: {after.title}")

    def _put_off(self, reminder: Reminder, until: float, now: float) -> Reminder:
        return self._reminders.amend(
            reminder,
            now,
            show_at=until,
            since=until,
            overdue_since=until,
            snoozed=True,
            again=False,
            unseen=False,
            missed=False,
            ladder_from=None,
        )


def _insisting(reminder: Reminder, now: float) -> Reminder:
    """With no repeat of its own, "until done" is one."""
    if reminder.repeat or not reminder.until_done:
        return reminder
    reminder = replace(reminder, nag=False)
    if reminder.context:
        return reminder
    first, words = reminder.next_at or now + NAG_EVERY, f"every {spell_duration(NAG_EVERY)}"
    return replace(reminder, next_at=first, repeat=Interval(words, first, NAG_EVERY))


def _tidy(reminder: Reminder) -> Reminder:
    if len(reminder.title) > LONGEST_TITLE or len(reminder.body) > LONGEST_BODY:
        raise Refusal(
            f"A title can have {LONGEST_TITLE} characters and a body {LONGEST_BODY}: shorten it."
        )
    if reminder.priority not in RANKS:
        raise Refusal(f"{reminder.priority!r} is no priority: use {', '.join(RANKS)}.")
    title = clean_text(reminder.title, LONGEST_TITLE).strip()
    if not title:
        raise Refusal("The reminder has no title: say what to remind you of.")
    body = "\n".join(clean_text(line, LONGEST_BODY) for line in reminder.body.splitlines())
    context = reminder.context and clean_text(reminder.context, LONGEST_TITLE)
    return replace(reminder, title=title, body=body.strip(), context=context)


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
    if came_round and current and current.repeat == before.repeat:
        # Going back to the old `next_at` would fire what has been fired since.
        occurrence = current.occurrence or before.occurrence
        return replace(before, next_at=current.next_at, occurrence=occurrence, as_of=current.as_of)
    return before
