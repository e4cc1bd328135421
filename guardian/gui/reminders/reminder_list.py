"""A list of reminders that can be acted on: by its tick boxes, its keys and its menu."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QShortcut,
)
from PySide6.QtWidgets import QMenu, QScrollArea, QToolTip

from guardian.app.overview import Entry
from guardian.app.results import hashtags
from guardian.gui.look.text import capitalised, tooltip
from guardian.gui.reminders.actions import ReminderActions
from guardian.gui.reminders.delegate import box_of, more_of
from guardian.gui.reminders.view import ReminderView

_SNOOZES = {"15 minutes": "15m", "1 hour": "1h", "3 hours": "3h", "1 day": "1d"}
_KEYS = {
    "tick": ("Space",),
    "edit": ("Return", "Enter", "F2"),
    "move": ("M",),
    "skip": ("S",),
    "pause": ("P",),
    "open": ("O",),
    "delete": ("Del", "Ctrl+Backspace"),
}
_LONGEST_TOOLTIP = 1200


class _Command(NamedTuple):
    words: str
    act: Callable[[], object]


class ReminderList(ReminderView):
    def __init__(self, name: str, actions: ReminderActions, *, fitted: bool = False) -> None:
        super().__init__(name, fitted=fitted)
        self._actions = actions
        self._released = (0, 0)  # the last key, and when
        actions.to_select.connect(self.follow)
        for command, keys in _KEYS.items():
            for key in keys:
                self._bind(key, partial(self._run, command))
        self._bind("Shift+F10", self._open_menu)

    def event(self, event: QEvent) -> bool:
        """X11 repeats a held key as a release and a press at once, and Qt at times misses that."""
        if isinstance(event, QKeyEvent) and event.timestamp():
            stroke = event.key(), event.timestamp()
            if event.type() == QEvent.Type.KeyRelease:
                self._released = stroke
            elif event.type() == QEvent.Type.ShortcutOverride and stroke == self._released:
                event.accept()  # so it is no shortcut
                return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:  # noqa: N802
        point = event.position().toPoint()
        row = self.indexAt(point).row()
        if self._model.entry(row) is None:
            return
        self.select_row(row)
        if event.button() == Qt.MouseButton.LeftButton:
            area = self.visualRect(self.currentIndex())
            if box_of(area).contains(point):
                self._run("tick")
            elif more_of(area).contains(point):
                self._open_menu()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:  # noqa: N802
        """On a tick box it is one tick."""
        point, area = event.position().toPoint(), self.visualRect(self.currentIndex())
        on_words = area.contains(point) and not box_of(area).contains(point)
        if on_words and event.button() == Qt.MouseButton.LeftButton:
            self._run("edit")

    def mouseMoveEvent(self, event: QMouseEvent) -> None:  # noqa: N802
        point = event.position().toPoint()
        index = self.indexAt(point)
        self._point_at(index.row() if box_of(self.visualRect(index)).contains(point) else None)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:  # noqa: N802
        if event.reason() != QContextMenuEvent.Reason.Mouse:
            self._open_menu()
        elif self._model.entry(self.indexAt(event.pos()).row()):
            self._open_menu(event.globalPos())

    def viewportEvent(self, event: QEvent) -> bool:  # noqa: N802
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            index = self.indexAt(event.pos())
            if entry := self._model.entry(index.row()):
                area = self.visualRect(index)
                words = self._tip(entry, on_box=box_of(area).contains(event.pos()))
                QToolTip.showText(event.globalPos(), tooltip(words), self.viewport(), area)
            return True
        if event.type() == QEvent.Type.Leave:
            self._point_at(None)
        return super().viewportEvent(event)

    def reveal(self, row: int) -> None:
        super().reveal(row)
        page = self.parentWidget()
        while page and not isinstance(page, QScrollArea):
            page = page.parentWidget()
        if self.isVisible() and isinstance(page, QScrollArea) and (content := page.widget()):
            centre = self.mapTo(content, self.visualRect(self._model.index(row)).center())
            page.ensureVisible(0, centre.y())

    def _commands(self, entry: Entry) -> dict[str, _Command]:
        """Those that apply to it, in the menu's order."""
        actions, reminder, commands = self._actions, entry.reminder, {}

        def offer(name: str, words: str, act: Callable[[Entry], object]) -> None:
            commands[name] = _Command(words, partial(act, entry))

        if entry.closing:
            offer("tick", f"Mark as not {entry.closing}", self._tick)
        elif reminder.paused:
            offer("pause", "Resume", actions.resume)
        else:
            offer("tick", entry.done_label, self._tick)
            if reminder.repeats:
                offer("skip", "Skip this time", actions.skip)
            offer("move", "Move this time…" if reminder.repeats else "Move…", actions.move)
            if reminder.repeats:
                offer("pause", "Pause…", actions.pause)
        if entry.opens:
            offer("open", "Open link", actions.open_link)
        if not entry.closing:
            offer("edit", "Edit…", actions.edit)
            offer("delete", "Delete all repeats" if reminder.repeats else "Delete", actions.delete)
        return commands

    def _run(self, name: str) -> None:
        if entry := self.selected:
            self.reveal(self.currentIndex().row())
            if command := self._commands(entry).get(name):
                command.act()
            else:
                self._actions.explain(entry, name)

    def _tick(self, entry: Entry) -> None:
        if self.show_ticked(entry):
            self._actions.tick(entry, partial(self.end_tick, entry))

    def _open_menu(self, at: QPoint | None = None) -> None:
        if not (entry := self.selected):
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for name, command in self._commands(entry).items():
            if name == "edit":
                menu.addSeparator()
            key = QKeySequence(_KEYS[name][0]).toString(QKeySequence.SequenceFormat.NativeText)
            action = menu.addAction(f"{command.words}\t{key.replace('Return', 'Enter')}")
            action.triggered.connect(lambda _=False, act=command.act: act())
            action.setEnabled(name != "tick" or not entry.closing or entry.can_untick)
            if name == "move" and entry.at:
                snoozes = menu.addMenu("Snooze")
                for words, length in _SNOOZES.items():
                    snoozes.addAction(words, partial(self._actions.snooze, entry, length))
        if at is None:
            self.reveal(self.currentIndex().row())
            corner = self.visualRect(self.currentIndex()).bottomRight()
            at = self.viewport().mapToGlobal(corner - QPoint(menu.sizeHint().width(), 0))
        menu.popup(at)

    def _tip(self, entry: Entry, *, on_box: bool) -> str:
        if on_box and not entry.closing and not entry.reminder.paused:
            return entry.done_label
        details = " · ".join(filter(None, (entry.when(), *entry.details())))
        lines = (entry.reminder.title, capitalised(details), hashtags(entry.reminder.tags))
        return "\n".join(filter(None, lines))[:_LONGEST_TOOLTIP]

    def _point_at(self, row: int | None) -> None:
        if row != self._delegate.pointed_box:
            self._delegate.pointed_box = row
            self.viewport().update()

    def _bind(self, key: str, act: Callable[[], object]) -> None:
        shortcut = QShortcut(QKeySequence(key), self, act)
        shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
        shortcut.setAutoRepeat(False)  # a key that is held must not work its way down the list
