"""A card of named lines, each with its control."""

from PySide6.QtWidgets import QBoxLayout, QFrame, QWidget

from guardian.gui.look.layout import Part, card, column, row, rule
from guardian.gui.look.text import Label


def line(name: str, note: str, *controls: QWidget) -> QBoxLayout:
    label = Label(name)
    if controls:
        label.setBuddy(controls[0])  # on Linux, a screen reader has no other name for a choice
    words = column(label, gap=1)
    if note:
        words.addWidget(Label(note, "muted"))
    return row(words, *controls, grow=0)


def card_of_lines(*lines: Part) -> QFrame:
    ruled = [part for each in lines for part in (rule(), each)]
    return card(*ruled[1:])
