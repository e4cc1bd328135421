"""The mechanisms of Windows, best first."""

import sys

from monitor.shared.probe import Finding
from notifier.backend import (
    BannerBackend,
    BannerCandidate,
    OnAnswer,
    OnChoice,
    OnPresence,
    OnReady,
    TrayBackend,
)
from notifier.menu import TrayView
from notifier.portable import plyer_banners

assert sys.platform == "win32"


def banners() -> list[BannerCandidate]:
    return [_toasts, plyer_banners]


def tray(view: TrayView, on_choice: OnChoice, on_presence: OnPresence) -> TrayBackend:
    from notifier.win32.tray import WindowsTray

    return WindowsTray(view, on_choice, on_presence)


def tray_finding() -> Finding:
    from notifier.win32.tray import find_taskbar

    return find_taskbar()


def _toasts(on_answer: OnAnswer, on_ready: OnReady) -> BannerBackend:
    from notifier.win32.app_id import register
    from notifier.win32.toasts import Toasts

    return Toasts(on_answer, register, sys.getwindowsversion().build)
