"""Going back to a backup."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from guardian.durations import counted
from guardian.gui.backend import NOT_IN_THE_DEMO, Backend
from guardian.gui.look.controls import Act, Button, line
from guardian.gui.look.toast import Toast
from guardian.gui.look.window import confirm
from guardian.gui.settings.picker import Option, Picker
from monitor.text import clean_text

if TYPE_CHECKING:
    from guardian.app.backups import BackupInfo, Loss, Restored

_NAME = "Restore a backup"
_NOTE = "Your reminders and history are backed up once a day. The last seven backups are kept."
_NONE_YET = "There’s no backup yet. One is made each day that Intent Guardian runs."
_REPLACED = "Your reminders, notes and history go back to how they were then."
_KEPT = "Your settings don’t change. A copy of your current data is kept, so you can undo this."
_MOST_TITLES = 3


class Restoring(QWidget):
    def __init__(self, backend: Backend, toast: Toast, on_change: Act) -> None:
        super().__init__()
        self._backend, self._toast, self._on_change = backend, toast, on_change
        button = Button("Choose…", self._list, name=_NAME)
        button.setEnabled(not backend.demo)
        self.setLayout(line(_NAME, NOT_IN_THE_DEMO if backend.demo else _NOTE, button))

    def _list(self) -> None:
        self._backend.run(
            lambda: self._backend.api.backups.all(), self._offer, self._toast.complain
        )

    def _offer(self, backups: "list[BackupInfo]") -> None:
        def chosen(id: str) -> None:
            ask = partial(self._ask, next(each for each in backups if each.id == id))
            self._backend.run(
                partial(self._backend.api.backups.loss, id), ask, self._toast.complain
            )

        if backups:
            Picker(self, _NAME, [_option(each) for each in backups], "Restore…", chosen)
        else:
            self._toast.tell(_NONE_YET)

    def _ask(self, backup: "BackupInfo", loss: "Loss") -> None:
        lines = [_REPLACED]
        if loss.removed:
            lines.append(f"You’ll lose {_listed(loss.removed, 'newer reminder')}")
        if loss.reopened:
            lines.append(f"You’ll get back {_listed(loss.reopened, 'reminder')}")
        if until := backup.history_until:
            lines.append(
                f"You’ll lose your history since {until:%a} {until.day} {until:%b, %H:%M}."
            )
        else:
            lines.append("You’ll lose all your history, because this backup has none.")
        what = f"the backup of {backup.day.day} {backup.day:%B}"
        if at := backup.replaced_at:
            what = f"your data as it was on {at.day} {at:%B} at {at:%H:%M}"
        restore = partial(self._restore, backup.id, f"Restored {what}.")
        confirm(self, f"Restore {what}?", [*lines, _KEPT], "Restore", restore)

    def _restore(self, id: str, success: str) -> None:
        def done(restored: "Restored") -> None:
            if restored.not_started:
                self._toast.complain(f"{success} {restored.not_started}")
            elif restored.replaced:
                undo = partial(self._restore, restored.replaced, "The restore was undone.")
                self._toast.propose(success, "Undo", undo)
            else:
                self._toast.tell(success)
            self._on_change()

        def failed(refusal: str) -> None:
            self._toast.complain(f"Nothing was restored. {refusal}")

        self._toast.keep("Restoring…")
        # Not on the slow worker: nothing else in this window may use the data meanwhile.
        self._backend.run(partial(self._backend.api.backups.restore, id), done, failed)


def _option(backup: "BackupInfo") -> Option:
    day, at, until = backup.day, backup.replaced_at, backup.history_until
    name = f"Before restoring, {at.day} {at:%b %H:%M}" if at else f"{day:%A} {day.day} {day:%B}"
    if backup.problem:
        return Option(backup.id, name, backup.problem, usable=False)
    history = f"history to {until.day} {until:%b %H:%M}" if until else "no history"
    return Option(backup.id, name, f"{counted(backup.reminders, 'reminder')}, {history}")


def _listed(titles: list[str], noun: str) -> str:
    shown = ", ".join(f"“{clean_text(title, 40)}”" for title in titles[:_MOST_TITLES])
    more = f" and {len(titles) - _MOST_TITLES} more" * (len(titles) > _MOST_TITLES)
    return f"{counted(len(titles), noun)}: {shown}{more}."
