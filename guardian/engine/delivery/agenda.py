"""The day ahead, said once, at first contact after the wake hour."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import get_args

from guardian.durations import DAY, HOUR, counted
from guardian.engine.context import Context, believed_time
from guardian.engine.data.notification import Notification
from guardian.engine.data.reminder import Reminder, marked
from guardian.engine.delivery.compose import MOST_LISTED, Composer, listed
from guardian.engine.reminders.collection import OpenReminders
from guardian.engine.tasks.tracker import Tracker
from guardian.engine.tasks.views import Appointment, SuspendedTask
from guardian.engine.wall_clock import moment_on, spell_time, wall_of
from guardian.settings.schema import Weekday

HORIZON = 18 * HOUR
KEEP_UNANSWERED = 30 * DAY  # then the next agenda says that it is closed
EXPIRY_WAITS = 7 * DAY  # for an agenda that comes anyway
_LONGEST_TITLE = 80  # of one that is closed, so that no banner is cut before its name


@dataclass(frozen=True, slots=True)
class Agenda:
    reminders: list[Reminder]
    appointments: list[Appointment]
    unfinished: list[SuspendedTask]
    sometime: list[Reminder]
    unanswered: list[Reminder]

    @property
    def items(self) -> tuple[str, ...]:
        titled: list[Reminder | Appointment] = [*self.reminders, *self.appointments, *self.sometime]
        return (*(task.name for task in self.unfinished), *(each.title for each in titled))

    def lines(self, context: Context, now: float, *, in_text: bool) -> list[str]:
        timed = [(event.start, event.title) for event in self.appointments]
        timed += [
            (each.fires_at or now, marked(each.title, each.current_priority, in_text))
            for each in self.reminders
        ]
        return [
            *(
                f"Unfinished: {task.name}" + (f" ({task.note})" if task.note else "")
                for task in self.unfinished
            ),
            *(
                f"{spell_time(moment, now, context.zone).removeprefix('today ')} {words}"
                for moment, words in sorted(timed)
            ),
            *(f"Sometime: {reminder.title}" for reminder in self.sometime),
        ]


class Planner:
    def __init__(self, context: Context, reminders: OpenReminders, tracker: Tracker) -> None:
        self._context, self._reminders, self._tracker = context, reminders, tracker
        self.appointments: Sequence[Appointment] = ()

    def agenda(self, now: float, until: float) -> Agenda:
        coming = [each for each in self._reminders if each.fires_at and each.fires_at <= until]
        return Agenda(
            reminders=sorted(coming, key=lambda reminder: reminder.fires_at or now),
            appointments=[
                each for each in self.appointments if now < each.end and each.start <= until
            ],
            unfinished=self._tracker.carried_over(now) if self._is_workday(now) else [],
            sometime=[reminder for reminder in self._reminders if reminder.for_sometime],
            unanswered=[reminder for reminder in self._reminders if reminder.unanswered],
        )

    def daily(self, now: float) -> Notification | None:
        """Today's, if it is owed. A day with nothing new passes in silence."""
        day, today = self._context.settings.day, wall_of(now, self._context.zone).date()
        last = self._context.memory.agenda_day
        # Tomorrow counts as given, for a clock that was set back across midnight.
        given = last == str(today) or last == str(today + timedelta(days=1))
        if (
            not day.agenda
            or given
            or now < (wake := moment_on(today, day.wake, self._context.zone))
        ):
            return None
        agenda = self.agenda(now, wake + HORIZON)
        # What fell due before the day began is being shown as missed, in this same round.
        of_today = [each for each in agenda.reminders if (each.fires_at or now) >= wake]
        agenda = replace(agenda, reminders=of_today)
        overdue = self._unanswered_for(KEEP_UNANSWERED + EXPIRY_WAITS, now)
        if not (overdue or self._has_news(agenda, now)):
            self._mark(today, now)
            return None
        lines = listed(agenda.lines(self._context, now, in_text=self._context.in_text), most=8)
        expiring = self._unanswered_for(KEEP_UNANSWERED, now)[:MOST_LISTED]
        if unanswered := len(agenda.unanswered) - len(expiring):
            lines.append(f"{counted(unanswered, 'reminder')} still unanswered")
        lines[:0] = (
            f"Closed after a month unanswered: {each.title[:_LONGEST_TITLE]} "
            f"(`guardian undo {each.id}` brings it back)"
            for each in expiring
        )
        return Notification(
            key="agenda",
            kind="agenda",
            t=now,
            title="Your day",
            body="\n".join(lines),
            priority="normal",
            channels=Composer(self._context, now).channels("banner"),
            items=agenda.items,
            buttons=("open",),
            click="open",
            expiring=tuple(expiring),
        )

    def shown(self, notification: Notification, now: float) -> None:
        for reminder in notification.expiring:
            if self._reminders.find(reminder.id) == reminder:
                self._reminders.close_occurrence(reminder, "expired", now)
        self._mark(wall_of(now, self._context.zone).date(), now)
        if self._is_workday(now):
            self._tracker.agenda_shown(now)

    def _unanswered_for(self, seconds: float, now: float) -> list[Reminder]:
        """None where there is no banner to say it in: then they just stay."""
        if "banner" not in self._context.settings.delivery.channels:
            return []
        before = believed_time(self._context.memory, now) - seconds
        return [
            reminder
            for reminder, occurrence in self._reminders.come_due()
            if reminder.unanswered and not occurrence.show_at and occurrence.overdue_since <= before
        ]

    def _has_news(self, agenda: Agenda, now: float) -> bool:
        """What is due right now speaks for itself."""
        since = self._context.memory.agenda_at
        shown = (each.occurrence.shown_at or 0 for each in agenda.unanswered if each.occurrence)
        return bool(
            agenda.appointments
            or agenda.unfinished
            or any(
                (reminder.coming or 0) > now or reminder.status == "snoozed"
                for reminder in agenda.reminders
            )
            or any(reminder.created_at >= since for reminder in agenda.sometime)
            or any(moment >= since for moment in shown)
        )

    def _mark(self, day: date, now: float) -> None:
        self._context.memory.agenda_day, self._context.memory.agenda_at = str(day), now

    def _is_workday(self, now: float) -> bool:
        weekday = get_args(Weekday)[wall_of(now, self._context.zone).weekday()]
        return weekday in self._context.settings.day.workdays
