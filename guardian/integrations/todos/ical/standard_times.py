"""A reminder's times in the standard's terms, as nearly as those allow."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from itertools import islice, takewhile
from math import inf

from guardian.durations import DAY
from guardian.engine.data.reminder import Draft
from guardian.engine.data.repeat import Calendar, Interval
from guardian.engine.wall_clock import moment_of, wall_of
from guardian.integrations.todos.ical.day_rules import (
    SECONDS_OF,
    WEEKDAYS,
    Parts,
    parts_of,
    rule_of,
)
from guardian.settings.zones import zone_named

_YEARS_LISTED = 5
_MOST_LISTED = 500
_MOST_COMPARED = 4000


@dataclass
class StandardTimes:
    """Each is a time on the clocks of `zone`."""

    zone: tzinfo
    due: datetime | None = None
    rule: str = ""
    added: list[datetime] = field(default_factory=list)
    left_out: list[datetime] = field(default_factory=list)
    right_until: date | None = None  # if the times had to be listed


def standard_times(draft: Draft, own: tzinfo) -> StandardTimes:
    if draft.paused and draft.paused_until is None:
        return StandardTimes(UTC)
    since, repeat, first = draft.paused_until or 0, draft.repeat, draft.next_at
    singles = [moment for moment in draft.moved if moment >= since]
    if repeat and first and first < since:
        first = repeat.after(since - 1, own) if isinstance(repeat, Calendar | Interval) else since
    if isinstance(repeat, Interval) and draft.until_done and first:  # it only insists
        return StandardTimes(UTC, wall_of(min([first, *singles]), UTC))
    times = StandardTimes(UTC)
    if isinstance(repeat, Calendar | Interval) and first:
        on_rule = repeat.after(first - 1, own)
        singles += [first] * (on_rule != first)
        if on_rule:
            # One that is due and unanswered is the first, so that other programs show it as due.
            if singles and _comes_just_before(repeat, min(singles), on_rule, own):
                singles.remove(on_rule := min(singles))
            times = (
                _of_interval(repeat, on_rule)
                if isinstance(repeat, Interval)
                else _of_calendar(repeat, on_rule, own)
            )
    elif first:
        singles.append(first)
    times.added = sorted({*times.added, *(wall_of(moment, times.zone) for moment in singles)})
    if times.added and not times.rule:
        times.due, *times.added = sorted(filter(None, {times.due, *times.added}))
    return times


def _comes_just_before(repeat: Calendar | Interval, one: float, other: float, own: tzinfo) -> bool:
    return repeat.after(one - 1, own) == one and repeat.after(one, own) == other


def _of_interval(repeat: Interval, first: float) -> StandardTimes:
    """In UTC, where no hour is skipped."""
    seconds = round(repeat.seconds)
    name = next(name for name in reversed(SECONDS_OF) if seconds % SECONDS_OF[name] == 0)
    parts = {"FREQ": name, "INTERVAL": str(seconds // SECONDS_OF[name])}
    return StandardTimes(UTC, wall_of(first, UTC), rule_of(parts | _until(repeat.until)))


def _of_calendar(repeat: Calendar, first: float, own: tzinfo) -> StandardTimes:
    zone = zone_named(repeat.zone) if repeat.zone else own
    start = _on_the_clock(repeat, first, zone)
    times, parts = StandardTimes(zone, start), _one_rule(repeat)
    clocks = [time.fromisoformat(clock) for clock in repeat.times]
    hours, minutes = (
        sorted({each.hour for each in clocks}),
        sorted({each.minute for each in clocks}),
    )
    if parts and len(clocks) > 1 and "BYSETPOS" in parts:
        parts = None
    if parts:
        end = repeat.until and moment_of(datetime.fromisoformat(repeat.until), zone)
        several = {"BYHOUR": _commas(hours), "BYMINUTE": _commas(minutes)} if clocks[1:] else {}
        times.rule = rule_of(parts | several | _until(end or None))
    every_clock = tuple(f"{hour:02}:{minute:02}" for hour in hours for minute in minutes)
    if parts and every_clock == repeat.times and not _has_other_exceptions(repeat):
        days = (day for day in map(date.fromisoformat, repeat.except_days) if day >= start.date())
        times.left_out = [datetime.combine(day, clock) for day in days for clock in clocks]
        return times
    wider = replace(repeat, times=every_clock, except_rules=(), except_days=())
    if parts:
        wider = replace(wider, rules=(rule_of(parts),), first_day=str(start.date()), days_later=0)
        unwanted, last = _unwanted(wider, repeat, first, zone)
        times.left_out = [_on_the_clock(wider, each, zone) for each in unwanted]
    else:
        listed = list(islice(_within_years(repeat, first, zone), _MOST_LISTED))
        times.added, last = [wall_of(each, zone) for each in listed], listed[-1]
    if (wider if parts else repeat).after(last, zone):
        times.right_until = wall_of(last, zone).date()
    return times


def _unwanted(
    wider: Calendar, repeat: Calendar, first: float, zone: tzinfo
) -> tuple[list[float], float]:
    """The times that only the wider one gives, and the last that was looked at."""
    unwanted, last = list[float](), first
    wanted, coming = repeat.moments_after(first, zone), first
    for last in islice(_within_years(wider, first, zone), _MOST_COMPARED):
        while coming < last:
            coming = next(wanted, inf)
        if coming != last:
            unwanted.append(last)
        if len(unwanted) == _MOST_LISTED:
            break
    return unwanted, last


def _one_rule(repeat: Calendar) -> Parts | None:
    """One that gives all its days, and perhaps those that it leaves out."""
    rules = [parts_of(rule) for rule in repeat.rules]
    parts = rules[0]
    if repeat.days_later or "BYEASTER" in parts:
        return None
    if len(rules) > 1:
        lists = [name for name in ("BYMONTH", "BYMONTHDAY") if name in parts]
        rest = [{name: rule[name] for name in rule.keys() - lists} for rule in rules]
        values = {
            name: {v for rule in rules for v in rule.get(name, "0").split(",")} for name in lists
        }
        pairs = {(rule.get("BYMONTH"), rule.get("BYMONTHDAY")) for rule in rules}
        is_grid = len(pairs) == len({a for a, _ in pairs}) * len({b for _, b in pairs})
        if "BYSETPOS" in parts or not is_grid or any(each != rest[0] for each in rest):
            return None
        parts = parts | {name: _commas(sorted(map(int, values[name]))) for name in lists}
    if (weekdays := _weekdays_left_out(repeat)) and _takes_weekdays(parts):
        chosen = parts.get("BYDAY", ",".join(WEEKDAYS)).split(",")
        parts = parts | {"BYDAY": ",".join(day for day in chosen if day not in weekdays)}
    return parts


def _takes_weekdays(parts: Parts) -> bool:
    every_day = parts["FREQ"] == "DAILY" or (parts["FREQ"] == "WEEKLY" and "BYDAY" in parts)
    return every_day and "BYSETPOS" not in parts


def _weekdays_left_out(repeat: Calendar) -> set[str]:
    """Empty unless that is all that its exceptions do."""
    days = set[str]()
    for parts in map(parts_of, repeat.except_rules):
        plain = {name: value for name, value in parts.items() if (name, value) != ("INTERVAL", "1")}
        if plain.keys() != {"FREQ", "BYDAY"} or parts["FREQ"] not in ("DAILY", "WEEKLY"):
            return set()
        days.update(parts["BYDAY"].split(","))
    return days


def _has_other_exceptions(repeat: Calendar) -> bool:
    by_weekday = _weekdays_left_out(repeat) and _takes_weekdays(parts_of(repeat.rules[0]))
    return bool(repeat.except_rules) and not by_weekday


def _within_years(repeat: Calendar, first: float, zone: tzinfo) -> Iterator[float]:
    end = first + _YEARS_LISTED * 366 * DAY
    return takewhile(lambda moment: moment <= end, repeat.moments_after(first - 1, zone))


def _on_the_clock(repeat: Calendar, moment: float, zone: tzinfo) -> datetime:
    """The rule's own time, though summer time skips it on that day."""
    wall = wall_of(moment, zone)
    if f"{wall:%H:%M}" in repeat.times:
        return wall
    days = (wall.date(), wall.date() - timedelta(days=1))
    walls = (datetime.combine(day, time.fromisoformat(c)) for day in days for c in repeat.times)
    return next((each for each in walls if moment_of(each, zone) == moment), wall)


def _until(end: float | None) -> Parts:
    return {"UNTIL": f"{wall_of(end, UTC):%Y%m%dT%H%M%SZ}"} if end else {}


def _commas(values: list[int]) -> str:
    return ",".join(map(str, values))
