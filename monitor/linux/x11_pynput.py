"""pynput on X11, where it listens through the RECORD extension."""

from contextlib import suppress
from typing import Any

from Xlib import X, error

from monitor.hotkeys import Hotkeys
from monitor.linux import x11
from monitor.source import Source


def input_counts() -> Source:
    x11.connect_for_recording().close()
    from monitor.portable.listening import InputCounts  # importing pynput needs a display

    source = InputCounts()
    source.keyboard_listener = _patched(source.keyboard_listener, X.KeyPress, X.KeyRelease)
    source.mouse_listener = _patched(source.mouse_listener, X.ButtonPress, X.ButtonPress)
    return source


def hotkeys(wanted: Hotkeys) -> Source:
    x11.connect_for_recording().close()
    from monitor.portable.listening import PynputHotkeys

    source = PynputHotkeys(wanted)
    source.keyboard_listener = _patched(source.keyboard_listener, X.KeyPress, X.KeyRelease)
    return source


def _patched(listener: Any, first_event: int, last_event: int) -> Any:
    class Listener(listener):  # type: ignore[misc]
        # pynput's own range for the mouse includes movement, which would wake us constantly.
        _EVENTS = (first_event, last_event)

        def _run(self) -> None:
            with suppress(error.ConnectionClosedError):  # reported as the end of the thread
                super()._run()

        def _stop_platform(self) -> None:
            # pynput asks on the connection that is busy recording, so it listens on until the
            # next key.
            self._display_stop.record_disable_context(self._context)
            self._display_stop.flush()

    return Listener
