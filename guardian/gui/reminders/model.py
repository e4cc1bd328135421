"""Sections of reminders as the rows of one list, with what a screen reader says of each."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, Qt

from guardian.app.overview import Entry, Section
from guardian.app.results import hashtags

Index = QModelIndex | QPersistentModelIndex
Row = Entry | Section  # a section stands for its heading
Time = tuple[tuple[int, int], float | None]  # an entry's key, and which time of a repeat it is

_ROOT = QModelIndex()
_Role, _Flag = Qt.ItemDataRole, Qt.ItemFlag
_ENTRY_FLAGS = _Flag.ItemIsEnabled | _Flag.ItemIsSelectable | _Flag.ItemIsUserCheckable


class ReminderModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Row] = []
        self.has_headings = True
        self.just_ticked: set[Time] = set()  # or unticked; shown so before it is stored

    def show_sections(self, sections: Sequence[Section]) -> None:
        self.beginResetModel()
        self.rows = []
        self.has_headings = any(section.heading for section in sections)
        for section in sections:
            self.rows += [section, *section.entries] if section.heading else section.entries
        self.endResetModel()

    def entry(self, row: int) -> Entry | None:
        found = self.rows[row] if 0 <= row < len(self.rows) else None
        return found if isinstance(found, Entry) else None

    def is_ticked(self, entry: Entry) -> bool:
        return bool(entry.closing) != (time_of(entry) in self.just_ticked)

    def rowCount(self, parent: Index = _ROOT) -> int:  # noqa: N802
        return 0 if parent.isValid() else len(self.rows)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _ENTRY_FLAGS if self.entry(index.row()) else _Flag.NoItemFlags

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        row = self.rows[index.row()]
        if role in (_Role.DisplayRole, _Role.AccessibleTextRole):
            return _spoken(row) if isinstance(row, Entry) else row.heading
        if isinstance(row, Entry) and role == _Role.CheckStateRole:
            return (Qt.CheckState.Checked if self.is_ticked(row) else Qt.CheckState.Unchecked).value
        if isinstance(row, Entry) and role == _Role.AccessibleDescriptionRole:
            return ", ".join(filter(None, (*row.details(), hashtags(row.reminder.tags))))
        return None


def time_of(entry: Entry) -> Time:
    return entry.key, entry.due


def _spoken(entry: Entry) -> str:
    """The arrow keys pass over headings, so each row says what its heading would."""
    overdue = "overdue" if entry.kind == "overdue" else ""
    urgent = "urgent" if entry.reminder.current_priority == "urgent" else ""
    return ", ".join(filter(None, (entry.reminder.title, overdue, entry.when(), urgent)))
