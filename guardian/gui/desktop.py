"""What this desktop still lacks, with a button for what we can mend, and starting at login."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QBoxLayout, QWidget

from guardian.durations import counted
from guardian.gui.backend import NOT_IN_THE_DEMO, Backend, Failed
from guardian.gui.look.controls import Button, Folded, Switch, line
from guardian.gui.look.layout import card, clear, column, order_tabs, row
from guardian.gui.look.text import Label, capitalised
from guardian.gui.look.toast import Toast

if TYPE_CHECKING:
    from guardian.app.desktop import Extension
    from guardian.app.needs import Need

_LOGIN = "Start at login"


class Needs(QWidget):
    found = Signal(bool)  # something is missing; true if nudges cannot work without it

    def __init__(self, backend: Backend, toast: Toast, *, serious_only: bool = False) -> None:
        super().__init__()
        self._backend, self._toast, self._serious_only = backend, toast, serious_only
        self._shown: list[Need] | None = None
        self._list = column(Label("Checking…", "muted"), gap=12)
        again = Button("Check again", self._check_again, name="Check this computer again")
        self.setLayout(column(card(self._list, row(again, None))))
        self._check()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate and self._shown:  # back from mending it
            self._check()
        return super().event(event)

    def _check_again(self) -> None:
        self._say("Checking…", "muted")
        self._shown = None
        self._check()

    def _check(self) -> None:
        failed = partial(self._say, role="danger")
        self._backend.slow.run(lambda: self._backend.api.desktop.needs(), self._show, failed)

    def _say(self, words: str, role: str = "") -> None:
        clear(self._list)
        self._list.addWidget(Label(words, role))

    def _show(self, needs: list[Need]) -> None:
        needs = [each for each in needs if each.weight != "minor" or not self._serious_only]
        if needs == self._shown:
            return  # or what was unfolded would fold again
        self._shown = needs
        clear(self._list)
        for need in (each for each in needs if each.weight != "minor"):
            self._list.addLayout(self._need(need))
        if not self._list.count():
            self._say("Everything that Intent Guardian needs is working.")
        if minor := [self._need(each) for each in needs if each.weight == "minor"]:
            self._list.addWidget(Folded(counted(len(minor), "small limitation"), *minor))
        if needs:
            self.found.emit(needs[0].weight == "blocking")
        order_tabs(self.window())

    def _need(self, need: Need) -> QBoxLayout:
        words = column(Label(need.cost), gap=2)
        if need.advice:
            words.addWidget(Label(need.advice, "muted"))
        details = _selectable(capitalised(need.details))
        words.addWidget(Folded("Details", details, name=f"Details: {need.cost}"))
        top = row(words, grow=0)
        if button := self._button(need):
            top.addWidget(button, alignment=Qt.AlignmentFlag.AlignTop)
        return top

    def _button(self, need: Need) -> Button | None:
        match need.fix:
            case "extension":
                return Button("Install the extension", self._install, "primary")
            case "accessibility":
                return Button("Turn on accessibility", self._allow_accessibility)
            case "system_settings":
                return Button("Open system settings", partial(self._open, QUrl(need.link)))
            case "settings_file":
                file = QUrl.fromLocalFile(str(self._backend.api.home.config))
                return Button("Open the file", partial(self._open, file), name="Open the settings")
        return None

    def _open(self, url: QUrl) -> None:
        if not QDesktopServices.openUrl(url):
            self._toast.complain("That could not be opened. “Details” says where to find it.")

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


class LoginLine(QWidget):
    """It shows what the system says, and not what was asked."""

    def __init__(self, backend: Backend, failed: Failed, *, propose: bool = False) -> None:
        """With `propose` it may show as on before it is so, until `accept`."""
        super().__init__()
        self._backend, self._failed, self._proposed = backend, failed, False
        self._switch = Switch(_LOGIN)
        note = NOT_IN_THE_DEMO if backend.demo else "So that you never miss a reminder."
        self._lines = column(line(_LOGIN, note, self._switch), gap=2)
        self.setLayout(self._lines)
        self._switch.setEnabled(not backend.demo)
        if backend.demo:
            return
        self._switch.toggled.connect(self._change)
        self._look()
        backend.run(lambda: backend.api.desktop.login_advice(), self._advise, failed)
        if propose:
            backend.run(lambda: backend.api.desktop.proposes_login(), self._propose, failed)

    def accept(self) -> None:
        if self._proposed:
            self._change(True)

    def _propose(self, proposed: bool) -> None:
        if proposed:
            self._proposed = True
            self._switch.setChecked(True)

    def _advise(self, advice: str) -> None:
        if advice:
            self._lines.addWidget(Folded("One more step on this desktop", _selectable(advice)))

    def _change(self, on: bool) -> None:
        self._proposed, desktop = False, self._backend.api.desktop
        self._backend.run(partial(desktop.start_at_login, on), lambda _: None, self._failed)
        self._look()

    def _look(self) -> None:
        api = self._backend.api
        self._backend.run(
            lambda: api.desktop.start_at_login().on, self._switch.setChecked, self._failed
        )


def _selectable(text: str) -> Label:
    label = Label(text, "muted")
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return label
