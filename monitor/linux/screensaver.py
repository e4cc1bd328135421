"""The lock screens that announce themselves on the session bus."""

from contextlib import suppress

from monitor.shared.dbus import Bus, CallFailed, Remote
from monitor.shared.wakeup import Wakeup
from monitor.source import Sink, Source

_SAVERS = [
    Remote(f"org.{maker}.ScreenSaver", f"/org/{maker}/ScreenSaver", f"org.{maker}.ScreenSaver")
    for maker in ("freedesktop", "gnome", "cinnamon", "mate", "xfce")
]


class ScreenSaver(Source):
    detail = "Screen saver signals on the session bus"

    def __init__(self) -> None:
        self._bus = self.own(Bus())
        self._active: set[str] = set()  # connections: one program may hold several names
        for saver in _SAVERS:
            self._bus.subscribe(interface=saver.interface, member="ActiveChanged")
            self._bus.subscribe_to_owner(saver.service)

    def look(self, sink: Sink) -> None:
        self._active.clear()
        for saver in _SAVERS:
            with suppress(CallFailed):
                if (owner := self._bus.owner(saver.service)) and self._bus.call(saver, "GetActive"):
                    self._active.add(owner)
        sink.away("screensaver", "lock", bool(self._active))

    def step(self, sink: Sink, wakeup: Wakeup) -> None:
        for signal in self._bus.signals(wakeup):
            if signal.member == "NameOwnerChanged":
                self.look(sink)
            elif signal.member == "ActiveChanged":
                if signal.body == (True,):
                    self._active.add(signal.sender)
                else:
                    self._active.discard(signal.sender)
                sink.away("screensaver", "lock", bool(self._active))
