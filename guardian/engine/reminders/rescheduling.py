"""Moving one occurrence of a reminder, and pausing a repeat. Each can be undone."""

from dataclasses import replace
from typing import Literal

from guardian.engine.context import Context
from guardian.engine.data.reminder import Reminder, timed_anew
from guardian.engine.data.repeat import AfterDone, Interval
from guardian.engine.reminders.actions import Outcome
from guardian.engine.reminders.collection import OpenReminders
from guardian.engine.wall_clock import spell_time
from guardian.errors import Refusal


class Rescheduling:
    def __init__(self, context: Context, reminders: OpenReminders) -> None:
        self._context, self._reminders = context, reminders

    def move(self, reminder_id: int, to: float, now: float) -> Outcome:
        """The occurrence that is due, or else the next. A repeat goes on around it."""
        before = self._reminders.require_unpaused(reminder_id)
        self._check_ahead(to, now)
        repeat, said = before.repeat, f"Moved to {self._spelled(to, now)}"
        if before.repeats and not isinstance(repeat, AfterDone):
            after = before if before.occurrence else self._reminders.without_next(before)
            after = replace(after, moved=tuple(sorted({*after.moved, to})))
            if after.next_at:
                said += f", this time only (the repeat goes on {self._spelled(after.next_at, now)})"
        else:
            if isinstance(repeat, Interval):  # it only insists, and does so from the new time
                end = repeat.until and repeat.until + to - repeat.first
                repeat = replace(repeat, first=to, until=end)
            after = replace(before, next_at=to, repeat=repeat, context=None)
            after = replace(after, until_done=before.until_done and repeat is not None)
            after = replace(after, nag=after.nag or before.until_done != after.until_done)
        after = timed_anew(after, now)
        return self._record("moved", before, after, said, now, f"to {self._spelled(to, now)}")

    def pause(self, reminder_id: int, until: float | None, now: float) -> Outcome:
        """What is due of it is skipped. With no end, it waits for `resume`."""
        before = self._reminders.require(reminder_id)
        repeat, zone = before.repeat, self._context.zone
        if not (repeat and before.repeats):
            raise Refusal("Only a repeat can be paused: move this one to a later time.")
        self._check_ahead(until, now)
        after = replace(before, paused=True, paused_until=until, occurrence=None)
        if isinstance(repeat, AfterDone):
            due = before.occurrence.due if before.occurrence else None
            after = replace(after, next_at=before.next_at or due)
        elif not (before.next_at and repeat.after(max(before.next_at, until or 0) - 1, zone)):
            raise Refusal("Its repeats would run out in the pause: delete it, or pause it less.")
        span = f"until {self._spelled(until, now)}" if until else "until you resume it"
        return self._record("paused", before, after, f"Paused {span}", now, span)

    def resume(self, reminder_id: int, now: float) -> Outcome:
        before = self._reminders.require(reminder_id)
        if not before.paused:
            raise Refusal(f"Reminder {reminder_id} is not paused: `guardian list` shows which are.")
        after = self._reminders.unpaused(before, now)
        if after.coming is None:
            self._reminders.end(before, "dismissed", "rule", now)
            ended = replace(after, ended="dismissed")
            return Outcome(ended, f"Its repeats ran out in the pause: {before.title}")
        said = f"Resumed (next {self._spelled(after.coming, now)})"
        return self._record("resumed", before, after, said, now)

    def _record(
        self,
        event: Literal["moved", "paused", "resumed"],
        before: Reminder,
        after: Reminder,
        said: str,
        now: float,
        detail: str = "",
    ) -> Outcome:
        self._reminders.remember(event, before, now)
        self._reminders.audit(before, event, now, detail)
        return Outcome(self._reminders.put(after, now), f"{said}: {after.title}")

    def _check_ahead(self, moment: float | None, now: float) -> None:
        if moment is not None and moment <= now:
            raise Refusal(f"It is past {self._spelled(moment, now)}: name a later time.")

    def _spelled(self, moment: float, now: float) -> str:
        return spell_time(moment, now, self._context.zone)
