"""Opens a window, or has the process that already shows it bring it to the front."""

import os
import re
import sys
import time
from contextlib import ExitStack, closing, suppress
from typing import TYPE_CHECKING, Any

from guardian.app.window_requests import CLOSE, DESCRIBE, RETITLE, kind_of
from guardian.errors import Refusal
from guardian.system.children import KEYS_HELD
from guardian.system.control.client import tell_if_running
from guardian.system.control.locks import Busy, file_lock
from guardian.system.control.server import ControlServer
from guardian.system.home import Home

if TYPE_CHECKING:
    from guardian.gui.application import Application
    from guardian.gui.backend import Backend
    from guardian.gui.look.window import Window

_PATIENCE = 30.0  # for a process that is just starting or ending
_X_OR_WAYLAND = sys.platform not in ("win32", "darwin")


def open_window(home: Home, name: str) -> None:
    _open(home, kind_of(name), name)


def open_move(home: Home, id: int) -> None:
    """If it is open for another reminder, it turns to this one."""
    _open(home, "move", str(id))


def _open(home: Home, kind: str, name: str) -> None:
    home.prepare()
    own = home.window(kind)
    own.prepare()
    busy = "That window is open but does not respond: end its process, and try again."
    deadline = time.monotonic() + _PATIENCE
    token, keys_held = os.environ.get("XDG_ACTIVATION_TOKEN"), bool(os.environ.pop(KEYS_HELD, ""))
    with ExitStack() as held:
        while not tell_if_running(own, name, token=token, keys_held=keys_held):
            try:
                held.enter_context(file_lock(own.instance_lock, 0.1, busy))
            except Busy:
                if time.monotonic() > deadline:
                    raise
            else:
                _show(home, own, kind, name, held, keys_held)
                return


def open_demo() -> None:
    application = start_qt()
    from tempfile import TemporaryDirectory

    from guardian.app.demo import live_two_weeks
    from guardian.gui.backend import Backend
    from guardian.gui.main_window import MainWindow

    with TemporaryDirectory(prefix="guardian-demo-") as folder:
        home = Home.at(folder)
        live_two_weeks(home, time.time())
        with closing(Backend(home, demo=True)) as backend:
            application.run(MainWindow(backend), "today")


def _show(home: Home, own: Home, kind: str, name: str, lock: ExitStack, keys_held: bool) -> None:
    application = start_qt()
    from guardian.gui.backend import Backend
    from guardian.gui.prompts.early_keys import EarlyKeysTaker
    from guardian.gui.prompts.prompt import Prompt
    from guardian.gui.requests import Requests

    with closing(Backend(home)) as backend, lock:
        window = _build(kind, backend)
        taker = EarlyKeysTaker(window, backend.api, kind) if isinstance(window, Prompt) else None
        requests = Requests(window, backend)

        def called(request: str, arguments: dict[str, Any]) -> Any:
            nonlocal name
            if request in (DESCRIBE, RETITLE, CLOSE):
                return requests.answer(request, arguments, name)
            if taker and arguments.get("keys_held"):
                taker.keys_held.emit()
            application.call_forward(request, arguments)
            name = request
            return None

        if taker and keys_held:
            taker.keys_held.emit()
        server = ControlServer(own, called)
        server.start()
        lock.callback(server.stop)
        application.run(window, name)
    if taker:  # with the lock free, since a hotkey may be waiting for a new window
        with suppress(Refusal):
            backend.api.prompt_closed(kind)
            if taker.saved_unseen is not None:
                backend.api.confirm_reminder(taker.saved_unseen)


def _build(kind: str, backend: "Backend") -> "Window":
    """Only its own modules are loaded."""
    if kind == "add":
        from guardian.gui.prompts.quick_add import QuickAdd

        return QuickAdd(backend)
    if kind == "focus":
        from guardian.gui.prompts.focus import FocusPrompt

        return FocusPrompt(backend)
    if kind == "park":
        from guardian.gui.prompts.park import ParkPrompt

        return ParkPrompt(backend)
    if kind == "move":
        from guardian.gui.prompts.move import MovePrompt

        return MovePrompt(backend)
    if kind == "welcome":
        from guardian.gui.welcome.window import Welcome

        return Welcome(backend)
    from guardian.gui.main_window import MainWindow

    return MainWindow(backend)


def start_qt() -> "Application":
    """Or says in one line why it cannot start. Left alone, Qt would abort the process."""
    if _X_OR_WAYLAND and not (_display() or os.environ.get("QT_QPA_PLATFORM")):
        raise Refusal("There is no display for a window: run this inside your desktop session.")
    try:
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler

        from guardian.gui.application import Application
    except ImportError as error:
        raise Refusal(explain_load_failure(str(error))) from None

    def on_message(kind: QtMsgType, context: object, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:  # Qt aborts when this returns, and no exception gets out
            print(f"guardian: {_why_no_platform()}", file=sys.stderr, flush=True)
            os._exit(1)

    qInstallMessageHandler(on_message)
    try:
        return Application()
    finally:
        qInstallMessageHandler(None)


def explain_load_failure(error: str) -> str:
    """From the dynamic loader's complaint to what to install."""
    missing = re.search(r"(lib[\w.+-]+)\.so\.(\d+)(?=: cannot open)", error)
    if not missing:
        return f"Qt cannot be loaded ({error}): install Intent Guardian again."
    stem, version = missing[1].lower(), missing[2]
    package = f"{stem}{'-' * stem[-1].isdigit()}{version}"
    return (
        f"The windows need the library {missing[0]}: "
        f"install it (on Debian and Ubuntu: sudo apt install {package})."
    )


def _display() -> str | None:
    return os.environ.get("WAYLAND_DISPLAY") or os.environ.get("DISPLAY")


def _why_no_platform() -> str:
    """Qt blames libxcb-cursor whatever the cause, so we ask the loader."""
    import ctypes
    from pathlib import Path

    from PySide6.QtCore import QLibraryInfo

    plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platforms")
    wanted = "libqwayland*.so" if os.environ.get("WAYLAND_DISPLAY") else "libqxcb.so"
    for plugin in plugins.glob(wanted):
        try:
            ctypes.CDLL(str(plugin))
        except OSError as error:
            return explain_load_failure(str(error))
    if chosen := os.environ.get("QT_QPA_PLATFORM"):
        return f"Qt cannot open a window with QT_QPA_PLATFORM={chosen}: unset it, and try again."
    return f"The display {_display() or ''} cannot be opened: run this inside your desktop session."
