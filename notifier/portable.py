"""The table for a platform that has none of its own: plain notifications, and no tray."""

from queue import SimpleQueue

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
    return [plyer_banners]


def plyer_banners(on_answer: OnAnswer, on_ready: OnReady) -> BannerBackend:
    from notifier.plyer_banners import PlyerBanners

    return PlyerBanners()


def tray(view: TrayView, on_choice: OnChoice, on_presence: OnPresence) -> TrayBackend:
    return NoTray()


def tray_finding() -> Finding:
    return Finding(
        "tray", False, "There is no tray icon on this platform.", "Use the command line."
    )


class NoTray:
    def __init__(self) -> None:
        self._stops: SimpleQueue[None] = SimpleQueue()  # unlike an Event, safe in a signal handler

    def run(self) -> None:
        self._stops.get()

    def update(self, view: TrayView) -> None:
        """There is nothing to show it on."""

    def stop(self) -> None:
        self._stops.put(None)

    def finding(self) -> Finding:
        return tray_finding()
