"""What the engine asks its host to do."""

from dataclasses import dataclass
from typing import Literal

from guardian.engine.data.notification import Notification
from guardian.engine.data.reminder import Note, Reminder
from guardian.engine.tasks.views import Part, WayBack
from guardian.settings.schema import Priority

AuditEvent = Literal[
    "shown",
    "done",
    "dismissed",
    "expired",
    "deleted",
    "snoozed",
    "skipped",
    "moved",
    "paused",
    "resumed",
    "warned",
    "undone",
    "priority",
    "escalated",
    "ladder",
]
Reason = Literal["answer", "return", "rule", "expiry", "undo"]


@dataclass(frozen=True, slots=True)
class Save:
    item: Reminder | Note


@dataclass(frozen=True, slots=True)
class Erase:
    id: int | str


@dataclass(frozen=True, slots=True)
class Audit:
    t: float
    reminder_id: int | str  # for a note, its task's id
    title: str
    priority: Priority
    event: AuditEvent
    detail: str = ""
    seconds: float | None = None  # of a snooze
    reason: Reason | None = None  # if this ended it


@dataclass(frozen=True, slots=True)
class Step:
    """What `undo` needs to take back a change to one reminder or note."""

    change: int  # shared by the steps that are undone together
    t: float
    action: str
    before: Reminder | Note
    by_undo: bool = False  # then only `undo ID` takes it back, or a second `undo` would


@dataclass(frozen=True, slots=True)
class Undone:
    change: int


@dataclass(frozen=True, slots=True)
class Show:
    """The host must answer with `Engine.delivered` or `Engine.failed`."""

    notification: Notification


@dataclass(frozen=True, slots=True)
class Withdraw:
    key: str


@dataclass(frozen=True, slots=True)
class GoBack:
    target: WayBack
    parts: tuple[Part, ...]  # never empty; the main one first, and then the latest


@dataclass(frozen=True, slots=True)
class OpenWindow:
    name: Literal["today", "park"]


@dataclass(frozen=True, slots=True)
class OpenLink:
    link: str


Write = Save | Erase | Audit | Step | Undone
Effect = Write | Show | Withdraw | GoBack | OpenWindow | OpenLink
