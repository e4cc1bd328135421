"""Whether the program is watching, and what the tray menu offers for that. Some trays have none."""

from datetime import datetime
from functools import partial

from PySide6.QtWidgets import QWidget

from guardian.app.reports import Json
from guardian.app.requests import request_running
from guardian.gui.backend import Backend
from guardian.gui.look.controls import Button
from guardian.gui.look.layout import column
from guardian.gui.look.text import Label
from guardian.gui.look.toast import Toast
from guardian.system.control.client import NotRunning, ask
from guardian.system.home import Home
from guardian.system.launch import start_child

_COMMANDS: dict[str, tuple[str, dict[str, str]]] = {
    "Pause for 30 minutes": ("pause", {"duration": "30m"}),
    "Pause until tomorrow": ("pause", {"duration": "tomorrow"}),
    "Quiet for an hour": ("quiet", {"duration": "1h"}),
    "Quit Intent Guardian": ("quit", {}),
}


class RunningState(QWidget):
    def __init__(self, backend: Backend, toast: Toast) -> None:
        super().__init__()
        self._backend, self._toast = backend, toast
        self._headline, self._detail = Label(), Label()
        start = partial(start_child, "run", "--unattended")
        self._start = Button("Start", start, "raised", "Start Intent Guardian")
        self._resume = Button("Resume", partial(self._command, "resume", {}), "raised")
        self._pause = Button("Pause or quit…", role="raised")
        self._pause.offer(
            (words, partial(self._command, *command)) for words, command in _COMMANDS.items()
        )
        buttons = (self._start, self._resume, self._pause)
        self.setLayout(column(self._headline, self._detail, *buttons, gap=6))
        for button in buttons:
            button.hide()
        if backend.demo:
            self._headline.say("Demo", "accent")
            self._detail.say("A made-up week. Nothing here is yours, and nothing is kept.", "muted")

    def refresh(self) -> None:
        if not self._backend.demo:
            failed = partial(self._detail.say, role="danger")
            self._backend.run(partial(_status, self._backend.home), self._show, failed)

    def _show(self, status: Json | None) -> None:
        headline, detail = _words(status)
        problems = status.get("problems") if status else None
        self._headline.say(headline, "accent" if status else "danger")
        self._detail.say(problems[0] if problems else detail, "danger" if problems else "muted")
        self._start.setVisible(status is None)
        self._resume.setVisible(bool(status and (status["paused"] or status["do_not_disturb"])))
        self._pause.setVisible(status is not None)

    def _command(self, operation: str, arguments: dict[str, str]) -> None:
        work = partial(request_running, self._backend.home, operation, **arguments)
        self._backend.run(work, lambda _: self.refresh(), self._toast.complain)


def _status(home: Home) -> Json | None:
    try:
        status: Json = ask(home, "status")
    except NotRunning:
        return None
    return status


def _words(status: Json | None) -> tuple[str, str]:
    if status is None:
        return "Not running", "No reminder or nudge comes until it starts."
    if status["paused"]:
        return f"Paused{_until(status['paused_until'])}", "Reminders still come."
    if status["quiet_until"]:
        return f"Quiet{_until(status['quiet_until'])}", "Urgent reminders still come."
    if status["do_not_disturb"]:
        return "Do not disturb", "Urgent reminders still come."
    return ("In a meeting", "Nudges wait.") if status["meeting"] else ("Watching", "")


def _until(moment: str | None) -> str:
    return f" until {datetime.fromisoformat(moment):%H:%M}" if moment else ""
