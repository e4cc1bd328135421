"""Idle time from Mutter. Its own idle watches are not used: a playing video holds them back."""

from contextlib import suppress

from monitor import events
from monitor.shared.dbus import Bus, CallFailed, Remote
from monitor.shared.probe import Unavailable
from monitor.shared.wakeup import Wakeup
from monitor.source import IdleCounter

_SERVICE = "org.gnome.Mutter.IdleMonitor"
_MONITOR = Remote(_SERVICE, "/org/gnome/Mutter/IdleMonitor/Core", _SERVICE)


class MutterIdle(IdleCounter):
    detail = "Mutter's idle monitor"

    def __init__(self) -> None:
        self._bus = self.own(Bus())
        if self._bus.owner(_SERVICE) is None:
            self.close()
            raise Unavailable("Mutter's idle monitor is not running.")
        self._bus.subscribe(sender=_SERVICE, member="WatchFired")
        self._bus.subscribe_to_owner(_SERVICE)

    def seconds_idle(self) -> float:
        return self._ask("GetIdletime") / 1000

    def wait_for_input(self, wakeup: Wakeup) -> None:
        watch = self._ask("AddUserActiveWatch")
        if self.seconds_idle() >= events.IDLE_AFTER:  # else it came before we were listening
            self._bus.signals(wakeup)
        with suppress(CallFailed):  # one that has fired is gone already
            self._bus.call(_MONITOR, "RemoveWatch", "u", watch)

    def _ask(self, method: str) -> int:
        try:
            return int(self._bus.call(_MONITOR, method))
        except CallFailed as problem:
            raise Unavailable("Mutter's idle monitor does not answer.") from problem
