"""From an RRULE to a repeat, with its words."""

from dataclasses import replace
from datetime import date, time, timedelta
from itertools import islice, product
from typing import Any

from guardian.durations import DAY, HOUR, MINUTE, counted
from guardian.engine.data.repeat import Calendar, Interval
from guardian.engine.wall_clock import moment_of, wall_of
from guardian.integrations.todos.ical.day_rules import (
    SECONDS_OF,
    TIME_PARTS,
    WEEKDAYS,
    Parts,
    check_gives_days,
    numbers,
    parts_of,
    rule_of,
)
from guardian.integrations.todos.ical.times import Time, Times
from guardian.sentences import repeat_words
from guardian.sentences.anchors import Recurring

_MOST_COUNTED = 10_000
_MOST_TIMES_SAID = 6
_ANY_YEAR = range(1971, 10_000)


def repeat_of(
    rule: str, first: Time, days_later: int, late: timedelta, times: Times
) -> Calendar | Interval:
    """Raises ValueError.

    `first` is `days_later` than the day from which the rule counts, and `late` after its start.
    """
    parts = parts_of(rule)
    count, until = int(parts.pop("COUNT", 0)), parts.pop("UNTIL", None)
    step = SECONDS_OF.get(parts["FREQ"], 0) * int(parts.get("INTERVAL", 1))
    if step % MINUTE or count > _MOST_COUNTED or "BYEASTER" in parts:
        raise ValueError
    repeat: Calendar | Interval
    if step and not any(name.startswith("BY") for name in parts):
        unit, length = ("minute", MINUTE) if step % HOUR else ("hour", HOUR)
        words = f"every {counted(int(step // length), unit).removeprefix('1 ')}"
        repeat = Interval(words, first.moment, step)
    else:
        repeat = _calendar(parts, step, first, days_later)
    ends = [_last_counted(repeat, first, count)] if count else []
    if until and (end := times.read(until, years=_ANY_YEAR)).wall.year < 2200:
        wall = end.wall_in(first.zone) + late
        if end.all_day:
            days = (first.wall.date() - (first.wall - late).date()).days
            wall = end.wall + timedelta(days=days + 1, seconds=-1)
        ends.append(moment_of(wall, first.zone.clocks))
    return _ending(repeat, max(min(ends), first.moment), first) if ends else repeat


def gives_day(rule: str, day: Time, times: Times) -> bool:
    """Whether the rule, counted from that day, gives it."""
    repeat = repeat_of(rule, day, 0, timedelta(), times)
    return repeat.after(day.moment - 1, day.zone.clocks) == day.moment


def _calendar(parts: Parts, step: int, first: Time, days_later: int) -> Calendar:
    clocks = _clocks(parts, step, first.wall.time())
    if "BYSETPOS" in parts and len(clocks) > 1:  # it would choose among the times too
        raise ValueError
    days = {name: value for name, value in parts.items() if name not in TIME_PARTS}
    if step:
        days |= {"FREQ": "DAILY", "INTERVAL": "1"}
    start = first.wall.date() - timedelta(days=days_later)
    check_gives_days([rule := rule_of(days)], (), start)
    words = _words(days, start, clocks, days_later, first.zone.name)
    return Calendar(words, str(start), (rule,), clocks, None, first.zone.name, days_later)


def _clocks(parts: Parts, step: int, first: time) -> tuple[str, ...]:
    hours = numbers(parts, "BYHOUR") or (range(24) if step else [first.hour])
    by_minute = step and parts["FREQ"] != "HOURLY"
    minutes = numbers(parts, "BYMINUTE") or (range(60) if by_minute else [first.minute])
    if step and DAY % step:  # each day would have other times
        raise ValueError

    def is_on_step(hour: int, minute: int) -> bool:
        apart = (hour - first.hour) * HOUR + (minute - first.minute) * MINUTE * bool(by_minute)
        return not step or apart % step == 0

    clocks = [f"{h:02}:{m:02}" for h, m in product(hours, minutes) if is_on_step(h, m)]
    if not clocks:
        raise ValueError
    return tuple(clocks)


def _last_counted(repeat: Calendar | Interval, first: Time, count: int) -> float:
    """The first counts, whether the rule gives it or not."""
    if isinstance(repeat, Interval):
        return min(repeat.first + (count - 1) * repeat.seconds, repeat.first + 36_500 * DAY)
    later = repeat.moments_after(first.moment, first.zone.clocks)
    return max(islice(later, count - 1), default=first.moment)


def _ending(repeat: Calendar | Interval, end: float, first: Time) -> Calendar | Interval:
    last = wall_of(repeat.latest(first.moment, end, first.zone.clocks), first.zone.clocks)
    words = f"{repeat.words} until {last.day} {last:%B %Y}"
    if isinstance(repeat, Interval):
        return replace(repeat, words=words, until=end)
    return replace(repeat, words=words, until=last.isoformat())


def _words(
    parts: Parts, start: date, clocks: tuple[str, ...], days_later: int, zone: str | None
) -> str:
    frequency: Any = parts["FREQ"].lower()
    plain = Recurring(frequency, int(parts.get("INTERVAL", 1)))
    said = _as_said(plain, parts, start)
    if len(clocks) > _MOST_TIMES_SAID:
        clocks = (f"{len(clocks)} times from {clocks[0]} to {clocks[-1]}",)
    words = repeat_words.on_calendar(said or plain, clocks, days_later, zone)
    if said is None:
        choice = ";".join(f"{name}={parts[name]}" for name in parts if name.startswith("BY"))
        return f"{words}, on the days of the rule {choice[:200]}"
    # Our own "on the 31st" takes the last day of a shorter month.
    skips = frequency == "monthly" and max(said.days_of_month, default=0) > 28
    return f"{words}, in months that have that day" if skips else words


def _as_said(plain: Recurring, parts: Parts, start: date) -> Recurring | None:
    """None if no sentence has that choice of days."""
    days = [(day[:-2], day[-2:]) for day in parts.get("BYDAY", "").split(",") if day]
    weekdays = tuple(sorted({(WEEKDAYS.index(day) + 1) % 7 for _, day in days}))
    weeks = tuple(sorted({int(week or 0) for week, _ in days}))
    dates, places = tuple(numbers(parts, "BYMONTHDAY")), tuple(numbers(parts, "BYSETPOS"))
    rule = replace(plain, months=tuple(numbers(parts, "BYMONTH")))
    if parts.keys() & {"BYYEARDAY", "BYWEEKNO"} or min((0, *weeks, *dates, *places)) < -1:
        return None
    if plain.frequency in ("daily", "weekly"):
        if plain.frequency == "weekly":
            weekdays = weekdays or (start.isoweekday() % 7,)
        return None if dates or places or any(weeks) else replace(rule, days_of_week=weekdays)
    if not (days or places):
        months = (start.month,) if plain.frequency == "yearly" and not dates else ()
        rule = replace(rule, days_of_month=dates or (start.day,), months=rule.months or months)
    in_a_month = (
        plain.frequency == "monthly" or len(rule.months) == 1 or (rule.months and not places)
    )
    if not in_a_month or (dates and (days or places)):
        return None
    if places and weeks == (0,) and len(weekdays) == 1:
        return replace(rule, days_of_week=weekdays, weeks_of_month=places)
    if len(places) == 1 and weeks == (0,) and weekdays == (1, 2, 3, 4, 5):
        return replace(rule, workday_of_month=places[0])
    if places or 0 in weeks or len(set(days)) != len(weeks) * len(weekdays):
        return None
    return replace(rule, days_of_week=weekdays, weeks_of_month=weeks)
