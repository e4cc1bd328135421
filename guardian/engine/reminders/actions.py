"""What the person can do with a reminder. Each action says what came of it, and can be undone."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import fields, replace
from typing import Literal, NamedTuple

from guardian.durations import spell_duration
from guardian.engine.context import Context
from guardian.engine.data.reminder import (
    NAG_EVERY,
    Changes,
    Draft,
    Ending,
    Reminder,
    changed,
    timed_anew,
)
from guardian.engine.data.repeat import Interval
from guardian.engine.reminders.checks import tidy
from guardian.engine.reminders.collection import OpenReminders
from guardian.engine.reminders.new_rule import carried_over
from guardian.engine.tasks.views import WayBack
from guardian.engine.wall_clock import next_time_of_day, spell_time
from guardian.errors import Refusal

_DRAFT_FIELDS = tuple(field.name for field in fields(Draft))


class Outcome(NamedTuple):
    reminder: Reminder
    message: str


class Actions:
    def __init__(self, context: Context, reminders: OpenReminders) -> None:
        self._context, self._reminders = context, reminders

    def add(self, draft: Draft, now: float, way_back: WayBack | None = None) -> Outcome:
        self._check_room(1)
        return self._add(draft, now, way_back)

    def add_all(self, drafts: Sequence[Draft], now: float) -> list[Reminder]:
        """As one change. The caller takes all back if one is refused."""
        self._check_room(len(drafts))
        with self._reminders.one_change() if drafts else nullcontext():
            return [self._add(draft, now).reminder for draft in drafts]

    def edit(self, reminder_id: int, changes: Changes, now: float) -> Outcome:
        """A new time or context replaces the old schedule."""
        before = self._reminders.require(reminder_id)
        after = before
        if changes.keys() & {"next_at", "context"}:
            after = replace(after, next_at=None, repeat=changes.get("repeat"), context=None)
            after = replace(after, moved=(), moved_before=(), paused=False, paused_until=None)
            after = timed_anew(after, now)
        elif before.repeat and "repeat" in changes and not changes["repeat"]:
            after = self._last_time_of(before, now)
        if "warn_before" in changes:
            after = replace(after, warned_at=now)
        if changes.get("nag") and after.repeat and not after.repeats:  # it only insisted
            after = replace(after, repeat=None, next_at=None if after.occurrence else after.next_at)
        after = _insisting(tidy(changed(after, changes)), now)
        if changes.get("repeat"):
            after = carried_over(before, after, now, self._context.zone)
        nags_otherwise = (before.nag, before.nag_every) != (after.nag, after.nag_every)
        if after.occurrence and after.unanswered and nags_otherwise:
            show_at = now + after.nag_every if after.nag else None
            after = replace(
                after, occurrence=replace(after.occurrence, show_at=show_at, again=after.nag)
            )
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
        return self._close(self._reminders.require_unpaused(reminder_id), "done", now)

    def skip(self, reminder_id: int, now: float) -> Outcome:
        """One time of a repeat. Unlike a dismissed one, an urgent one does not come back."""
        reminder = self._reminders.require_unpaused(reminder_id)
        if not reminder.repeats:
            raise Refusal("Only a repeat can be skipped: move, dismiss or delete this one.")
        return self._close(reminder, "skipped", now)

    def dismiss(self, reminder_id: int, now: float) -> Outcome:
        reminder = self._reminders.require_unpaused(reminder_id)
        pause = self._context.settings.priority.of(reminder.current_priority).repeat_on_dismiss
        if not (pause and reminder.status == "delivered"):
            return self._close(reminder, "dismissed", now)
        self._reminders.remember("dismissed", reminder, now)
        self._reminders.audit(reminder, "dismissed", now, "it comes back")
        message = f"Dismissed. It comes back in {spell_duration(pause)} unless it is done"
        return Outcome(self._put_off(reminder, now + pause, now), f"{message}: {reminder.title}")

    def snooze(self, reminder_id: int, seconds: float | None, now: float) -> Outcome:
        """With no length given, as briefly as its priority allows."""
        before = reminder = self._reminders.require_unpaused(reminder_id)
        priority = reminder.current_priority
        level = self._context.settings.priority.of(priority)
        granted = min(max(seconds or 0, level.min_snooze), level.max_snooze)
        # One that is still to come is put off from its own time: a snooze never brings it forward.
        occurrence = reminder.occurrence
        is_due = occurrence and (occurrence.due <= now or occurrence.shown_at)
        start = now if is_due else reminder.fires_at or now
        if not occurrence:
            reminder = self._reminders.bring_due(self._reminders.without_next(reminder), start, now)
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

    def _last_time_of(self, reminder: Reminder, now: float) -> Reminder:
        """Only the time that is due, or else the next. If it is paused, the first after that."""
        if reminder.paused:
            reminder = self._reminders.unpaused(reminder, reminder.paused_until or now)
        next_at = None if reminder.occurrence else reminder.coming
        return replace(reminder, next_at=next_at, moved=(), moved_before=())

    def _check_room(self, wanted: int) -> None:
        limit = self._context.settings.reminders.max_active
        active = sum(each.fires_at is not None or not each.unanswered for each in self._reminders)
        if wanted == 1 and active >= limit:
            raise Refusal(
                f"There are already {limit} active reminders: finish or delete some, "
                "or raise the setting reminders.max_active.",
                "too_many",
            )
        if wanted and active + wanted > limit:
            raise Refusal(
                f"Nothing was added, since {active + wanted} active reminders would be past the "
                f"limit of {limit}. Raise it and try again: guardian config set "
                f"reminders.max_active {room_for(active + wanted)}",
                "too_many",
            )

    def _add(self, draft: Draft, now: float, way_back: WayBack | None = None) -> Outcome:
        settings, memory = self._context.settings, self._context.memory
        chosen = {name: getattr(draft, name) for name in _DRAFT_FIELDS}
        chosen["priority"] = draft.priority or settings.reminders.default_priority
        reminder = Reminder(
            memory.last_reminder_id + 1, created_at=now, way_back=way_back, warned_at=now, **chosen
        )
        reminder = _insisting(tidy(reminder), now)
        if reminder.for_sometime:
            digest = settings.priority.low.digest_time
            next_at = next_time_of_day(digest, now, self._context.zone) if digest else None
            reminder = replace(reminder, priority=draft.priority or "low", next_at=next_at)
        memory.last_reminder_id = reminder.id
        self._reminders.remember("added", reminder, now)
        return Outcome(self._reminders.put(reminder, now), f"Added: {reminder.title}")

    def _close(self, before: Reminder, ending: Ending | Literal["skipped"], now: float) -> Outcome:
        said, zone = ending.capitalize(), self._context.zone
        after = self._reminders.close_occurrence(before, ending, now)
        if after.ended and before.repeat:
            said += ", and it will not repeat"
        elif after.coming:
            if before.coming and not before.occurrence:
                said += f"{' for' * (ending != 'skipped')} {spell_time(before.coming, now, zone)}"
            said += f" (next {spell_time(after.coming, now, zone)})"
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


def room_for(count: int) -> int:
    """A limit on active reminders that leaves some to spare."""
    return (count // 100 + 2) * 100


def _insisting(reminder: Reminder, now: float) -> Reminder:
    """With no repeat of its own, "until done" is one."""
    if reminder.repeat or not reminder.until_done:
        return reminder
    reminder = replace(reminder, nag=False)
    if reminder.context:
        return reminder
    first, words = reminder.next_at or now + NAG_EVERY, f"every {spell_duration(NAG_EVERY)}"
    return replace(reminder, next_at=first, repeat=Interval(words, first, NAG_EVERY))
