"""Finds this platform's table of mechanisms."""

import sys
from typing import Protocol

from monitor.options import WatchOptions
from monitor.shared.probe import Finding
from monitor.source import Candidate, Topic, Window


class Platform(Protocol):
    """What a `candidates` module offers."""

    def require_display(self) -> None:
        """Raise `Unavailable` if there is no desktop at all."""

    def candidates(self, options: WatchOptions) -> dict[Topic, list[Candidate]]:
        """The mechanisms for each topic, best first. Equal lists keep a running source."""

    def select_tab(self, window: Window, title: str, deadline: float) -> bool:
        """Select the tab that would give `window` this title, by a `time.monotonic` deadline."""

    def tab_finding(self) -> Finding:
        """Whether `select_tab` can work here."""


def current_platform() -> Platform:
    # Plain imports, so that PyInstaller finds the tables and mypy holds them to the protocol.
    if sys.platform == "linux":
        from monitor.linux import candidates as linux

        return linux
    if sys.platform == "win32":
        from monitor.win32 import candidates as win32

        return win32
    if sys.platform == "darwin":
        from monitor.macos import candidates as macos

        return macos
    from monitor.portable import candidates as portable

    return portable
