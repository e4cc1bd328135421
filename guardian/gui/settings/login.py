"""The switch for starting at login, which shows what the system says and not what was asked."""

from PySide6.QtWidgets import QBoxLayout

from guardian.gui.backend import Backend, Failed
from guardian.gui.look.controls import Switch
from guardian.gui.look.lines import line

_NAME = "Start at login"


def login_line(backend: Backend, failed: Failed) -> QBoxLayout:
    switch = Switch(_NAME)

    def change(on: bool) -> None:
        backend.run(lambda: backend.api.desktop.start_at_login(on), lambda _: None, failed)
        look()

    def look() -> None:
        backend.run(lambda: backend.api.desktop.start_at_login().on, switch.setChecked, failed)

    if backend.demo:
        switch.setEnabled(False)
        return line(_NAME, "Not in the demo.", switch)
    switch.toggled.connect(change)
    look()
    return line(_NAME, "Reminders come only while Intent Guardian runs.", switch)
