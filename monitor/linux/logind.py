"""Sleep, and a session that is locked or switched away from, as logind reports them."""

from contextlib import suppress
from typing import Any

from monitor.shared.dbus import PROPERTIES, Bus, CallFailed, Remote
from monitor.shared.identity import APP_NAME
from monitor.shared.probe import Unavailable
from monitor.shared.wakeup import Wakeup
from monitor.source import Sink, Source

_SERVICE = "org.freedesktop.login1"
_MANAGER = Remote(_SERVICE, "/org/freedesktop/login1", f"{_SERVICE}.Manager")
# "auto" is the caller's session, or the user's graphical one for a program run by systemd.
_OWN_SESSION = Remote(_SERVICE, "/org/freedesktop/login1/session/auto", f"{_SERVICE}.Session")


class Logind(Source):
    """Trusts `LockedHint` and not the `Lock` signal, which many lockers never follow up."""

    detail = "logind reports sleep and lock"

    def __init__(self) -> None:
        self._bus = Bus("SYSTEM", with_descriptors=True)
        self._delay: Any = None
        if self._bus.owner(_SERVICE) is None:
            self.close()
            raise Unavailable("logind is not running.", "Run systemd-logind or elogind.")
        self._bus.subscribe(sender=_SERVICE, interface=_MANAGER.interface, member="PrepareForSleep")
        self._session: Remote | None = None
        try:
            path = self._bus.call(_MANAGER, "GetSession", "s", self._bus.get(_OWN_SESSION, "Id"))
        except CallFailed:
            self.detail = "logind reports sleep, but not lock: this is no login session"
        else:
            self._session = Remote(_SERVICE, path, _OWN_SESSION.interface)
            self._bus.subscribe(sender=_SERVICE, interface=PROPERTIES, path=path)

    def look(self, sink: Sink) -> None:
        self._delay_sleep()
        self._read_lock(sink)

    def step(self, sink: Sink, wakeup: Wakeup) -> None:
        for signal in self._bus.signals(wakeup):
            if signal.member == "PropertiesChanged":
                self._read_lock(sink)
            elif signal.member == "PrepareForSleep" and signal.body[0]:
                sink.away("sleep", "sleep", True)
                self._allow_sleep()
            elif signal.member == "PrepareForSleep":
                self.look(sink)  # first, so that waking to a lock screen is no return
                sink.away("sleep", "sleep", False)

    def close(self) -> None:
        self._allow_sleep()
        self._bus.close()

    def _read_lock(self, sink: Sink) -> None:
        if self._session is not None:
            with suppress(CallFailed):  # logind is busy around sleep; the next change tells
                locked = self._bus.get(self._session, "LockedHint")
                sink.away("sleep", "lock", locked or not self._bus.get(self._session, "Active"))

    def _delay_sleep(self) -> None:
        """Without this the machine may sleep first, and the absence be dated on waking."""
        if self._delay is None:
            with suppress(CallFailed):
                why = "Noting when you left"
                self._delay = self._bus.call(
                    _MANAGER, "Inhibit", "ssss", "sleep", APP_NAME, why, "delay"
                )

    def _allow_sleep(self) -> None:
        if self._delay is not None:
            self._delay.close()
            self._delay = None
