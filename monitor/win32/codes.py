"""Windows' numbers for keys and for time. It calls nothing, and so is tested on any system."""

from collections.abc import Callable

from monitor.shortcuts import parse_hotkey, unknown_hotkey

_MODIFIERS = {"alt": 0x1, "ctrl": 0x2, "shift": 0x4, "super": 0x8}
_NAMED_KEYS = {
    "backspace": 0x08,
    "tab": 0x09,
    "enter": 0x0D,
    "pause": 0x13,
    "esc": 0x1B,
    "space": 0x20,
    "page_up": 0x21,
    "page_down": 0x22,
    "end": 0x23,
    "home": 0x24,
    "left": 0x25,
    "up": 0x26,
    "right": 0x27,
    "down": 0x28,
    "insert": 0x2D,
    "delete": 0x2E,
    **{f"f{number}": 0x6F + number for number in range(1, 25)},
}

_TICKS_WRAP = 2**32  # the count of milliseconds starts again from zero every 49.7 days
_AHEAD_AT_MOST = 60_000  # an input may bear a tick that is a little later than the present one


def hotkey_codes(hotkey: str, scan: Callable[[str], int]) -> tuple[int, int]:
    """The modifiers and the virtual key. `scan` is VkKeyScanW, which knows the layout."""
    chord = parse_hotkey(hotkey)
    modifiers, key = sum(_MODIFIERS[name] for name in chord.modifiers), chord.key
    if key in _NAMED_KEYS:
        return modifiers, _NAMED_KEYS[key]
    if len(key) == 1 and key.isascii() and key.isalnum():
        return modifiers, ord(key.upper())  # these keys exist on layouts without Latin letters too
    if len(key) == 1 and key <= "\uffff" and (scanned := scan(key)) != -1:
        return modifiers, scanned & 0xFF
    raise unknown_hotkey(hotkey)


def seconds_since(then: int, now: int) -> float:
    """Never zero: a tick lasts 16 ms, so zero is common here and no sign of a stuck counter."""
    elapsed = (now - then + _AHEAD_AT_MOST) % _TICKS_WRAP - _AHEAD_AT_MOST
    return max(elapsed, 1) / 1000
