"""The buttons that bring reminders in from a file and write them to one."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QApplication, QDialog, QPlainTextEdit, QWidget

from guardian.app.results import Said
from guardian.app.todos import ExportedTodos, ImportedTodos, NeedsOrder, NeedsRoom
from guardian.durations import counted
from guardian.gui.backend import NOT_IN_THE_DEMO, Backend
from guardian.gui.look.controls import Act, Button
from guardian.gui.look.layout import column, row
from guardian.gui.look.text import Label
from guardian.gui.look.toast import Toast
from guardian.gui.look.window import choose_file, name_new_file
from guardian.settings.date_order import DateOrder
from monitor.text import clean_text

_ONLY_EVENTS = "This calendar has events and no to-dos: add it in Settings, under Connections."


class ReminderFiles(QWidget):
    changed = Signal()

    def __init__(self, backend: Backend, toast: Toast) -> None:
        super().__init__()
        self._backend, self._toast = backend, toast
        choose = partial(choose_file, self, "Import reminders", "*.csv *.ics *.zip", self.take_in)
        bring = Button("Import…", choose, name="Import reminders")
        self.setLayout(row(bring, Button("Export…", self._choose_name, name="Export reminders")))

    def take_in(self, path: str, order: DateOrder | None = None, limit: int | None = None) -> None:
        def work() -> ImportedTodos | NeedsRoom | NeedsOrder:
            try:
                return self._backend.api.todos.take_in(Path(path), order, limit)
            except (NeedsRoom, NeedsOrder) as question:
                return question

        self._toast.keep("Importing…")
        done = partial(self._imported, path, order)
        self._backend.slow.run(work, done, self._toast.complain, {"no_calendar": _ONLY_EVENTS})

    def export(self, path: str) -> None:
        self._toast.keep("Exporting…")
        api, toast = self._backend.api, self._toast
        self._backend.slow.run(lambda: api.todos.export(Path(path)), self._show, toast.complain)

    def _choose_name(self) -> None:
        if self._backend.demo:
            self._toast.tell(NOT_IN_THE_DEMO)
            return
        name_new_file(self, "Export reminders", "iCalendar", "reminders.ics", self.export)

    def _imported(
        self, path: str, order: DateOrder | None, outcome: ImportedTodos | NeedsRoom | NeedsOrder
    ) -> None:
        if isinstance(outcome, NeedsRoom):
            self._toast.propose(
                f"Nothing was added: {counted(outcome.count, 'more reminder')} would pass your "
                "limit on active ones.",
                f"Raise it to {outcome.limit} and import",
                partial(self.take_in, path, order, outcome.limit),
            )
        elif isinstance(outcome, NeedsOrder):
            self._toast.hide()
            day_first = "Day first", partial(self.take_in, path, "dmy")
            month_first = "Month first", partial(self.take_in, path, "mdy")
            self._open("Which comes first?", f"{outcome.doubt}.", (), [day_first, month_first])
        else:
            self._show(outcome)
            if outcome.ids:
                self._toast.propose(outcome.summary, "Undo", partial(self._undo, outcome.ids[0]))
            self.changed.emit()

    def _undo(self, id: int) -> None:
        def undone(result: Said) -> None:
            self._toast.tell(result.message)
            self.changed.emit()

        self._backend.slow.run(partial(self._backend.api.undo, id), undone, self._toast.complain)

    def _show(self, outcome: ImportedTodos | ExportedTodos) -> None:
        self._toast.keep(outcome.summary)
        if details := outcome.details:
            heading = "Imported" if isinstance(outcome, ImportedTodos) else "Exported"
            self._open(heading, outcome.summary, details, [])

    def _open(
        self, heading: str, words: str, details: Sequence[str], choices: list[tuple[str, Act]]
    ) -> None:
        dialog = QDialog(self)
        dialog.setWindowTitle(heading)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        layout = column(Label(heading, "heading"), Label(clean_text(words, 1000)), gap=14)
        buttons = [Button(verb, act) for verb, act in choices]
        for button in buttons:
            button.clicked.connect(dialog.accept)
        if details:
            text = "\n".join(clean_text(line, 1000) for line in details)
            listing = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
            listing.setPlainText(text)
            listing.setAccessibleName("Details")
            layout.addWidget(listing, 1)
            buttons.append(Button("Copy", lambda: QApplication.clipboard().setText(text)))
        close = Button("Cancel" if choices else "Close", dialog.reject)
        layout.addLayout(row(None, *buttons, close))
        layout.setContentsMargins(22, 20, 22, 18)
        dialog.setLayout(layout)
        dialog.resize(*((720, 440) if details else (480, 0)))
        dialog.open()
        close.setFocus()
