"""Windows on any compositor with wlr-foreign-toplevel-management: river, labwc, Wayfire, niri."""

from monitor.linux.wlr_toplevels import Toplevel, Toplevels
from monitor.shared.wakeup import Wakeup
from monitor.source import Sink, Window, WindowSource


class WlrWindows(WindowSource):
    detail = "Wayland's wlr-foreign-toplevel-management, which has no requests for attention"

    def __init__(self) -> None:
        self._toplevels = Toplevels()

    def look(self, sink: Sink) -> None:
        front = self._toplevels.front
        sink.front(_window(front) if front else None)

    def step(self, sink: Sink, wakeup: Wakeup) -> None:
        before = set(self._toplevels.open)
        self._toplevels.wait(wakeup)
        for window in before - self._toplevels.open.keys():
            sink.closed(window)
        self.look(sink)

    def close(self) -> None:
        self._toplevels.close()

    def windows(self) -> list[Window]:
        return [_window(toplevel) for toplevel in self._toplevels.open.copy().values()]

    def activate(self, window: str) -> bool:
        if toplevel := self._toplevels.open.get(window):
            self._toplevels.activate(toplevel)
        return toplevel is not None


def _window(toplevel: Toplevel) -> Window:
    return Window(toplevel.id, toplevel.app or "unknown", toplevel.title, toplevel.fullscreen)
