# mypy: disable-error-code="empty-body"
"""What can be asked of the engine and of the running program, each declared once.

Called on a client, a method here is sent. The side that does the work overrides it, which lets mypy
hold the two together.
"""

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any, Literal, TypeVar, cast

from guardian.app.results import (
    AgendaInfo,
    Check,
    Forgotten,
    NoteChange,
    ReminderChange,
    ReminderInfo,
    Said,
    SavedReminder,
    Status,
    TaskChange,
)
from guardian.errors import Refusal
from guardian.system.typed_json import arguments_to_json, call_with_json, from_json, to_json

if TYPE_CHECKING:
    from guardian.engine.data.reminder import Changes, Draft
    from guardian.engine.tasks.personal_model import PersonalModel

LONGEST_NOTE = 300

Id = int | str  # a reminder's number, or "t" and a task's
Answer = Literal["resume", "done", "dismiss", "snooze", "later", "not_a_task", "note"]
WindowName = Literal["add", "today", "insights", "settings", "welcome"]
Json = dict[str, Any]

_Method = TypeVar("_Method", bound=Callable[..., object])


class Sent:
    def send(self, name: str, arguments: Json, *, needs_instance: bool) -> Any:
        raise NotImplementedError(f"{type(self).__name__} does not do {name}")


def _sent(method: _Method, *, needs_instance: bool) -> _Method:
    @wraps(method)
    def call(self: Sent, *values: object, **named: object) -> object:
        arguments = arguments_to_json(method, values, named)
        answer = self.send(method.__name__, arguments, needs_instance=needs_instance)
        return from_json(method.__annotations__["return"], answer)

    return cast(_Method, call)


def always(method: _Method) -> _Method:
    return _sent(method, needs_instance=False)


def while_running(method: _Method) -> _Method:
    return _sent(method, needs_instance=True)


class Operations(Sent):
    """On the engine. When one returns, what it did to reminders and notes is on disk."""

    @always
    def status(self) -> Status: ...

    @always
    def agenda(self) -> AgendaInfo: ...

    @always
    def brief(self, share_titles: bool) -> str: ...

    @always
    def reminders(self, ended_too: bool = False) -> list[ReminderInfo]: ...

    @always
    def reminder(self, id: Id) -> ReminderInfo: ...

    @always
    def add(self, draft: "Draft") -> SavedReminder: ...

    @always
    def edit(self, id: Id, changes: "Changes") -> SavedReminder: ...

    @always
    def answer(
        self, id: Id, action: Answer, duration: str | None = None
    ) -> ReminderChange | TaskChange: ...

    @while_running
    def back(self, id: Id | None = None) -> ReminderChange | TaskChange:
        """Raises the window of this task, or else of the first that was left."""

    @always
    def delete(self, id: Id) -> ReminderChange | TaskChange: ...

    @always
    def undo(self, id: Id | None = None) -> ReminderChange | NoteChange:
        """The last change to this reminder or note, or else to any."""

    @always
    def note(self, id: str, text: str) -> NoteChange: ...

    @always
    def why(self, id: str | None = None) -> list[str]: ...

    @while_running
    def pause(self, duration: str | None = None) -> Said:
        """For a duration, until "tomorrow", or with neither until resumed."""

    @while_running
    def quiet(self, duration: str = "1h") -> Said: ...

    @while_running
    def resume(self) -> Said:
        """Also ends a quiet spell, and overrides do-not-disturb until the desktop next sets it."""

    @always
    def forget(
        self,
        last: str | None = None,
        day: str | None = None,
        app: str | None = None,
        everything: bool = False,
    ) -> Forgotten: ...

    @always
    def watching_since(self) -> float | None: ...

    @always
    def take_import(self) -> None: ...

    @always
    def set_model(self, model: "PersonalModel | None") -> None: ...


class Controls(Sent):
    """On the running program itself."""

    @while_running
    def quit(self) -> None: ...

    @while_running
    def reload(self) -> None: ...

    @while_running
    def take_appointments(self) -> None: ...

    @while_running
    def open(self, window: WindowName) -> None: ...

    @while_running
    def test_notification(self) -> None: ...

    @while_running
    def findings(self) -> list[Check]:
        """Which mechanisms of the desktop it uses, and which it lacks."""


def perform(doer: Operations | Controls, name: str, arguments: Json) -> Any:
    """The other end of `send`."""
    if name.startswith("_") or name not in vars(Operations) | vars(Controls):
        raise Refusal(f"This instance has no operation {name[:40]!r}: restart it to update it.")
    return to_json(call_with_json(getattr(doer, name), arguments))
