"""Between moments (seconds since the epoch) and what a clock on the wall shows."""

from datetime import date, datetime, time, timedelta, tzinfo
from functools import lru_cache
from typing import overload

from guardian.durations import HOUR


def moment_of(wall: datetime, zone: tzinfo) -> float:
    """When the clock first shows `wall`. A time that a clock change skips is the end of the gap."""
    while True:
        moment = wall.replace(tzinfo=zone, fold=0).timestamp()
        if wall_of(moment, zone) == wall:
            return moment
        wall = wall.replace(second=0, microsecond=0) + timedelta(minutes=1)


@lru_cache(maxsize=32)
def moment_on(day: date, clock: time, zone: tzinfo) -> float:
    return moment_of(datetime.combine(day, clock), zone)


def wall_of(moment: float, zone: tzinfo) -> datetime:
    return datetime.fromtimestamp(moment, zone).replace(tzinfo=None)


def next_time_of_day(clock: time, after: float, zone: tzinfo) -> float:
    """The first moment later than `after` at which the clock shows this time."""
    moment = _next_time_of_day(clock, after - after % HOUR, zone)  # asked in every round
    return moment if moment > after else _next_time_of_day(clock, moment, zone)


@lru_cache(maxsize=16)
def _next_time_of_day(clock: time, after: float, zone: tzinfo) -> float:
    day = datetime.fromtimestamp(after, zone).date()
    while (moment := moment_on(day, clock, zone)) <= after:
        day += timedelta(days=1)
    return moment


def start_of(day: date, zone: tzinfo) -> float:
    return moment_on(day, time.min, zone)


@overload
def local_time(moment: float, zone: tzinfo) -> datetime: ...
@overload
def local_time(moment: None, zone: tzinfo) -> None: ...
def local_time(moment: float | None, zone: tzinfo) -> datetime | None:
    """In whole seconds, as results give it."""
    return None if moment is None else datetime.fromtimestamp(moment, zone).replace(microsecond=0)


def iso_time(moment: float, zone: tzinfo) -> str:
    return local_time(moment, zone).isoformat()


def spell_time(moment: float, now: float, zone: tzinfo) -> str:
    """Short: "today 17:00", "yesterday 22:30", "Thu 11 Mar, 17:00"."""
    wall, today = wall_of(moment, zone), wall_of(now, zone).date()
    near = {-1: "yesterday", 0: "today", 1: "tomorrow"}.get((wall.date() - today).days)
    if near:
        return f"{near} {wall:%H:%M}"
    year = "" if wall.year == today.year else f" {wall.year}"
    return f"{wall:%a} {wall.day} {wall:%b}{year}, {wall:%H:%M}"


def spell_time_in_full(moment: float, zone: tzinfo) -> str:
    """Leaves nothing to doubt: "Thursday 11 March 2027, 17:00"."""
    wall = wall_of(moment, zone)
    return f"{wall:%A} {wall.day} {wall:%B %Y, %H:%M}"
