"""A connection to the X server, and what it says about windows."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from typing import Any

import Xlib.threaded  # noqa: F401 (pynput may import it later; locks must be real from the start)
from Xlib import X, Xatom, Xutil, error
from Xlib.display import Display
from Xlib.protocol.event import ClientMessage

from monitor.linux import compound_text, session
from monitor.shared.identity import APP_ID
from monitor.shared.probe import Unavailable
from monitor.shared.wakeup import Wakeup
from monitor.source import Window

# Any request about a window can find that it has just gone.
VANISHED = (error.BadWindow, error.BadDrawable)

_LONGEST_PROPERTY = 65536  # in units of four bytes
_FROM_PAGER = 2  # a request made for the person, which focus-stealing prevention lets through
_ALL_WORKSPACES = 0xFFFFFFFF


def connect() -> "Connection":
    remedy = "Run this inside your desktop session."
    name = os.environ.get("DISPLAY")
    if not name:
        raise Unavailable("There is no display: DISPLAY is not set.", remedy)
    try:
        return Connection(Display())
    except (error.DisplayError, error.ConnectionClosedError, OSError, OverflowError) as problem:
        raise Unavailable(f"The display {name!r} cannot be opened.", remedy) from problem


def connect_for_recording() -> "Connection":
    x = connect()
    if not x.display.has_extension("RECORD"):
        x.close()
        raise Unavailable(
            "The X server lacks the RECORD extension.", "Enable RECORD in its configuration."
        )
    return x


@contextmanager
def server_may_go() -> Iterator[None]:
    """It does at every logout, during a request as well as between two. That is no fault."""
    try:
        yield
    except error.ConnectionClosedError as problem:
        raise Unavailable("The X server closed the connection.") from problem


def wayland_shortfall() -> Unavailable | None:
    if not session.is_wayland():
        return None
    return Unavailable(
        "in a Wayland session, X11 sees only the apps that run through XWayland.",
        "Log in to an X11 session to have them all seen.",
    )


def list_windows(met: Iterable[int]) -> list[Window]:
    """With those `met` earlier that are still open: a manager that restarts unlists them all."""
    with closing(connect()) as x:
        if not x.has_manager():
            raise Unavailable("No window manager lists the windows.")
        clients = x.clients()
        clients += [window for window in met if window not in clients and x.is_open(window)]
        return [window for client in clients if (window := x.describe(client))]


def activate(window: int) -> bool:
    with closing(connect()) as x:
        return x.activate(window)


def gather(main: int, others: Iterable[int]) -> None:
    with closing(connect()) as x:
        for window in others:
            x.move_beside(window, main)


class Connection:
    """For one thread. Windows are their integer ids; a vanished one has no properties."""

    def __init__(self, display: Any) -> None:
        self.display = display
        self.root = display.screen().root
        # Requests without a reply fail later, and python-xlib would print each failure.
        display.set_error_handler(lambda *_: None)

    def close(self) -> None:
        with suppress(error.ConnectionClosedError, OSError):
            self.display.close()

    def events(
        self, wakeup: Wakeup, timeout: float | None = None, linger: float = 0.0
    ) -> Iterator[Any]:
        """Wait for events, the wakeup or the timeout, then yield those that have arrived.

        After the first, it waits `linger` seconds for more.
        """
        with server_may_go():
            is_quiet = not self.display.pending_events()
            if is_quiet and wakeup.wait(self.display, timeout=timeout) and linger:
                wakeup.wait(timeout=linger)
            for _ in range(self.display.pending_events()):
                yield self.display.next_event()

    def atom(self, name: str) -> int:
        return int(self.display.get_atom(name))

    def follow(self, window: int, mask: int) -> None:
        self._resource(window).change_attributes(event_mask=mask)

    def numbers(self, window: int, name: str) -> list[int]:
        found = self._property(window, name)
        return list(found.value) if found and found.format == 32 else []

    def text(self, window: int, name: str) -> str:
        found = self._property(window, name)
        if not found or found.format != 8:
            return ""
        raw = bytes(found.value)
        if found.property_type == self.atom("COMPOUND_TEXT") and b"\x1b" in raw:
            return compound_text.decode(raw)
        try:
            return raw.decode()  # many programs put UTF-8 where Latin-1 belongs
        except UnicodeDecodeError:
            is_latin1 = found.property_type in (Xatom.STRING, self.atom("COMPOUND_TEXT"))
            return raw.decode("latin-1" if is_latin1 else "utf-8", "replace")

    def has_manager(self) -> bool:
        return bool(self.numbers(self.root.id, "_NET_SUPPORTING_WM_CHECK"))

    def clients(self) -> list[int]:
        return self.numbers(self.root.id, "_NET_CLIENT_LIST")

    def active(self) -> int:
        return next(iter(self.numbers(self.root.id, "_NET_ACTIVE_WINDOW")), X.NONE)

    def window_class(self, window: int) -> str:
        instance, _, rest = self.text(window, "WM_CLASS").partition("\0")
        if instance == APP_ID:  # Qt makes up the class
            return instance
        return rest.partition("\0")[0] or instance

    def app(self, window: int) -> str:
        if name := self.window_class(window):
            return name
        from monitor.programs import program_name  # psutil is rarely needed

        return program_name(self._pid(window)) or "unknown"

    def describe(self, window: int) -> Window | None:
        """None if it vanished, even halfway through."""
        return self.titled(self.outline(window), with_title=True)

    def outline(self, window: int) -> Window:
        """All but its title. It means nothing unless the window is then found to be there."""
        fullscreen = self._has_state(window, "_NET_WM_STATE_FULLSCREEN")
        return Window(str(window), self.app(window), None, fullscreen, self._pid(window))

    def titled(self, outline: Window, with_title: bool) -> Window | None:
        """None if it has vanished."""
        window, title = int(outline.id), None
        if with_title:
            title = self.text(window, "_NET_WM_NAME") or self.text(window, "WM_NAME")
        try:
            if not title:
                self._resource(window).get_geometry()
        except VANISHED:
            return None
        return replace(outline, title=title)

    def is_open(self, window: int) -> bool:
        """Passing from one window manager to the next unmaps it briefly, but leaves its state."""
        if self.numbers(window, "WM_STATE")[:1] in ([Xutil.NormalState], [Xutil.IconicState]):
            return True
        try:
            return bool(self._resource(window).get_attributes().map_state == X.IsViewable)
        except VANISHED:
            return False

    def wants_attention(self, window: int) -> bool:
        flags = next(iter(self.numbers(window, "WM_HINTS")), 0)
        return bool(flags & Xutil.UrgencyHint) or self._has_state(
            window, "_NET_WM_STATE_DEMANDS_ATTENTION"
        )

    def activate(self, window: int) -> bool:
        if window not in self.clients():
            return False
        self.go_to_workspace_of(window)
        self._ask_manager(window, "_NET_ACTIVE_WINDOW", _FROM_PAGER)
        self.display.sync()
        return True

    def go_to_workspace_of(self, window: int) -> None:
        """Left to themselves, some window managers would fetch the window, or only flash it."""
        current = self.numbers(self.root.id, "_NET_CURRENT_DESKTOP")
        for workspace in self.numbers(window, "_NET_WM_DESKTOP")[:1]:
            if workspace not in (*current, _ALL_WORKSPACES):
                self._ask_manager(self.root.id, "_NET_CURRENT_DESKTOP", workspace)
                self.display.sync()

    def move_beside(self, window: int, main: int) -> None:
        """To its workspace. Where each monitor has its own, as in i3, none leaves its monitor."""
        here = self.numbers(self.root.id, "_NET_CURRENT_DESKTOP")
        own, wanted = (self.numbers(each, "_NET_WM_DESKTOP") for each in (window, main))
        if wanted == [_ALL_WORKSPACES]:
            wanted = here
        if not own or not wanted or own[0] in (wanted[0], _ALL_WORKSPACES):
            return
        corners = self.numbers(self.root.id, "_NET_DESKTOP_VIEWPORT")
        first, second = (corners[2 * each : 2 * each + 2] for each in (own[0], wanted[0]))
        if first == second or not (first and second):
            self._ask_manager(window, "_NET_WM_DESKTOP", wanted[0], _FROM_PAGER)
            self.display.sync()

    def _ask_manager(
        self, window: int, request: str, first: int, second: int = X.CurrentTime
    ) -> None:
        data = (32, [first, second, 0, 0, 0])
        message = ClientMessage(window=window, client_type=self.atom(request), data=data)
        mask = X.SubstructureRedirectMask | X.SubstructureNotifyMask
        self.root.send_event(message, event_mask=mask)

    def _has_state(self, window: int, state: str) -> bool:
        return self.atom(state) in self.numbers(window, "_NET_WM_STATE")

    def _pid(self, window: int) -> int | None:
        return next(iter(self.numbers(window, "_NET_WM_PID")), None)

    def _property(self, window: int, name: str) -> Any:
        with server_may_go(), suppress(*VANISHED):
            return self._resource(window).get_property(
                self.atom(name), X.AnyPropertyType, 0, _LONGEST_PROPERTY
            )
        return None

    def _resource(self, window: int) -> Any:
        return self.display.create_resource_object("window", window)
