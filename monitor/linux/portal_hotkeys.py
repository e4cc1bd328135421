"""The hotkeys through the GlobalShortcuts portal, whose dialog the person may refuse.

The desktop remembers what was approved. We remember what was not, so that it is asked only once.
"""

from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from monitor.hotkeys import HeldKey, Hotkey, Hotkeys, NoHotkeys
from monitor.linux import portal_registry
from monitor.linux.bus_senders import sent_by
from monitor.linux.wayland_keymap import keysym, keysym_name
from monitor.shared.dbus import Bus, CallFailed, Received, Remote
from monitor.shared.identity import APP_NAME
from monitor.shared.probe import Unavailable
from monitor.shared.wakeup import Wakeup
from monitor.shortcuts import parse_hotkey
from monitor.source import Sink, Source

_SERVICE, _PATH = portal_registry.REGISTRY.service, portal_registry.REGISTRY.path
_SHORTCUTS = Remote(_SERVICE, _PATH, "org.freedesktop.portal.GlobalShortcuts")
_MODIFIERS = {"ctrl": "CTRL", "alt": "ALT", "shift": "SHIFT", "super": "LOGO"}
_STARTING_TIME = 10.0


def is_offered() -> bool:
    with suppress(Unavailable, CallFailed), closing(Bus()) as bus:
        bus.timeout = _STARTING_TIME
        properties = Remote(_SERVICE, _PATH, "org.freedesktop.DBus.Properties")
        return bool(bus.call(properties, "Get", "ss", _SHORTCUTS.interface, "version", start=True))
    return False


class PortalHotkeys(Source):
    """Building it shows no dialog, since `guardian doctor` does that too."""

    detail = "Through the desktop's portal for global shortcuts"

    def __init__(self, hotkeys: Hotkeys, declined: Path) -> None:
        if not is_offered():
            raise NoHotkeys("This desktop lets no program bind a key.")
        # The desktop keeps the keys that it has for an id, so other keys need another id.
        self._wanted = {f"{hotkey.name}:{hotkey.keys}": hotkey for hotkey in hotkeys}
        self._declined = declined
        self._bus = self.own(Bus())
        self._held = HeldKey()
        self._portal = self._session = ""
        with suppress(OSError):
            if self._wanted.keys() <= set(declined.read_text("utf-8", "replace").split()):
                self.shortfall = _not_approved()

    def look(self, sink: Sink) -> None:
        if self._portal or self.shortfall:
            return
        self._bus.timeout = _STARTING_TIME
        self._bus.subscribe_to_owner(_SERVICE)
        self._portal = self._bus.owner(_SERVICE) or ""
        for interface in (_SHORTCUTS.interface, "org.freedesktop.portal.Request"):
            self._bus.subscribe(sender=_SERVICE, interface=interface)
        self._bus.subscribe(sender=_SERVICE, interface="org.freedesktop.portal.Session")
        self.own(portal_registry.Registration(self._bus))
        self._request("CreateSession", "a{sv}", {"session_handle_token": ("s", "hotkeys")})

    def step(self, sink: Sink, wakeup: Wakeup) -> None:
        restarted = "The desktop's portal has restarted."
        for signal in sent_by(self._portal, self._bus.signals(wakeup), restarted):
            self._hear(signal, sink)

    def _hear(self, signal: Received, sink: Sink) -> None:
        match signal.member, signal.body:
            case "Activated", (self._session, id, _, options) if id in self._wanted:
                if self._held.is_new(id) and not sink.locked:
                    sink.prompts.activation_token = options.get("activation_token", ("", ""))[1]
                    sink.hotkey(self._wanted[id].name)
            case "Deactivated", _:
                self._held.release()
            case "Response", (0, {"session_handle": (_, session)}):
                self._session = session
                shortcuts = [(id, _described(hotkey)) for id, hotkey in self._wanted.items()]
                self._request("BindShortcuts", "oa(sa{sv})sa{sv}", session, shortcuts, "", {})
            case "Response", (_, {"shortcuts": (_, shortcuts)}) if shortcuts:
                self._show(shortcuts)  # whatever the code: GNOME 48.0 gives that of a failure
            case "Response", _ if self._session:
                self.shortfall = _not_approved()
                with suppress(OSError):
                    self._declined.write_text("\n".join(self._wanted), encoding="utf-8")
            case "Response", _:
                self.shortfall = NoHotkeys("The desktop's portal gives us no shortcuts.")
            case "ShortcutsChanged", (self._session, shortcuts):
                self._show(shortcuts)
            case "Closed", _:
                raise Unavailable("The desktop has taken our shortcuts back.")

    def _request(self, method: str, signature: str, *body: Any) -> None:
        """Its answer is a signal, which may wait for the person."""
        try:
            self._bus.call(_SHORTCUTS, method, signature, *body)
        except CallFailed as problem:
            self.shortfall = NoHotkeys(f"The desktop's portal gives us no shortcuts ({problem}).")

    def _show(self, shortcuts: list[tuple[str, dict[str, Any]]]) -> None:
        triggers = (fields.get("trigger_description", ("", ""))[1] for _, fields in shortcuts)
        if keys := ", ".join(filter(None, triggers)):
            self.detail, self.shortfall = f"{PortalHotkeys.detail}: {keys}", None
        else:
            self.shortfall = NoHotkeys("The desktop has given our shortcuts no keys.")


def _described(hotkey: Hotkey) -> dict[str, tuple[str, str]]:
    chord = parse_hotkey(hotkey.keys)
    held = (word for name, word in _MODIFIERS.items() if name in chord.modifiers)
    return {
        "description": ("s", f"{hotkey.label} ({APP_NAME})"),  # GNOME's dialog names no app
        "preferred_trigger": ("s", "+".join([*held, keysym_name(keysym(chord.key))])),
    }


def _not_approved() -> NoHotkeys:
    again = "To be asked again, choose other keys with `guardian config set desktop.hotkey KEYS`."
    return NoHotkeys("The desktop has not approved our shortcuts.", again)
