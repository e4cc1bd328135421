"""Keeps one topic watched: runs its source, and replaces it when it fails."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from monitor.platforms import Candidate
from monitor.reporter import Reporter
from monitor.shared.probe import Finding, Unavailable, as_refusal, first_working
from monitor.shared.wakeup import Wakeup
from monitor.source import Source, Topic, Untrustworthy

log = logging.getLogger(__name__)

FIRST_PAUSE = 0.5
LONGEST_PAUSE = 60.0
HEALTHY_AFTER = 60.0  # a source that ran this long has its earlier failures forgiven

_COSTS: dict[Topic, str] = {
    "windows": "Without the window in front there are no nudges; reminders still work.",
    "input": "Unfinished work is judged from titles and time alone.",
    "hotkey": "Quick add, focus, parking and going back are in the tray, and are commands.",
    "idle": "Time away from an unlocked desk counts as time at it.",
    "sleep": "Sleep is noticed only afterwards, and a locked screen may count as idle time.",
    "screensaver": "A locked screen may count as idle time.",
    "calls": "A meeting is recognised by its window alone.",
    "dnd": "Notifications are sent during do-not-disturb, and the desktop may hide them.",
    "files": "A save from a menu is noticed only if the title shows it.",
    "commands": "A terminal looks the same whether or not a command still runs in it.",
}


class Supervisor:
    """One thread. A topic with no working source is probed again, ever more rarely, and at last
    only while the person is here.
    """

    def __init__(
        self,
        topic: Topic,
        candidates: Sequence[Candidate],
        reporter: Reporter,
        on_lost: Callable[[Finding], None],
    ) -> None:
        self.topic = topic
        self.source: Source | None = None
        self._candidates = list(candidates)
        self._reporter = reporter
        self._on_lost = on_lost
        self._refusal = Unavailable("It has not answered yet.")
        self._pause = FIRST_PAUSE
        self._loss_told = False
        self._stopping = False
        self._wakeup = Wakeup()
        self._looked = threading.Event()
        self._thread = threading.Thread(target=self._run, name=f"watch-{topic}", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def wait_for_first_look(self, timeout: float) -> None:
        self._looked.wait(timeout)

    def look_again(self) -> None:
        self._wakeup.set()

    def stop(self) -> None:
        self._stopping = True
        self._wakeup.set()

    def join(self, timeout: float) -> None:
        self._thread.join(timeout)

    def finding(self) -> Finding:
        if (source := self.source) is not None:
            return working_finding(self.topic, source)
        return missing_finding(self.topic, self._refusal)

    def _run(self) -> None:
        while not self._stopping:
            try:
                candidate, source = first_working(self._candidates)
            except Unavailable as refusal:
                if self._candidates or not isinstance(self._refusal, Untrustworthy):
                    self._refusal = refusal
            else:
                self._serve(candidate, source)
            self._looked.set()
            if not self._stopping:
                self._wait_to_probe()
        self._wakeup.close()

    def _wait_to_probe(self) -> None:
        self._wakeup.wait(timeout=self._pause if self._candidates else None)
        if self._pause == LONGEST_PAUSE and self._reporter.wake_on_return(self._wakeup):
            self._wakeup.wait()
        self._wakeup.clear()
        self._pause = min(self._pause * 2, LONGEST_PAUSE)

    def _serve(self, candidate: Candidate, source: Source) -> None:
        began = time.monotonic()
        self.source = source
        try:
            source.look(self._reporter)
            self._looked.set()
            while not self._stopping:
                source.step(self._reporter, self._wakeup)
                if self._wakeup.clear() and not self._stopping:
                    source.look(self._reporter)
        except (Exception, SystemExit) as error:
            if isinstance(error, Untrustworthy):
                self._candidates.remove(candidate)
            if time.monotonic() - began >= HEALTHY_AFTER:
                self._pause, self._loss_told = FIRST_PAUSE, False
            if not self._stopping:
                self._lose(error)
        finally:
            self.source = None
            with suppress(Exception):  # its connection may be the very thing that broke
                source.close()

    def _lose(self, error: BaseException) -> None:
        self._refusal = as_refusal(error)
        self.source = None
        self._reporter.withdraw(self.topic)
        if not self._loss_told:
            self._loss_told = True
            foreseen = isinstance(error, Unavailable | ConnectionError)  # a peer may go mid-call
            log.warning("Lost %s: %s", self.topic, self._refusal.reason, exc_info=not foreseen)
            self._on_lost(self.finding())


def working_finding(topic: Topic, source: Source) -> Finding:
    if source.shortfall is None:
        return Finding(topic, True, source.detail)
    detail = f"{source.detail}, partial: {source.shortfall.reason}"
    return Finding(topic, False, detail, source.shortfall.remedy)


def missing_finding(topic: Topic, refusal: Unavailable) -> Finding:
    return Finding(topic, False, f"{refusal.reason} {_COSTS[topic]}", refusal.remedy)
