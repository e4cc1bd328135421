"""The mechanisms of Linux desktops, best first. Wayland wins: under it, X11 is partial."""

import os
from typing import Any

from monitor.linux import session
from monitor.options import WatchOptions
from monitor.probe import Mechanism
from monitor.shared.probe import Finding, Unavailable
from monitor.source import Candidate, Topic, Window

_POLLED = Mechanism("monitor.linux.x11_polled", "polled_windows")
_SCREEN_SAVER = Mechanism("monitor.linux.screensaver", "ScreenSaver")


def require_display() -> None:
    if session.is_wayland() and _compositor_lives():
        return
    if not os.environ.get("DISPLAY") and session.is_wayland():
        raise Unavailable(
            "There is no display: the Wayland compositor cannot be reached.",
            "Run this inside your desktop session.",
        )
    from monitor.linux import x11

    x11.connect().close()


def _compositor_lives() -> bool:
    from monitor.linux import wayland

    try:
        wayland.Connection().close()
    except Unavailable as refusal:  # while KWin restarts, its socket is kept open and silent
        return not isinstance(refusal, wayland.NoCompositor)
    return True


def candidates(options: WatchOptions) -> dict[Topic, list[Candidate]]:
    table = _on_wayland(options) if session.is_wayland() else _on_x11(options)
    if options.portable:
        table["windows"] = [_POLLED]
    return table | {
        "sleep": [_mechanism("logind", "Logind")],
        "calls": [_mechanism("microphone", "Microphone")],
        "dnd": [_mechanism("do_not_disturb", "DoNotDisturb")],
    }


def _on_wayland(options: WatchOptions) -> dict[Topic, list[Candidate]]:
    return {
        "windows": [_mechanism("compositors", "windows", options.resources)],
        "input": [_mechanism("compositors", "no_input")],
        "hotkey": [_mechanism("compositors", "no_hotkey")],
        "idle": [
            _mechanism("wayland_idle", "WaylandIdle"),
            _mechanism("mutter_idle", "MutterIdle"),
        ],
        "screensaver": [
            _mechanism("hyprland_lock", "HyprlandLock"),
            _mechanism("wlr_lock", "WlrLock"),
            _SCREEN_SAVER,
        ],
    }


def _on_x11(options: WatchOptions) -> dict[Topic, list[Candidate]]:
    grabbed = _mechanism("x11_hotkey", "GrabbedHotkey", options.hotkey)
    heard = _mechanism("x11_input", "heard_hotkey", options.hotkey)
    return {
        "windows": [_mechanism("x11_windows", "X11Windows"), _POLLED],
        "input": [_mechanism("x11_input", "input_counts")],
        "hotkey": [heard if options.portable else grabbed],
        "idle": [_mechanism("x11_idle", "X11Idle")],
        "screensaver": [_SCREEN_SAVER],
    }


def select_tab(window: Window, title: str, deadline: float) -> bool:
    from monitor.linux import atspi

    return atspi.select_tab(window, title, deadline)


def tab_finding() -> Finding:
    from monitor.linux import atspi

    return atspi.finding()


def _mechanism(module: str, factory: str, *arguments: Any) -> Mechanism:
    return Mechanism(f"monitor.linux.{module}", factory, arguments)
