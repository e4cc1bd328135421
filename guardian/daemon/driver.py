"""Drives the engine by the real clock and keeps the store up with it, on the loop's thread."""

import logging
import time
from collections.abc import Callable
from dataclasses import replace
from math import inf

from guardian.app.session import Session
from guardian.daemon.alarms import Alarms
from guardian.engine.data.notification import Action, Notification
from guardian.engine.effects import Effect
from monitor.events import Away, AwayReason, Back, Event
from notifier.message import CLICKED, DISMISSED, LOST, Answer

log = logging.getLogger(__name__)

SAVE_ACTIVITY_WITHIN = 10.0
SAVE_HABITS_EVERY = 3600.0  # along with other activity, so a still desktop writes nothing
SHORTEST_ABSENCE = 30.0  # a smaller jump is only the clock being corrected


class Driver:
    def __init__(self, session: Session, alarms: Alarms, on_alarm: Callable[[], None]) -> None:
        """`on_alarm` must cause a call of `settle`."""
        self.session, self.engine = session, session.engine
        self._alarms, self._on_alarm = alarms, on_alarm
        self._now = time.time()
        self._away: AwayReason | None = None
        self._alarm_at = self._save_at = inf
        self._habits_saved_at = -inf
        self.storage_problem: str | None = None

    def now(self) -> float:
        """Never earlier than before, unless the clock was really set back."""
        self._now = max(self._now, time.time())
        return self._now

    @property
    def is_away(self) -> bool:
        return self._away is not None

    def wake_up(self) -> None:
        """Once the watchers have said how things stand, so that nothing breaks into a hold."""
        if self._away is None:
            self.engine.observe(Back(self.now()))

    def observe(self, event: Event) -> None:
        # Threads stamp their events a moment before they queue them, so the order can be off.
        self._now = max(self._now, min(event.t, time.time()))
        if isinstance(event, Away | Back):
            self._away = event.reason if isinstance(event, Away) else None
        self.engine.observe(event if event.t == self._now else replace(event, t=self._now))

    def clock_jumped(self, before: float, after: float) -> None:
        if after - before > SHORTEST_ABSENCE and self._away != "sleep":
            self.engine.observe(Away(max(before, self._now), "sleep"))
            self.engine.observe(Away(after, self._away) if self._away else Back(after))
        self._now = after
        self.engine.reminders.note_clock(before)
        self._alarms.reset()
        self._alarm_at = self._save_at = inf
        self.engine.advance(after)

    def receipt(self, notification: Notification, taken: bool, receipt: str | None = None) -> None:
        if taken:
            self.engine.delivered(notification, self.now(), receipt)
        else:
            self.engine.failed(notification, self.now())

    def answer(self, answer: Answer) -> None:
        engine, now = self.engine, self.now()
        engine.outbox.left_the_screen(answer.key)
        if notification := engine.outbox.on_screen.get(answer.key):
            offered: dict[str, Action | None] = {action: action for action in notification.buttons}
            offered[CLICKED] = notification.click
            if answer.action == DISMISSED:
                engine.closed(notification, now)
            elif answer.action == LOST:
                engine.lost(notification, now)
            elif action := offered.get(answer.action):
                engine.answered(notification, action, now)
            engine.advance(now)

    def check_store(self) -> None:
        """A file that was replaced must be put back even if nothing is to be written."""
        if self.session.writer.was_replaced():
            self._save_at = self.now()

    def retry_deliveries(self) -> None:
        self.engine.outbox.retry_now()
        self.engine.advance(self.now())

    def settle(self, carry_out: Callable[[Effect], None]) -> None:
        """Catch up with the clock, hand out the effects, save, and set the next alarm."""
        now = time.time()
        if (self.engine.wake_at() or inf) <= now:
            self.engine.wake(self.now())
        for effect in self.session.take_effects():
            carry_out(effect)
        self._save_if_due(now)
        wake_at = min(self.engine.wake_at() or inf, self._save_at)
        if wake_at < self._alarm_at or (self._alarm_at <= now + 0.001 and wake_at != inf):
            self._alarm_at = wake_at
            self._alarms.wake_at(wake_at + 0.001, self._on_alarm)

    def finish(self) -> None:
        self.engine.tracker.stop_watching(self.now())
        if problem := self.session.try_to_save(self.now()):
            log.error("The last changes were not saved: %s", problem)

    def _save_if_due(self, now: float) -> None:
        session = self.session
        # After a failure even reminders wait, or a full disk would be tried on each event.
        if (session.must_save and not self.storage_problem) or self._save_at <= now:
            habits = abs(now - self._habits_saved_at) >= SAVE_HABITS_EVERY
            self._habits_saved_at = now if habits else self._habits_saved_at
            self.storage_problem = session.try_to_save(now, habits=habits)
            self._save_at = inf
        if self._save_at == inf and (session.must_save or session.should_save):
            self._save_at = now + SAVE_ACTIVITY_WITHIN
