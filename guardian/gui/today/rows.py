"""A task that was left, and a reminder. They are updated in place, so typing and focus survive."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Protocol

from PySide6.QtWidgets import QFrame, QWidget

from guardian.app.operations import LONGEST_NOTE, Answer, Id
from guardian.app.results import ReminderInfo, TaskInfo
from guardian.gui.look.controls import Button, Field
from guardian.gui.look.layout import column, order_tabs, row
from guardian.gui.look.text import Label, OneLine, capitalised

_TASK_STATES = {"forgotten": "Probably forgotten", "postponed": "Put off"}
_UNFOLDED = 5
_SNOOZES = {"15 minutes": "15m", "1 hour": "1h", "3 hours": "3h", "1 day": "1d"}


class Actions(Protocol):
    def answer(self, id: Id, action: Answer, duration: str | None = None) -> None: ...
    def note(self, id: str, text: str) -> None: ...
    def why(self, id: str) -> None: ...
    def edit(self, id: int) -> None: ...
    def delete(self, id: int) -> None: ...


class TaskCard(QFrame):
    def __init__(self, actions: Actions, id: str) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._name, self._summary = OneLine(role="strong"), OneLine(role="muted")
        self._state = Label(role="caption", wrap=False)
        self._note = Field("", "Note to self: what comes next?")
        self._note.setMaxLength(LONGEST_NOTE)
        self._note.when_changed(partial(actions.note, id))
        self._why = Button("Why?", partial(actions.why, id), "quiet")

        def answer(action: Answer) -> None:
            self._note.editingFinished.emit()  # a click leaves the focus there, and Later takes it
            actions.answer(id, action)

        self._buttons = [
            Button("Take me back", partial(answer, "resume"), "primary"),
            Button("Later", partial(answer, "later")),
            Button("Done", partial(answer, "done")),
            Button("Not a task", partial(answer, "not_a_task")),
        ]
        words = column(self._name, self._summary, gap=1)
        layout = column(
            row(words, self._state, self._why, grow=0),
            row(self._note, *self._buttons, gap=6, grow=0),
        )
        layout.setContentsMargins(16, 12, 16, 12)
        self.setLayout(layout)

    def show_item(self, task: TaskInfo) -> None:
        self._name.setText(task.name)
        self._summary.setText(task.summary)
        self._state.setText(_TASK_STATES.get(task.state, ""))
        self._note.show_stored(task.note)
        self._note.setAccessibleName(f"Note to self: {task.name}")
        _name_after([self._why, *self._buttons], task.name)


class ReminderRow(QWidget):
    def __init__(self, actions: Actions, id: int) -> None:
        super().__init__()
        self._title, self._details = OneLine(role="item"), OneLine(role="muted")
        self._urgent = Label("Urgent", "danger", wrap=False)
        self._snooze = Button("Snooze", role="quiet")
        self._snooze.offer(
            (words, partial(actions.answer, id, "snooze", length))
            for words, length in _SNOOZES.items()
        )
        self._buttons = [
            Button("Done", partial(actions.answer, id, "done"), "quiet"),
            self._snooze,
            Button("Edit", partial(actions.edit, id), "quiet"),
            Button("Delete", partial(actions.delete, id), "quiet"),
        ]
        words = column(self._title, self._details, gap=0)
        self.setLayout(row(words, self._urgent, row(*self._buttons, gap=0), gap=14, grow=0))

    def show_item(self, reminder: ReminderInfo) -> None:
        details = (
            capitalised(reminder.when),
            reminder.repeat,
            reminder.insistence,
            "low priority" if reminder.priority == "low" else "",
            reminder.held_by and f"held by {reminder.held_by}",
            " ".join(reminder.body[:300].split()),
        )
        self._title.setText(reminder.title)
        self._buttons[0].setText(reminder.done_label)
        self._details.setText("  ·  ".join(filter(None, details)))
        self._urgent.setVisible(reminder.priority == "urgent")
        _name_after(self._buttons, reminder.title)


class Rows(QWidget):
    """One widget for each item, kept for as long as the item's id is."""

    def __init__(self, make: Callable[..., Any], gap: int) -> None:
        super().__init__()
        self._make, self._column = make, column(gap=gap)
        self._rows: dict[Id, Any] = {}  # cards or rows, as the items are
        self.setLayout(self._column)

    def show_items(self, items: Sequence[TaskInfo | ReminderInfo]) -> bool:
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


class ReminderGroup(QWidget):
    """A long one is folded, so that what is below it stays in reach."""

    def __init__(self, actions: Actions, name: str) -> None:
        super().__init__()
        self._name, self._rows = name, Rows(partial(ReminderRow, actions), gap=8)
        self._reminders: Sequence[ReminderInfo] = ()
        self._folded = True
        self._fold = Button("", self._toggle)
        self.setLayout(column(Label(name, "caption"), self._rows, row(self._fold, None), gap=6))

    def show_items(self, reminders: Sequence[ReminderInfo]) -> bool:
        """Whether rows came, went or moved."""
        self._reminders = reminders
        is_long = len(reminders) > _UNFOLDED + 1  # the button takes the room of one
        self._fold.setText(f"Show all {len(reminders)}" if self._folded else "Show fewer")
        _name_after([self._fold], self._name)
        self._fold.setVisible(is_long)
        self.setVisible(bool(reminders))
        return self._rows.show_items(reminders[: _UNFOLDED if is_long and self._folded else None])

    def _toggle(self) -> None:
        self._folded = not self._folded
        self.show_items(self._reminders)
        order_tabs(self.window())


def _name_after(buttons: Sequence[Button], subject: str) -> None:
    for button in buttons:
        button.setAccessibleName(f"{button.text()}: {subject}")
