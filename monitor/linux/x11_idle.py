"""Idle time from MIT-SCREEN-SAVER. During an absence, XInput 2 reports the first input."""

from Xlib.ext import xinput

from monitor import events
from monitor.linux import x11
from monitor.shared.probe import Unavailable
from monitor.shared.wakeup import Wakeup
from monitor.source import IdleCounter

_ANY_INPUT = xinput.RawKeyPressMask | xinput.RawButtonPressMask | xinput.RawMotionMask


class X11Idle(IdleCounter):
    detail = "X11 idle time (MIT-SCREEN-SAVER)"

    def __init__(self) -> None:
        self._x = self.own(x11.connect())
        if not self._x.display.has_extension("MIT-SCREEN-SAVER"):
            self.close()
            raise Unavailable(
                "The X server lacks the MIT-SCREEN-SAVER extension.",
                "Enable MIT-SCREEN-SAVER in its configuration.",
            )
        self._has_raw_events = self._x.display.has_extension(xinput.extname)
        if self._has_raw_events:
            # From version 2.1, raw events arrive even while a locker holds the keyboard.
            xinput.XIQueryVersion(
                display=self._x.display.display,
                opcode=self._x.display.display.get_extension_major(xinput.extname),
                major_version=2,
                minor_version=2,
            )

    @x11.server_may_go()
    def seconds_idle(self) -> float:
        return float(self._x.root.screensaver_query_info().idle) / 1000

    @x11.server_may_go()
    def wait_for_input(self, wakeup: Wakeup) -> None:
        if not self._has_raw_events:
            super().wait_for_input(wakeup)
            return
        self._x.root.xinput_select_events([(xinput.AllMasterDevices, _ANY_INPUT)])
        if self.seconds_idle() >= events.IDLE_AFTER:  # else it came before we were listening
            next(self._x.events(wakeup), None)
        self._x.root.xinput_select_events([(xinput.AllMasterDevices, 0)])
        self._x.display.sync()
        while self._x.display.pending_events():
            self._x.display.next_event()
