"""Do-not-disturb. Each notification server has its own switch, so we follow who is serving."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from monitor.linux import gsettings
from monitor.shared.dbus import NOTIFICATIONS, PROPERTIES, Bus, CallFailed, Remote
from monitor.shared.probe import Unavailable
from monitor.shared.wakeup import Wakeup
from monitor.source import AWAY_POLL, Sink, Source
from monitor.text import clean_text

POLL = 10.0  # seconds between readings of a switch that announces nothing

_SERVICE = NOTIFICATIONS.service
_DUNST = Remote(_SERVICE, NOTIFICATIONS.path, "org.dunstproject.cmd0")
_XFCONF = Remote("org.xfce.Xfconf", "/org/xfce/Xfconf", "org.xfce.Xfconf")
_XFCE_KEY = ("xfce4-notifyd", "/do-not-disturb")
_MAKO = Remote(_SERVICE, "/fr/emersion/Mako", "fr.emersion.Mako")
_SWAYNC = Remote(_SERVICE, "/org/erikreider/swaync/cc", "org.erikreider.swaync.cc")
# mako's modes are whatever its configuration calls them.
_QUIET_MODE = re.compile(r"dnd|do.?not.?disturb|silen(t|ce)|quiet|muted?|away|invisible", re.I)
_SERVER_PROPERTIES = {"interface": PROPERTIES, "path": NOTIFICATIONS.path}


@dataclass(frozen=True)
class Switch:
    description: str
    read: Callable[[Bus], object]  # true while notifications are held; may raise `CallFailed`
    changes: dict[str, str]  # matches the signals after which to read it again
    recheck: float | None = None  # seconds between readings while on, if it can end unannounced
    announces: Callable[[Bus], bool] = lambda bus: True  # if not, it is read now and then


def _gnome_hides_banners(bus: Bus) -> bool:
    try:
        return gsettings.read("org.gnome.desktop.notifications", "show-banners") == "false"
    except Unavailable as problem:
        raise CallFailed(problem.reason) from problem


def _mako_is_quiet(bus: Bus) -> bool:
    return any(_QUIET_MODE.fullmatch(mode) for mode in bus.call(_MAKO, "ListModes"))


def _mako_announces_modes(bus: Bus) -> bool:
    """Older versions have no such property, and so no signal."""
    try:
        bus.get(_MAKO, "Modes")
    except CallFailed:
        return False
    return True


# By the name that the server gives itself.
_SWITCHES = {
    # dunst announces nothing when SIGUSR2 ends its pause.
    "dunst": Switch(
        "dunst's pause", lambda bus: bus.get(_DUNST, "paused"), _SERVER_PROPERTIES, recheck=10
    ),
    "Plasma": Switch(
        "Plasma's Inhibited property",
        lambda bus: bus.get(NOTIFICATIONS, "Inhibited"),
        _SERVER_PROPERTIES,
    ),
    "Xfce Notify Daemon": Switch(
        "Xfce's do-not-disturb setting",
        lambda bus: bus.call(_XFCONF, "GetProperty", "ss", *_XFCE_KEY, start=True)[1],
        {"interface": _XFCONF.interface, "arg0": _XFCE_KEY[0], "arg1": _XFCE_KEY[1]},
    ),
    "gnome-shell": Switch(
        "GNOME's show-banners setting",
        _gnome_hides_banners,
        {"interface": "ca.desrt.dconf.Writer", "arg0path": "/org/gnome/desktop/notifications/"},
    ),
    "mako": Switch(
        "mako's mode, if it is called do-not-disturb, dnd or the like",
        _mako_is_quiet,
        {"interface": PROPERTIES, "path": _MAKO.path},
        announces=_mako_announces_modes,
    ),
    "SwayNotificationCenter": Switch(
        "swaync's do-not-disturb switch",
        lambda bus: bus.call(_SWAYNC, "GetDnd"),
        {"interface": _SWAYNC.interface},
    ),
}


class DoNotDisturb(Source):
    def __init__(self) -> None:
        self._bus = self.own(Bus())
        self._bus.subscribe_to_owner(_SERVICE)
        for switch in _SWITCHES.values():
            self._bus.subscribe(**switch.changes)
        self._switch: Switch | None = None
        self._on = False
        self._polled = False
        self._identify_server()

    def look(self, sink: Sink) -> None:
        try:
            self._on = self._switch is not None and bool(self._switch.read(self._bus))
        except CallFailed:  # never set, or no answer: a switch stuck on would silence everything
            self._on = False
        sink.dnd(self._on)

    def step(self, sink: Sink, wakeup: Wakeup) -> None:
        recheck = self._switch.recheck if self._switch and self._on else None
        timeout = POLL if self._polled else recheck
        if timeout and sink.wake_on_return(wakeup):
            timeout = AWAY_POLL
        members = {signal.member for signal in self._bus.signals(wakeup, timeout)}
        if "NameOwnerChanged" in members or (members and self._switch is None):
            self._identify_server()
        self.look(sink)

    def _identify_server(self) -> None:
        self.shortfall, self._polled = None, False
        try:
            name = self._bus.call(NOTIFICATIONS, "GetServerInformation")
        except CallFailed:
            # Xfce's server quits when it has been idle for a while, and its setting stands.
            if self._switch is not _SWITCHES["Xfce Notify Daemon"]:
                self._switch = None
                self.detail = "Follows the notification server's switch, once a server runs"
            return
        self._switch = _SWITCHES.get(name)
        self._polled = self._switch is not None and not self._switch.announces(self._bus)
        self.detail = (
            self._switch.description if self._switch else "Follows the notification server"
        )
        if self._switch is None:
            self.shortfall = Unavailable(
                f"{clean_text(name, 40)} does not say when it holds notifications back.",
                "Use `guardian pause` or quiet hours instead.",
            )
