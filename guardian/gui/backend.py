"""Does a window's work, in order, apart from the thread that draws."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from guardian.app.api import Api
from guardian.errors import Code, Refusal
from guardian.system.home import Home

T = TypeVar("T")
Failed = Callable[[str], object]

NOT_IN_THE_DEMO = "Not available in the demo."

# Refusals are written for a terminal.
_WITHOUT_COMMANDS: dict[Code, str] = {
    "not_running": "Intent Guardian is not running: start it first.",
    "no_such_reminder": "That reminder was answered or deleted in the meantime.",
    "no_such_task": "That task is no longer waiting for you.",
    "paused": "That reminder is paused: resume it first.",
    "too_many": (
        "That would be more open reminders than your limit allows: finish some, "
        "or raise “Limit on open reminders” in Settings, under General."
    ),
    "no_phone_service": "Add a service first.",
    "model_unnamed": "Enter the model name in Settings, under Connections.",
    "model_address": (
        "Enter a server address such as http://localhost:11434/v1 in Settings, under Connections."
    ),
}

log = logging.getLogger(__name__)


class Worker(QObject):
    """One thread, and the jobs that wait for it."""

    _finished = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._unfinished = 0
        self.fault: Exception | None = None  # the last that was no refusal
        self._words = dict(_WITHOUT_COMMANDS)
        self._thread = ThreadPoolExecutor(1, "backend")
        self._finished.connect(self._report, Qt.ConnectionType.QueuedConnection)

    @property
    def idle(self) -> bool:
        return not self._unfinished

    def run(
        self,
        work: Callable[[], T],
        done: Callable[[T], object],
        failed: Failed,
        words: dict[Code, str] | None = None,
    ) -> None:
        """`done` or `failed` is then called on the thread that draws. `words` reword refusals."""

        def job() -> None:
            try:
                outcome = partial(done, work())
            except Refusal as refusal:
                outcome = partial(
                    failed, (self._words | (words or {})).get(refusal.code, str(refusal))
                )
            except Exception as error:
                log.exception("A window's work failed")
                self.fault = error
                outcome = partial(failed, f"Something went wrong: {error!r}")
            self._finished.emit(outcome)

        self._unfinished += 1
        self._thread.submit(job)

    def discard(self, window: QObject) -> None:
        """Deletes it once it has been told the outcome of all that it asked for."""
        self.run(lambda: None, lambda _: window.deleteLater(), log.error)

    def close(self) -> None:
        """Waits, so that what was asked for just before closing is still done."""
        self._thread.shutdown()

    def _report(self, outcome: Callable[[], object]) -> None:
        self._unfinished -= 1
        outcome()


class Backend(Worker):
    """With `demo`, the home is a throwaway one, and nothing outside it may be changed."""

    def __init__(self, home: Home, *, demo: bool = False) -> None:
        super().__init__()
        self.api, self.demo = Api(home), demo
        self.slow = Worker()  # for what can take many seconds, so that no click waits behind it
        if demo:
            self._words["not_running"] = NOT_IN_THE_DEMO

    def close(self) -> None:
        super().close()
        self.slow.close()
