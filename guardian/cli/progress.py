"""A progress bar for long work, where there is a terminal to draw it on."""

import shutil
import sys
import time

QUIET_FOR = 1.0  # seconds; most files need no bar
_WIDEST, _ECHO = 60, len("^C ")
_FORMAT = "{desc} {percentage:3.0f}% |{bar}| {remaining} left"


class ProgressBar:
    """tqdm only words the line: a bar of its own stays on the screen if Ctrl+C meets it drawing."""

    def __init__(self) -> None:
        self._from = time.monotonic() + QUIET_FOR
        self._stage, self._began, self._width = "", 0.0, 0

    def __call__(self, doing: str, share: float) -> None:
        now = time.monotonic()
        if doing != self._stage:
            self._stage, self._began = doing, now
        if now < self._from or sys.stderr is None or not sys.stderr.isatty():
            return
        from tqdm import tqdm

        self._width = min(shutil.get_terminal_size().columns - _ECHO, _WIDEST)
        is_plain = "utf" not in sys.stderr.encoding.lower()
        line = tqdm.format_meter(
            share, 1, now - self._began, self._width, doing, is_plain, bar_format=_FORMAT
        )
        print(f"\r{line}", end="", file=sys.stderr, flush=True)

    def close(self) -> None:
        if self._width:
            print(f"\r{' ' * (self._width + _ECHO - 1)}\r", end="", file=sys.stderr, flush=True)
