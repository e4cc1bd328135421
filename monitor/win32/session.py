"""Sleep and the lock screen, from the messages that Windows sends about them."""

import ctypes
from ctypes import wintypes

from monitor.events import AwayReason
from monitor.shared.wakeup import Wakeup
from monitor.source import Sink, Source, closing_on_error
from monitor.win32.api import require, user32, wtsapi32
from monitor.win32.hidden_window import HiddenWindow

WM_POWERBROADCAST = 0x0218
WM_WTSSESSION_CHANGE = 0x02B1
DEVICE_NOTIFY_WINDOW_HANDLE = 0
NOTIFY_FOR_THIS_SESSION = 0
WTS_CURRENT_SESSION = 0xFFFFFFFF
WTS_SESSION_INFO_EX = 25
WTS_SESSIONSTATE_LOCK = 0
_SESSION_FLAGS = 4  # its place among the 32-bit words of WTSINFOEXW

_MEANINGS: dict[tuple[int, int], tuple[AwayReason, bool]] = {
    (WM_POWERBROADCAST, 0x04): ("sleep", True),  # PBT_APMSUSPEND
    (WM_POWERBROADCAST, 0x07): ("sleep", False),  # PBT_APMRESUMESUSPEND
    (WM_POWERBROADCAST, 0x12): ("sleep", False),  # PBT_APMRESUMEAUTOMATIC
    (WM_WTSSESSION_CHANGE, 0x07): ("lock", True),  # WTS_SESSION_LOCK
    (WM_WTSSESSION_CHANGE, 0x08): ("lock", False),  # WTS_SESSION_UNLOCK
}


class SessionMessages(Source):
    detail = "Sleep and the lock screen, from Windows' messages"

    def __init__(self) -> None:
        self._hidden = HiddenWindow({WM_POWERBROADCAST, WM_WTSSESSION_CHANGE})
        window = self._hidden.handle
        # With Modern Standby, only a program that asks is told of sleep.
        self._power = user32.RegisterSuspendResumeNotification(window, DEVICE_NOTIFY_WINDOW_HANDLE)
        with closing_on_error(self):
            # Just after sign-in its service may not be up yet; we are then probed again.
            registered = wtsapi32.WTSRegisterSessionNotification(window, NOTIFY_FOR_THIS_SESSION)
            require(registered, "news of the lock screen")

    def look(self, sink: Sink) -> None:
        sink.away("sleep", "lock", _is_locked())

    def step(self, sink: Sink, wakeup: Wakeup) -> None:
        for message in self._hidden.wait(wakeup):
            if meaning := _MEANINGS.get((message.number, message.wparam)):
                sink.away("sleep", *meaning)

    def close(self) -> None:
        wtsapi32.WTSUnRegisterSessionNotification(self._hidden.handle)
        if self._power:
            user32.UnregisterSuspendResumeNotification(self._power)
        self._hidden.close()


def _is_locked() -> bool:
    words, size = ctypes.POINTER(wintypes.LONG)(), wintypes.DWORD()
    if not wtsapi32.WTSQuerySessionInformationW(
        None, WTS_CURRENT_SESSION, WTS_SESSION_INFO_EX, ctypes.byref(words), ctypes.byref(size)
    ):
        return False
    locked: bool = words[_SESSION_FLAGS] == WTS_SESSIONSTATE_LOCK
    wtsapi32.WTSFreeMemory(words)
    return locked
