"""The lock on Hyprland, whichever program draws it (hyprland-lock-notify)."""

from monitor.linux import wayland
from monitor.shared.wakeup import Wakeup
from monitor.source import Sink, Source, closing_on_error

_GET_LOCK_NOTIFICATION = 1
_LOCKED = 0  # the only other event is the unlocking


class HyprlandLock(Source):
    detail = "Hyprland reports the lock"

    def __init__(self) -> None:
        self._locked = False
        self._wayland = self.own(wayland.Connection())
        with closing_on_error(self):
            notifier = self._wayland.bind("hyprland_lock_notifier_v1")
            notification = self._wayland.new_object(self._on_notification)
            self._wayland.send(notifier, _GET_LOCK_NOTIFICATION, notification)
            self._wayland.catch_up()

    def look(self, sink: Sink) -> None:
        sink.away("screensaver", "lock", self._locked)

    def step(self, sink: Sink, wakeup: Wakeup) -> None:
        self._wayland.wait(wakeup)
        self.look(sink)

    def _on_notification(self, event: int, arguments: wayland.Arguments) -> None:
        self._locked = event == _LOCKED
