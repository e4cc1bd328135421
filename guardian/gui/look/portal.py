"""The desktop's wish for light or dark, from the settings portal. Qt asks only on some desktops."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from jeepney import DBusAddress, MatchRule, MessageType, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection

_INTERFACE = "org.freedesktop.portal.Settings"
_PORTAL = DBusAddress(
    "/org/freedesktop/portal/desktop", "org.freedesktop.portal.Desktop", _INTERFACE
)
_SETTING = ("org.freedesktop.appearance", "color-scheme")
_IS_DARK = {1: True, 2: False}  # 0 is no preference


def follow_colour_scheme(on_change: Callable[[bool | None], None]) -> threading.Event:
    """`on_change` runs on a thread of its own. The event is set after the first answer, or none."""
    answered = threading.Event()

    def follow() -> None:
        # No bus, a bus that goes, an address that jeepney cannot use: Qt's own guess then stands.
        with suppress(OSError, KeyError, ValueError, RuntimeError), open_dbus_connection() as bus:
            rule = MatchRule(type="signal", interface=_INTERFACE, member="SettingChanged")
            with bus.filter(rule, bufsize=64) as changes:
                bus.send_and_get_reply(message_bus.AddMatch(rule))
                reply = bus.send_and_get_reply(new_method_call(_PORTAL, "Read", "ss", _SETTING))
                if reply.header.message_type is MessageType.method_return:
                    on_change(_is_dark(reply.body[0]))
                answered.set()
                while True:
                    *setting, value = bus.recv_until_filtered(changes).body
                    if tuple(setting) == _SETTING:
                        on_change(_is_dark(value))
        answered.set()

    threading.Thread(target=follow, name="portal", daemon=True).start()
    return answered


def _is_dark(value: Any) -> bool | None:
    while isinstance(value, tuple):  # Read wraps it in two variants, the signal in one
        value = value[1]
    return _IS_DARK.get(value)
