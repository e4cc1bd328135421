"""The source: it looks into a window after Enter, and when the window leaves the front."""

import math
import time
from functools import partial

from monitor.commands.jobs import Job
from monitor.commands.owners import Inside, Owners
from monitor.commands.run import SHORTEST, Run
from monitor.commands.system import System
from monitor.commands.window import WindowCommand
from monitor.notices import Entered, Gone, InFront, Notice, Retitled, Unwatched
from monitor.shared.probe import Unavailable
from monitor.shared.wakeup import Wakeup
from monitor.source import Follower, Sink

AFTER_ENTER = SHORTEST + 0.2  # seconds; the job is then old enough to be judged in one look


class Commands(Follower):
    """With no `system`, it follows spinners alone."""

    wanted = (InFront, Unwatched, Retitled, Gone, Entered)

    def __init__(
        self, system: System | None, detail: str, shortfall: Unavailable | None = None
    ) -> None:
        super().__init__()
        self.detail, self.shortfall = detail, shortfall
        self._system = system
        self._owners = Owners(system) if system else None
        self._now = system.now if system else time.monotonic
        self._windows: dict[str, WindowCommand] = {}
        self._front: str | None = None
        self._is_unwatched = False  # searches then wait, but what is followed goes on

    def step(self, sink: Sink, wakeup: Wakeup) -> None:
        windows = self._windows.values()
        exits = [each.run.exit for each in windows if each.run and each.run.exit]
        due = min((min(each.due, self._search_at(each)) for each in windows), default=math.inf)
        timeout = None if math.isinf(due) else max(0.0, due - self._now())
        wakeup.wait(self.notices, *exits, timeout=timeout)
        for notice in self.notices.take(wakeup, 0):
            self._take(notice, sink)
        now = self._now()
        for window in windows:
            window.advance(now)
            if now >= self._search_at(window):
                window.search(now)

    def close(self) -> None:
        self._forget(*self._windows)
        super().close()

    def _search_at(self, window: WindowCommand) -> float:
        return math.inf if self._is_unwatched else window.search_at

    def _take(self, notice: Notice, sink: Sink) -> None:
        match notice:
            case InFront(window, title="") | Retitled(window, ""):  # only its app may be known
                self._forget(window)
                if isinstance(notice, InFront):
                    self._is_unwatched = False
                    self._switch(None)
            case InFront():
                self._show(notice, sink)
            case Unwatched(paused):
                front = sink.in_front()
                self._forget(*(self._windows if paused else [front.id] if front else []))
                self._is_unwatched = True
                self._switch(None)
            case Retitled(window, title) if window in self._windows:
                self._windows[window].retitle(title, self._now())
            case Gone(window):
                self._forget(window)
            case Entered() if self._front in self._windows:
                self._windows[self._front].search_at = self._now() + AFTER_ENTER

    def _show(self, front: InFront, sink: Sink) -> None:
        self._is_unwatched = False
        if front.window not in self._windows:
            look = partial(self._look_into, front.window)
            self._windows[front.window] = WindowCommand(front.window, sink, look, self._start_run)
        if front.window != self._front:
            self._switch(front)
        self._windows[front.window].show(front.title, self._now())

    def _switch(self, front: InFront | None) -> None:
        if self._front in self._windows:
            self._windows[self._front].leave(self._now())
        self._front = front.window if front else None
        if self._owners:
            self._owners.visit(front)

    def _forget(self, *windows: str) -> None:
        for window in windows:
            if command := self._windows.pop(window, None):
                command.drop(self._now())
            if self._owners:
                self._owners.forget(window)
            if window == self._front:
                self._front = None

    def _look_into(self, window: str) -> Inside:
        if self._owners is None or self._is_unwatched:
            return Inside()
        others = (each.run for name, each in self._windows.items() if name != window)
        taken = {run.job.terminal for run in others if run}
        jobs, is_idle = self._owners.look_into(window)
        return Inside([job for job in jobs if job.terminal not in taken], is_idle)

    def _start_run(self, job: Job) -> Run:
        assert self._system and self._owners  # or there would be no job
        return Run(job, self._system, self._owners.has_window)
