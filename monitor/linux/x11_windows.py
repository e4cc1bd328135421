"""Windows on X11, from the property changes that a window manager publishes (EWMH)."""

from typing import Any

from Xlib import X

from monitor.linux import x11
from monitor.reporter import is_lock_screen
from monitor.shared.probe import Unavailable
from monitor.shared.wakeup import Wakeup
from monitor.source import Sink, Window, WindowSource

BURST = 0.005  # seconds over which a window manager spreads the changes of one switch

_TITLES = ("_NET_WM_NAME", "WM_NAME")
_STATES = ("_NET_WM_STATE", "WM_HINTS")
_OUTLINE = ("_NET_WM_STATE", "WM_CLASS", "_NET_WM_PID")
_OF_THE_LIST = ("_NET_CLIENT_LIST", "_NET_SUPPORTING_WM_CHECK", "WM_STATE")
_ACTIVE = "_NET_ACTIVE_WINDOW"

_NO_MANAGER = Unavailable(
    "no window manager says which window is in front, so there are no nudges.",
    "Start a window manager that supports EWMH; nearly all do.",
)


class X11Windows(WindowSource):
    detail = "X11 property events"

    def __init__(self) -> None:
        self._x = self.own(x11.connect())
        names = (*_TITLES, *_STATES, *_OUTLINE, *_OF_THE_LIST, _ACTIVE)
        self._names = {self._x.atom(name): name for name in names}
        self._clients: set[int] = set()
        self._outlines: dict[int, Window] = {}  # of clients, kept until a property changes
        self._urgent: set[int] = set()
        self._lockers: set[int] = set()
        self._active = X.NONE
        self._x.follow(self._x.root.id, X.PropertyChangeMask | X.SubstructureNotifyMask)
        self._check_manager()

    def look(self, sink: Sink) -> None:
        self._check_manager()
        self._read_clients(sink)
        self._outlines.clear()
        self._active = self._x.active()
        self._read_front(sink)

    def step(self, sink: Sink, wakeup: Wakeup) -> None:
        # Gathered first, so that a burst of changes costs one reading.
        changes: set[tuple[int, str]] = set()
        for event in self._x.events(wakeup, linger=BURST):
            if event.type != X.PropertyNotify:
                self._track_lockers(event, sink)
            elif name := self._names.get(event.atom):
                changes.add((event.window.id, name))
                if name in _OUTLINE:
                    self._outlines.pop(event.window.id, None)
        if any(name in _OF_THE_LIST for _, name in changes):
            self.look(sink)
        else:
            before = self._active
            if any(name == _ACTIVE for _, name in changes):
                self._active = self._x.active()
            if self._active != before or any(window == before for window, _ in changes):
                self._read_front(sink)
        for window in {window for window, name in changes if name in _STATES} & self._clients:
            self._read_urgency(window, sink)
        for window in {window for window, name in changes if name in _TITLES} - {self._active}:
            if sink.wants_title(str(window)) and (found := self._x.describe(window)):
                sink.retitled(found)

    def windows(self) -> list[Window]:
        return x11.list_windows(self._clients.copy())

    def activate(self, window: str) -> bool:
        return x11.activate(int(window))

    def _check_manager(self) -> None:
        self.shortfall = x11.wayland_shortfall() or (None if self._x.has_manager() else _NO_MANAGER)

    def _read_clients(self, sink: Sink) -> None:
        listed = set(self._x.clients())
        for window in self._clients - listed:
            # A window manager that restarts unlists every window, and lists them again later.
            if not self._x.is_open(window):
                self._clients.remove(window)
                self._urgent.discard(window)
                self._x.follow(window, X.NoEventMask)
                sink.closed(str(window))
        for window in listed - self._clients:
            self._clients.add(window)
            self._x.follow(window, X.PropertyChangeMask)

    def _read_front(self, sink: Sink) -> None:
        if not (window := self._active):
            sink.front(None)
            return
        outline = self._outlines.get(window) or self._x.outline(window)
        if window in self._clients:  # of no other are we told that it changed
            self._outlines[window] = outline
        sink.front(self._x.titled(outline, not sink.paused))

    def _read_urgency(self, window: int, sink: Sink) -> None:
        if not self._x.wants_attention(window):
            self._urgent.discard(window)
        elif window not in self._urgent:
            self._urgent.add(window)
            if window != self._active:
                sink.attention(self._x.app(window))

    def _track_lockers(self, event: Any, sink: Sink) -> None:
        """Lockers such as i3lock bypass the window manager, so they are never "in front"."""
        if event.type == X.MapNotify and event.override:
            if is_lock_screen(self._x.window_class(event.window.id)):
                self._lockers.add(event.window.id)
        elif event.type in (X.UnmapNotify, X.DestroyNotify):
            self._lockers.discard(event.window.id)
        else:
            return
        sink.away("windows", "lock", bool(self._lockers))
