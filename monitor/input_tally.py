"""How many keys and clicks have come since each moment that matters. Never which keys."""

import time

MENU_KEYS = 3  # may follow a shortcut and still belong to it, as in Alt+F, S


class InputTally:
    def __init__(self) -> None:
        self._keys = self._clicks = 0
        self._keys_since_command = self._keys_since_enter = 0
        self._command_at = 0.0

    def count(self, keys: int, clicks: int) -> None:
        self._keys += keys
        self._clicks += clicks
        self._keys_since_command += keys
        self._keys_since_enter += keys
        if clicks:
            self.note_command()

    def note_command(self, is_enter: bool = False) -> None:
        self._command_at, self._keys_since_command = time.time(), 0
        if is_enter:
            self._keys_since_enter = 0

    def take(self) -> tuple[int, int]:
        """The keys and the clicks since they were last taken."""
        counts = self._keys, self._clicks
        self._keys = self._clicks = 0
        return counts

    def last_command_at(self) -> float:
        return self._command_at if self._keys_since_command <= MENU_KEYS else 0.0

    def has_open_line(self) -> bool:
        return self._keys_since_enter > MENU_KEYS
