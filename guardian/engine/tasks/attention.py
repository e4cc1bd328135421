"""What calls the person away from a task, and how steadily they then stay with anything."""

from collections.abc import Callable, Sequence

from guardian.engine.tasks import thresholds
from guardian.engine.tasks.catalog import MESSAGING
from guardian.engine.tasks.clocks import NEVER, ElapsedTime, WallTime
from guardian.engine.tasks.places import Place
from guardian.engine.tasks.thresholds import Thresholds
from guardian.engine.tasks.views import Appointment


class Triggers:
    def __init__(self) -> None:
        self.appointments: Sequence[Appointment] = ()
        self.urgent_reminder: ElapsedTime = NEVER
        self.meeting_began: ElapsedTime = NEVER
        self.new_reminder: tuple[ElapsedTime, str] = (NEVER, "")  # it may name the current task
        self._asked: dict[str, ElapsedTime] = {}  # by the app's label

    def note_attention(self, label: str, now: ElapsedTime) -> None:
        self._asked.pop(label, None)
        self._asked[label] = now
        if len(self._asked) > thresholds.MOST_CALLERS:
            del self._asked[next(iter(self._asked))]

    def calls_to(self, place: Place, label: str, unread_before: int, since: ElapsedTime) -> bool:
        """Whether arriving there answers something from outside."""
        if place.kind == "meeting" or max(self.meeting_began, self.urgent_reminder) >= since:
            return True
        if 0 < place.unread < thresholds.STANDING_PILE or place.unread > unread_before:
            return True
        if place.kind in MESSAGING and self._asked.get(place.context, NEVER) >= since:
            return True
        return self._asked.get(label, NEVER) >= since

    def appointment_at(self, left_at: WallTime) -> Appointment | None:
        for appointment in self.appointments:
            start, end = appointment.start, appointment.end
            in_time = start - thresholds.EARLY <= left_at <= min(start + thresholds.LATE, end)
            if in_time and end - start <= thresholds.LONGEST_APPOINTMENT:
                return appointment
        return None


class Concentration:
    """A run is consecutive stays in one task, site or chat. `stay` is the unfinished one."""

    def __init__(self, limits: Thresholds) -> None:
        self._limits = limits
        self._run = 0.0
        self._hops = 0
        self._hopping = 0.0
        self._focus = 0.0  # time at work, with no long gap
        self._gap = 0.0

    def note_stay(self, seconds: float, at_work: bool) -> None:
        self._run += seconds
        if at_work:
            self._focus, self._gap = self._focus + seconds, 0.0
        else:
            self._gap += seconds
            if self._gap >= self._limits.settle:
                self._focus = 0.0

    def note_switch(self) -> None:
        if self._run < self._limits.brief:
            self._hops, self._hopping = self._hops + 1, self._hopping + self._run
        else:
            self._hops, self._hopping = 0, 0.0
        self._run = 0.0

    def note_absence(self) -> None:
        self._hops, self._hopping = 0, 0.0

    def is_wandering(self, stay: float) -> bool:
        restless = self._hops >= thresholds.HOPS and self._hopping >= self._limits.wandering
        return restless and self._run + stay < self._limits.brief

    def seconds_hopping(self, stay: float) -> float:
        return self._hopping + self._run + stay

    def is_deep(self, stay: float, is_at_work: Callable[[], bool]) -> bool:
        if self._focus + stay < self._limits.deep_focus or self.is_wandering(stay):
            return False
        if is_at_work():
            return True
        return self._focus >= self._limits.deep_focus and self.seconds_until_lost(stay) > 0

    def seconds_until_lost(self, stay: float) -> float:
        """Until a stay away from work has ended the deep focus before it."""
        return self._limits.settle - self._gap - stay
