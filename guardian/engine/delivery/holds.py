"""What makes a notification wait."""

from dataclasses import dataclass
from typing import Literal

from guardian.durations import MINUTE
from guardian.engine.context import Context
from guardian.engine.data.reminder import Draft, Reminder
from guardian.engine.tasks.views import Situation
from guardian.engine.wall_clock import next_time_of_day
from guardian.settings.zones import zone_named

Hold = Literal["sleep", "quiet hours", "lock", "do-not-disturb", "meeting", "focus"]

LONGEST_MEETING_WAIT = 10 * MINUTE


def quiet_hours_edges(context: Context, moment: float) -> tuple[float, float] | None:
    """Their next start and their next end. The end comes first while they last."""
    hours = context.settings.quiet_hours
    if not hours.enabled or hours.start == hours.end:
        return None
    zone = zone_named(hours.timezone) if hours.timezone else context.zone
    return next_time_of_day(hours.start, moment, zone), next_time_of_day(hours.end, moment, zone)


def quiet_ends_at(context: Context, moment: float) -> float | None:
    """None if it is not quiet at that moment."""
    edges = quiet_hours_edges(context, moment)
    if edges and edges[1] < edges[0]:
        return edges[1]
    asked = context.memory.quiet_until
    return asked if asked and asked > moment else None


def held_for_quiet_until(
    context: Context, planned: Draft | Reminder, at: float | None
) -> float | None:
    """When it would be released, if it is set for a quiet time and may not break it."""
    settings = context.settings
    level = settings.priority.of(planned.priority or settings.reminders.default_priority)
    if at is None or planned.quiet_exempt or level.bypass_quiet_hours:
        return None
    return quiet_ends_at(context, at)


@dataclass(frozen=True, slots=True)
class Holds:
    """The circumstances of one round of delivery."""

    context: Context
    situation: Situation
    quiet: bool
    now: float
    focusing: bool = False

    @property
    def in_company(self) -> bool:
        """Others may see the screen."""
        return self.situation.meeting or self.situation.presenting

    @property
    def dnd(self) -> bool:
        return self.situation.dnd and self.context.settings.delivery.respect_do_not_disturb

    @property
    def free(self) -> bool:
        """The person is there, and nothing at all holds things back."""
        return not (self.quiet or self.dnd or self.in_company or self.situation.away)

    def on(self, reminder: Reminder, wanted_at: float) -> Hold | None:
        priority = reminder.current_priority
        level = self.context.settings.priority.of(priority)
        if self.situation.away == "sleep":
            return "sleep"
        if self.quiet and not (level.bypass_quiet_hours or reminder.quiet_exempt):
            return "quiet hours"
        if priority == "urgent":
            return None
        if self.situation.away == "lock":
            return "lock"
        if self.dnd:
            return "do-not-disturb"
        if self.in_company and (priority == "low" or self.now < wanted_at + LONGEST_MEETING_WAIT):
            return "meeting"
        return "focus" if self.focusing and priority == "low" else None
