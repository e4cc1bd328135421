"""Small dialogs that tell or ask. Neither blocks, and the safe button is the one in focus."""

from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from guardian.gui.look.controls import Act, Button
from guardian.gui.look.layout import column, row
from guardian.gui.look.text import Label

_WIDTH = 480


def inform(parent: QWidget, heading: str, lines: Iterable[str]) -> None:
    dialog = QDialog(parent)
    _open(dialog, heading, lines, Button("Close", dialog.reject))


def confirm(parent: QWidget, heading: str, lines: Iterable[str], verb: str, act: Act) -> None:
    dialog = QDialog(parent)
    dialog.accepted.connect(act)
    cancel = Button("Cancel", dialog.reject)
    _open(dialog, heading, lines, cancel, Button(verb, dialog.accept, "danger"))


def choose_file(parent: QWidget, heading: str, patterns: str, act: Callable[[str], object]) -> None:
    dialog = QFileDialog(parent, heading, str(Path.home()), f"Files ({patterns});;All files (*)")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.fileSelected.connect(lambda path: act(path))
    dialog.open()


def _open(dialog: QDialog, heading: str, lines: Iterable[str], *buttons: Button) -> None:
    dialog.setWindowTitle(heading)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    words = column(*map(Label, lines), gap=6)
    layout = column(Label(heading, "heading"), words, row(None, *buttons), gap=14)
    layout.setContentsMargins(22, 20, 22, 18)
    dialog.setLayout(layout)
    dialog.ensurePolished()
    dialog.setFixedSize(_WIDTH, layout.heightForWidth(_WIDTH))
    dialog.open()
    buttons[0].setFocus()
