"""What the phone is told, and how that went. A child does the sending."""

import json
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from guardian.engine.data.notification import Notification
from guardian.engine.delivery.compose import listed
from guardian.errors import Refusal
from guardian.settings.values import fingerprint
from guardian.system.children import in_child
from guardian.system.extras import needs_extra
from guardian.system.home import Home
from guardian.system.text_files import write_atomically

TIME_LIMIT = 30.0
_START_UP = 15.0


@dataclass(frozen=True, slots=True)
class PhoneMessage:
    title: str
    body: str


TEST_MESSAGE = PhoneMessage("Intent Guardian", "Urgent reminders will reach you here.")


def phone_message(notification: Notification) -> PhoneMessage | None:
    """From the reminders' titles. None for nudges and the agenda, which are made of windows'."""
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


def service_name(url: str) -> str:
    """Refuses a URL that Apprise does not know. Sends nothing."""
    return in_child(_name_here, TIME_LIMIT)(url)


def send(home: Home, urls: Sequence[str], message: PhoneMessage) -> list[str | None]:
    """For each service, why it failed, or None. Waits for them."""
    try:
        problems = in_child(_send_here, TIME_LIMIT + _START_UP)([*urls], message, TIME_LIMIT)
    except Refusal as refusal:
        problems = [str(refusal)] * len(urls)
    outcomes = zip(map(fingerprint, urls), problems, strict=True)
    write_atomically(_path(home), json.dumps({key: [time.time(), why] for key, why in outcomes}))
    return problems


def last_outcome(home: Home, url: str) -> tuple[float | None, str | None]:
    """When a message was last tried through it, and why that failed."""
    try:
        tried, problem = json.loads(_path(home).read_bytes())[fingerprint(url)]
        return float(tried), problem
    except (OSError, ValueError, LookupError, TypeError):
        return None, None


def _path(home: Home) -> Path:
    return home.data / "push.json"


def _name_here(url: str) -> str:
    with needs_extra("push"):
        from guardian.integrations.push.apprise_calls import name_of
    return name_of(url)


def _send_here(urls: list[str], message: PhoneMessage, limit: float) -> list[str | None]:
    from guardian.integrations.web import trust_the_system

    trust_the_system()
    with needs_extra("push"):
        from guardian.integrations.push.apprise_calls import notify_all
    return notify_all(urls, message.title, message.body, limit)
