"""Hears from the system that the clock or a file has changed, so that nothing need keep asking."""

import logging
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from monitor.shared.probe import Unavailable
from monitor.shared.wakeup import Wakeup

log = logging.getLogger(__name__)

SETTLE = 1.0  # seconds; an editor's save takes several steps, between which the file is missing


class ChangeAlerts:
    """Only Linux has them. The callbacks run on a thread of its own, and must only hand work on."""

    def __init__(
        self, files: Sequence[Path], on_file: Callable[[], None], on_clock: Callable[[], None]
    ) -> None:
        self._paths, self._on_file, self._on_clock = [*map(str, files)], on_file, on_clock
        self._resources = ExitStack()
        self.are_on = False

    def start(self) -> None:
        if sys.platform == "linux":
            self._start_on_linux()

    def _start_on_linux(self) -> None:
        from monitor.linux.clock_alerts import ClockAlerts
        from monitor.linux.inotify import CLOSE_WRITE, Inotify

        own = self._resources.enter_context
        try:
            self._clock = own(closing(ClockAlerts()))
            self._files = own(closing(Inotify(CLOSE_WRITE)))  # not each of our own writes
        except Unavailable as refusal:
            log.info("The clock and the settings are polled: %s", refusal.reason)
            return
        self._stop = own(closing(Wakeup()))
        self.are_on = True
        self.renew()
        thread = threading.Thread(target=self._listen, name="changes", daemon=True)
        thread.start()
        self._resources.callback(thread.join)
        self._resources.callback(self._stop.set)

    def renew(self) -> None:
        """Before the files are read. One that is new, or was replaced, is unwatched until then."""
        if self.are_on:
            self._files.watch(self._paths)

    def close(self) -> None:
        self.are_on = False
        self._resources.close()

    def _listen(self) -> None:
        is_settling = False
        while self.are_on:
            if self._stop.wait(self._clock, self._files, timeout=SETTLE if is_settling else None):
                if self._stop.wait(self._clock, timeout=0):
                    self._clock.clear()
                    self._on_clock()
                if self._stop.wait(self._files, timeout=0):
                    self._files.clear()
                    is_settling = True
            elif is_settling:
                is_settling = False
                self._on_file()
