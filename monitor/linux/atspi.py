"""Selects a tab through the accessibility bus (AT-SPI), in apps that are on it.

Only the app's own controls are walked, never the contents of a page or document.
"""

import logging
import time
from collections import deque
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace

from monitor.shared.dbus import Bus, CallFailed, Remote
from monitor.shared.probe import Finding, Unavailable
from monitor.source import Window
from monitor.way_back import tab_likeness

log = logging.getLogger(__name__)

_LAUNCHER = Remote("org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus")
_ACCESSIBLE = "org.a11y.atspi.Accessible"
_REGISTRY = Remote("org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root", _ACCESSIBLE)

_CHROME_FLAG = "--force-renderer-accessibility=basic"

# Values of AtspiRole.
_PAGE_TAB = 37
_CONTENTS = {31, 33, 34, 35, 55, 60, 61, 65, 66, 82, 92, 93, 94, 95, 96, 98}  # lists, text, pages


def finding() -> Finding:
    with suppress(Unavailable, CallFailed, OSError), closing(Bus()) as session:
        if session.get(replace(_LAUNCHER, interface="org.a11y.Status"), "IsEnabled"):
            detail = f"AT-SPI selects the tab (in Chrome and Chromium, only with {_CHROME_FLAG})"
            return Finding("tabs", True, detail)
    return Finding(
        "tabs",
        False,
        "Accessibility is off, so Take me back raises the window and names the tab to pick.",
        "Run `gsettings set org.gnome.desktop.interface toolkit-accessibility true` and restart "
        f"the browser; start Chrome or Chromium with {_CHROME_FLAG}.",
    )


def select_tab(window: Window, title: str, deadline: float) -> bool:
    try:
        with closing(Bus()) as session:
            session.timeout = _time_left(deadline)
            address = session.call(_LAUNCHER, "GetAddress")
        with closing(Bus(address)) as bus:
            return _Search(bus, deadline).select(window, title)
    except (Unavailable, CallFailed, OSError) as problem:
        log.debug("No tab was selected: %s", problem)
        return False


def _time_left(deadline: float) -> float:
    if (left := deadline - time.monotonic()) <= 0:
        raise TimeoutError("out of time")
    return left


class _Search:
    def __init__(self, bus: Bus, deadline: float) -> None:
        self._connection = bus
        self._deadline = deadline

    @property
    def _bus(self) -> Bus:
        self._connection.timeout = _time_left(self._deadline)
        return self._connection

    def select(self, window: Window, title: str) -> bool:
        frames = [
            frame
            for app in self._children(_REGISTRY)
            if self._bus.pid_of(app.service) == window.pid
            for frame in self._children(app)
        ]
        frame = self._most_like(frames, window.title or "")
        tab = self._most_like(list(self._tabs(frame)), title) if frame else None
        return tab is not None and self._press(tab)

    def _most_like(self, nodes: list[Remote], title: str) -> Remote | None:
        likeness = {node: tab_likeness(self._bus.get(node, "Name"), title) for node in nodes}
        return max(
            (node for node in nodes if likeness[node]), key=likeness.__getitem__, default=None
        )

    def _tabs(self, frame: Remote) -> Iterator[Remote]:
        waiting = deque([frame])
        while waiting:
            node = waiting.popleft()
            with suppress(CallFailed):  # controls come and go while we walk
                role = self._bus.call(node, "GetRole")
                if role == _PAGE_TAB:
                    yield node
                elif role not in _CONTENTS:
                    waiting.extend(self._children(node))

    def _press(self, tab: Remote) -> bool:
        with suppress(CallFailed):
            if self._bus.call(replace(tab, interface="org.a11y.atspi.Action"), "DoAction", "i", 0):
                return True
        # GTK's tabs have no action; their list selects them.
        service, path = self._bus.get(tab, "Parent")
        tabs = Remote(service, path, "org.a11y.atspi.Selection")
        index = self._bus.call(tab, "GetIndexInParent")
        return bool(self._bus.call(tabs, "SelectChild", "i", index))

    def _children(self, node: Remote) -> list[Remote]:
        children = self._bus.call(node, "GetChildren")
        return [Remote(service, path, _ACCESSIBLE) for service, path in children]
