"""The mechanisms of macOS. pywinctl is none of them: it starts osascript for every title."""

from typing import Any

from monitor.options import WatchOptions
from monitor.probe import Mechanism
from monitor.shared.probe import Finding, Unavailable
from monitor.source import Candidate, Source, Topic, Window


def require_display() -> None:
    """The first call also loads AppKit, which should happen on the main thread."""
    from monitor.macos.system import session

    if session.state() is None:
        raise Unavailable(
            "There is no desktop session.", "Start it while logged in at the Mac, not over SSH."
        )


def candidates(options: WatchOptions) -> dict[Topic, list[Candidate]]:
    return {
        "windows": [_mechanism("windows", "MacWindows")],
        "input": [_mechanism("listening", "InputCounts")],
        "hotkey": [_mechanism("listening", "HeardHotkey", options.hotkey)],
        "idle": [_mechanism("presence", "QuartzIdle")],
        "sleep": [_mechanism("presence", "SleepAndLock")],
        "calls": [_mechanism("microphone", "Microphone")],
        "dnd": [_focus_modes],
    }


def select_tab(window: Window, title: str, deadline: float) -> bool:
    from monitor.macos import tabs

    return tabs.select_tab(window, title, deadline)


def tab_finding() -> Finding:
    from monitor.macos import tabs

    return tabs.finding()


def _focus_modes() -> Source:
    raise Unavailable(
        "macOS has no dependable way to tell whether a Focus is on.",
        "Use quiet hours for silence. To let reminders through a Focus, add Intent Guardian to "
        "its allowed apps in System Settings > Focus.",
    )


def _mechanism(module: str, factory: str, *arguments: Any) -> Mechanism:
    return Mechanism(f"monitor.macos.{module}", factory, arguments)
