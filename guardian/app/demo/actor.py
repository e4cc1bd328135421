"""Someone at a desk, in virtual time, whom the real engine watches and speaks to."""

from random import Random
from typing import NamedTuple

from guardian.app.session import Session
from guardian.durations import MINUTE
from guardian.engine.data.notification import Action, Notification
from guardian.engine.effects import Show
from guardian.sentences.understand import understand
from monitor.events import Event, Focus, Input

_INPUT_EVERY = 20.0
_ANSWERS: dict[str, tuple[Action, ...]] = {
    "nudge": ("resume", "done", "dismiss"),
    "reminder": ("done", "snooze", "dismiss"),
}
_HOW_OFTEN = (7, 2, 1)


class Window(NamedTuple):
    app: str
    title: str


class Actor:
    def __init__(self, session: Session, now: float) -> None:
        self.engine, self.now = session.engine, now
        self.chance = Random(7)  # the same week every time
        self._session = session
        self._unread: list[Notification] = []

    def send(self, event: Event) -> None:
        self.engine.observe(event)
        self._take_notifications()

    def wait_until(self, moment: float) -> None:
        while (wake_at := self.engine.wake_at()) is not None and wake_at <= moment:
            self.now = max(self.now, wake_at)
            self.engine.advance(self.now)
            self._take_notifications()
        self.now = max(self.now, moment)

    def use(self, window: Window, minutes: float, *, keys: int = 0, mark: str = "") -> None:
        """`mark` goes before the title, as an unsaved mark or a count of unread messages does."""
        self.send(Focus(self.now, window.app, mark + window.title, window.app))
        end = self.now + minutes * MINUTE
        while self.now < end:
            self.wait_until(min(self.now + _INPUT_EVERY, end))
            self.send(Input(self.now, keys, 1))

    def remind(self, sentence: str) -> None:
        draft = understand(sentence, self.now, self.engine.context.zone, "dmy").draft
        self.engine.remind(draft, self.now)
        self.engine.advance(self.now)

    def answer_notifications(self) -> None:
        unread, self._unread = self._unread, []
        for shown in unread:
            (action,) = self.chance.choices(_ANSWERS[shown.kind], _HOW_OFTEN)
            self.engine.answers.to_notification(shown, action, self.now)
            self.engine.advance(self.now)
        self._take_notifications()

    def _take_notifications(self) -> None:
        while effects := self._session.take_effects():
            for effect in effects:
                if isinstance(effect, Show):
                    self.engine.delivered(effect.notification, self.now)
                    if effect.notification.kind in _ANSWERS:
                        self._unread.append(effect.notification)
