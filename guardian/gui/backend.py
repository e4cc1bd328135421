"""Does a window's work, in order, apart from the thread that draws."""

import logging
import threading
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from guardian.app.requests import request
from guardian.errors import Refusal
from guardian.gui.refusals import for_a_window
from guardian.system.home import Home

T = TypeVar("T")
Failed = Callable[[str], object]

log = logging.getLogger(__name__)


class Lane(QObject):
    """One thread, and the jobs that wait for it."""

    _finished = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._unfinished = 0
        self._jobs = SimpleQueue[Callable[[], None] | None]()
        self._finished.connect(self._report, Qt.ConnectionType.QueuedConnection)
        self._thread = threading.Thread(target=self._work, name="backend", daemon=True)
        self._thread.start()

    @property
    def idle(self) -> bool:
        return not self._unfinished

    def run(self, work: Callable[[], T], done: Callable[[T], object], failed: Failed) -> None:
        """`done` or `failed` is then called on the thread that draws."""

        def job() -> None:
            try:
                outcome = partial(done, work())
            except Refusal as refusal:
                outcome = partial(failed, for_a_window(str(refusal)))
            except Exception as error:
                log.exception("A window's work failed")
                outcome = partial(failed, f"That failed inside Intent Guardian: {error!r}")
            self._finished.emit(outcome)

        self._unfinished += 1
        self._jobs.put(job)

    def close(self) -> None:
        """Waits, so that what was asked for just before closing is still done."""
        self._jobs.put(None)
        self._thread.join()

    def _work(self) -> None:
        while job := self._jobs.get():
            job()

    def _report(self, outcome: Callable[[], object]) -> None:
        self._unfinished -= 1
        outcome()


class Backend(Lane):
    """With `demo`, the home is a throwaway one, and nothing outside it may be changed."""

    def __init__(self, home: Home, *, demo: bool = False) -> None:
        super().__init__()
        self.home, self.demo = home, demo
        self.slow = Lane()  # for what can take many seconds, so that no click waits behind it

    def ask(
        self, operation: str, done: Callable[[Any], object], failed: Failed, **arguments: Any
    ) -> None:
        self.run(partial(request, self.home, operation, **arguments), done, failed)

    def close(self) -> None:
        super().close()
        self.slow.close()
