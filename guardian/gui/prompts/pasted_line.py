"""One line of a pasted list: whether to add it, its words, and how they were read."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from guardian.app.pasted_list import Line
from guardian.gui.look.controls import Button, Field
from guardian.gui.look.layout import clear, column, order_tabs, row
from guardian.gui.look.text import Label
from guardian.gui.look.tick_box import TickBox
from monitor.text import clean_text

if TYPE_CHECKING:
    from guardian.app.drafts import Option, Preview


class PastedLine(QWidget):
    changed = Signal()

    def __init__(self, line: Line, number: int) -> None:
        super().__init__()
        self.option: Option | None = None  # what would be saved
        self.is_read = False
        self.box = TickBox(f"Add line {number}: {clean_text(line.text, 80)}")
        self.box.setChecked(not line.was_ticked)
        self.field = Field(f"Line {number}", text=line.text)
        self._title, self._time = Label("Reading…", "muted"), Label(" ", "muted")
        self._choices = column(gap=4)
        left = row(self.box, self.field, gap=6)
        whole = row(column(left, None), column(self._title, self._time, self._choices, None, gap=1))
        whole.setSpacing(14)
        whole.setStretch(0, 1)
        whole.setStretch(1, 1)
        self.setLayout(whole)
        self.box.toggled.connect(self._show_wanted)
        self.field.textChanged.connect(self._forget_reading)
        self._show_wanted()

    @property
    def wanted(self) -> bool:
        return self.box.isChecked()

    def freeze(self, frozen: bool) -> None:
        self.field.setReadOnly(frozen)
        self.box.setEnabled(not frozen)

    def show_preview(self, preview: "Preview") -> None:
        clear(self._choices)
        self.is_read = True
        if not preview.question:
            self._take(preview.options[0])
            return
        self.option = None
        self._say("Not clear yet", "danger", preview.question, "")
        for option in preview.options:
            words = f"{option.words}: {clean_text(option.draft.title, 36)}"
            button = Button(clean_text(words, 50), partial(self._choose, option), "chip", words)
            self._choices.addLayout(row(button, None))

    def _choose(self, option: "Option") -> None:
        self.field.setFocus()
        clear(self._choices)
        self._take(option)
        order_tabs(self.window())
        self.changed.emit()

    def _take(self, option: "Option") -> None:
        self.option = option
        words = option.words + " (in quiet hours)" * bool(option.held_until)
        self._say(clean_text(option.draft.title, 160), "item", words, "accent")

    def _say(self, title: str, title_role: str, time: str, time_role: str) -> None:
        self._title.say(title, title_role)
        self._time.say(time, time_role)
        self.field.setAccessibleDescription(f"{title}: {time}")

    def _forget_reading(self) -> None:
        self.option, self.is_read = None, False
        self.changed.emit()

    def _show_wanted(self) -> None:
        for label in (self._title, self._time):
            label.setEnabled(self.wanted)
        self.changed.emit()
