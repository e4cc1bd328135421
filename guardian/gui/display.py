"""Starts Qt, or says in one line why it cannot start. Left alone, Qt would abort the process."""

import os
import re
import sys
from typing import TYPE_CHECKING

from guardian.errors import Refusal

if TYPE_CHECKING:
    from guardian.gui.application import Application

_X_OR_WAYLAND = sys.platform not in ("win32", "darwin")


def start_qt() -> "Application":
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
