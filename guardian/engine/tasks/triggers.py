"""What may have called the person away from a task."""

from collections.abc import Sequence

from guardian.durations import HOUR, MINUTE
from guardian.engine.tasks.catalog import MESSAGING
from guardian.engine.tasks.places import Place
from guardian.engine.tasks.timing import NEVER
from guardian.engine.tasks.views import Appointment

STANDING_PILE = 10  # so many unread, and no more than last time, are no news
EARLY, LATE = 5 * MINUTE, 10 * MINUTE  # for an appointment
LONGEST_APPOINTMENT = 4 * HOUR  # longer ones mark a day; nobody is called away to them


class Triggers:
    """Moments are by `Clock.total`."""

    def __init__(self) -> None:
        self.appointments: Sequence[Appointment] = ()
        self.urgent_reminder = NEVER
        self.meeting_began = NEVER
        self.new_reminder = (NEVER, "")  # it may name the task that is about to be left
        self._asked: dict[str, float] = {}  # by the app's label

    def note_attention(self, label: str, now: float) -> None:
        self._asked.pop(label, None)
        self._asked[label] = now
        if len(self._asked) > 8:
            del self._asked[next(iter(self._asked))]

    def was_asked_by(self, label: str, since: float) -> bool:
        return self._asked.get(label, NEVER) >= since

    def calls_to(self, place: Place, label: str, unread_before: int, since: float) -> bool:
        """Whether arriving there answers something from outside."""
        if place.kind == "meeting" or max(self.meeting_began, self.urgent_reminder) >= since:
            return True
        if place.unread and (place.unread < STANDING_PILE or place.unread > unread_before):
            return True
        if place.kind in MESSAGING and self.was_asked_by(place.context, since):
            return True
        return self.was_asked_by(label, since)

    def appointment_at(self, left_at: float) -> Appointment | None:
        for appointment in self.appointments:
            start, end = appointment.start, appointment.end
            if start - EARLY <= left_at <= min(start + LATE, end) and (
                end - start <= LONGEST_APPOINTMENT
            ):
                return appointment
        return None
