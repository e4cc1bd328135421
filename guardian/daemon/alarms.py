"""Wakes the engine and runs housekeeping, by APScheduler. What is due is the engine's to know."""

from collections.abc import Callable
from datetime import UTC, datetime

from apscheduler.executors.debug import DebugExecutor
from apscheduler.schedulers.background import BackgroundScheduler
from apscheduler.triggers.date import DateTrigger
from apscheduler.triggers.interval import IntervalTrigger


class Alarms:
    """Callbacks run on the scheduler's thread, and must only hand work on."""

    def __init__(self) -> None:
        self._scheduler = BackgroundScheduler(
            timezone=UTC,
            executors={"default": DebugExecutor()},  # runs jobs in place, with no pool of threads
            # By default a job that is a second late is dropped.
            job_defaults={"misfire_grace_time": None, "coalesce": True},
        )
        self._scheduler.start()
        self._chores: list[tuple[str, float, Callable[[], None]]] = []

    def wake_at(self, moment: float, ring: Callable[[], None]) -> None:
        """Replaces the one set before."""
        trigger = DateTrigger(datetime.fromtimestamp(moment, UTC), UTC)
        self._scheduler.add_job(ring, trigger, id="engine", replace_existing=True)

    def every(self, name: str, seconds: float, chore: Callable[[], None]) -> None:
        self._chores.append((name, seconds, chore))
        self._add_chore(name, seconds, chore)

    def reset(self) -> None:
        """After sleep or a change of the clock, neither of which the scheduler notices."""
        self._scheduler.remove_all_jobs()
        for chore in self._chores:
            self._add_chore(*chore)

    def close(self) -> None:
        self._scheduler.shutdown(wait=False)

    def _add_chore(self, name: str, seconds: float, chore: Callable[[], None]) -> None:
        self._scheduler.add_job(chore, IntervalTrigger(seconds=seconds, timezone=UTC), id=name)
