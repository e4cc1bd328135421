"""The hotkeys on KDE Plasma, from KGlobalAccel, which also serves KWin's scripts and the portal.

Those two would leave our keys in the person's settings for good, and a script cannot unbind any.
"""

from monitor.hotkeys import HeldKey, Hotkey, Hotkeys, taken
from monitor.linux.bound_hotkeys import BoundHotkeys
from monitor.linux.bus_senders import sent_by
from monitor.linux.wayland_keymap import Keymap
from monitor.shared.dbus import Bus, Remote
from monitor.shared.identity import APP_ID, APP_NAME
from monitor.shared.probe import Unavailable
from monitor.shared.wakeup import Wakeup
from monitor.shortcuts import parse_hotkey, unknown_hotkey
from monitor.source import Sink, closing_on_error

_SERVICE = "org.kde.kglobalaccel"
_SHORTCUTS = Remote(_SERVICE, "/kglobalaccel", "org.kde.KGlobalAccel")
_NOT_SAVED = "_k_session:"  # an action of such a name ends with the session
_PRESENT, _AS_GIVEN = 2, 4

# Qt's numbers
_MODIFIERS = {"shift": 0x2000000, "ctrl": 0x4000000, "alt": 0x8000000, "super": 0x10000000}
_NAMED = {
    "space": 0x20,
    "tab": 0x1000001,
    "enter": 0x1000004,
    "insert": 0x1000006,
    "pause": 0x1000008,
    "home": 0x1000010,
    "end": 0x1000011,
    **{f"f{number}": 0x100002F + number for number in range(1, 36)},
}
_LAST_LATIN_1 = 0xFF


class KdeHotkeys(BoundHotkeys):
    way = "registered with KDE's global shortcuts"

    def __init__(self, hotkeys: Hotkeys) -> None:
        self._bus = self.own(Bus())
        self._held = HeldKey()
        with closing_on_error(self):
            self._bus.subscribe_to_owner(_SERVICE)
            self._owner = self._bus.owner(_SERVICE)
            if self._owner is None:
                raise Unavailable("KDE's service for global shortcuts is not running.")
            self._bus.subscribe(sender=_SERVICE, interface=f"{_SERVICE}.Component", arg0=APP_ID)
            super().__init__(hotkeys)
            self.bind_all()

    def step(self, sink: Sink, wakeup: Wakeup) -> None:
        restarted = "KDE's service for global shortcuts has restarted."
        for signal in sent_by(self._owner, self._bus.signals(wakeup), restarted):
            if signal.member == "globalShortcutReleased":
                self._held.release()
            elif signal.member == "globalShortcutPressed" and self._held.is_new(signal.body[1]):
                self.pressed(signal.body[1].removeprefix(_NOT_SAVED), sink)

    def free_bindings(self, keys: str, keymap: Keymap) -> list[str]:
        codes = _qt_codes(keys, keymap)
        for code in codes:
            action = self._bus.call(_SHORTCUTS, "actionList", "(ai)", _sequence(code))
            if action and action[0] != APP_ID:
                raise taken(keys)
        return [str(code) for code in codes]

    def bind(self, binding: str, hotkey: Hotkey) -> bool:
        action = [APP_ID, _NOT_SAVED + binding, APP_NAME, hotkey.label or hotkey.name]
        keys, flags = [_sequence(int(binding))], _PRESENT | _AS_GIVEN
        self._bus.call(_SHORTCUTS, "doRegister", "as", action)
        given = self._bus.call(_SHORTCUTS, "setShortcutKeys", "asa(ai)u", action, keys, flags)
        return any(sequence[0][0] for sequence in given)

    def unbind(self, binding: str) -> None:
        self._bus.call(_SHORTCUTS, "unregister", "ss", APP_ID, _NOT_SAVED + binding)


def _sequence(code: int) -> tuple[list[int]]:
    return ([code, 0, 0, 0],)  # KDE reads four, however many there are


def _qt_codes(keys: str, keymap: Keymap) -> set[int]:
    """KWin finds the Latin letter of any layout, but takes Ctrl+Shift+1 for Ctrl+!."""
    chord = parse_hotkey(keys)
    held = sum(_MODIFIERS[name] for name in chord.modifiers)
    if chord.key in _NAMED:
        return {held | _NAMED[chord.key]}
    if len(chord.key) != 1:
        raise unknown_hotkey(keys)
    codes = set()
    for key in keymap.keys_for(chord.key):
        symbol = key.shifted if "shift" in chord.modifiers else key.plain
        if symbol > _LAST_LATIN_1 or chr(symbol).isalpha():
            continue
        codes.add(held & ~_MODIFIERS["shift"] | symbol)
    upper = chord.key.upper()
    return codes | {held | ord(upper if len(upper) == 1 else chord.key)}
