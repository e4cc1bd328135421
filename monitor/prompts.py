"""Which hotkeys open a prompt, and whether the keys of this moment are meant for one."""

import time
from collections.abc import Callable, Collection, Hashable
from typing import Literal

# What became of keys that their prompt did not get in time. Those "kept" are later "settled".
Fate = Literal["cancelled", "kept", "settled", "dropped"]

# Keys are counted on one thread and held on another, and either may hear of a key first.
_BEFORE_THE_HOLD, _AFTER_THE_HOLD = 1.0, 0.05


class Prompts:
    """`tell` is called on the hotkeys' thread, and must not block."""

    def __init__(
        self, names: Collection[str] = (), tell: Callable[[str, Fate], None] = lambda *_: None
    ) -> None:
        self.names, self.tell = names, tell
        self.chords: Collection[Hashable] = ()  # that begin a hold, where the system has one
        self.activation_token = ""  # from Wayland's latest hotkey, to let its prompt take the focus
        self.catch_up: Callable[[], None] = lambda: None  # has the keys so far judged
        self._holding = False
        self._until = 0.0

    def set_holding(self, on: bool) -> None:
        self.catch_up()
        self._holding, self._until = on, time.monotonic() + _AFTER_THE_HOLD

    def takes(self, chord: Hashable) -> bool:
        """Whether this key, just pressed, is not for the app in front."""
        if chord in self.chords:
            self._until = time.monotonic() + _BEFORE_THE_HOLD
        return self._holding or time.monotonic() < self._until
