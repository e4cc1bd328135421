"""A made-up week, for trying the windows. Only events are made up: all that is stored is real."""

from contextlib import closing
from datetime import UTC, datetime, time, timedelta
from random import Random
from typing import NamedTuple

from guardian.app.session import Session
from guardian.durations import DAY, HOUR, MINUTE
from guardian.engine.data.notification import Action, Notification
from guardian.engine.data.reminder import Changes, changed
from guardian.engine.effects import Show
from guardian.engine.wall_clock import moment_of, wall_of
from guardian.sentences.understand import understand
from guardian.settings.file import change_settings, load_settings
from guardian.settings.zones import effective_zone
from guardian.system.home import Home
from monitor.events import Attention, Away, Back, Closed, Event, Focus, Gesture, Input

_INPUT_EVERY = 20.0
_ANSWERS: dict[str, tuple[Action, ...]] = {
    "nudge": ("resume", "done", "dismiss"),
    "reminder": ("done", "snooze", "dismiss"),
}
_HOW_OFTEN = (7, 2, 1)
_AFTERNOON = 15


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

    def remind(self, sentence: str, details: Changes | None = None) -> int:
        draft = understand(sentence, self.now, self.engine.context.zone, "dmy").draft
        reminder = self.engine.remind(changed(draft, details or {}), self.now)
        self.engine.advance(self.now)
        return reminder.id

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


_REPORT = Window("libreoffice-writer", "Grant report.odt - LibreOffice Writer")
_BUDGET = Window("libreoffice-calc", "Budget forecast.ods - LibreOffice Calc")
_PRICES = Window("evince", "Budget quotes.pdf")
_GUIDELINES = Window("evince", "Grant guidelines.pdf")
_WORK = (
    _REPORT,
    _BUDGET,
    Window("code", "importer.py - orchard - Visual Studio Code"),
    Window("inkscape", "Harvest poster.svg - Inkscape"),
)
_SLACK = Window("Slack", "launch - Orchard - Slack")
_CALLERS = (
    *[_SLACK] * 3,
    *[Window("thunderbird", "Inbox - Mozilla Thunderbird")] * 2,
    Window("Signal", "Signal"),
)
_PASTIMES = (
    Window("firefox", "Weather this weekend — Mozilla Firefox"),
    Window("spotify", "Spotify"),
    Window("firefox", "Pruning apple trees - YouTube — Mozilla Firefox"),
)


def live_a_week(home: Home, now: float) -> None:
    """In a timezone where it is now afternoon, so that there is a day to show at any hour."""
    offset = (_AFTERNOON - datetime.fromtimestamp(now, UTC).hour + 11) % 24 - 11
    change_settings(home.config, {"timezone": f"{offset:+d}"})
    settings = load_settings(home.config)
    zone = effective_zone(settings)
    today = wall_of(now, zone).date()
    days = [today - timedelta(days=ago) for ago in range(6, -1, -1)]
    mornings = [moment_of(datetime.combine(day, time(9)), zone) for day in days]
    with closing(Session(home, settings, mornings[0] - HOUR, running=True)) as session:
        actor = Actor(session, mornings[0] - HOUR)
        actor.remind("Stand up and stretch every day at 11:30 and 16:30")
        for day, morning in zip(days[:-1], mornings, strict=False):
            hours = actor.chance.uniform(7, 8) if day.weekday() < 5 else 1.5
            _spend_day(actor, morning, morning + hours * HOUR)
            actor.send(Away(actor.now, "sleep"))
        _spend_day(actor, mornings[-1], now - 65 * MINUTE)
        _leave_things_open(actor, now)
        session.save(now)


def _spend_day(actor: Actor, start: float, end: float) -> None:
    actor.wait_until(start + actor.chance.uniform(0, 20) * MINUTE)
    actor.send(Back(actor.now))
    _work_until(actor, min(end, start + 3.5 * HOUR))
    if end > start + 5 * HOUR:
        actor.send(Away(actor.now, "lock"))
        actor.wait_until(actor.now + 40 * MINUTE)
        actor.send(Back(actor.now))
        _work_until(actor, end)


def _work_until(actor: Actor, end: float) -> None:
    chance, last = actor.chance, None
    while (left := (end - actor.now) / MINUTE) > 1:
        last = work = chance.choice([each for each in _WORK if each != last])
        actor.use(work, min(chance.uniform(14, 48), left), keys=40, mark="*")
        if left > 75 and chance.random() < 0.9:
            _be_called(actor, chance.choice(_CALLERS), chance.uniform(2, 5))
            for pastime in _PASTIMES if chance.random() < 0.55 else ():
                actor.use(pastime, chance.uniform(2, 5))
            actor.answer_notifications()
            actor.use(work, chance.uniform(6, 22), keys=40, mark="*")
        actor.send(Gesture(actor.now, "save"))
        actor.use(work, 0.2)
        actor.send(Closed(actor.now, work.app))
        actor.answer_notifications()


def _be_called(actor: Actor, chat: Window, minutes: float) -> None:
    actor.send(Attention(actor.now, chat.app))
    actor.use(chat, minutes, keys=15)


def _leave_things_open(actor: Actor, now: float) -> None:
    """Work in hand before a break, and after the break a focus that is drifted from."""
    intentions = actor.engine.intentions
    _plan_ahead(actor)
    _work_beside(actor, _BUDGET, _PRICES)
    intentions.park("Add the quote for the new press", actor.now)
    actor.send(Away(actor.now, "lock"))
    actor.wait_until(now - 27 * MINUTE)
    actor.send(Back(actor.now))
    actor.use(_REPORT, 1, keys=40, mark="*")
    intentions.begin("Finish the grant report", 50 * MINUTE, actor.now)
    _work_beside(actor, _REPORT, _GUIDELINES)
    intentions.park("The paragraph on costs is next", actor.now)
    _be_called(actor, _SLACK, 3)
    for pastime in _PASTIMES:
        actor.use(pastime, (now - actor.now) / MINUTE / (1 if pastime is _PASTIMES[-1] else 3))


def _plan_ahead(actor: Actor) -> None:
    """One reminder of each kind that the Reminders page shows."""
    remind, engine = actor.remind, actor.engine
    remind("Send the invoice in 50 minutes", {"tags": ("work",)})
    remind("urgent: Renew the domain tomorrow at 10am", {"link": "https://example.org/domains"})
    remind(
        "Take the evening pills every day at 8pm",
        {"nag": True, "nag_every": 10 * MINUTE, "tags": ("health",)},
    )
    remind("Dentist in 3 days at 2pm", {"warn_before": (DAY, HOUR), "tags": ("health",)})
    remind("Descale the kettle every 30 days after done", {"tags": ("home",)})
    remind("Check the bleed when I open Scribus", {"tags": ("work",)})
    remind("Sort the harvest photos", {"tags": ("home",)})
    watering = remind("Water the seedlings every day at 6pm", {"tags": ("home",)})
    engine.actions.skip(watering, actor.now)
    engine.rescheduling.pause(remind("Swim every tuesday at 7pm"), actor.now + 14 * DAY, actor.now)
    engine.actions.done(remind("Order the jam jars at 5pm", {"tags": ("home",)}), actor.now)


def _work_beside(actor: Actor, work: Window, source: Window) -> None:
    for _ in range(2):
        actor.use(work, 4, keys=40, mark="*")
        actor.use(source, 1)
    actor.use(work, 4, keys=40, mark="*")
