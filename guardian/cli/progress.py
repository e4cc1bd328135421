"""A progress bar for long work, where there is a terminal to draw it on."""

import sys
import time
from typing import Any

QUIET_FOR = 1.0  # seconds; most files need no bar
_FORMAT = "{desc} {percentage:3.0f}% |{bar}| {remaining} left"


class ProgressBar:
    """Each stage has a bar of its own, and none is left on the screen."""

    def __init__(self) -> None:
        self._from = time.monotonic() + QUIET_FOR
        self._bar: Any = None

    def __call__(self, doing: str, share: float) -> None:
        if time.monotonic() < self._from or sys.stderr is None or not sys.stderr.isatty():
            return
        if self._bar is None or self._bar.desc != doing:
            from tqdm import tqdm

            self.close()
            self._bar = tqdm(desc=doing, total=1, initial=share, leave=False, bar_format=_FORMAT)
        self._bar.update(share - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
