"""The tick box: drawn into a list's row, or as a control of its own."""

from typing import Literal

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QCheckBox

from guardian.gui.look.theme import colours

Mark = Literal["empty", "pointed", "done", "skipped", "dismissed", "paused"]

_TICK = [[(-4, 0), (-1, 3), (4, -3)]]
_STROKES: dict[Mark, list[list[tuple[int, int]]]] = {
    "empty": [],
    "pointed": _TICK,
    "done": _TICK,
    "skipped": [[(-4, -3), (-1, 0), (-4, 3)], [(1, -3), (4, 0), (1, 3)]],
    "dismissed": [[(-3, -3), (3, 3)], [(3, -3), (-3, 3)]],
    "paused": [[(-2, -3), (-2, 3)], [(2, -3), (2, 3)]],
}


def draw_tick_box(painter: QPainter, centre: QPointF, mark: Mark, colour: str) -> None:
    pen = QPen(QColor(colour), 1.5)
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    painter.setPen(pen)
    painter.setBrush(QColor(colour) if mark == "done" else Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(QRectF(centre.x() - 8.25, centre.y() - 8.25, 16.5, 16.5), 5, 5)
    if mark == "done":
        pen.setColor(QColor(colours().card))
        pen.setWidthF(2)
        painter.setPen(pen)
    for stroke in _STROKES[mark]:
        painter.drawPolyline([centre + QPointF(*point) for point in stroke])


class TickBox(QCheckBox):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setFixedSize(28, 28)

    def hitButton(self, position: QPoint) -> bool:  # noqa: N802
        return self.rect().contains(position)

    def paintEvent(self, event: QPaintEvent) -> None:  # noqa: N802
        look, on = colours(), self.isChecked()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.hasFocus():
                painter.setPen(QPen(QColor(look.accent), 2))
                painter.drawRoundedRect(QRectF(2, 2, 24, 24), 8, 8)
            mark: Mark = "done" if on else "empty"
            draw_tick_box(painter, QPointF(14, 14), mark, look.bar if on else look.muted)
