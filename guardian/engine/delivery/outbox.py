"""Notifications on their way to the screen, and those on it that can still be answered."""

from collections.abc import Callable, Iterator
from math import inf
from typing import Any

from guardian.engine.context import Context
from guardian.engine.data.notification import Notification
from guardian.engine.effects import Show, Withdraw
from guardian.engine.reminders.collection import OpenReminders
from guardian.engine.tasks.tracker import Tracker
from guardian.engine.tasks.views import Offer

RETRY_AFTER = 10.0

Subject = int | str  # a reminder's id, "offer", or else the notification's key


class Outbox:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._blocked_until: dict[Subject, float] = {}
        self.on_screen: dict[str, Notification] = {}

    def is_clear(self, subject: Subject, now: float) -> bool:
        """Neither on its way, nor just failed. A clock that was set back does not delay a retry."""
        until = self._blocked_until.get(subject)
        return until is None or (until != inf and not now < until <= now + RETRY_AFTER)

    def is_stuck(self, subject: Subject) -> bool:
        return self._blocked_until.get(subject, inf) != inf

    def send(self, notification: Notification) -> None:
        self._blocked_until.update(dict.fromkeys(_subjects(notification), inf))
        self._context.effects.append(Show(notification))

    def delivered(self, notification: Notification, receipt: str | None) -> None:
        """`receipt` is how the desktop knows the banner, if it can be found again."""
        for subject in _subjects(notification):
            self._blocked_until.pop(subject, None)
        self.on_screen[notification.key] = notification
        if receipt:
            self._context.memory.banners[notification.key] = _describe(notification, receipt)

    def left_the_screen(self, key: str) -> None:
        """It can still be answered in the tray."""
        self._context.memory.banners.pop(key, None)

    def failed(self, notification: Notification, now: float) -> None:
        self._blocked_until.update(dict.fromkeys(_subjects(notification), now + RETRY_AFTER))

    def retry_now(self) -> None:
        self._blocked_until = {key: inf for key, at in self._blocked_until.items() if at == inf}

    def withdraw_settled(self, is_open: Callable[[Notification], bool]) -> None:
        for key, notification in list(self.on_screen.items()):
            if not is_open(notification):
                del self.on_screen[key]
                self.left_the_screen(key)
                self._context.effects.append(Withdraw(key))

    def deadlines(self) -> Iterator[float]:
        return (until for until in self._blocked_until.values() if until != inf)


def _subjects(notification: Notification) -> list[Subject]:
    if notification.offer:
        return ["offer"]
    return [reminder.id for reminder in notification.reminders] or [notification.key]


def _describe(notification: Notification, receipt: str) -> dict[str, Any]:
    """A banner may outlive a restart of ours. It is remembered by ids alone, with no titles."""
    return {
        "receipt": receipt,
        "kind": notification.kind,
        "priority": notification.priority,
        "buttons": list(notification.buttons),
        "click": notification.click,
        "reminders": [
            [each.id, each.occurrence.due, each.title in notification.items]
            for each in notification.reminders
            if each.occurrence
        ],
        "tasks": [task.id for task in notification.offer.tasks] if notification.offer else [],
    }


def rebuild_banner(
    key: str, data: dict[str, Any], reminders: OpenReminders, tracker: Tracker, now: float
) -> Notification:
    """As much of it as an answer needs, less what has been dealt with since."""
    shown = tuple(
        reminder
        for id, due, listed in data["reminders"]
        if listed and (reminder := reminders.find(id)) and reminder.unanswered
        if reminder.occurrence and reminder.occurrence.due == due
    )
    tasks = tuple(task for id in data["tasks"] if (task := tracker.task(id, now)))
    return Notification(
        key=key,
        kind=data["kind"],
        t=now,
        title="",
        body="",
        priority=data["priority"],
        channels=("banner",),
        items=tuple(reminder.title for reminder in shown),
        buttons=tuple(data["buttons"]),
        click=data["click"],
        reminders=shown,
        offer=Offer(data["kind"], tasks) if tasks else None,
    )
