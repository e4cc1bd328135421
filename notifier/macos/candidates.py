"""The mechanisms of macOS, best first."""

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
    return [_center, _panels]


def tray(view: TrayView, on_choice: OnChoice, on_presence: OnPresence) -> TrayBackend:
    from notifier.macos.tray import MacTray

    return MacTray(view, on_choice, on_presence)


def tray_finding() -> Finding:
    from notifier.macos.tray import FINDING

    return FINDING


def _center(on_answer: OnAnswer, on_ready: OnReady) -> BannerBackend:
    from notifier.macos.center_banners import CenterBanners

    return CenterBanners(on_answer, on_ready)


def _panels(on_answer: OnAnswer, on_ready: OnReady) -> BannerBackend:
    from notifier.macos.panel_banners import PanelBanners

    return PanelBanners(on_answer)
