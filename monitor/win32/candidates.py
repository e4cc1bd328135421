"""The mechanisms of Windows, best first."""

import ctypes
from ctypes import wintypes
from typing import Any

from monitor.options import WatchOptions
from monitor.portable import candidates as portable
from monitor.probe import Mechanism
from monitor.shared.probe import Finding, Unavailable
from monitor.source import Candidate, Topic, Window
from monitor.win32.api import user32

UOI_FLAGS = 1
WSF_VISIBLE = 1


def require_display() -> None:
    """A service, a scheduled task or an SSH login gets a window station that nobody sees."""
    flags = (wintypes.DWORD * 3)()  # USEROBJECTFLAGS
    station = user32.GetProcessWindowStation()
    known = user32.GetUserObjectInformationW(station, UOI_FLAGS, flags, ctypes.sizeof(flags), None)
    if known and not flags[2] & WSF_VISIBLE:
        raise Unavailable(
            "This Windows session has no desktop.", "Start Intent Guardian from the Start menu."
        )


def candidates(options: WatchOptions) -> dict[Topic, list[Candidate]]:
    table = portable.candidates(options)
    table["idle"] = [_mechanism("idle", "LastInput")]
    table["sleep"] = [_mechanism("session", "SessionMessages")]
    table["calls"] = [_mechanism("microphone", "ConsentStore")]
    table["dnd"] = [_mechanism("do_not_disturb", "DoNotDisturb")]
    if not options.portable:
        table["windows"].insert(0, _mechanism("windows", "HookedWindows"))
        table["hotkey"] = [_mechanism("hotkey", "RegisteredHotkey", options.hotkey)]
    return table


def select_tab(window: Window, title: str, deadline: float) -> bool:
    return False


def tab_finding() -> Finding:
    return portable.tab_finding()


def _mechanism(module: str, factory: str, *arguments: Any) -> Mechanism:
    return Mechanism(f"monitor.win32.{module}", factory, arguments)
