"""The mechanisms of Linux desktops, best first."""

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


def banners() -> list[BannerCandidate]:
    return [_dbus, _notify_send]


def tray(view: TrayView, on_choice: OnChoice, on_presence: OnPresence) -> TrayBackend:
    from notifier.linux.tray import LinuxTray

    return LinuxTray(view, on_choice, on_presence)


def tray_finding() -> Finding:
    from notifier.linux.tray_hosts import find_tray

    return find_tray()


def _dbus(on_answer: OnAnswer, on_ready: OnReady) -> BannerBackend:
    from notifier.linux.dbus_banners import DBusBanners

    return DBusBanners(on_answer, on_ready)


def _notify_send(on_answer: OnAnswer, on_ready: OnReady) -> BannerBackend:
    from notifier.linux.notify_send import NotifySendBanners

    return NotifySendBanners(on_ready)
