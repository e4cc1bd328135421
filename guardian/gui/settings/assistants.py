"""The AI assistants on this computer, each with a button that connects it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QBoxLayout, QWidget

from guardian.gui.backend import NOT_IN_THE_DEMO, Backend
from guardian.gui.look.controls import Button, Folded, line
from guardian.gui.look.layout import clear, column, order_tabs, row
from guardian.gui.look.text import Label
from guardian.gui.look.toast import Toast

if TYPE_CHECKING:
    from guardian.app.assistant_setup import AssistantInfo

_PURPOSE = (
    "A connected AI assistant can add reminders and start a focus for you. It, and the company "
    "that runs it, can see your reminders, your calendar events and the names of your apps."
)
_NO_EXTRA = "Assistants can’t connect yet: this copy was installed without the MCP add-on."
_STATES = {
    "connected": "Connected",
    "different": "Set up earlier, with different settings",
    "not_connected": "Not connected",
    "unreadable": "Can’t be connected automatically",
}


class Assistants(QWidget):
    def __init__(self, backend: Backend, toast: Toast) -> None:
        super().__init__()
        self._backend, self._toast = backend, toast
        self._shown: tuple[str, list[AssistantInfo]] | None = None
        self._body = column(gap=10)
        self._buttons: dict[str, Button] = {}
        self._used = ""  # the assistant whose button has the keyboard
        self.setLayout(column(Label(_PURPOSE, "muted"), self._body, gap=10))
        if backend.demo:
            self._body.addWidget(Label(NOT_IN_THE_DEMO))

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.WindowActivate) and self.isVisible():
            self._look()
        return super().event(event)

    def _look(self) -> None:
        def work() -> "tuple[str, list[AssistantInfo]]":
            setup = self._backend.api.assistant_setup
            return setup.missing_extra(), setup.all()

        if not self._backend.demo:
            self._backend.run(work, self._show, self._toast.complain)

    def _show(self, found: "tuple[str, list[AssistantInfo]]") -> None:
        if found == self._shown:
            return  # or the keyboard would lose its place
        self._shown, (missing_extra, assistants) = found, found
        clear(self._body)
        self._buttons.clear()
        if missing_extra:
            advice = Label(missing_extra, "muted")
            advice.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            self._body.addWidget(Label(_NO_EXTRA, "danger"))
            self._body.addWidget(Folded("How to install it", advice))
        else:
            for assistant in assistants:
                self._body.addLayout(self._line(assistant))
            name = "Another assistant" if assistants else "No assistant was found on this computer"
            note = "Paste the settings into any assistant that supports MCP."
            self._body.addLayout(line(name, note, self._copy_button(None)))
        order_tabs(self.window())
        if button := self._buttons.get(self._used):
            button.setFocus()
        self._used = ""

    def _line(self, assistant: "AssistantInfo") -> QBoxLayout:
        name, state, setup = assistant.name, assistant.state, self._backend.api.assistant_setup
        status = Label(_STATES[state], "accent" if state == "connected" else "muted")
        words = column(Label(name), status, gap=1)
        if state == "unreadable":
            words.addWidget(Label(f"{assistant.problem} Add the settings by hand.", "danger"))
            return row(words, self._copy_button(name), grow=0)
        connect = (
            setup.connect,
            f"Connected. Restart {name}, then ask it to remind you of something.",
        )
        disconnect = setup.disconnect, f"Disconnected. Restart {name} to finish."
        actions = {
            "connected": {"Disconnect": disconnect},
            "different": {"Update": connect, "Disconnect": disconnect},
            "not_connected": {"Connect": connect},
        }
        buttons = [
            Button(verb, partial(self._change, name, *action), name=f"{verb} {name}")
            for verb, action in actions[state].items()
        ]
        self._buttons[name] = buttons[0]
        return row(words, *buttons, grow=0)

    def _change(self, name: str, change: Callable[[str], None], success: str) -> None:
        def failed(refusal: str) -> None:
            self._toast.complain(f"Nothing was changed. {refusal}")

        button = self._buttons[name]
        self._used = name if button.hasFocus() else ""
        self._backend.run(partial(change, name), lambda _: self._toast.keep(success), failed)
        self._look()

    def _copy_button(self, name: str | None) -> Button:
        def copy(settings: str) -> None:
            QGuiApplication.clipboard().setText(settings)
            self._toast.tell("Copied. Paste it into the assistant’s list of MCP servers.")

        settings = partial(self._backend.api.assistant_setup.to_paste, name)
        act = partial(self._backend.run, settings, copy, self._toast.complain)
        whose = name or "another assistant"
        return Button("Copy the settings", act, name=f"Copy the settings for {whose}")
