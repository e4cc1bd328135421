"""The real engine at a make-believe desk, where the test moves the clock."""

from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from guardian.engine.context import Context
from guardian.engine.core import Engine
from guardian.engine.data.reminder import Draft
from guardian.engine.data.repeat import Calendar
from guardian.engine.effects import Audit, Show, Step, Undone, Withdraw
from guardian.engine.reminders.undo import undo
from guardian.engine.tasks.profile import Profile
from guardian.engine.tasks.tracker import Tracker
from guardian.settings.schema import Day, Settings
from guardian.store.catalog_file import load_catalog

ZONE = ZoneInfo("Europe/Lisbon")
CATALOG = load_catalog(None)
NO_AGENDA = Settings(day=Day(agenda=False))


def at(text):
    """ "14:00" is on Tuesday 4 May 2027; "05-06 14:00" is on another day of that year."""
    full = f"2027-{text}" if " " in text else f"2027-05-04 {text}"
    return datetime.fromisoformat(full).replace(tzinfo=ZONE).timestamp()


def clock(moment):
    shown = datetime.fromtimestamp(moment, ZONE).strftime("%m-%d %H:%M:%S").removesuffix(":00")
    return shown.removeprefix("05-04 ")


def daily(time, **more):
    return Calendar(f"every day at {time}", "2027-01-01", ("FREQ=DAILY",), (time,), **more)


class Desk:
    def __init__(self, start="09:00", settings=NO_AGENDA, **sections):
        settings = replace(settings, **sections)
        self.engine = Engine(Context(settings, ZONE), Tracker(settings, ZONE, CATALOG, Profile()))
        self.now = at(start)
        self.server_up = True
        self.shown, self.effects = [], []
        self.settle()

    def add(self, title, when=None, **fields):
        next_at = at(when) if when else None
        reminder = self.engine.remind(Draft(title, next_at, **fields), self.now)
        self.settle()
        return reminder.id

    def until(self, text):
        end = at(text)
        while (wake_at := self.engine.wake_at()) is not None and wake_at <= end:
            assert wake_at > self.now
            self.now = wake_at
            self.settle()
        self.now = end

    def see(self, event_type, *fields, **named):
        self.engine.observe(event_type(self.now, *fields, **named))
        self._carry_out()

    def answer(self, reminder_id, action, seconds=None):
        _, message = self.engine.answers.to_reminder(reminder_id, action, self.now, seconds)
        self.settle()
        return message

    def press(self, action, notification=None):
        self.engine.answers.to_notification(notification or self.shown[-1], action, self.now)
        self.settle()

    def close(self, notification=None):
        self.engine.closed(notification or self.shown[-1], self.now)
        self.settle()

    def undo(self):
        """The last change. Without a store, the steps are taken from the effects."""
        self.settle()
        undone = {each.change for each in self.effects if isinstance(each, Undone)}
        steps = [each for each in self.effects if isinstance(each, Step)]
        last = max(each.change for each in steps if not each.by_undo and each.change not in undone)
        steps = [each for each in steps if each.change == last]
        restored = undo(self.engine.context, self.engine.reminders, steps, self.now)
        self.settle()
        return restored[-1]

    def settle(self):
        self.engine.advance(self.now)
        self._carry_out()

    def times(self, title):
        return [clock(each.t) for each in self.shown if title in each.items]

    def status(self, reminder_id):
        reminder = self.engine.reminders.find(reminder_id)
        return reminder.status if reminder else "ended"

    def audit(self, *events):
        entries = (each for each in self.effects if isinstance(each, Audit))
        return [(clock(each.t), each.detail) for each in entries if each.event in events]

    @property
    def withdrawn(self):
        return [each.key for each in self.effects if isinstance(each, Withdraw)]

    def _carry_out(self):
        while effects := self.engine.take_effects():
            self.effects += effects
            for notification in (each.notification for each in effects if isinstance(each, Show)):
                if self.server_up:
                    self.shown.append(notification)
                    self.engine.delivered(notification, self.now)
                else:
                    self.engine.failed(notification, self.now)
