"""The urgent "meeting in 5 minutes". It is no reminder: it comes once, and goes at the start.

An alert stands for a moment, not an event. So a meeting that is renamed, or is in two calendars,
is announced once, and one that is moved is announced again.
"""

from collections.abc import Iterator

from guardian.durations import DAY, MINUTE, spell_duration
from guardian.engine.context import Context
from guardian.engine.data.notification import Notification
from guardian.engine.data.reminder import MARKS
from guardian.engine.delivery.agenda import Planner
from guardian.engine.delivery.compose import Composer, listed
from guardian.engine.delivery.holds import Holds
from guardian.engine.delivery.outbox import Outbox
from guardian.engine.delivery.urgent import UrgentDelivery
from guardian.engine.wall_clock import wall_of

_KEY = "meeting-"


class MeetingAlerts:
    def __init__(
        self, context: Context, planner: Planner, urgent: UrgentDelivery, outbox: Outbox
    ) -> None:
        self._context, self._planner, self._urgent, self._outbox = context, planner, urgent, outbox

    def select(self, holds: Holds) -> Iterator[Notification]:
        now = holds.now
        hushed = holds.quiet and not self._context.settings.priority.urgent.bypass_quiet_hours
        if hushed or holds.situation.away == "sleep":
            return
        for start, titles in self._near(now).items():
            owed = start not in self._context.memory.meetings_announced
            clear = self._outbox.is_clear(f"{_KEY}{start}", now)
            if owed and clear and self._urgent.take_allowance(now, keeping=0):
                yield self._compose(start, titles, holds)

    def is_ahead(self, notification: Notification, now: float) -> bool:
        """Not once its meeting has begun, moved or been cancelled."""
        return _start_of(notification) in self._near(now)

    def shown(self, notification: Notification) -> None:
        announced = self._context.memory.meetings_announced
        recent = [start for start in announced if start > notification.t - DAY]
        announced[:] = [*recent, _start_of(notification)]

    def deadlines(self) -> Iterator[float]:
        if lead := self._context.settings.calendar.alert:
            for appointment in self._planner.appointments:
                yield from (appointment.start - lead, appointment.start)

    def _near(self, now: float) -> dict[float, list[str]]:
        near: dict[float, list[str]] = {}
        if lead := self._context.settings.calendar.alert:
            for each in self._planner.appointments:
                if each.start - lead <= now < each.start:
                    near.setdefault(float(each.start), []).append(each.title)
        return near

    def _compose(self, start: float, titles: list[str], holds: Holds) -> Notification:
        clock = f"{wall_of(start, self._context.zone):%H:%M}"
        lines = listed([f"{clock} {title}" for title in titles])
        if holds.in_company:
            lines = [f"At {clock}. Its name is hidden while you are in a meeting or presenting."]
        minutes = max(round((start - holds.now) / MINUTE), 1)
        return Notification(
            key=f"{_KEY}{start}",
            kind="meeting",
            t=holds.now,
            title=f"{MARKS['urgent']} Meeting in {spell_duration(minutes * MINUTE)}",
            body="\n".join(lines),
            priority="urgent",
            channels=Composer(self._context, holds.now).channels("banner"),
            items=tuple(titles),
            click="open",
        )


def _start_of(notification: Notification) -> float:
    return float(notification.key.removeprefix(_KEY))
