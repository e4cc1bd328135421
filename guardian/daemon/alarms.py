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
        self._jobs: list[tuple[str, float, Callable[[], None]]] = []

    def wake_at(self, moment: float, on_alarm: Callable[[], None]) -> None:
        """Replaces the one set before."""
        trigger = DateTrigger(datetime.fromtimestamp(moment, UTC), UTC)
        self._scheduler.add_job(on_alarm, trigger, id="engine", replace_existing=True)

    def every(self, name: str, seconds: float, job: Callable[[], None]) -> None:
        self._jobs.append((name, seconds, job))
        self._add_job(name, seconds, job)

    def reset(self) -> None:
        """After sleep or a change of the clock, neither of which the scheduler notices."""
        self._scheduler.remove_all_jobs()
        for job in self._jobs:
            self._add_job(*job)

    def close(self) -> None:
        self._scheduler.shutdown(wait=False)

    def _add_job(self, name: str, seconds: float, job: Callable[[], None]) -> None:
        self._scheduler.add_job(job, IntervalTrigger(seconds=seconds, timezone=UTC), id=name)
