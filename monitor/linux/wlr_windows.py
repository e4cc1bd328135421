"""Windows on any compositor with wlr-foreign-toplevel-management: river, labwc, Wayfire, niri."""

import itertools
import os
from dataclasses import dataclass, replace
from functools import partial

from monitor.linux import wayland
from monitor.shared.probe import Unavailable
from monitor.shared.wakeup import Wakeup
from monitor.source import Sink, Window, WindowSource, closing_on_error

_MANAGER = "zwlr_foreign_toplevel_manager_v1"
_NEW_TOPLEVEL = 0
_TITLE, _APP_ID, _STATE, _DONE, _CLOSED = 0, 1, 4, 5, 6
_UNSET_MINIMIZED, _ACTIVATE, _DESTROY = 3, 4, 7
_ACTIVATED, _FULLSCREEN = 2, 3


@dataclass(frozen=True)
class Toplevel:
    handle: int
    id: str
    app: str = ""
    title: str = ""
    active: bool = False
    fullscreen: bool = False


class Toplevels:
    """The list that compositors keep for taskbars. Any thread may read `open` and `activate`."""

    def __init__(self) -> None:
        self.open: dict[str, Toplevel] = {}
        self._front_id = ""
        self.activations = 0  # one wait may see a window come to the front and lose it again
        self._drafts: dict[int, Toplevel] = {}  # changes count only once they are `done`
        # Handles are reused, and mean nothing to our next run. These ids match no earlier one.
        run = os.urandom(4).hex()
        self._ids = (f"{run}-{number}" for number in itertools.count())
        self._wayland = wayland.Connection()
        with closing_on_error(self):
            self._seat = self._wayland.bind("wl_seat")
            self._wayland.bind(_MANAGER, 2, self._on_manager)
            self._wayland.catch_up()

    @property
    def front(self) -> Toplevel | None:
        latest = self.open.get(self._front_id)
        return latest if latest and latest.active else None

    def wait(self, wakeup: Wakeup, timeout: float | None = None) -> None:
        self._wayland.wait(wakeup, timeout)

    def activate(self, toplevel: Toplevel) -> None:
        self._wayland.send(toplevel.handle, _UNSET_MINIMIZED)
        self._wayland.send(toplevel.handle, _ACTIVATE, self._seat)

    def close(self) -> None:
        self._wayland.close()

    def _on_manager(self, event: int, arguments: wayland.Arguments) -> None:
        if event != _NEW_TOPLEVEL:
            raise Unavailable("The compositor has stopped listing its windows.")
        handle = arguments.number()
        self._drafts[handle] = Toplevel(handle, next(self._ids))
        self._wayland.listen(handle, partial(self._on_toplevel, handle))

    def _on_toplevel(self, handle: int, event: int, arguments: wayland.Arguments) -> None:
        draft = self._drafts[handle]
        if event == _TITLE:
            self._drafts[handle] = replace(draft, title=arguments.text())
        elif event == _APP_ID:
            self._drafts[handle] = replace(draft, app=arguments.text())
        elif event == _STATE:
            states = arguments.numbers()
            active, fullscreen = _ACTIVATED in states, _FULLSCREEN in states
            self._drafts[handle] = replace(draft, active=active, fullscreen=fullscreen)
        elif event == _DONE:
            before = self.open.get(draft.id)
            if draft.active and not (before and before.active):
                self._front_id = draft.id
                self.activations += 1
            self.open[draft.id] = draft
        elif event == _CLOSED:
            del self._drafts[handle]
            self.open.pop(draft.id, None)
            self._wayland.forget(handle)
            self._wayland.send(handle, _DESTROY)


class WlrWindows(WindowSource):
    detail = "Wayland's wlr-foreign-toplevel-management, which has no requests for attention"

    def __init__(self) -> None:
        self._toplevels = self.own(Toplevels())

    def look(self, sink: Sink) -> None:
        front = self._toplevels.front
        sink.front(_window(front) if front else None)

    def step(self, sink: Sink, wakeup: Wakeup) -> None:
        before = self._toplevels.open.copy()
        self._toplevels.wait(wakeup)
        for window, old in before.items():
            if (new := self._toplevels.open.get(window)) is None:
                sink.closed(window)
            elif new.title != old.title and not new.active:
                sink.retitled(_window(new))
        self.look(sink)

    def windows(self) -> list[Window]:
        return [_window(toplevel) for toplevel in self._toplevels.open.copy().values()]

    def activate(self, window: str) -> bool:
        if toplevel := self._toplevels.open.get(window):
            self._toplevels.activate(toplevel)
        return toplevel is not None


def _window(toplevel: Toplevel) -> Window:
    return Window(toplevel.id, toplevel.app or "unknown", toplevel.title, toplevel.fullscreen)
