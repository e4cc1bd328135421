"""A repeat as we say it back: "every 2 weeks on Monday at 09:00"."""

from collections.abc import Iterable
from datetime import date, datetime

from guardian.durations import counted
from guardian.sentences.anchors import Omission, Recurring
from guardian.sentences.calendar_terms import LAST, UNIT_OF, WEEKDAYS, WORKDAYS
from guardian.sentences.day_rules import workdays_moved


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
        words += f" {'of' if rule.frequency == 'yearly' else 'in'} {_months(rule.months)}"
    if days_later:
        words += f", {counted(abs(days_later), 'day')} {'later' if days_later > 0 else 'earlier'},"
    if not rule.is_frequent:
        words += f" at {_listed(times)}"
    elif rule.between and not (rule.shifts or rule.minute):
        words += " from {} to {}".format(*(f"{c.hour:02}:{c.minute:02}" for c in rule.between))
    else:
        words += f" from {times[0]} to {times[-1]}"
    return f"{words} ({zone})" if zone else words


def ending(rule: Recurring, end: datetime) -> str:
    clock = f", {end:%H:%M}" if rule.is_frequent else ""
    if rule.count and not (rule.until or rule.lasts):
        return f"({counted(rule.count, 'time')})"
    return f"until {_date(end)}{clock}"


def left_out_days(days: Recurring) -> str:
    """`days` would repeat on the days that are left out."""
    if days.holiday:
        return f"on {_days(days)}"
    if not days.names_days:
        return f"in {_months(days.months)}"
    if days.frequency == "daily":
        weekdays = _days(days).replace("weekday", "weekdays")
        return f"on {weekdays} in {_months(days.months)}" if days.months else f"on {weekdays}"
    return f"on {_days(days)} of {_months(days.months) or 'the month'}"


def left_out_dates(first: date, last: date) -> str:
    return f"on {_date(first)}" if first == last else f"from {_date(first)} to {_date(last)}"


def left_out_times(omission: Omission) -> str:
    clocks = [f"{c.hour:02}:{c.minute:02}" for c in omission.times or omission.between]
    return f"{'at' if omission.times else 'between'} {_listed(clocks)}"


def _date(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def _months(months: Iterable[int]) -> str:
    return _listed(f"{date(2000, month, 1):%B}" for month in sorted(months))


def _days(rule: Recurring) -> str:
    if rule.holiday:
        return rule.holiday.replace("_", " ").title()
    if rule.workdays:
        return f"the {_listed(map(_ordinal, rule.workdays))} working day"
    if rule.days_of_month:
        days = f"the {_listed(map(_ordinal, rule.days_of_month))}"
        days += " day" * (min(rule.days_of_month) < 0)
        if moved := workdays_moved(rule):
            return f"the {_ordinal(moved)} working day {'after' if moved > 0 else 'before'} {days}"
        return days
    monday_first = sorted(set(rule.days_of_week), key=lambda day: (day - 1) % 7)
    weekdays = _listed(WEEKDAYS[day].title() for day in monday_first)
    if rule.weeks_of_month:
        return f"the {_listed(map(_ordinal, rule.weeks_of_month))} {weekdays}"
    return "weekday" if tuple(monday_first) == WORKDAYS else weekdays


def _ordinal(number: int) -> str:
    if number == LAST:
        return "last"
    if number < 0:
        return f"{_ordinal(-number)} to last"
    ending = "th" if 11 <= number <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def _listed(items: Iterable[str]) -> str:
    names = list(items)
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)
