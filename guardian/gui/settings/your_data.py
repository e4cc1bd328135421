"""Bringing data in, taking it away, and deleting it."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from guardian.app.figures import Recorded
from guardian.app.results import Forgotten
from guardian.gui.backend import NOT_IN_THE_DEMO, Backend
from guardian.gui.look.controls import Act, Button, Choice, card_of_lines, line
from guardian.gui.look.layout import column
from guardian.gui.look.toast import Toast
from guardian.gui.look.window import choose_file, confirm, name_new_file
from guardian.gui.reminders.files import ReminderFiles
from guardian.gui.settings.lists import pick_app
from monitor.text import clean_text

if TYPE_CHECKING:
    from guardian.app.known_apps import KnownApps

_FOR_GOOD = "It’s deleted from this computer and from your backups. This can’t be undone."
_IMPORTS = "From ActivityWatch or Tockler, so that nudges suit you from the start."
_IMPORTING = "Importing… A long history can take a few minutes."
_REMINDERS = "Import from Todoist or an iCalendar (.ics) file, or export as iCalendar."
_EVERYTHING = "Your history, your reminders and what was learned about your habits."


class YourData(QWidget):
    _advanced = Signal(str, float)  # from the thread that imports

    def __init__(self, backend: Backend, toast: Toast, on_change: Act) -> None:
        super().__init__()
        self._backend, self._toast, self._on_change = backend, toast, on_change
        self._day = Choice("Day to delete", ())
        self.apps: KnownApps | None = None
        self._day.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self._files = ReminderFiles(backend, toast)
        self._files.changed.connect(on_change)
        self._advanced.connect(self._show_progress)
        export = Button("Export…", self._choose_archive, name="Export all my data")
        bring = partial(choose_file, self, "Import history", "*.json *.jsonl *.csv", self._import)
        forget = backend.api.forget
        last_hour = partial(self._forget, "the last hour", partial(forget, last="1h"))
        everything = partial(
            self._forget, "everything, including your reminders", partial(forget, everything=True)
        )
        lines = [
            line(
                "Export all my data", "A zip file that other apps can read (CSV and JSON).", export
            ),
            line("Import or export reminders", _REMINDERS, self._files),
            line("Import history", _IMPORTS, Button("Import…", bring, name="Import history")),
        ]
        for name, note, fields, act in (
            ("Delete the last hour", "", (), last_hour),
            ("Delete a day", "", (self._day,), self._forget_day),
            ("Delete an app’s history", "", (), self._forget_app),
            ("Delete everything", _EVERYTHING, (), everything),
        ):
            lines.append(line(name, note, *fields, Button("Delete…", act, "danger", name)))
        self.setLayout(column(card_of_lines(*lines)))

    def show_recorded(self, recorded: Recorded) -> None:
        days = [(str(day), _spelled(day, recorded.today)) for day in recorded.days]
        self._day.show_options(days)

    def _choose_archive(self) -> None:
        if self._backend.demo:
            self._toast.tell(NOT_IN_THE_DEMO)
            return
        name_new_file(
            self, "Export all my data", "Zip archive", "intent-guardian.zip", self._export
        )

    def _export(self, path: str) -> None:
        self._toast.keep("Exporting…")
        api, toast = self._backend.api, self._toast
        self._backend.slow.run(lambda: api.data.export(Path(path)), toast.tell, toast.complain)

    def _import(self, path: str) -> None:
        self._backend.slow.run(
            lambda: self._backend.api.todos.can_import(Path(path)),
            lambda todos: (self._files.take_in if todos else self._import_history)(path),
            self._toast.complain,
        )

    def _import_history(self, path: str) -> None:
        self._toast.keep(_IMPORTING)
        self._backend.slow.run(
            lambda: self._backend.api.history.take_in_apart(Path(path), self._advanced.emit).lines,
            self._imported,
            self._toast.complain,
        )

    def _show_progress(self, doing: str, share: float) -> None:
        self._toast.add_to(_IMPORTING, f"{doing}: {share:.0%}")

    def _imported(self, lines: list[str]) -> None:
        self._toast.keep(" ".join(lines))
        self._on_change()

    def _forget_day(self) -> None:
        if day := self._day.currentData():
            self._forget(
                f"your history for {self._day.currentText()}",
                partial(self._backend.api.forget, day=day),
            )

    def _forget_app(self) -> None:
        if apps := self.apps:
            used = [each for each in apps.all if each.recent]
            pick_app(self, "Delete an app’s history", used, "Delete…", partial(self._chosen, apps))

    def _chosen(self, apps: "KnownApps", chosen: str) -> None:
        forget = partial(self._backend.api.forget, app=apps.entries_for(chosen)[0])
        self._forget(f"all history of {clean_text(chosen, 40)}", forget)

    def _forget(self, what: str, work: Callable[[], Forgotten]) -> None:
        def act() -> None:
            self._toast.keep("Deleting…")
            self._backend.run(work, self._forgotten, self._toast.complain)

        confirm(self, f"Delete {what}?", [_FOR_GOOD], "Delete permanently", act)

    def _forgotten(self, result: Forgotten) -> None:
        self._toast.tell(result.message)
        self._on_change()


def _spelled(day: date, today: date) -> str:
    year = "" if day.year == today.year else f" {day.year}"
    return f"{day:%a} {day.day} {day:%b}{year}" + " (today)" * (day == today)
