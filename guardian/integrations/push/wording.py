"""What the phone is told. It is built from the reminders' titles, not from a banner's text."""

from dataclasses import dataclass

from guardian.engine.delivery.compose import listed
from guardian.engine.delivery.notification import Notification


@dataclass(frozen=True, slots=True)
class PhoneMessage:
    title: str
    body: str


TEST_MESSAGE = PhoneMessage("Intent Guardian", "Urgent reminders will reach you here.")


def phone_message(notification: Notification) -> PhoneMessage | None:
    """None for nudges and the agenda, which are made of window titles."""
    if notification.kind == "meeting":
        return PhoneMessage("Intent Guardian", notification.title)
    if not notification.reminders:
        return None
    title = "Urgent reminder" if notification.priority == "urgent" else "Reminder"
    if "reveal" in notification.buttons:
        return PhoneMessage(title, notification.body)  # which says only that the text is hidden
    # One that leads back to a task is named after its window.
    lines = [
        "Back to a task that you put off" if reminder.way_back else reminder.title
        for reminder in notification.reminders
    ]
    return PhoneMessage(title, "\n".join(listed(lines)))
