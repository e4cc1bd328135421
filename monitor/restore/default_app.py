"""Opens a web page, a document or a folder in the app that the system has for it."""

import os
import subprocess
import sys
import threading
from pathlib import Path

from monitor.openers import CannotOpen, check_document
from monitor.restore.launcher import detached

_FAILS_WITHIN = 2.0  # seconds; after that, xdg-open may be waiting for the app to end


def open_address(address: str) -> None:
    _hand_over(address)


def open_path(path: str) -> None:
    """Never a program or a script, which the system might run."""
    check_document(Path(path))
    _hand_over(path)


def _hand_over(target: str) -> None:
    try:
        if sys.platform == "win32":
            os.startfile(target)
        else:
            _wait_a_little(detached(["open" if sys.platform == "darwin" else "xdg-open", target]))
    except (OSError, ValueError):
        raise CannotOpen("no_app") from None


def _wait_a_little(process: "subprocess.Popen[bytes]") -> None:
    reaper = threading.Thread(target=process.wait, name="reaper", daemon=True)
    reaper.start()
    reaper.join(_FAILS_WITHIN)
    if process.returncode:
        raise CannotOpen("no_app")
