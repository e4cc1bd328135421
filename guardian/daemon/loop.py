"""The one thread that owns the engine. Every other thread hands it work through a queue."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from math import inf
from queue import Empty, SimpleQueue
from typing import Protocol, TypeVar

from guardian.errors import Refusal

log = logging.getLogger(__name__)

LEAST_JUMP = 2.0
LEAST_STANDSTILL = 20.0  # seconds by which a wait overran
CALL_TIMEOUT = 60.0

Result = TypeVar("Result")


class Check(Protocol):
    """A look for what nothing reports."""

    def interval(self) -> float: ...
    def run(self) -> None: ...


class Loop:
    def __init__(self, settle: Callable[[], None], on_jump: Callable[[float, float], None]) -> None:
        """`settle` follows all work. `on_jump` gets the wall clock before and after it jumped."""
        self._settle, self._on_jump = settle, on_jump
        self._work: SimpleQueue[Callable[[], object] | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="engine", daemon=True)
        self._clocks = time.time(), time.monotonic()
        self._checked_at = time.monotonic()

    def start(self, check: Check) -> None:
        self._check = check
        self._thread.start()

    def stop(self) -> None:
        """Finishes what is queued first."""
        if self._thread.is_alive():
            self._work.put(None)
            self._thread.join()

    def post(self, work: Callable[..., object], *arguments: object) -> None:
        self._work.put(partial(work, *arguments))

    def wake(self) -> None:
        """Only to have it settle."""
        self._work.put(_nothing)

    def check_now(self) -> None:
        self._checked_at = -inf
        self.wake()

    def call(self, work: Callable[[], Result]) -> Result:
        """Waits for the result, and raises what the work raised."""
        outcome: Future[Result] = Future()

        def run() -> None:
            if outcome.set_running_or_notify_cancel():
                try:
                    outcome.set_result(work())
                except Exception as error:
                    outcome.set_exception(error)

        self._work.put(run)
        try:
            return outcome.result(CALL_TIMEOUT)
        except TimeoutError:
            if outcome.cancel():
                raise Refusal(
                    "Intent Guardian is not answering: quit it and start it again."
                ) from None
            return outcome.result()

    def _run(self) -> None:
        while True:
            timeout = max(self._until_check(), 0)
            try:
                work = self._work.get(timeout=timeout)
            except Empty:
                work = _nothing
            if work is None:
                return
            steps = partial(self._check_clocks, timeout), work, self._check_if_due, self._settle
            for step in steps:
                try:
                    step()
                except Exception:
                    log.exception("A step of the engine failed; it goes on")

    def _until_check(self) -> float:
        return self._checked_at + self._check.interval() - time.monotonic()

    def _check_if_due(self) -> None:
        if self._until_check() <= 0:
            self._checked_at = time.monotonic()
            self._check.run()

    def _check_clocks(self, timeout: float) -> None:
        (wall_before, steady_before), self._clocks = self._clocks, (time.time(), time.monotonic())
        wall, steady = self._clocks
        elapsed = steady - steady_before
        # Linux's steady clock stops during sleep. Others run on, so that the wait overruns.
        if abs(wall - wall_before - elapsed) > LEAST_JUMP or elapsed > timeout + LEAST_STANDSTILL:
            self._on_jump(wall_before + min(elapsed, timeout), wall)


def _nothing() -> None:
    pass
