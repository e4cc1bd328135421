"""A control for each kind of setting. Values are as config.toml holds them."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtWidgets import QWidget

from guardian.durations import parse_duration, spell_duration, write_duration
from guardian.gui.look.controls import Button, Choice, Field, Switch, Toggle
from guardian.gui.look.layout import clear, column, framed, order_tabs, row
from guardian.gui.look.text import OneLine
from guardian.settings.values import Written

Save = Callable[[Written], None]


class Editor(NamedTuple):
    widget: QWidget
    show: Callable[[Any], object]
    below: bool = False  # it needs a line of its own
    suggest_apps: Callable[[list[str]], None] | None = None


def switch(name: str, save: Save) -> Editor:
    widget = Switch(name)
    widget.toggled.connect(lambda: save(widget.isChecked()))
    return Editor(widget, widget.setChecked)


def text(name: str, save: Save, *, hint: str = "", letters: int = 8) -> Editor:
    widget = Field(name, hint)
    widget.setFixedWidth(widget.fontMetrics().horizontalAdvance("0" * letters) + 12)
    widget.when_changed(save)
    return Editor(widget, widget.show_stored)


def number(name: str, save: Save) -> Editor:
    editor = text(name, save)
    return Editor(editor.widget, lambda value: editor.show(str(value)))


def secret(name: str, save: Save) -> Editor:
    editor = text(name, save, letters=28)
    assert isinstance(editor.widget, Field)
    editor.widget.setEchoMode(Field.EchoMode.Password)
    return editor


def choice(name: str, save: Save, *, options: Mapping[str, str]) -> Editor:
    widget = Choice(name, options.items())
    widget.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
    widget.activated.connect(lambda: save(widget.currentData()))
    return Editor(widget, lambda value: widget.setCurrentIndex(widget.findData(value)))


def duration(name: str, save: Save, *, usual: str) -> Editor:
    """The `usual` lengths, which may begin with "off", and whatever else the file says."""
    widget = Choice(name, ())
    widget.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
    widget.activated.connect(lambda: save(widget.currentData()))

    def show(value: str) -> None:
        if widget.findData(value) < 0:
            offered = {*usual.split(), value}
            lengths = sorted({parse_duration(each) for each in offered - {"off"}})
            options = [(write_duration(each), spell_duration(each)) for each in lengths]
            widget.show_options([("off", "Off")] * ("off" in offered) + options)
        widget.setCurrentIndex(widget.findData(value))

    return Editor(widget, show)


def several(name: str, save: Save, *, options: Mapping[str, str]) -> Editor:
    """Values that have no button here, such as the channel `push`, stay as they are."""
    others: list[str] = []

    def changed() -> None:
        save([*(value for value, button in buttons.items() if button.isChecked()), *others])

    def show(values: list[str]) -> None:
        others[:] = [value for value in values if value not in buttons]
        for value, button in buttons.items():
            button.setChecked(value in values)

    buttons = {
        key: Toggle(words, changed, name=f"{name}: {words}") for key, words in options.items()
    }
    return Editor(framed(row(*buttons.values(), None, gap=4)), show, below=True)


def entries(name: str, save: Save, *, hint: str, of_apps: bool = False) -> Editor:
    field, lines = Field(name, hint), column(gap=0)
    choose = Button("Choose…", name=f"Choose an app for: {name}")
    widget = framed(column(lines, row(field, choose, gap=6, grow=0), gap=4))
    choose.hide()
    shown: list[str] = []

    def change(values: list[str]) -> None:
        show(values)  # at once, so that the next change builds on this one
        save(values)

    def add(entry: str) -> None:
        field.clear()
        if entry.strip() not in ("", *shown):
            change([*shown, entry.strip()])

    def remove(entry: str) -> None:
        field.setFocus()
        change([each for each in shown if each != entry])

    def show(values: list[str]) -> None:
        if values != shown:
            shown[:] = values
            clear(lines)
            for entry in values:
                button = Button("Remove", partial(remove, entry), "quiet", f"Remove {entry}")
                lines.addLayout(row(OneLine(entry, "strong"), button, grow=0))
            order_tabs(widget.window())

    def suggest(apps: list[str]) -> None:
        choose.offer((app, partial(add, app)) for app in apps)
        choose.setVisible(bool(apps))

    field.when_changed(add)
    return Editor(widget, show, below=True, suggest_apps=suggest if of_apps else None)
