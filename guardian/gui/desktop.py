"""What this desktop still lacks, with a button for what we can mend, and starting at login."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QWidget

from guardian.gui.backend import Backend, Failed
from guardian.gui.look.controls import Button, Switch, line
from guardian.gui.look.layout import card, clear, column, order_tabs, row
from guardian.gui.look.text import Label, capitalised
from guardian.gui.look.toast import Toast

if TYPE_CHECKING:
    from guardian.app.desktop import Extension, Need

_NO_NUDGES = "GNOME shows its windows only to an extension. Without it there are no nudges."
_LOGIN = "Start at login"


class Needs(QWidget):
    def __init__(self, backend: Backend, toast: Toast) -> None:
        super().__init__()
        self._backend, self._toast = backend, toast
        self._list = column(gap=10)
        again = Button("Check again", self._check, name="Check this desktop again")
        self.setLayout(column(card(self._list, row(again, None))))
        self._check()

    def _check(self) -> None:
        self._say("Checking…", "muted")
        failed = partial(self._say, role="danger")
        self._backend.slow.run(lambda: self._backend.api.desktop.needs(), self._show, failed)

    def _say(self, words: str, role: str = "") -> None:
        clear(self._list)
        self._list.addWidget(Label(words, role))

    def _show(self, needs: list[Need]) -> None:
        clear(self._list)
        for need in needs:
            self._list.addLayout(self._need(need))
        if not needs:
            self._say("Everything that Intent Guardian needs is here.")
        order_tabs(self.window())

    def _need(self, need: Need) -> QBoxLayout:
        words = column(Label(capitalised(need.detail)), gap=1)
        if need.fix == "extension":
            # Nothing else matters as much, and this card may be scrolled out of sight.
            self._toast.propose(_NO_NUDGES, "Install it", self._install)
            return row(words, Button("Install the extension", self._install, "primary"), grow=0)
        if need.remedy:
            advice = Label(need.remedy.replace("`", ""), "muted")
            advice.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            words.addWidget(advice)
        if need.fix == "accessibility":
            turn_on = Button("Turn it on", self._allow_accessibility, name="Turn accessibility on")
            return row(words, turn_on, grow=0)
        return words

    def _allow_accessibility(self) -> None:
        self._backend.slow.run(
            lambda: self._backend.api.desktop.turn_on_accessibility(),
            lambda _: self._toast.keep("Accessibility is on. Restart your browser."),
            self._toast.complain,
        )
        self._check()

    def _install(self) -> None:
        def done(extension: Extension) -> None:
            """Its own words, since the running program may take a while to notice."""
            self._toast.keep(said := f"{extension.message} {extension.remedy}".strip())
            self._say(said, "accent")

        self._toast.keep("Installing…")
        api = self._backend.api
        self._backend.slow.run(lambda: api.desktop.extension("install"), done, self._toast.complain)


def login_line(backend: Backend, failed: Failed) -> QBoxLayout:
    """It shows what the system says, and not what was asked."""
    switch = Switch(_LOGIN)

    def change(on: bool) -> None:
        backend.run(lambda: backend.api.desktop.start_at_login(on), lambda _: None, failed)
        look()

    def look() -> None:
        backend.run(lambda: backend.api.desktop.start_at_login().on, switch.setChecked, failed)

    if backend.demo:
        switch.setEnabled(False)
        return line(_LOGIN, "Not in the demo.", switch)
    switch.toggled.connect(change)
    look()
    return line(_LOGIN, "Reminders come only while Intent Guardian runs.", switch)
