"""Calendars and phone services. Their addresses are secrets, so only their names are shown."""

import json
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from guardian.app.reports import Json
from guardian.durations import counted
from guardian.gui.backend import Backend
from guardian.gui.commands import run_command
from guardian.gui.look.controls import Button, Field
from guardian.gui.look.dialogs import choose_file
from guardian.gui.look.layout import clear, column, order_tabs, row
from guardian.gui.look.text import Label, OneLine

Described = tuple[str, str, str]  # its name, how it stands, and what is wrong


class Connections(QWidget):
    """What `guardian GROUP` lists, adds and removes."""

    def __init__(
        self,
        backend: Backend,
        group: str,
        field: Field,
        describe: Callable[[Json], Described],
    ) -> None:
        super().__init__()
        self._backend, self._group = backend, group
        self._field, self._describe = field, describe
        field.setEchoMode(QLineEdit.EchoMode.PasswordEchoOnEdit)
        field.returnPressed.connect(self._add_typed)
        add = Button("Add", self._add_typed, name=f"Add: {field.accessibleName()}")
        self._list, self._adding = column(gap=8), row(field, add, gap=6, grow=0)
        self._state = Label()
        self._working = False
        self.setLayout(column(self._list, self._adding, self._state))
        self.do("", "list", "--json")

    def offer(self, button: Button) -> None:
        self._adding.addWidget(button)

    def do(self, doing: str, *words: str, secret: str = "") -> None:
        """One at a time: a removal renumbers the rest."""
        home = self._backend.home

        def work() -> list[Json]:
            said = run_command(home, self._group, *words, secret=secret)
            if "--json" not in words:
                said = run_command(home, self._group, "list", "--json")
            reports: list[Json] = json.loads(said)
            return reports

        def done(reports: list[Json]) -> None:
            if secret:
                self._field.clear()
            self._finish("")
            self._show(reports)

        if not self._working:
            self._working = bool(doing)
            self._state.say(doing, "muted")
            self._backend.slow.run(work, done, self._finish)

    def _finish(self, refusal: str) -> None:
        self._working = False
        self._state.say(refusal, "danger")

    def _add_typed(self) -> None:
        if address := self._field.text().strip():
            self.do("Adding…", "add", secret=address)
        else:
            self._state.say("Paste its address first.", "danger")

    def _show(self, reports: list[Json]) -> None:
        clear(self._list)
        for report in reports:
            name, state, problem = self._describe(report)
            words = column(OneLine(name, "strong"), OneLine(state, "muted"), gap=0)
            if problem:
                words.addWidget(Label(problem, "danger"))
            remove = partial(self.do, "Removing…", "remove", str(report["number"]))
            self._list.addLayout(
                row(words, Button("Remove", remove, "quiet", f"Remove {name}"), grow=0)
            )
        order_tabs(self.window())


def calendars(backend: Backend) -> Connections:
    def describe(report: Json) -> Described:
        state = f"{counted(report['meetings'], 'meeting')} ahead" if report["read"] else "Not read"
        return report["name"], state, " ".join([report["problem"] or "", *report["faults"]]).strip()

    field = Field("Calendar address", "Paste its private iCal address")
    widget = Connections(backend, "calendar", field, describe)
    add_file = partial(widget.do, "Reading…", "add", "--")
    choose = partial(choose_file, widget, "Follow a calendar", "*.ics", add_file)
    widget.offer(Button("Choose a file…", choose, name="Choose a calendar file"))
    return widget


def phone_services(backend: Backend) -> Connections:
    def describe(report: Json) -> Described:
        outcome = "The last message failed" if report["problem"] else "The last message was sent"
        state = outcome if report["tried"] else "Not tried yet"
        return report["service"], state, report["problem"] or ""

    def test() -> None:
        widget.do("Sending…", "test", "--json")

    field = Field("Phone service address", "An Apprise address, such as ntfys://your-topic")
    widget = Connections(backend, "push", field, describe)
    widget.offer(Button("Send a test", test, name="Send a test to the phone"))
    return widget
