"""Banners that outlive a restart of ours. They are remembered by ids alone, with no titles."""

from typing import Any

from guardian.engine.delivery.notification import Notification
from guardian.engine.reminders.collection import OpenReminders
from guardian.engine.tasks.tracker import Tracker
from guardian.engine.tasks.views import Offer


def describe(notification: Notification, receipt: str) -> dict[str, Any]:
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


def rebuild(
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
