"""The list of reminders. It keeps its selection and its place while the rows change."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QModelIndex, QPoint, Qt, QTimer
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QAbstractItemView, QFrame, QListView

from guardian.app.overview import Entry, Section
from guardian.gui.reminders.delegate import ReminderDelegate
from guardian.gui.reminders.model import ReminderModel, Time, time_of

_STILL_MS = 600  # after a tick, so that it is seen and a second press lands on the same row
_Move = QAbstractItemView.CursorAction


class ReminderView(QListView):
    """With `fitted`, it is as high as its rows, for a page that scrolls as a whole."""

    def __init__(self, name: str, *, fitted: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._fitted, self._model = fitted, ReminderModel()
        self._delegate = ReminderDelegate(self, self._model)
        self._sections: Sequence[Section] = ()
        self._wanted: int | None = None  # the reminder to select, once it is listed
        self._stored: set[Time] = set()  # ticks that the next sections will reflect
        self._reflected: set[Time] = set()
        self._still = QTimer(self, singleShot=True, interval=_STILL_MS)
        self._still.timeout.connect(self._catch_up)
        self.setModel(self._model)
        self.setItemDelegate(self._delegate)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setMouseTracking(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAutoScroll(False)  # or getting the keyboard would jump to the selection
        if fitted:
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    @property
    def selected(self) -> Entry | None:
        return self._model.entry(self.currentIndex().row())

    def show_sections(self, sections: Sequence[Section], *, from_the_top: bool = False) -> None:
        self._sections = sections
        self._reflected |= self._stored
        self._stored.clear()
        if from_the_top:
            self._still.stop()
            self._replace_rows()
            self._select_near(0, 1)
            self.scrollToTop()
        elif not self._still.isActive():
            self._catch_up()

    def follow(self, id: int) -> None:
        """Selects that reminder when the rows next change."""
        self._wanted = id

    def show_ticked(self, entry: Entry) -> bool:
        """At once, before it is stored. False if it is being shown so already."""
        if time_of(entry) in self._model.just_ticked:
            return False
        self._model.just_ticked.add(time_of(entry))
        self._still.start()
        # For screen readers. QListView's own would lay out all the rows again.
        QAbstractItemView.dataChanged(self, self.currentIndex(), self.currentIndex())
        self.viewport().repaint()
        return True

    def end_tick(self, entry: Entry, stored: bool) -> None:
        if stored:
            self._stored.add(time_of(entry))
        else:
            self._model.just_ticked.discard(time_of(entry))
            self.viewport().update()

    def select_row(self, row: int) -> None:
        self.setCurrentIndex(self._model.index(row))

    def moveCursor(self, move: _Move, modifiers: Qt.KeyboardModifier) -> QModelIndex:  # noqa: N802
        """Past the headings."""
        row, last = self.currentIndex().row(), len(self._model.rows) - 1
        page = max(self.viewport().height() // self._delegate.entry_size.height(), 1)
        start, step = {
            _Move.MoveUp: (row - 1, -1),
            _Move.MoveDown: (row + 1, 1),
            _Move.MovePageUp: (row - page, -1),
            _Move.MovePageDown: (row + page, 1),
            _Move.MoveHome: (0, 1),
            _Move.MoveEnd: (last, -1),
        }.get(move, (row, 1))
        found = self._entry_near(start, step)
        if found is None:
            return QModelIndex()
        if move not in (_Move.MoveNext, _Move.MovePrevious):
            self.reveal(found)
        return self._model.index(found)

    def reveal(self, row: int) -> None:
        if row and not self._model.entry(row - 1):
            self.scrollTo(self._model.index(row - 1))
        self.scrollTo(self._model.index(row))

    def keyboardSearch(self, search: str) -> None:  # noqa: N802
        """Letters are commands here."""

    def focusInEvent(self, event: QFocusEvent) -> None:  # noqa: N802
        if self.selected is None:
            self._select_near(self.indexAt(QPoint(0, 0)).row(), 1)
        super().focusInEvent(event)
        self.viewport().update()

    def changeEvent(self, event: QEvent) -> None:  # noqa: N802
        if event.type() == QEvent.Type.FontChange:
            self._delegate.measure()
        super().changeEvent(event)

    def _catch_up(self) -> None:
        model, bar = self._model, self.verticalScrollBar()
        old_rows, selected, row = model.rows, self.selected, self.currentIndex().row()
        ticked = selected and time_of(selected) in model.just_ticked
        in_view = self._entries_in_view() if bar.value() else []
        self._replace_rows()
        rows = {each.key: n for n, each in enumerate(model.rows) if isinstance(each, Entry)}

        def stayed(entry: object) -> int | None:
            """Its new row, unless it has gone or is now for another time."""
            if isinstance(entry, Entry) and (new := model.entry(rows.get(entry.key, -1))):
                return rows[entry.key] if new.at == entry.at else None
            return None

        for entry, top in in_view:
            if (anchor := stayed(entry)) is not None:
                bar.setValue(bar.value() + self.visualRect(model.index(anchor)).top() - top)
                break
        wanted, self._wanted = rows.get((self._wanted or 0, 0)), None
        if wanted is not None:
            self.select_row(wanted)
            self.reveal(wanted)
        elif selected:
            # One that was answered or moved hands the selection on, as a list is worked through.
            around = (*old_rows[row:], *reversed(old_rows[:row]))
            alike = (each for each in around if (each.kind == "done") == (selected.kind == "done"))
            found = next((n for n in map(stayed, alike) if n is not None), None)
            if found is None and not ticked:  # or a late second press would tick a repeat's next
                found = rows.get(selected.key)
            if found is not None:
                self.select_row(found)
        elif self.hasFocus() and not old_rows:
            self._select_near(0, 1)

    def _replace_rows(self) -> None:
        """The scroll bar keeps its value."""
        model, bar = self._model, self.verticalScrollBar()
        position = bar.value()
        self._delegate.pointed_box = None
        model.just_ticked -= self._reflected
        self._reflected.clear()
        model.show_sections(self._sections)
        if self._fitted:
            entries = sum(isinstance(each, Entry) for each in model.rows)
            height = entries * self._delegate.entry_size.height()
            height += (len(model.rows) - entries) * self._delegate.heading_size.height()
            self.setFixedHeight(height)
        self.doItemsLayout()
        bar.setSingleStep(self._delegate.entry_size.height() // 2)
        bar.setValue(position)

    def _entries_in_view(self) -> list[tuple[Entry, int]]:
        """Each with the height at which it is."""
        first, model = max(self.indexAt(QPoint(0, 0)).row(), 0), self._model
        entries = ((model.entry(row), row) for row in range(first, first + 20))
        return [(each, self.visualRect(model.index(row)).top()) for each, row in entries if each]

    def _entry_near(self, row: int, step: int) -> int | None:
        """From that row on in that direction, or else in the other."""
        count = len(self._model.rows)
        row = min(max(row, 0), count - 1)
        for each in (row, row + step, row - step):  # no two headings follow each other
            if self._model.entry(each):
                return each
        return None

    def _select_near(self, row: int, step: int) -> None:
        if (found := self._entry_near(row, step)) is not None:
            self.select_row(found)
