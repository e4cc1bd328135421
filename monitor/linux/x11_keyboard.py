"""The keyboard on X11, grabbed until a prompt has its keys.

They are sent on as X events, so the prompt's own layout, Compose table and input method read them.
"""

import struct
from typing import Any, NamedTuple

from Xlib import XK, X
from Xlib.ext import ge, xinput
from Xlib.protocol import event as events

from monitor.early_keys import Kind
from monitor.linux import x11

MASKS = {"shift": X.ShiftMask, "ctrl": X.ControlMask, "alt": X.Mod1Mask, "super": X.Mod4Mask}

_KINDS: dict[int, Kind] = {XK.XK_Return: "enter", XK.XK_KP_Enter: "enter", XK.XK_Escape: "escape"}
# Shift to Hyper, AltGr and the switches of layout, Mode_switch and Num Lock.
_MODIFIERS = (range(0xFFE1, 0xFFEF), range(0xFE01, 0xFE10), range(0xFF7E, 0xFF80))
_WHEEL = range(4, 8)


def is_modifier(keysym: int) -> bool:
    return any(keysym in each for each in _MODIFIERS)


class Press(NamedTuple):
    keycode: int
    state: int
    time: int


class GrabbedKeyboard:
    def __init__(self, x: x11.Connection) -> None:
        self._x = x
        self._clicked = False
        self._hears_clicks = x.display.has_extension(xinput.extname)
        if self._hears_clicks:
            x.display.xinput_query_version()

    def hold(self) -> bool:
        """It also delivers what the server has queued since the hotkey or `freeze`."""
        self._clicked = False
        self._follow_clicks(xinput.RawButtonPressMask)
        return self._grab(X.GrabModeAsync)

    def freeze(self) -> None:
        """Once this returns, every key so far has reached us. Later ones wait in the server."""
        self._grab(X.GrabModeSync)

    def thaw(self, time: int = X.CurrentTime) -> None:
        self._x.display.allow_events(X.AsyncKeyboard, time)
        self._x.display.flush()

    def release(self) -> None:
        self._follow_clicks(0)
        self._x.display.ungrab_keyboard(X.CurrentTime)
        self._x.display.flush()

    def is_wanted_elsewhere(self) -> bool:
        """By a click. A window that takes the focus unasked must not get the rest of the line."""
        return self._clicked

    def note_click(self, event: Any) -> None:
        if event.type == ge.GenericEventCode and event.evtype == xinput.RawButtonPress:
            _device, _time, button = struct.unpack_from("=HII", event.data)
            self._clicked |= button not in _WHEEL

    def bring_forward(self, window: int) -> None:
        self._x.activate(window)

    def pass_on(self, key: Press, window: int) -> None:
        target = self._x.display.create_resource_object("window", window)
        fields: dict[str, Any] = dict.fromkeys(
            ("root_x", "root_y", "event_x", "event_y", "child"), 0
        )
        fields |= {"detail": key.keycode, "state": key.state, "time": key.time, "same_screen": 1}
        for kind in (events.KeyPress, events.KeyRelease):
            target.send_event(kind(root=self._x.root, window=target, **fields))
        self._x.display.sync()

    def kind_of(self, keycode: int) -> Kind | None:
        """None for a modifier, which shows in the state of the keys that it changes."""
        keysym = self._x.display.keycode_to_keysym(keycode, 0)
        return None if is_modifier(keysym) else _KINDS.get(keysym, "other")

    def _grab(self, mode: int) -> bool:
        status = self._x.root.grab_keyboard(False, X.GrabModeAsync, mode, X.CurrentTime)
        return bool(status == X.GrabSuccess)

    def _follow_clicks(self, mask: int) -> None:
        if self._hears_clicks:
            self._x.root.xinput_select_events([(xinput.AllMasterDevices, mask)])
