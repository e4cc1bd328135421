"""What this desktop still lacks, in the doctor's words, with a button for what we can mend."""

import shlex
import shutil
from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QWidget

from guardian.errors import Refusal
from guardian.gui.backend import Backend
from guardian.gui.commands import run_command
from guardian.gui.look.controls import Button
from guardian.gui.look.layout import card, clear, column, order_tabs, row
from guardian.gui.look.text import Label, capitalised
from guardian.gui.look.toast import Toast
from guardian.system.control.client import NotRunning, ask
from guardian.system.home import Home
from guardian.system.launch import own_command
from monitor.source import Unavailable

_INSTALL_EXTENSION = "guardian extension install"
_ACCESSIBILITY = ("org.gnome.desktop.interface", "toolkit-accessibility")
_NO_NUDGES = "GNOME shows its windows only to an extension. Without it there are no nudges."
_SHOWN_ELSEWHERE = ("calendar", "phone")  # under Connections, beside what mends them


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
        self._backend.slow.run(partial(_unmet_needs, self._backend.home), self._show, failed)

    def _say(self, words: str, role: str = "") -> None:
        clear(self._list)
        self._list.addWidget(Label(words, role))

    def _show(self, needs: list[tuple[str, str]]) -> None:
        clear(self._list)
        for detail, remedy in needs:
            self._list.addLayout(self._need(detail, remedy))
        if not needs:
            self._say("Everything that Intent Guardian needs is here.")
        order_tabs(self.window())

    def _need(self, detail: str, remedy: str) -> QBoxLayout:
        words = column(Label(capitalised(detail)), gap=1)
        if _INSTALL_EXTENSION in remedy:
            # Nothing else matters as much, and this card may be scrolled out of sight.
            self._toast.propose(_NO_NUDGES, "Install it", self._install)
            return row(words, Button("Install the extension", self._install, "primary"), grow=0)
        if remedy:
            advice = Label(remedy.replace("`", ""), "muted")
            advice.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            words.addWidget(advice)
        if _ACCESSIBILITY[1] in remedy:
            turn_on = Button("Turn it on", self._allow_accessibility, name="Turn accessibility on")
            return row(words, turn_on, grow=0)
        return words

    def _allow_accessibility(self) -> None:
        said = partial(self._toast.keep, "Accessibility is on. Restart your browser.")
        self._backend.slow.run(_turn_accessibility_on, lambda _: said(), self._toast.complain)
        self._check()

    def _install(self) -> None:
        def done(said: str) -> None:
            """Its own words, since the running program may take a while to notice."""
            self._toast.keep(said.strip())
            self._say(said.strip(), "accent")

        self._toast.keep("Installing…")
        work = partial(run_command, self._backend.home, "extension", "install")
        self._backend.slow.run(work, done, self._toast.complain)


def hotkey_advice(home: Home) -> str:
    """Empty if the hotkey works, or there is no instance to have tried it."""
    try:
        findings = ask(home, "findings")
    except NotRunning:
        return ""
    failed = (each for each in findings if each["topic"] == "hotkey" and not each["ok"])
    return " ".join(f"{each['detail']} {_remedy(each)}" for each in failed).replace("`", "")


def _turn_accessibility_on() -> None:
    from monitor.linux import gsettings

    try:
        gsettings.write(*_ACCESSIBILITY, "true")
    except Unavailable as refusal:
        raise Refusal(f"{refusal.reason} {refusal.remedy}") from refusal


def _unmet_needs(home: Home) -> list[tuple[str, str]]:
    """What is wrong, and its remedy."""
    from guardian.app.checkup import check_up

    return [
        (each["detail"], _remedy(each))
        for each in check_up(home)["checks"]
        if not (each["ok"] or each["topic"].startswith(_SHOWN_ELSEWHERE))
    ]


def _remedy(check: Mapping[str, Any]) -> str:
    remedy = str(check["remedy"])
    if check["topic"] != "hotkey":
        return remedy
    command = "guardian add" if shutil.which("guardian") else shlex.join(own_command("add"))
    if "guardian add" in remedy:
        return remedy.replace("guardian add", command)
    return f"{remedy} In your desktop’s keyboard settings, a shortcut can run: {command}".strip()
