"""Starts an installed app with a page or a document, and lets it live its own life."""

import os
import subprocess
import sys
import threading
import time
from dataclasses import dataclass
from pathlib import Path

from monitor.openers import CannotOpen, Opener, document_command, page_command
from monitor.place import Place

START_LIMIT = 40.0  # seconds; an office suite after a reboot takes many
_ONLY_OURS = ("DESKTOP_STARTUP_ID", "XDG_ACTIVATION_TOKEN", "INVOCATION_ID", "JOURNAL_STREAM")


@dataclass
class Launch:
    deadline: float
    failed: bool = False
    arrived: bool = False

    def is_awaited(self) -> bool:
        return not (self.failed or self.arrived) and time.monotonic() < self.deadline


class Launcher:
    """What is still on its way is not started again. The methods raise `CannotOpen`."""

    def __init__(self) -> None:
        self._launches: dict[tuple[str, ...], Launch] = {}

    def open(self, place: Place) -> Launch:
        openers = _openers(place.app)
        if place.address:
            return self._start(page_command(openers, place.address))
        return self._start(document_command(openers, place.path or ""))

    def start_browser(self, app: str) -> Launch:
        return self._start(page_command(_openers(app), None))

    def _start(self, command: list[str]) -> Launch:
        self._launches = {key: each for key, each in self._launches.items() if each.is_awaited()}
        if launch := self._launches.get(tuple(command)):
            return launch
        try:
            process = detached(command)
        except (OSError, ValueError):
            raise CannotOpen("not_started") from None
        started = self._launches[tuple(command)] = Launch(time.monotonic() + START_LIMIT)

        def reap() -> None:
            started.failed = process.wait() != 0

        threading.Thread(target=reap, name="reaper", daemon=True).start()
        return started


def _openers(app: str) -> list[Opener]:
    if sys.platform == "win32":
        from monitor.win32.app_paths import openers
    elif sys.platform == "darwin":
        from monitor.macos.bundles import openers
    else:
        from monitor.linux.desktop_entries import openers
    return openers(app)


def detached(command: list[str]) -> "subprocess.Popen[bytes]":
    """The frozen program has put its environment right as it started, but for the DLL folder."""
    flags, nothing = 0, subprocess.DEVNULL
    if sys.platform == "win32":
        import ctypes

        flags = subprocess.DETACHED_PROCESS | subprocess.CREATE_NEW_PROCESS_GROUP
        ctypes.windll.kernel32.SetDllDirectoryW(None)
    try:
        return subprocess.Popen(
            command,
            stdin=nothing,
            stdout=nothing,
            stderr=nothing,
            cwd=Path.home() if Path.home().is_dir() else None,
            env={name: value for name, value in os.environ.items() if name not in _ONLY_OURS},
            start_new_session=True,
            creationflags=flags,
        )
    finally:
        if sys.platform == "win32":
            ctypes.windll.kernel32.SetDllDirectoryW(getattr(sys, "_MEIPASS", None))
