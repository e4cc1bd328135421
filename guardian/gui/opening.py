"""Opens a window, or has the process that already shows it bring it to the front."""

import os
import time
from contextlib import ExitStack, closing
from dataclasses import replace

from guardian.gui.display import start_qt
from guardian.system.control.client import tell_if_running
from guardian.system.control.locks import Busy, file_lock
from guardian.system.control.server import ControlServer
from guardian.system.home import Home

_PAGES = ("today", "insights", "settings")  # of the main window
_PATIENCE = 30.0  # for a process that is just starting or ending


def open_window(home: Home, name: str) -> None:
    """Each window has a lock and a socket like the resident process's, in a folder of its own."""
    home.prepare()
    own = replace(home, data=home.data / "windows" / ("main" if name in _PAGES else name))
    own.prepare()
    busy = "That window is open but does not respond: end its process, and try again."
    deadline = time.monotonic() + _PATIENCE
    with ExitStack() as held:
        while not tell_if_running(own, name, token=os.environ.get("XDG_ACTIVATION_TOKEN")):
            try:
                held.enter_context(file_lock(own.data / "instance.lock", 0.1, busy))
            except Busy:
                if time.monotonic() > deadline:
                    raise
            else:
                _show(home, own, name, held)
                return


def open_demo() -> None:
    application = start_qt()
    from tempfile import TemporaryDirectory

    from guardian.app.demo.week import live_a_week
    from guardian.gui.backend import Backend
    from guardian.gui.main_window import MainWindow

    with TemporaryDirectory(prefix="guardian-demo-") as folder:
        home = Home.at(folder)
        live_a_week(home, time.time())
        with closing(Backend(home, demo=True)) as backend:
            application.run(MainWindow(backend), "today")


def _show(home: Home, own: Home, name: str, lock: ExitStack) -> None:
    application = start_qt()
    from guardian.gui.backend import Backend
    from guardian.gui.look.window import Window

    with closing(Backend(home)) as backend, lock:
        window: Window
        if name == "add":
            from guardian.gui.quick_add.window import QuickAdd

            window = QuickAdd(backend)
        elif name == "welcome":
            from guardian.gui.welcome import Welcome

            window = Welcome(backend)
        else:
            from guardian.gui.main_window import MainWindow

            window = MainWindow(backend)
        server = ControlServer(own, application.call_forward)
        server.start()
        lock.callback(server.stop)
        application.run(window, name)
