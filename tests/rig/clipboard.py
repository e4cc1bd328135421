"""Another program that has copied some text. On X11 it must stay to hand it over."""

import sys

from tests.rig.waiting import wait_until

_OWNER = """
import pathlib, sys
from PySide6.QtGui import QGuiApplication
application = QGuiApplication([])
application.clipboard().setText(sys.argv[1])
pathlib.Path(sys.argv[2]).touch()
application.exec()
"""


def copy(desktop, text):
    ready = desktop.folder / "copied"
    ready.unlink(missing_ok=True)
    desktop.processes.start(sys.executable, "-c", _OWNER, text, str(ready))
    wait_until(ready.exists, "the text to be copied")
