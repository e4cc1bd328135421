"""The one command of a window, of which a job, a spinner or both may tell."""

import math
import time
from collections.abc import Callable
from typing import NamedTuple

from monitor.commands.jobs import Job
from monitor.commands.owners import Inside
from monitor.commands.run import Run
from monitor.commands.spinner import STILL_AFTER, Spinner
from monitor.events import Command, CommandState
from monitor.source import Sink


class _Told(NamedTuple):
    program: str
    began: float


class WindowCommand:
    """Reports "running", and then exactly one "ended" or "dropped"."""

    def __init__(
        self,
        window: str,
        sink: Sink,
        look: Callable[[], Inside],
        start_run: Callable[[Job], Run],
    ) -> None:
        self.run: Run | None = None
        self.search_at = math.inf  # when to look for a job
        self._window = window
        self._sink = sink
        self._look = look
        self._start_run = start_run
        self._spinner = Spinner()
        self._told: _Told | None = None
        self._is_spinning = False  # the spinner has its part in what was told
        self._in_front = self._turned_in_front = True
        self._titles_until = math.inf  # finite while titles are asked for
        self._left_at_rest = False  # with nothing typed since Enter, and not yet looked into
        self._spent_group: int | None = None  # a job that lives on after its spinner stopped

    @property
    def due(self) -> float:
        """When to call `advance`."""
        spinner_matters = self._spinner.is_turning and self._told
        return min(
            self.run.due if self.run else math.inf,
            self._spinner.still_at if spinner_matters else math.inf,
            self._titles_until,
        )

    def show(self, title: str, now: float) -> None:
        self._in_front = True
        self._follow_title(math.inf)
        self._turned_in_front |= self._spinner.see(title, now)

    def leave(self, now: float) -> None:
        self._in_front = False
        self.search_at, self._left_at_rest = now, not self._sink.has_open_line()
        if self._spinner.may_be_turning(now):
            self._follow_title(now + STILL_AFTER)

    def retitle(self, title: str, now: float) -> None:
        """Only a turn behind other windows proves that the watcher will also show the end."""
        if self._in_front or not self._spinner.see(title, now):
            return
        self._turned_in_front = False
        if not self._spinner.is_turning:
            return
        self._follow_title(self._spinner.still_at)
        if not self._is_spinning:
            job = next(iter(self._look().jobs), None)
            if job and not self._is_followed(job):
                self._finish("dropped", now)
            self._is_spinning = True
            if not self._told:
                self._begin(job.program if job else "", self._spinner.began, now)

    def search(self, now: float) -> None:
        """Follow the latest job that works. A server gives way to an earlier one."""
        self.search_at = math.inf
        if self.run:
            self.run.look()
            self._report_run(now)
        if self._is_spinning:
            return
        jobs, is_idle = self._look()
        for job in jobs:
            if self._is_followed(job):
                if self._told:
                    break
            elif job.kind == "works" and job.group != self._spent_group:
                self._consider(self._start_run(job), now)
                if self._told:
                    break
        was_left, self._left_at_rest = self._left_at_rest, False
        if was_left and not self._told and is_idle:
            self._sink.report(Command(time.time(), self._window, "idle"))

    def advance(self, now: float) -> None:
        if self.run:
            self.run.advance()
            self._report_run(now)
        if self._spinner.is_turning and now >= self._spinner.still_at:
            self._report_stillness(now)
        if now >= self._titles_until:
            self._follow_title(math.inf)

    def drop(self, now: float) -> None:
        self._finish("dropped", now)
        self._follow_title(math.inf)

    def _is_followed(self, job: Job) -> bool:
        return self.run is not None and self.run.job.terminal == job.terminal

    def _consider(self, run: Run, now: float) -> None:
        if self.run and run.state != "running" and (self._told or run.began < self.run.began):
            run.close()
            return
        self._finish("dropped", now)
        self.run = run
        self._report_run(now)

    def _report_run(self, now: float) -> None:
        if not (run := self.run):
            return
        if run.state == "ended":
            self._told = self._told and _Told(run.program, self._told.began)
            self._finish("ended", run.exited_at or now)
            self._spinner.reset()
        elif run.state == "running":
            if not self._told:
                self._begin(run.program, run.began, now)
        else:
            if not self._is_spinning:
                self._tell_end("dropped", now)
            if run.state == "dropped":
                self._stop_run()

    def _report_stillness(self, now: float) -> None:
        if self._is_spinning or (self._told and any(map(self._is_followed, self._look().jobs[:1]))):
            self._spent_group = self.run.job.group if self.run else self._spent_group
            # They saw it stop, or chose another tab, and have left since.
            is_stale = self._turned_in_front and not self._in_front
            self._finish("dropped" if is_stale else "ended", self._spinner.turned_at)
            if self._turned_in_front:
                self.search_at = now
        self._spinner.reset()

    def _begin(self, program: str, began: float, now: float) -> None:
        self._told = _Told(program, began)
        self._tell("running", self._told, now)

    def _finish(self, state: CommandState, at: float) -> None:
        self._tell_end(state, at)
        self._stop_run()
        self._is_spinning = False

    def _tell_end(self, state: CommandState, at: float) -> None:
        if self._told:
            self._tell(state, self._told, at)
            self._told = None

    def _tell(self, state: CommandState, told: _Told, at: float) -> None:
        seconds = round(max(0.0, at - told.began), 1)
        self._sink.report(Command(time.time(), self._window, state, told.program, seconds))

    def _stop_run(self) -> None:
        if self.run:
            self.run.close()
            self.run = None

    def _follow_title(self, until: float) -> None:
        if math.isinf(until) != math.isinf(self._titles_until):
            self._sink.follow_title(self._window, not math.isinf(until))
        self._titles_until = until
