"""The switch for starting at login, which shows what the system says and not what was asked."""

from PySide6.QtWidgets import QBoxLayout

from guardian.gui.backend import Backend, Failed
from guardian.gui.look.controls import Switch
from guardian.gui.look.lines import line
from guardian.system import autostart

_NAME = "Start at login"


def login_line(backend: Backend, failed: Failed) -> QBoxLayout:
    switch = Switch(_NAME)

    def change(on: bool) -> None:
        backend.run(autostart.turn_on if on else autostart.turn_off, lambda _: None, failed)
        backend.run(autostart.is_on, switch.setChecked, failed)

    if backend.demo:
        switch.setEnabled(False)
        return line(_NAME, "Not in the demo.", switch)
    switch.toggled.connect(change)
    backend.run(autostart.is_on, switch.setChecked, failed)
    return line(_NAME, "Reminders come only while Intent Guardian runs.", switch)
