"""Finds out what this desktop can show, without showing anything."""

from collections.abc import Callable
from contextlib import closing

from monitor.shared.probe import Finding
from notifier.banners import Banners
from notifier.platforms import tray_finding
from notifier.sound import sound_finding


def survey(portable: bool = False) -> list[Finding]:
    """Findings on notifications, buttons, the tray and sound. Never raises."""
    probes: dict[str, Callable[[], list[Finding]]] = {
        "notifications": lambda: _banners(portable),
        "tray": lambda: [tray_finding()],
        "sound": lambda: [sound_finding()],
    }
    findings = []
    for topic, probe in probes.items():
        try:
            findings += probe()
        except Exception as error:  # the broken desktops are the ones that get surveyed
            detail = f"Could not be checked: {error!r}"
            findings.append(Finding(topic, False, detail, "Please report this as a bug."))
    return findings


def _banners(portable: bool) -> list[Finding]:
    with closing(Banners(lambda answer: None, lambda: None, portable)) as banners:
        return banners.findings()
