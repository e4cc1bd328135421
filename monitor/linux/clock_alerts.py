"""The kernel's word that the clock was set, or that the machine has woken from sleep."""

import ctypes
import os
import sys
from contextlib import suppress

from monitor.shared.probe import Unavailable

_REALTIME, _NONBLOCK, _CLOEXEC = 0, 0o4000, 0o2000000
_ABSOLUTE, _CANCEL_ON_SET = 1, 2


class ClockAlerts:
    """A timer that never runs out, but that either of those cancels. Readable until cleared."""

    def __init__(self) -> None:
        self._libc = ctypes.CDLL(None, use_errno=True)
        self._descriptor: int = self._libc.timerfd_create(_REALTIME, _NONBLOCK | _CLOEXEC)
        if self._descriptor < 0 or not self._arm():
            problem = os.strerror(ctypes.get_errno())
            self.close()
            raise Unavailable(f"timerfd: {problem}.")

    def fileno(self) -> int:
        return self._descriptor

    def clear(self) -> None:
        with suppress(OSError):  # being cancelled is told as an error
            os.read(self._descriptor, 8)
        self._arm()

    def close(self) -> None:
        if self._descriptor >= 0:
            os.close(self._descriptor)

    def _arm(self) -> bool:
        never = (ctypes.c_long * 4)(0, 0, sys.maxsize, 0)  # struct itimerspec
        flags = _ABSOLUTE | _CANCEL_ON_SET
        return bool(self._libc.timerfd_settime(self._descriptor, flags, never, None) == 0)
