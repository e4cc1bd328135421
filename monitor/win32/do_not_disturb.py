"""Do not disturb (Focus assist on Windows 10), presentation mode and exclusive games."""

import ctypes
from ctypes import wintypes

from monitor.shared.probe import Unavailable
from monitor.shared.wakeup import Wakeup
from monitor.source import AWAY_POLL, Sink, Source
from monitor.win32.api import ntdll, shell32

INTERVAL = 10.0  # Windows has no documented event for any of them

QUNS_RUNNING_D3D_FULL_SCREEN = 3
QUNS_PRESENTATION_MODE = 4
WNF_SHEL_QUIETHOURS_ACTIVE_PROFILE_CHANGED = 0x0D83063EA3BF1C75


class DoNotDisturb(Source):
    detail = f"Windows' do not disturb and presentation mode, read every {INTERVAL:g} seconds"

    def __init__(self) -> None:
        if _quiet_profile() is None:
            self.shortfall = Unavailable(
                "only presentation mode can be read, so Windows may hide a notification.",
                "Use `guardian pause` or quiet hours when you want no notifications.",
            )

    def look(self, sink: Sink) -> None:
        state = ctypes.c_int()
        shell32.SHQueryUserNotificationState(ctypes.byref(state))
        presenting = state.value in (QUNS_RUNNING_D3D_FULL_SCREEN, QUNS_PRESENTATION_MODE)
        sink.dnd(presenting or bool(_quiet_profile()))

    def step(self, sink: Sink, wakeup: Wakeup) -> None:
        wakeup.wait(timeout=AWAY_POLL if sink.wake_on_return(wakeup) else INTERVAL)
        self.look(sink)


def _quiet_profile() -> int | None:
    """Zero is off. The documented function does not follow that switch, and this one may vanish."""
    if not (query := getattr(ntdll, "NtQueryWnfStateData", None)):
        return None
    name = ctypes.c_uint64(WNF_SHEL_QUIETHOURS_ACTIVE_PROFILE_CHANGED)
    stamp, profile = wintypes.ULONG(), wintypes.ULONG()
    size = wintypes.ULONG(ctypes.sizeof(profile))
    status = query(ctypes.byref(name), None, None, *map(ctypes.byref, (stamp, profile, size)))
    return profile.value if status == 0 else None
