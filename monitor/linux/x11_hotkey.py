"""The global hotkey as an X11 key grab: no other key is heard, and no app gets this one."""

from Xlib import XK, X, error

from monitor.linux import x11
from monitor.shared.probe import Unavailable
from monitor.shared.wakeup import Wakeup
from monitor.shortcuts import parse_hotkey, unknown_hotkey
from monitor.source import Sink, Source, closing_on_error

_MASKS = {"shift": X.ShiftMask, "ctrl": X.ControlMask, "alt": X.Mod1Mask, "super": X.Mod4Mask}
_CAPS_AND_NUM_LOCK = (0, X.LockMask, X.Mod2Mask, X.LockMask | X.Mod2Mask)
_KEY_NAMES = {"enter": "Return", "esc": "Escape", "backspace": "BackSpace"}
_REPEAT_MS = 10  # a held key repeats as a release and a press at the same moment


class GrabbedHotkey(Source):
    def __init__(self, hotkey: str) -> None:
        self.detail = f"{hotkey}, as an X11 key grab"
        self._hotkey = hotkey
        self._chord = parse_hotkey(hotkey)
        self._keycode = 0
        self._released_at: int | None = None
        self._x = self.own(x11.connect())
        with closing_on_error(self):
            self._grab()

    def step(self, sink: Sink, wakeup: Wakeup) -> None:
        for event in self._x.events(wakeup):
            if event.type == X.KeyPress and event.detail == self._keycode:
                if self._released_at is None or abs(event.time - self._released_at) > _REPEAT_MS:
                    sink.hotkey()
            elif event.type == X.KeyRelease and event.detail == self._keycode:
                self._released_at = event.time
            elif event.type == X.MappingNotify:
                self._x.display.refresh_keyboard_mapping(event)
                self._grab()

    def _grab(self) -> None:
        keycode = self._x.display.keysym_to_keycode(_keysym(self._chord.key))
        if not keycode and not self._keycode:
            raise unknown_hotkey(self._hotkey)
        if not keycode or keycode == self._keycode:
            return  # a layout without this letter keeps the same physical key
        self._keycode = keycode
        mask = sum(_MASKS[name] for name in self._chord.modifiers)
        taken = error.CatchError(error.BadAccess)
        self._x.root.ungrab_key(X.AnyKey, X.AnyModifier)
        for locks in _CAPS_AND_NUM_LOCK:
            self._x.root.grab_key(
                keycode, mask | locks, False, X.GrabModeAsync, X.GrabModeAsync, onerror=taken
            )
        self._x.display.sync()
        if taken.get_error():
            raise Unavailable(
                f"Another program has taken {self._hotkey}.", "Choose another hotkey."
            )


def _keysym(key: str) -> int:
    if len(key) == 1:
        return ord(key)  # Latin-1 characters are their own keysyms
    return XK.string_to_keysym(key) or XK.string_to_keysym(_KEY_NAMES.get(key, key.title()))
