"""A list of cards that are updated in place, so that typing and focus survive."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from guardian.app.results import TaskInfo
from guardian.gui.look.layout import column
from guardian.gui.today.cards import TaskCard


class Rows(QWidget):
    """One card for each task, kept for as long as the task's id is."""

    def __init__(self, make: Callable[[str], TaskCard], gap: int) -> None:
        super().__init__()
        self._make, self._column = make, column(gap=gap)
        self._rows: dict[str, TaskCard] = {}
        self.setLayout(self._column)

    def show_items(self, items: Sequence[TaskInfo]) -> bool:
        """Whether rows came, went or moved."""
        ids, before = [item.id for item in items], self._rows
        self._rows = {id: before.get(id) or self._make(id) for id in ids}
        for gone in before.keys() - self._rows.keys():
            self._column.removeWidget(before[gone])
            before[gone].hide()
            before[gone].deleteLater()
        for index, item in enumerate(items):
            widget = self._rows[item.id]
            if self._column.indexOf(widget) != index:
                self._column.removeWidget(widget)
                self._column.insertWidget(index, widget)
            widget.show_item(item)
        self.setVisible(bool(items))
        return ids != list(before)
