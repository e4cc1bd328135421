"""The line at the foot of a window that says what came of an action."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame

from guardian.gui.look.controls import Act, Button
from guardian.gui.look.layout import row
from guardian.gui.look.text import Label, announce
from monitor.text import clean_text

_SHOWN_MS = 10_000
_LONGEST = 400


class Toast(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "toast")
        self._words = Label()
        self._act: Act | None = None
        self._button = Button("", self._act_once)
        close = Button("✕", self.hide, "quiet", "Close the message")
        layout = row(self._words, self._button, close, grow=0)
        layout.setContentsMargins(28, 8, 16, 8)
        self.setLayout(layout)
        self._timer = QTimer(self, singleShot=True, interval=_SHOWN_MS)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def tell(self, message: str, undo: Act | None = None) -> None:
        self._show(message, "", undo, "Undo")
        self._timer.start()

    def keep(self, message: str) -> None:
        """For work that goes on, and outcomes that come when the person may have looked away."""
        self._show(message, "", None)
        self._timer.stop()

    def add_to(self, message: str, progress: str) -> None:
        """If that is still the message. A screen reader is not interrupted with it."""
        if self._words.text().startswith(message):
            self._words.setText(f"{message} {progress}")

    def propose(self, message: str, verb: str, act: Act) -> None:
        self._show(message, "", act, verb)
        self._timer.stop()

    def complain(self, message: str) -> None:
        """It stays until it is closed or replaced."""
        self._show(message, "danger", None)
        self._timer.stop()

    def _act_once(self) -> None:
        """A double click on Undo would take back an earlier change too."""
        act, self._act = self._act, None
        if act:
            act()

    def _show(self, message: str, role: str, act: Act | None, verb: str = "") -> None:
        self._act = act
        self._button.setText(verb)
        self._button.setVisible(act is not None)
        self._words.say(clean_text(message, _LONGEST), role)
        self.show()
        announce(self, message)
