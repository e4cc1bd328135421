"""One thing said to the person."""

from dataclasses import dataclass
from typing import Literal

from guardian.engine.data.reminder import Reminder
from guardian.engine.tasks.views import Offer, SuspendedTask
from guardian.settings.schema import Channel, Priority

Kind = Literal[
    "nudge", "note", "reminder", "missed", "agenda", "meeting", "drift", "focus_end", "thought",
    "warning",
]  # fmt: skip
Action = Literal[
    "resume", "later", "done", "dismiss", "snooze", "note", "reveal", "open", "not_a_task",
    "part_of_it", "more_time", "end_focus", "park", "skip", "open_link",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Notification:
    key: str  # one with the same key is replaced
    kind: Kind
    t: float
    title: str
    body: str
    priority: Priority
    channels: tuple[Channel, ...]
    items: tuple[str, ...]
    buttons: tuple[Action, ...] = ()
    click: Action | None = None
    reminders: tuple[Reminder, ...] = ()  # as they stood when it was sent
    offer: Offer | None = None
    task: SuspendedTask | None = None  # that a focus or a parked thought is about
    expiring: tuple[Reminder, ...] = ()  # they end once it has said so
