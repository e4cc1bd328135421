"""The kinds of tray that a Linux desktop may have, and how to look for them unseen."""

import os
import sys
from contextlib import closing, redirect_stdout
from dataclasses import replace
from pathlib import Path

from jeepney import Message

from monitor.shared.dbus import PROPERTIES, BackgroundBus, CallFailed, Remote
from monitor.shared.probe import Finding

WATCHER_NAME = "org.kde.StatusNotifierWatcher"
WATCHER = Remote(WATCHER_NAME, "/StatusNotifierWatcher", WATCHER_NAME)

STATUS_NOTIFIER = Finding("tray", True, "A StatusNotifier panel shows the icon and its menu.")
XEMBED = Finding(
    "tray",
    True,
    "An XEmbed tray shows the icon, but cannot show its menu.",
    "For the menu, use a panel with StatusNotifier support.",
)
NO_TRAY = Finding(
    "tray",
    False,
    "No tray shows the icon. Notifications and commands work without it.",
    "Add a system tray to your panel; on GNOME, turn on the AppIndicator extension.",
)


def host_query() -> Message:
    """Asks whether a panel shows the items; on KDE the watcher is there even without one."""
    properties = replace(WATCHER, interface=PROPERTIES)
    return properties.method_call("Get", "ss", WATCHER.interface, "IsStatusNotifierHostRegistered")


def find_tray() -> Finding:
    if _has_status_notifier_host():
        return STATUS_NOTIFIER
    return XEMBED if may_have_xembed() and _has_xembed_tray() else NO_TRAY


def may_have_xembed() -> bool:
    """Not on Wayland, where even asking would start XWayland and keep it running."""
    compositor = os.environ.get("WAYLAND_DISPLAY")
    on_wayland = compositor and Path(os.environ.get("XDG_RUNTIME_DIR", ""), compositor).is_socket()
    return bool(os.environ.get("DISPLAY")) and not on_wayland


def _has_status_notifier_host() -> bool:
    with closing(BackgroundBus()) as bus:
        bus.open()
        try:
            return bool(bus.request(host_query())[0][1])
        except CallFailed:
            return False


def _has_xembed_tray() -> bool:
    from Xlib import display, error

    try:
        # python-xlib prints its warnings, which would spoil a report in JSON.
        with redirect_stdout(sys.stderr), closing(display.Display()) as x:
            selection = x.intern_atom(f"_NET_SYSTEM_TRAY_S{x.get_default_screen()}")
            return bool(x.get_selection_owner(selection))
    except (error.DisplayError, error.ConnectionClosedError, OSError):
        return False
