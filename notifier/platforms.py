"""Finds this platform's table of mechanisms."""

import sys
from collections.abc import Sequence
from typing import Protocol

from monitor.shared.probe import Finding
from notifier.backend import BannerCandidate, OnChoice, OnPresence, TrayBackend
from notifier.menu import TrayView


class Platform(Protocol):
    """What a `candidates` module offers. It imports a back end only to build it."""

    def banners(self) -> Sequence[BannerCandidate]:
        """Best first. The last one goes through plyer, and can always be built."""

    def tray(self, view: TrayView, on_choice: OnChoice, on_presence: OnPresence) -> TrayBackend:
        """Called on the main thread."""

    def tray_finding(self) -> Finding:
        """Whether an icon would be seen, found out without showing one."""


def current_platform() -> Platform:
    # Plain imports, so that PyInstaller finds the tables and mypy holds them to the protocol.
    if sys.platform == "linux":
        from notifier.linux import candidates as linux

        return linux
    if sys.platform == "win32":
        from notifier.win32 import candidates as win32

        return win32
    if sys.platform == "darwin":
        from notifier.macos import candidates as macos

        return macos
    from notifier import portable

    return portable
