"""Runs steps through the real engine in virtual time, with a desktop that takes everything."""

from collections.abc import Callable, Iterable, Iterator
from datetime import tzinfo
from typing import cast

from guardian.analysis.history.steps import End, Intend, Remind, Respond, Step
from guardian.durations import MINUTE
from guardian.engine.answers import task_answer
from guardian.engine.context import Context
from guardian.engine.core import Engine
from guardian.engine.data.notification import Action, Notification
from guardian.engine.delivery.focus_notices import FOCUS_KINDS
from guardian.engine.effects import Show
from guardian.engine.tasks.catalog import Catalog
from guardian.engine.tasks.profile import Profile
from guardian.engine.tasks.tracker import Tracker
from guardian.engine.wall_clock import iso_time
from guardian.errors import Refusal
from guardian.settings.live import privacy_rules
from guardian.settings.schema import Settings
from monitor.events import Focus


class Replay:
    def __init__(
        self, settings: Settings, zone: tzinfo, catalog: Catalog, on_refusal: Callable[[str], None]
    ) -> None:
        self.engine = Engine(
            Context(settings, zone, in_text=True), Tracker(settings, zone, catalog, Profile())
        )
        self._privacy, self._on_refusal = privacy_rules(settings), on_refusal

    def run(self, steps: Iterable[Step]) -> Iterator[Notification]:
        engine = self.engine
        for number, step in enumerate(steps):
            if number == 0:
                engine.advance(step.t)
            while (wake_at := engine.wake_at()) is not None and wake_at <= step.t:
                engine.wake(wake_at)
                if engine.context.effects:
                    yield from self._shown(wake_at)
            self._apply(step)
            if engine.context.effects:
                yield from self._shown(step.t)
            engine.tracker.take_records()  # or they would pile up

    def _apply(self, step: Step) -> None:
        if isinstance(step, Focus):
            self.engine.observe(self._privacy.screen(step))
        elif isinstance(step, Remind | Intend | Respond | End):
            try:
                if isinstance(step, Remind):
                    self._remind(step)
                elif isinstance(step, Intend):
                    seconds = step.minutes * MINUTE if step.minutes else None
                    self.engine.intentions.begin(step.text, seconds, step.t)
                elif isinstance(step, Respond):
                    self._respond(step)
            except Refusal as refusal:
                self._on_refusal(f"{iso_time(step.t, self.engine.context.zone)}: {refusal}")
            self.engine.advance(step.t)
        else:
            self.engine.observe(step)

    def _shown(self, now: float) -> Iterator[Notification]:
        while effects := self.engine.take_effects():
            for effect in effects:
                if isinstance(effect, Show):
                    self.engine.delivered(effect.notification, now)
                    yield effect.notification

    def _remind(self, step: Remind) -> None:
        from guardian.sentences.understand import understand
        from guardian.settings.date_order import date_order

        context = self.engine.context
        order = date_order(context.settings)
        self.engine.remind(understand(step.text, step.t, context.zone, order).draft, step.t)

    def _respond(self, step: Respond) -> None:
        """To the one thing that the words name, even if it was shown with others."""
        engine, action = self.engine, cast(Action, step.action)
        seconds = None if step.minutes is None else step.minutes * MINUTE
        for shown in reversed(engine.outbox.on_screen.values()):
            if shown.kind in FOCUS_KINDS and _names(step.to, f"{shown.title} {shown.body}"):
                if action == "snooze" and shown.kind == "focus_end":
                    engine.intentions.answer("more_time", step.t, seconds)
                elif action in ("resume", "done"):
                    engine.answered(shown, action, step.t)
                return
            for task in shown.offer.tasks if shown.offer else ():
                if _names(step.to, f"{task.name} {task.title} {shown.title}"):
                    put_off = shown.kind == "note" and action == "snooze"
                    engine.answers.to_task(
                        task.id, "note" if put_off else task_answer(action), step.t, seconds
                    )
                    return
        for reminder, occurrence in reversed(engine.reminders.come_due()):
            if occurrence.shown_at and _names(step.to, reminder.title):
                engine.answers.to_reminder(reminder.id, action, step.t, seconds)
                return


def _names(words: str, title: str) -> bool:
    return all(word in title.casefold() for word in words.casefold().split())
