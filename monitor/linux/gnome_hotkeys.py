"""The hotkeys on GNOME, which our Shell extension grabs for as long as our connection lasts."""

from contextlib import suppress

from monitor.hotkeys import Claimed, Hotkeys, NoHotkeys, taken
from monitor.linux import gnome_extension
from monitor.linux.bus_senders import sent_by
from monitor.linux.wayland_keymap import keysym, keysym_name
from monitor.shared.dbus import Bus, CallFailed
from monitor.shared.wakeup import Wakeup
from monitor.shortcuts import parse_hotkey, unknown_hotkey
from monitor.source import Sink, Source, closing_on_error

_SHELL = gnome_extension.REMOTE.service


class GnomeHotkeys(Source):
    """While the extension does not run, it waits for it."""

    def __init__(self, hotkeys: Hotkeys) -> None:
        self._wanted = hotkeys
        self._names: dict[int, str] = {}
        self._bus = self.own(Bus())
        with closing_on_error(self):
            self._bus.subscribe(sender=_SHELL, interface=gnome_extension.REMOTE.interface)
            self._bus.subscribe_to_owner(_SHELL)
            self._shell = self._bus.owner(_SHELL)
            if self._shell is None:
                raise NoHotkeys("GNOME Shell is not on the session bus.")
            self._grab_all()

    def step(self, sink: Sink, wakeup: Wakeup) -> None:
        for signal in sent_by(self._shell, self._bus.signals(wakeup), "GNOME Shell has gone away."):
            if signal.member == "Running":
                self._grab_all()
            elif signal.member == "Pressed" and signal.body[0] in self._names:
                sink.hotkey(self._names[signal.body[0]])

    def close(self) -> None:
        """Our successor may ask for the same keys before the Shell has seen us leave."""
        with suppress(CallFailed, OSError):
            gnome_extension.call(self._bus, "Release")
        super().close()

    def _grab_all(self) -> None:
        try:
            gnome_extension.call(self._bus, "Release")
            claimed = Claimed(self._wanted, self._grab)
        except (CallFailed, OSError):
            self._names, self.detail = {}, "Through our GNOME Shell extension"
            self.shortfall = _without_extension()
        else:
            self._names, self.shortfall = claimed.names, claimed.shortfall
            self.detail = f"{claimed.keys}, grabbed by our GNOME Shell extension"

    def _grab(self, keys: str) -> int:
        chord = parse_hotkey(keys)
        if not (symbol := keysym(chord.key)):
            raise unknown_hotkey(keys)
        accelerator = "".join(f"<{name}>" for name in chord.modifiers) + keysym_name(symbol)
        if not (action := int(gnome_extension.call(self._bus, "Grab", accelerator))):
            raise taken(keys)
        return action


def _without_extension() -> NoHotkeys:
    first = "Run `guardian extension install`, then log out and in again."
    return NoHotkeys("No hotkey works until our GNOME Shell extension runs.", first)
