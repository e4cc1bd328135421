"""A repeat as we say it back: "every 2 weeks on Monday at 09:00"."""

from collections.abc import Iterable
from datetime import date, datetime

from guardian.durations import counted
from guardian.sentences.anchors import Recurring
from guardian.sentences.calendar_terms import LAST, UNIT_OF, WEEKDAYS, WORKDAYS


def every(rule: Recurring) -> str:
    unit = UNIT_OF[rule.frequency]
    return f"every {unit if rule.interval == 1 else counted(rule.interval, unit)}"


def on_calendar(rule: Recurring, times: tuple[str, ...], days_later: int, zone: str | None) -> str:
    days = _days(rule)
    words = every(rule)
    if days and rule.frequency in ("daily", "weekly") and rule.interval == 1:
        words = f"every {days}"
    elif days:
        words += f" on {'weekdays' if days == 'weekday' else days}"
    if rule.months:
        months = (f"{date(2000, month, 1):%B}" for month in sorted(rule.months))
        words += f" {'of' if rule.frequency == 'yearly' else 'in'} {_listed(months)}"
    if days_later:
        words += f", {counted(abs(days_later), 'day')} {'later' if days_later > 0 else 'earlier'},"
    if not rule.is_frequent:
        words += f" at {_listed(times)}"
    elif rule.between and not rule.shifts:
        words += " from {} to {}".format(*(f"{c.hour:02}:{c.minute:02}" for c in rule.between))
    else:
        words += f" from {times[0]} to {times[-1]}"
    return f"{words} ({zone})" if zone else words


def ending(rule: Recurring, end: datetime) -> str:
    clock = f", {end:%H:%M}" if rule.is_frequent else ""
    if rule.count and not (rule.until or rule.lasts):
        return f"({counted(rule.count, 'time')})"
    return f"until {end.day} {end:%B %Y}{clock}"


def _days(rule: Recurring) -> str:
    if rule.holiday:
        return rule.holiday.replace("_", " ").title()
    if rule.workday_of_month:
        return f"the {_ordinal(rule.workday_of_month)} working day"
    if rule.days_of_month:
        days = ("last day" if day == LAST else _ordinal(day) for day in rule.days_of_month)
        return f"the {_listed(days)}"
    monday_first = sorted(set(rule.days_of_week), key=lambda day: (day - 1) % 7)
    weekdays = _listed(WEEKDAYS[day].title() for day in monday_first)
    if rule.weeks_of_month:
        return f"the {_listed(map(_ordinal, rule.weeks_of_month))} {weekdays}"
    return "weekday" if tuple(monday_first) == WORKDAYS else weekdays


def _ordinal(number: int) -> str:
    if number == LAST:
        return "last"
    ending = "th" if 11 <= number <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def _listed(items: Iterable[str]) -> str:
    names = list(items)
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)
