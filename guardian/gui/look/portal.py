"""The desktop's wish for light or dark, from the settings portal. Qt asks only on some desktops."""

import threading
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any

from monitor.shared.dbus import Bus, CallFailed, Remote
from monitor.shared.probe import Unavailable

_PORTAL = Remote(
    "org.freedesktop.portal.Desktop",
    "/org/freedesktop/portal/desktop",
    "org.freedesktop.portal.Settings",
)
_SETTING = ("org.freedesktop.appearance", "color-scheme")
_IS_DARK = {1: True, 2: False}  # 0 is no preference


def follow_colour_scheme(on_change: Callable[[bool | None], None]) -> threading.Event:
    """`on_change` runs on a thread of its own. The event is set after the first answer, or none."""
    answered = threading.Event()

    def follow() -> None:
        # With no bus, or one that goes, Qt's own guess stands.
        with suppress(Unavailable, CallFailed, OSError, ValueError), closing(Bus()) as bus:
            bus.timeout = None  # a portal that has to start first can take long
            bus.subscribe(interface=_PORTAL.interface, member="SettingChanged")
            with suppress(CallFailed):
                on_change(_is_dark(bus.call(_PORTAL, "Read", "ss", *_SETTING, start=True)))
            answered.set()
            while True:
                for signal in bus.signals():
                    if signal.member == "SettingChanged" and signal.body[:-1] == _SETTING:
                        on_change(_is_dark(signal.body[-1]))
        answered.set()

    threading.Thread(target=follow, name="portal", daemon=True).start()
    return answered


def _is_dark(value: Any) -> bool | None:
    while isinstance(value, tuple):  # Read wraps it in two variants, the signal in one
        value = value[1]
    return _IS_DARK.get(value)
