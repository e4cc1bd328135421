"""Draws a reminder's row and a section's heading."""

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from guardian.app.overview import Entry, Section
from guardian.app.results import hashtags
from guardian.gui.look.text import BY_ITS_SCRIPT, LEFT, capitalised
from guardian.gui.look.theme import colours
from guardian.gui.look.tick_box import Mark, draw_tick_box
from guardian.gui.reminders.model import Index, ReminderModel

_BOX_WIDTH, _MORE_WIDTH, _INSET, _GAP = 40, 36, 11, 12
_BETWEEN = "  ·  "
_State = QStyle.StateFlag


def box_of(row: QRect) -> QRect:
    return QRect(row.left(), row.top(), _BOX_WIDTH, row.height())


def more_of(row: QRect) -> QRect:
    return QRect(row.right() - _MORE_WIDTH, row.top(), _MORE_WIDTH, row.height())


class ReminderDelegate(QStyledItemDelegate):
    def __init__(self, view: QWidget, model: ReminderModel) -> None:
        super().__init__(view)
        self._view, self._model = view, model
        self.pointed_box: int | None = None  # the row whose tick box is under the pointer
        self.measure()

    def measure(self) -> None:
        """Once, and not for each of thousands of rows."""
        line = self._view.fontMetrics().height()
        self.entry_size, self.heading_size = QSize(0, 2 * line + 14), QSize(0, line + 18)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:  # noqa: N802
        is_entry = isinstance(self._model.rows[index.row()], Entry)
        return self.entry_size if is_entry else self.heading_size

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row = self._model.rows[index.row()]
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setLayoutDirection(BY_ITS_SCRIPT)
        if isinstance(row, Section):
            self._heading(painter, option.rect, row)
        else:
            self._ground(painter, option)
            self._box(painter, option.rect, row, index.row() == self.pointed_box)
            self._words(painter, option.rect, row)
        painter.restore()

    def _heading(self, painter: QPainter, area: QRect, section: Section) -> None:
        look = colours()
        area = area.adjusted(_INSET, 10, -_INSET, -3)
        colour = look.danger if section.kind == "overdue" else look.text
        _write(painter, area, section.heading, self._font(QFont.Weight.DemiBold), colour)
        painter.fillRect(area.left(), area.bottom() + 2, area.width(), 1, QColor(look.line))

    def _ground(self, painter: QPainter, option: QStyleOptionViewItem) -> None:
        """With the "more" button. A selection shows only while the list has the keyboard."""
        look, view = colours(), self._view
        chosen = bool(option.state & _State.State_Selected) and view.window().focusWidget() is view
        if not (chosen or option.state & _State.State_MouseOver):
            return
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(look.tint if chosen else look.track))
        painter.drawRoundedRect(QRectF(option.rect).adjusted(0, 1, 0, -1), 7, 7)
        painter.setBrush(QColor(look.muted))
        centre = QRectF(more_of(option.rect)).center()
        for across in (-5, 0, 5):
            painter.drawEllipse(centre + QPointF(across, 0), 1.5, 1.5)

    def _box(self, painter: QPainter, area: QRect, entry: Entry, pointed: bool) -> None:
        look = colours()
        mark: Mark = "paused" if entry.kind == "paused" else "pointed" if pointed else "empty"
        colour = look.danger if _is_urgent(entry) else look.muted
        if self._model.is_ticked(entry):
            mark = entry.closing or "done"
            colour = look.bar if mark == "done" else look.muted
            painter.setOpacity(0.45 if entry.closing and not entry.can_untick else 1)
        draw_tick_box(painter, QRectF(box_of(area)).center(), mark, colour)
        painter.setOpacity(1)

    def _words(self, painter: QPainter, area: QRect, entry: Entry) -> None:
        look, plain, ticked = colours(), self._font(), self._model.is_ticked(entry)
        area = area.adjusted(_BOX_WIDTH, 6, -_MORE_WIDTH, -6)
        when = entry.when(day_is_known=entry.kind == "day" and self._model.has_headings)
        details = _BETWEEN.join(entry.details())
        top, below = QRect(area), QRect(area)
        if when or details:
            top.setHeight(area.height() // 2)
            below.setTop(top.bottom() + 1)
        for words, colour in (
            ("Urgent" * _is_urgent(entry), look.danger),
            (hashtags(entry.reminder.tags), look.muted if ticked else look.accent),
        ):
            if words:
                width = min(QFontMetrics(plain).horizontalAdvance(words) + 2, area.width() // 3)
                _write(painter, top.adjusted(top.width() - width, 0, 0, 0), words, plain, colour)
                top.setRight(top.right() - width - _GAP)
        title = self._font(QFont.Weight.Medium)
        # A repeat goes on, so it is not struck out.
        title.setStrikeOut(ticked and not entry.reminder.repeats)
        _write(painter, top, entry.reminder.title, title, look.muted if ticked else look.text)
        if when:
            colour = look.danger if entry.kind == "overdue" and not ticked else look.muted
            below.setLeft(below.left() + _write(painter, below, capitalised(when), plain, colour))
        painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        rest = _BETWEEN + details if when and details else capitalised(details)
        _write(painter, below, rest, plain, look.muted)

    def _font(self, weight: QFont.Weight = QFont.Weight.Normal) -> QFont:
        font = QFont(self._view.font())
        font.setWeight(weight)
        return font


def _is_urgent(entry: Entry) -> bool:
    return entry.reminder.current_priority == "urgent" and not entry.closing


def _write(painter: QPainter, area: QRect, text: str, font: QFont, colour: str) -> int:
    """Cut to fit. Gives the width that it took."""
    metrics = QFontMetrics(font)
    fitted = metrics.elidedText(text, Qt.TextElideMode.ElideRight, area.width())
    painter.setFont(font)
    painter.setPen(QPen(QColor(colour)))
    painter.drawText(area, LEFT, fitted)
    return metrics.horizontalAdvance(fitted)
