"""Idleness from a timer in the compositor: ext-idle-notify, or KDE's forerunner of it."""

from monitor import events
from monitor.linux import wayland
from monitor.shared.probe import Unavailable
from monitor.shared.wakeup import Wakeup
from monitor.source import Sink, Source, closing_on_error

_STANDARD, _FORERUNNER = "ext_idle_notifier_v1", "org_kde_kwin_idle"
_GET_IDLE_NOTIFICATION, _GET_INPUT_IDLE_NOTIFICATION = 1, 2
_GET_IDLE_TIMEOUT = 0
_IDLED = 0  # in both; the only other event is the return

_INHIBITED = "an app that keeps the screen awake counts as input"


class WaylandIdle(Source):
    def __init__(self) -> None:
        self._idle = False
        self._wayland = self.own(wayland.Connection())
        with closing_on_error(self):
            self._start_timer(round(events.IDLE_AFTER * 1000))
            self._wayland.catch_up()

    def step(self, sink: Sink, wakeup: Wakeup) -> None:
        self._wayland.wait(wakeup)
        sink.away("idle", "idle", self._idle)

    def _start_timer(self, milliseconds: int) -> None:
        connection = self._wayland
        version = connection.versions.get(_STANDARD, 0)
        if not version and _FORERUNNER not in connection.versions:
            raise Unavailable("The compositor has no idle protocol.")
        seat = connection.bind("wl_seat")
        notifier = connection.bind(_STANDARD, 2) if version else connection.bind(_FORERUNNER)
        timer = connection.new_object(self._on_timer)
        if version >= 2:
            self.detail = "Wayland's ext-idle-notify"
            connection.send(notifier, _GET_INPUT_IDLE_NOTIFICATION, timer, milliseconds, seat)
        elif version:
            self.detail = f"Wayland's ext-idle-notify, version 1: {_INHIBITED}"
            connection.send(notifier, _GET_IDLE_NOTIFICATION, timer, milliseconds, seat)
        else:
            self.detail = f"Wayland's {_FORERUNNER}: {_INHIBITED}"
            connection.send(notifier, _GET_IDLE_TIMEOUT, timer, seat, milliseconds)

    def _on_timer(self, event: int, arguments: wayland.Arguments) -> None:
        self._idle = event == _IDLED
