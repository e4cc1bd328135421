"""Which window a job belongs to. One process may own many windows, and no system says which
terminal is in which, so a job belongs to the window that was in front when it began.
"""

import os
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from monitor.commands.jobs import Job, job_in, program_of
from monitor.commands.system import System, Terminal
from monitor.notices import InFront
from monitor.text import app_names

OPENING = 3.0  # seconds from the start of a terminal to the showing of its window
_AT_ONCE = 1.0  # a job that begins so soon after its terminal came with it
_VISITS_KEPT = 500
_MULTIPLEXERS = {"tmux", "screen", "zellij"}  # the terminals that they show are a server's


class _Visit(NamedTuple):
    since: float
    window: str | None


class _Known(NamedTuple):
    since: float
    app: str
    pid: int | None


class Inside(NamedTuple):
    jobs: Sequence[Job] = ()  # of the terminal last typed in first; a shell at its prompt is none
    is_idle: bool = False  # there is a terminal, in which no program but the shell takes keys


class Owners:
    def __init__(self, system: System) -> None:
        self._system = system
        self._visits: deque[_Visit] = deque(maxlen=_VISITS_KEPT)
        self._windows: dict[str, _Known] = {}

    def visit(self, front: InFront | None) -> None:
        """None for what is not looked into."""
        now = self._system.now()
        self._visits.append(_Visit(now, front.window if front else None))
        if front:
            self._windows.setdefault(front.window, _Known(now, front.app, front.pid))

    def forget(self, window: str) -> None:
        self._windows.pop(window, None)

    def has_window(self, pid: int) -> bool:
        return pid == os.getpid() or any(known.pid == pid for known in self._windows.values())

    def look_into(self, window: str) -> Inside:
        known, every = self._windows[window], self._system.terminals()
        found = {each: job_in(each, self._system) for each in every if self._is_host(known, each)}
        if not found:
            return Inside()
        jobs = [job for job in found.values() if job and job.program]
        is_certain = len(found) == 1 and self._is_sole_window(known, *found)
        if servers := _MULTIPLEXERS.intersection(job.program for job in jobs):
            panes = [each for each in every if self._is_pane(each, servers)]
            jobs = [job for job in jobs if job.program not in servers] + self._jobs_in(panes)
            is_certain = False
        jobs = [job for job in jobs if is_certain or self._window_of(job, known) == window]
        jobs.sort(key=lambda job: (-self._typed_at(job), -job.started))
        latest = found[max(found, key=self._system.typed_at)]
        is_idle = latest is not None and (latest.kind != "interactive" or not latest.program)
        return Inside(jobs, is_idle)

    def _jobs_in(self, terminals: list[Terminal]) -> list[Job]:
        jobs = (job_in(terminal, self._system) for terminal in terminals)
        return [job for job in jobs if job and job.program]

    def _is_host(self, known: _Known, terminal: Terminal) -> bool:
        """The nearest with a window is: a file manager may be the parent of a terminal's app."""
        for host in terminal.hosts:
            if host.pid == known.pid or (not known.pid and _is_named(known.app, host.name)):
                return True
            if self.has_window(host.pid):
                break
        return False

    def _is_pane(self, terminal: Terminal, servers: set[str]) -> bool:
        return any(program_of(host, self._system) in servers for host in terminal.hosts[:1])

    def _is_sole_window(self, known: _Known, terminal: Terminal) -> bool:
        siblings = [each for each in self._windows.values() if each.pid == known.pid]
        return known.pid in (terminal.leader.parent, terminal.leader.pid) and len(siblings) == 1

    def _window_of(self, job: Job, asking: _Known) -> str | None:
        opened = job.terminal.leader.started
        if job.started < opened + _AT_ONCE:
            for window, known in self._windows.items():
                if known.pid == asking.pid and opened <= known.since < opened + OPENING:
                    return window
        visit = next((each for each in reversed(self._visits) if each.since <= job.started), None)
        # A loop in some other window begins its jobs with nobody typing.
        return visit.window if visit and self._typed_at(job) >= visit.since else None

    def _typed_at(self, job: Job) -> float:
        return round(self._system.typed_at(job.terminal), 1)


def _is_named(app: str, name: str) -> bool:
    """For a window with no process number. `gnome-terminal-` is cut short, `footclient` longer."""
    names = [each for each in app_names(name) if len(each) > 3]
    return any(each.startswith(short) for each in app_names(app) for short in names)
