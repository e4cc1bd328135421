"""Counts of keys and clicks on X11, from the RECORD extension. Which key it was goes no further.

Only presses are asked for, since each names the modifiers that are down. While the person types,
they pile up in the socket: waking for each would cost more than all that is done with it.
"""

import socket
import struct
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import Any

from Xlib import XK, X
from Xlib.ext import record

from monitor.linux import x11
from monitor.linux.x11_keyboard import MASKS, is_modifier
from monitor.shared.probe import Unavailable
from monitor.shared.wakeup import Wakeup
from monitor.shortcuts import Chord, count_chord
from monitor.source import FLUSH_AFTER, Sink, Source, closing_on_error

_ERROR, _REPLY, _ENABLE_CONTEXT = 0, 1, 5
_HEAD = struct.Struct("=BB2xI24x")  # kind, category, and for a reply the words that follow
_PRESS = struct.Struct("=BB26xH2x")  # kind, keycode, modifiers
_MOST_BYTES = 2**16  # a thousand presses
_NUM_LOCK = X.Mod2Mask
_MOVING = ("Up", "Down", "Left", "Right", "Home", "End", "Page_Up", "Page_Down")
_OTHERS = ("space", "Tab", "Insert", "Pause", *(f"F{number}" for number in range(1, 21)))
_NAMES: dict[int, str] = {
    **{XK.string_to_keysym(name): name.lower() for name in (*_MOVING, *_OTHERS)},
    **{XK.string_to_keysym(f"KP_{name}"): name.lower() for name in _MOVING},
    # Linefeed is Enter from programs that type for the person.
    **dict.fromkeys((XK.XK_Return, XK.XK_KP_Enter, XK.XK_Linefeed), "enter"),
}


class RecordedPresses(Source):
    detail = "X11 reports the presses of keys and buttons (RECORD)"

    def __init__(self) -> None:
        display = x11.connect_for_recording().display
        # From here on the server takes no request on it, so the socket alone is closed.
        self._socket: socket.socket = self.own(display.display.socket)
        self._unread = b""
        self._has_heard = self._is_layout_outdated = False
        self._failure: str | None = None
        self._stop_reading: Callable[[], None] | None = None
        with closing_on_error(self), x11.server_may_go():
            self._layout = _read_layout(display)
            self._start(display)

    def look(self, sink: Sink) -> None:
        sink.read_input_with(read := partial(self._count, sink))
        self._stop_reading = partial(sink.stop_reading_with, read)

    def step(self, sink: Sink, wakeup: Wakeup) -> None:
        if not self._has_heard:  # else they are still at it, and the next key need not wake us
            wakeup.wait(self._socket)
            sink.catch_up()
            self._follow_up()
        self._has_heard = False
        wakeup.wait(timeout=FLUSH_AFTER)
        sink.flush()
        self._follow_up()

    def close(self) -> None:
        if self._stop_reading:
            self._stop_reading()
        super().close()

    def _start(self, display: Any) -> None:
        nothing = ("core_requests", "core_replies", "delivered_events", "errors")
        ranges = [
            dict.fromkeys(nothing, (0, 0))
            | dict.fromkeys(("ext_requests", "ext_replies"), (0, 0, 0, 0))
            | {"device_events": (kind, kind), "client_started": False, "client_died": False}
            for kind in (X.KeyPress, X.ButtonPress)
        ]
        context = display.record_create_context(0, [record.AllClients], ranges)
        display.sync()
        extension = display.display.get_extension_major(record.extname)
        self._socket.sendall(struct.pack("=BBHI", extension, _ENABLE_CONTEXT, 2, context))
        self._socket.setblocking(True)
        self._socket.recv(1, socket.MSG_PEEK)  # its first answer, after which no press is missed
        self._socket.setblocking(False)
        self._receive()
        self._follow_up()

    def _follow_up(self) -> None:
        """What `_count` found and could not act on, as it may neither block nor raise."""
        if self._failure:
            raise Unavailable(self._failure)
        if self._is_layout_outdated:
            self._is_layout_outdated = False
            with closing(x11.connect()) as x, x11.server_may_go():
                self._layout = _read_layout(x.display)

    def _count(self, sink: Sink) -> None:
        for kind, keycode, state in _PRESS.iter_unpack(self._receive()):
            self._has_heard = True
            if kind == X.ButtonPress:
                sink.count(clicks=1)
            elif kind == X.KeyPress and (chord := self._chord(keycode, state)):
                count_chord(chord, "ctrl", sink)

    def _receive(self) -> bytes:
        """The presses that have come."""
        try:
            received = self._socket.recv(_MOST_BYTES)
        except BlockingIOError:
            return b""
        except OSError:
            received = b""
        if not received:
            self._failure = "The X server closed the connection."
        data, presses = self._unread + received, b""
        while len(data) >= _HEAD.size:
            kind, category, words = _HEAD.unpack_from(data)
            end = _HEAD.size + (4 * words if kind == _REPLY else 0)
            if len(data) < end:
                break
            if kind == _ERROR or (kind, category) == (_REPLY, record.EndOfData):
                self._failure = "The X server does not let us record key presses."
            self._is_layout_outdated |= kind == X.MappingNotify  # every client is sent that
            presses, data = presses + data[_HEAD.size : end], data[end:]
        self._unread = data
        return presses

    def _chord(self, keycode: int, state: int) -> Chord | None:
        """None for a modifier."""
        keysyms = self._layout[keycode]
        if is_modifier(keysyms[0]):
            return None
        held = [name for name, mask in MASKS.items() if state & mask]
        return Chord(frozenset(held), _name(keysyms, state))


def _read_layout(display: Any) -> list[Any]:
    """The keysyms of each keycode."""
    first, last = display.display.info.min_keycode, display.display.info.max_keycode
    return [*[[X.NoSymbol]] * first, *display.get_keyboard_mapping(first, last - first + 1)]


def _name(keysyms: Any, state: int) -> str:
    """In the first Latin layout, by which programs match their shortcuts too."""
    if state & _NUM_LOCK and XK.XK_KP_Home <= keysyms[0] <= XK.XK_KP_Delete:
        return ""  # a digit
    for keysym in keysyms[:3:2]:
        if keysym in _NAMES:
            return _NAMES[keysym]
        if 0 < keysym <= XK.XK_ydiaeresis:  # Latin-1 characters are their own keysyms
            return chr(keysym).lower()
    return ""
