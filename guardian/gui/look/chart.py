"""What painted charts share: a description for screen readers, tooltips, text and bars."""

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QToolTip

from guardian.gui.look.text import BY_ITS_SCRIPT, LEFT, tooltip
from guardian.gui.look.theme import colours


class Chart(QLabel):
    """A label only so that screen readers stop at it."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._tips: list[tuple[QRectF, str]] = []

    @property
    def line(self) -> int:
        """The height of a line of text, which the other sizes follow."""
        return self.fontMetrics().height()

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def tip(self, area: QRectF, text: str) -> None:
        """While drawing. A later one lies on top."""
        self._tips.append((area, text))

    def write(
        self,
        painter: QPainter,
        area: QRectF,
        text: str,
        colour: str,
        align: Qt.AlignmentFlag = LEFT,
    ) -> None:
        painter.setPen(QColor(colour))
        cut = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(area.width()))
        painter.drawText(area, align, cut)

    def fill(self, painter: QPainter, area: QRectF, colour: str, radius: float = 3) -> None:
        radius = min(radius, area.width() / 2, area.height() / 2)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        painter.drawRoundedRect(area, radius, radius)

    def legend(self, painter: QPainter, left: float, top: float, keys: dict[str, str]) -> None:
        """`keys` are words and their colours."""
        for words, colour in keys.items():
            self.fill(painter, QRectF(left, top + self.line / 2 - 4, 8, 8), colour, 4)
            width = painter.fontMetrics().horizontalAdvance(words) + 2
            self.write(painter, QRectF(left + 13, top, width, self.line), words, colours().muted)
            left += width + 26

    def paintEvent(self, event: QPaintEvent) -> None:  # noqa: N802
        self._tips = []
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setLayoutDirection(BY_ITS_SCRIPT)
            self.draw(painter)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            found = [text for area, text in self._tips if area.contains(event.pos())]
            QToolTip.showText(event.globalPos(), tooltip(found[-1]) if found else "", self)
            return True
        return super().event(event)
