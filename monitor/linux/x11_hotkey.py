"""The global hotkeys as X11 key grabs: no app gets these, or what a prompt is to get."""

from Xlib import XK, X, error

from monitor.holding import HoldingHotkeys
from monitor.hotkeys import Claimed, Hotkeys, taken
from monitor.linux import x11, xkb
from monitor.linux.x11_keyboard import MASKS, GrabbedKeyboard, Press
from monitor.shared.wakeup import Wakeup
from monitor.shortcuts import parse_hotkey, unknown_hotkey
from monitor.source import Sink, closing_on_error
from monitor.strokes import NextKey

_CAPS_AND_NUM_LOCK = (0, X.LockMask, X.Mod2Mask, X.LockMask | X.Mod2Mask)
_KEY_NAMES = {"enter": "Return", "esc": "Escape", "backspace": "BackSpace"}
_REPEAT_MS = 10  # a held key repeats as a release and a press at the same moment
_FIRST_REPEAT_MS = 40  # no key begins to repeat sooner


class GrabbedHotkeys(HoldingHotkeys[Press]):
    """A hotkey makes the server queue all later keys, so none slips by while this thread wakes."""

    def __init__(self, hotkeys: Hotkeys) -> None:
        super().__init__()
        self._wanted = hotkeys
        self._keycodes: dict[str, int] = {}
        self._released_at: dict[int, int] = {}
        self._last_hotkey = 0  # its keycode, until another key is pressed
        self._hotkey_at = 0
        self._is_down = False  # that key
        self._lingering = 0  # its modifiers that have not been let go since
        self._x = self.own(x11.connect())
        with closing_on_error(self):
            self._new_layout = (X.MappingNotify, xkb.use(self._x.display))
            self.keyboard = self._keyboard = GrabbedKeyboard(self._x)
            self._grab_all()

    def step(self, sink: Sink, wakeup: Wakeup) -> None:
        with x11.server_may_go():
            super().step(sink, wakeup)

    def listen(self, sink: Sink, wakeup: Wakeup, timeout: float | None) -> None:
        for event in self._x.events(wakeup, timeout):
            if event.type == X.KeyPress:
                self._press(sink, Press(event.detail, event.state, event.time))
            elif event.type == X.KeyRelease:
                self._lingering &= event.state
                self._is_down &= event.detail != self._last_hotkey
                if event.detail in self._keycodes.values():
                    self._released_at[event.detail] = event.time
            elif event.type in self._new_layout:
                xkb.read_layout(self._x.display)
                if any(self._keycode(key) != code for key, code in self._keycodes.items()):
                    self._grab_all()
            else:
                self._keyboard.note_click(event)

    def pass_next(
        self, sink: Sink, wakeup: Wakeup, prompt: str, window: int, active: bool
    ) -> NextKey:
        """The keyboard stands still meanwhile, so that no key falls between us and the prompt."""
        if self.early.holding:
            self._keyboard.freeze()
            self.listen(sink, wakeup, 0)
        # If the hotkey is still down, its next repeat would count as another press.
        answer = self.early.pass_next(prompt, window, active=active, may_end=not self._is_down)
        if self.early.holding:
            self._keyboard.thaw()
        return answer

    def _press(self, sink: Sink, key: Press) -> None:
        name = self._names.get((key.keycode, key.state & sum(MASKS.values())))
        released_at = self._released_at.get(key.keycode)
        is_repeat = (
            key.keycode == self._last_hotkey
            and released_at is not None
            and abs(key.time - released_at) <= _REPEAT_MS
            and abs(key.time - self._hotkey_at) >= _FIRST_REPEAT_MS
        )
        self._lingering &= key.state
        if is_repeat:
            self._is_down = True
        elif name:
            self._last_hotkey, self._hotkey_at, self._is_down = key.keycode, key.time, True
            self._lingering = key.state & sum(MASKS.values())
            self.pressed(sink, name)
        elif kind := self._keyboard.kind_of(key.keycode):
            # Fast fingers begin before the hotkey is let go. Ctrl alone may be meant, for a paste.
            unmeant = self._lingering if self._lingering & ~(X.ControlMask | X.ShiftMask) else 0
            self.early.typed(key._replace(state=key.state & ~unmeant), kind)
            self._last_hotkey, self._is_down = 0, False  # only the latest key repeats
        if not self.early.holding:
            self._keyboard.thaw(key.time)

    def _keycode(self, key: str) -> int:
        """A layout without this letter keeps the same physical key."""
        return self._x.display.keysym_to_keycode(_keysym(key)) or self._keycodes.get(key, 0)

    def _grab_all(self) -> None:
        self._x.root.ungrab_key(X.AnyKey, X.AnyModifier)
        claimed = Claimed(self._wanted, self._grab)
        self._names, self.shortfall, self.hotkeys = claimed.names, claimed.shortfall, claimed.had
        self.detail = f"{claimed.keys}, grabbed from X11"

    def _grab(self, keys: str) -> tuple[int, int]:
        chord = parse_hotkey(keys)
        keycode = self._keycodes[chord.key] = self._keycode(chord.key)
        if not keycode:
            raise unknown_hotkey(keys)
        mask = sum(MASKS[name] for name in chord.modifiers)
        refused = error.CatchError(error.BadAccess)
        for locks in _CAPS_AND_NUM_LOCK:
            self._x.root.grab_key(
                keycode, mask | locks, False, X.GrabModeAsync, X.GrabModeSync, onerror=refused
            )
        self._x.display.sync()
        if refused.get_error():
            for locks in _CAPS_AND_NUM_LOCK:  # the other program may have taken only some
                self._x.root.ungrab_key(keycode, mask | locks)
            self._x.display.sync()
            raise taken(keys)
        return keycode, mask


def _keysym(key: str) -> int:
    if len(key) == 1:
        return ord(key)  # Latin-1 characters are their own keysyms
    return XK.string_to_keysym(key) or XK.string_to_keysym(_KEY_NAMES.get(key, key.title()))
