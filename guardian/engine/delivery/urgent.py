"""Urgent reminders: the ladder that an unanswered one climbs, and the limit on them an hour."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from guardian.durations import HOUR, MINUTE
from guardian.engine.context import Context
from guardian.engine.data.notification import Notification
from guardian.engine.data.reminder import Reminder
from guardian.engine.delivery.compose import Composer
from guardian.engine.reminders.collection import OpenReminders
from guardian.settings.schema import Channel


@dataclass(frozen=True, slots=True)
class Rung:
    after: float  # from the first banner
    channels: tuple[Channel, ...]
    logged_as: str


LADDER = (
    Rung(5 * MINUTE, ("banner", "tray", "sound", "push"), "on all channels after 5 minutes"),
    Rung(15 * MINUTE, ("banner", "tray", "sound", "push", "sticky"), "sticky after 15 minutes"),
    Rung(30 * MINUTE, (), "still unanswered after 30 minutes"),
)


def next_rung_at(reminder: Reminder) -> float | None:
    occurrence = reminder.occurrence
    if occurrence and occurrence.ladder_from and occurrence.rungs_climbed < len(LADDER):
        return occurrence.ladder_from + LADDER[occurrence.rungs_climbed].after
    return None


def rungs_reached(reminder: Reminder, now: float) -> int:
    assert reminder.occurrence and reminder.occurrence.ladder_from
    return sum(reminder.occurrence.ladder_from + rung.after <= now for rung in LADDER)


class UrgentDelivery:
    def __init__(self, context: Context, reminders: OpenReminders) -> None:
        self._context, self._reminders = context, reminders
        self._gathered: list[int] = []  # the reminders in the overflow summary

    def first_deliveries(self, due: Sequence[Reminder], now: float) -> Iterator[Notification]:
        compose = Composer(self._context, now)
        overflowed: list[Reminder] = []
        for notification in compose.batches(due):
            if self.take_allowance(now, keeping=0):
                yield notification
            else:
                overflowed += notification.reminders
        if overflowed:
            earlier = (self._reminders.find(reminder_id) for reminder_id in self._gathered)
            gathered = [*(each for each in earlier if each and each.unanswered), *overflowed]
            self._gathered = [reminder.id for reminder in gathered]
            yield compose.overflow(gathered)

    def climb(self, reminder: Reminder, now: float) -> Notification | None:
        """Of the rungs slept through only the loudest is shown: neither a burst nor silence."""
        reached = rungs_reached(reminder, now)
        assert reminder.occurrence
        skipped = LADDER[reminder.occurrence.rungs_climbed : reached]
        channels = next((rung.channels for rung in reversed(skipped) if rung.channels), ())
        if channels and self.take_allowance(now, keeping=self._firsts_to_come(now)):
            return Composer(self._context, now).single(reminder, *channels)
        if not LADDER[reached - 1].channels:
            self._reminders.audit(reminder, "ladder", now, LADDER[reached - 1].logged_as)
        self._reminders.amend(reminder, now, rungs_climbed=reached)
        return None

    def refund(self, notification: Notification) -> None:
        """What was never shown does not count toward the limit."""
        sent = self._context.memory.urgent_sent
        counted = notification.kind != "missed" and notification.priority == "urgent"
        if counted and notification.t in sent:
            sent.remove(notification.t)

    def take_allowance(self, now: float, keeping: int) -> bool:
        sent = self._context.memory.urgent_sent
        sent[:] = [moment for moment in sent if now - HOUR < moment <= now]
        if len(sent) + keeping >= self._context.settings.delivery.urgent_per_hour:
            return False
        sent.append(now)
        return True

    def _firsts_to_come(self, now: float) -> int:
        """Repeats give way to the first deliveries of the coming hour."""
        return sum(
            reminder.current_priority == "urgent" and reminder.fires_at < now + HOUR
            for reminder in self._reminders
            if reminder.fires_at
        )
