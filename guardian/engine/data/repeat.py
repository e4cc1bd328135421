"""When a repeating reminder comes round."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from heapq import merge
from itertools import groupby, takewhile
from typing import Any, Literal

from guardian.engine.forms import Form
from guardian.engine.wall_clock import moment_of, moment_on, wall_of
from guardian.settings.zones import zone_named

_LAST_YEAR = 2300  # where every repeat ends, so that no count takes long


@dataclass(frozen=True, slots=True)
class Interval:
    """Every so many seconds of elapsed time, whatever the clocks do."""

    words: str  # "every 20 minutes"
    first: float
    seconds: float
    until: float | None = None  # a count is stored as the moment of the last one

    def after(self, moment: float, zone: tzinfo) -> float | None:
        # Half a second keeps rounding from giving `moment` itself again.
        passed = max(0, (moment + 0.5 - self.first) // self.seconds + 1)
        following = self.first + passed * self.seconds
        return following if self.until is None or following <= self.until else None

    def latest(self, since: float, now: float, zone: tzinfo) -> float:
        """The last one up to `now`, given that `since` is one."""
        end = now if self.until is None else min(now, self.until)
        return max(since, self.first + (end - self.first) // self.seconds * self.seconds)


@dataclass(frozen=True, slots=True)
class Calendar:
    """At times of the wall clock, on the days that any of the rules gives."""

    words: str  # "every weekday at 09:00"
    first_day: str  # ISO date, from which "every other" counts
    rules: tuple[str, ...]  # RFC 5545 RRULEs that choose days
    times: tuple[str, ...]  # "09:00", in order
    until: str | None = None  # ISO wall time, included; a count is stored as its last one
    zone: str | None = None  # None follows the person
    days_later: int = 0  # than the days that the rules give: "the day after Thanksgiving"
    except_rules: tuple[str, ...] = ()  # RRULEs for days that are left out, from `first_day`
    except_days: tuple[str, ...] = ()  # ISO dates that are left out

    def after(self, moment: float, zone: tzinfo) -> float | None:
        return next(self.moments_after(moment, zone), None)

    def latest(self, since: float, now: float, zone: tzinfo) -> float:
        """The last one up to `now`, given that `since` is one."""
        if self.until:
            now = min(now, moment_of(datetime.fromisoformat(self.until), self._zone(zone)))
        reach = 86400.0  # looking back from now spares a walk through a long absence
        while True:
            start = max(since, now - reach)
            passed = list(takewhile(lambda moment: moment <= now, self.moments_after(start, zone)))
            if passed or start == since:
                return max(passed, default=since)
            reach *= 8

    def moments_after(self, moment: float, zone: tzinfo) -> Iterator[float]:
        zone = self._zone(zone)
        end = datetime.fromisoformat(self.until) if self.until else datetime(_LAST_YEAR, 1, 1)  # noqa: DTZ001
        clocks = [time.fromisoformat(clock) for clock in self.times]
        for day in self._days_from(wall_of(moment, zone).date() - timedelta(days=1)):
            for clock in clocks:
                wall = datetime.combine(day, clock)
                if wall > end:
                    return
                if (candidate := moment_of(wall, zone)) > moment:
                    moment = candidate
                    yield candidate

    def _zone(self, own: tzinfo) -> tzinfo:
        return zone_named(self.zone) if self.zone else own

    def _days_from(self, earliest: date) -> Iterator[date]:
        later = timedelta(days=self.days_later)
        listed = map(date.fromisoformat, sorted(self.except_days))
        left_out = merge(listed, self._days_of(self.except_rules, earliest))
        excepted = date.min
        for chosen in self._days_of(self.rules, earliest - later):
            if (day := chosen + later).year >= _LAST_YEAR:
                return
            while excepted < day:
                excepted = next(left_out, date.max)
            if excepted != day:
                yield day

    def _days_of(self, rules: tuple[str, ...], earliest: date) -> Iterator[date]:
        from dateutil.rrule import rrulestr

        first, wanted = datetime.fromisoformat(self.first_day), datetime.combine(earliest, time())
        series = (
            rrulestr(rule, dtstart=_caught_up(rule, first, wanted)).xafter(wanted, inc=True)
            for rule in rules
        )
        return (day.date() for day, _ in groupby(merge(*series)))


def _caught_up(rule: str, first: datetime, wanted: datetime) -> datetime:
    """A later start that gives the same days, since dateutil walks all the way from the start."""
    parts = dict(part.split("=") for part in rule.split(";"))
    if parts["FREQ"] not in ("DAILY", "WEEKLY"):
        return first
    stride = timedelta(weeks=int(parts.get("INTERVAL", 1)))
    return first + max(0, (wanted - first) // stride) * stride


@dataclass(frozen=True, slots=True)
class AfterDone:
    """So long after the last one was answered. Until then, no other is planned."""

    words: str  # "every 3 days after it is done at 09:00"
    count: int
    unit: Literal["minutes", "hours", "days", "weeks", "months", "years"]
    time: str | None = None  # "09:00", for days and longer; None keeps the time of the answer
    until: float | None = None

    def after(self, moment: float, zone: tzinfo) -> None:
        return None

    def latest(self, since: float, now: float, zone: tzinfo) -> float:
        return since

    def owed_from(self, moment: float, zone: tzinfo) -> float:
        """On that day, but not before its hour: a pause often ends at midnight."""
        clock = time.fromisoformat(self.time) if self.time else time.min
        return max(moment, moment_on(wall_of(moment, zone).date(), clock, zone))

    def after_answer(self, now: float, zone: tzinfo) -> float | None:
        from dateutil.relativedelta import relativedelta

        length: dict[str, Any] = {self.unit: self.count}
        if self.unit in ("minutes", "hours"):
            following = now + timedelta(**length).total_seconds()
        else:
            wall = wall_of(now, zone) + relativedelta(**length)
            clock = time.fromisoformat(self.time) if self.time else wall.time()
            following = moment_of(datetime.combine(wall, clock), zone)
        return following if self.until is None or following <= self.until else None


Repeat = Interval | Calendar | AfterDone

_INTERVAL = Form(Interval, "words first seconds until")
_CALENDAR = Form(
    Calendar, "words first_day rules times until zone days_later except_rules except_days"
)
_AFTER_DONE = Form(AfterDone, "words count unit time until")


def repeat_to_json(repeat: Repeat) -> dict[str, Any]:
    if isinstance(repeat, AfterDone):
        return _AFTER_DONE.write(repeat)
    return _INTERVAL.write(repeat) if isinstance(repeat, Interval) else _CALENDAR.write(repeat)


def repeat_from_json(data: Mapping[str, Any]) -> Repeat:
    if "seconds" in data:
        return _INTERVAL.read(data)
    if "unit" in data:
        return _AFTER_DONE.read(data)
    lists = {name: tuple(value) for name, value in data.items() if isinstance(value, list | tuple)}
    return _CALENDAR.read(data, **lists)
