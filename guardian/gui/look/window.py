"""What all top-level windows have in common."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget


class Window(QWidget):
    def __init__(self, title: str, width: int, height: int) -> None:
        super().__init__()
        self.set_title(title)
        self.resize(QSize(width, height).boundedTo(self.screen().availableSize() * 0.92))
        QShortcut(QKeySequence("Ctrl+W"), self, self.close)

    def set_title(self, title: str) -> None:
        self.setWindowTitle(f"{title} – Intent Guardian")

    def present(self, name: str) -> None:
        """Come to the front, for the command of that name."""
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()

    def closeEvent(self, event: QCloseEvent) -> None:  # noqa: N802
        if field := self.focusWidget():
            field.clearFocus()  # which saves what was being typed
        super().closeEvent(event)
