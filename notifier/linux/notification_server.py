"""The desktop's notification server: whether there is one, and what it can do."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from monitor.shared.dbus import (
    DAEMON,
    NOTIFICATIONS,
    BackgroundBus,
    CallFailed,
    NoBus,
    OnReceived,
    Received,
    owner_changes,
    signal_rule,
)
from monitor.shared.probe import Finding
from notifier.backend import OnReady
from notifier.message import Message, NotDelivered
from notifier.text import escape_markup

SERVER_DECIDES, NEVER = -1, 0


def expiry(message: Message) -> int:
    return NEVER if message.sticky else SERVER_DECIDES


def literal_body(message: Message, capabilities: frozenset[str]) -> str:
    """A server without markup would show the escapes. None reads markup in a title."""
    return escape_markup(message.body) if "body-markup" in capabilities else message.body


class NotificationServer:
    """`on_signal` gets the server's signals, and `on_gone` its leaving, on the bus's thread."""

    def __init__(
        self,
        on_ready: OnReady,
        on_signal: OnReceived = lambda signal: None,
        on_gone: Callable[[], None] = lambda: None,
    ) -> None:
        self._on_ready, self._on_gone = on_ready, on_gone
        self._on_signal = on_signal
        self._bus_was_away, self._bus_id = False, ""
        matches = [owner_changes(NOTIFICATIONS.service), _signals_from(NOTIFICATIONS.service)]
        self.bus = BackgroundBus(matches, self._on_message, self._on_link)
        self.bus.open()

    def capabilities(self) -> frozenset[str]:
        """Asked each time: it starts a server that runs on demand, and finds a hung one out."""
        try:
            return frozenset(self.bus.request(NOTIFICATIONS.method_call("GetCapabilities"))[0])
        except CallFailed as error:
            raise NotDelivered(f"No notification server answers: {error}") from error

    def owner(self) -> str | None:
        """Its name on the bus, if one is running."""
        call = DAEMON.method_call("GetNameOwner", "s", NOTIFICATIONS.service)
        try:
            return str(self.bus.request(call)[0])
        except CallFailed:
            return None

    def bus_id(self) -> str:
        """Another after each login, while the names on the bus repeat."""
        if not self._bus_id:
            with suppress(CallFailed):
                self._bus_id = self.bus.request(DAEMON.method_call("GetId"))[0]
        return self._bus_id

    def identify(self) -> tuple[str, Finding]:
        """The server's name, empty if there is none, and the finding on notifications."""
        call = NOTIFICATIONS.method_call("GetServerInformation")
        try:
            name, _, version, _ = self.bus.request(call)
        except NoBus:
            detail = "There is no session bus, so notifications cannot be shown."
            remedy = "Start it from your desktop session, which sets DBUS_SESSION_BUS_ADDRESS."
        except CallFailed:
            detail = "No notification server answers, so notifications cannot be shown."
            remedy = "Start one, such as dunst, mako or xfce4-notifyd."
        else:
            return name, Finding("notifications", True, f"Shown by {name} {version}.")
        return "", Finding("notifications", False, detail, remedy)

    def _on_link(self, connected: bool) -> None:
        if not connected:
            self._bus_was_away, self._bus_id = True, ""
            self._on_gone()
        elif self._bus_was_away:
            self._on_ready()

    def _on_message(self, message: Received) -> None:
        if message.member != "NameOwnerChanged":
            self._on_signal(message)
            return
        _, old_owner, new_owner = message.body
        if old_owner:
            self._on_gone()
        if new_owner:
            self._on_ready()


def eavesdrop(server: str, on_signal: OnReceived) -> BackgroundBus | None:
    """A connection that hears the answers to an earlier run's banners, if the bus allows it.

    dunst and GNOME address an answer to the connection that sent the banner, which is gone by
    then. Only a monitor of the bus gets to see it.
    """
    monitoring = replace(DAEMON, interface="org.freedesktop.DBus.Monitoring")
    rules = [signal_rule(_signals_from(server))]
    bus = BackgroundBus(on_message=on_signal)
    bus.open()
    try:
        bus.request(monitoring.method_call("BecomeMonitor", "asu", rules, 0))
    except CallFailed:
        bus.close()
        return None
    return bus


def _signals_from(server: str) -> dict[str, str]:
    return {"sender": server, "interface": NOTIFICATIONS.interface}
