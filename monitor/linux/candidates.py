"""The mechanisms of Linux desktops, best first. Wayland wins: under it, X11 is partial.

Each kind of session imports its own, so that Wayland loads no X library.
"""

import os

from monitor.files import paths
from monitor.files.writes import FileWrites
from monitor.hotkeys import Hotkeys
from monitor.linux import atspi, session, terminals, wayland
from monitor.linux.do_not_disturb import DoNotDisturb
from monitor.linux.inotify import Inotify
from monitor.linux.logind import Logind
from monitor.linux.microphone import Microphone
from monitor.linux.recent_files import recent_files
from monitor.linux.screensaver import ScreenSaver
from monitor.platforms import Table, WatchOptions, WithArgument
from monitor.shared.probe import Unavailable
from monitor.source import Source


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
    try:
        wayland.Connection().close()
    except Unavailable as refusal:  # while KWin restarts, its socket is kept open and silent
        return not isinstance(refusal, wayland.NoCompositor)
    return True


def candidates(options: WatchOptions) -> Table:
    table = _on_wayland(options) if session.is_wayland() else _on_x11(options)
    if options.portable:
        table["windows"] = [_polled_windows]
    return table | {
        "sleep": [Logind],
        "calls": [Microphone],
        "dnd": [DoNotDisturb],
        "files": [_alerted_files, _files],
        "commands": [terminals.commands],
    }


def _on_wayland(options: WatchOptions) -> Table:
    from monitor.linux import compositors, wayland_hotkeys
    from monitor.linux.hyprland_lock import HyprlandLock
    from monitor.linux.mutter_idle import MutterActivity, MutterIdle
    from monitor.linux.wayland_idle import WaylandActivity, WaylandIdle
    from monitor.linux.wlr_lock import WlrLock

    wanted = wayland_hotkeys.Wanted(options.hotkeys, options.declined_hotkeys)
    return {
        "windows": [WithArgument(compositors.windows, options.resources)],
        "input": [WaylandActivity, MutterActivity],
        "hotkey": [WithArgument(wayland_hotkeys.hotkeys, wanted)],
        "idle": [WaylandIdle, MutterIdle],
        "screensaver": [HyprlandLock, WlrLock, ScreenSaver],
    }


def _on_x11(options: WatchOptions) -> Table:
    from monitor.linux import x11_pynput
    from monitor.linux.x11_idle import X11Idle
    from monitor.linux.x11_presses import RecordedPresses
    from monitor.linux.x11_windows import X11Windows

    hotkeys = x11_pynput.hotkeys if options.portable else _grabbed_hotkeys
    return {
        "windows": [X11Windows, _polled_windows],
        "input": [x11_pynput.input_counts if options.portable else RecordedPresses],
        "hotkey": [WithArgument(hotkeys, options.hotkeys)],
        "idle": [X11Idle],
        "screensaver": [ScreenSaver],
    }


def _grabbed_hotkeys(hotkeys: Hotkeys) -> Source:
    from monitor.linux.x11_hotkey import GrabbedHotkeys  # loads the tables of key names

    return GrabbedHotkeys(hotkeys)


def _files(alerts: Inotify | None = None) -> Source:
    return FileWrites((paths.open_files, recent_files, paths.arguments), alerts)


def _alerted_files() -> Source:
    return _files(Inotify())


def _polled_windows() -> Source:
    from monitor.linux.x11_polled import polled_windows

    return polled_windows()


select_tab = atspi.select_tab
tab_finding = atspi.finding
