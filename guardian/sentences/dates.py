"""The days that an absolute anchor could mean."""

from calendar import monthrange
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import islice
from typing import TypeVar

from dateutil.relativedelta import relativedelta

from guardian.errors import Refusal
from guardian.sentences.anchors import Absolute, Relative
from guardian.sentences.calendar_terms import HOLIDAYS, LAST, SECONDS_IN, WEEKEND, WORKDAYS

Day = TypeVar("Day", bound=date)

_YEARS_TO_A_LEAP_DAY = 8
_MONTHS_TO_FIND_A_WEEKDAY = 3  # further off, "Friday the 13th" is more likely a slip
_MOST_WORKDAYS = 3000


def weekday_of(day: date) -> int:
    return day.isoweekday() % 7


def shifted(day: Day, shift: Relative) -> Day:
    """By days or longer. A month after 31 January is the last of February."""
    amount = int(shift.amount)
    if amount != shift.amount:
        raise Refusal(f"Give a whole number of {shift.unit}s, or use a smaller unit.")
    if shift.unit != "workday":
        return day + relativedelta(**{f"{shift.unit}s": amount})  # type: ignore[arg-type]
    if abs(amount) > _MOST_WORKDAYS:
        raise OverflowError
    step = timedelta(days=1 if amount > 0 else -1)
    for _ in range(abs(amount)):
        day += step
        while weekday_of(day) in WEEKEND:
            day += step
    return day


def with_day_shifts(day: date, shifts: tuple[Relative, ...]) -> date:
    for shift in shifts:
        if shift.unit not in SECONDS_IN:
            day = shifted(day, shift)
    return day


def seconds_of(shifts: tuple[Relative, ...]) -> float:
    return sum(shift.amount * SECONDS_IN.get(shift.unit, 0) for shift in shifts)


def names_a_period(at: Absolute) -> bool:
    """A week, a month or a year, and no day in it."""
    one_day = at.day or at.holiday or at.workday_of_month or at.day_of_week is not None
    if one_day or at.special in ("today", "tomorrow"):
        return False
    ahead = (at.weeks_ahead, at.months_ahead, at.years_ahead, at.month, at.year, at.special)
    if at.week_of_year:
        return True
    return any(value is not None for value in ahead)


def names_a_day(at: Absolute) -> bool:
    one_day = at.special or at.day or at.holiday or at.workday_of_month
    return bool(one_day) or at.day_of_week is not None or names_a_period(at)


def last_day_of_period(at: Absolute, day: date) -> date:
    if at.weeks_ahead is not None or at.week_of_year or at.special == "weekend":
        return day + timedelta(days=6 - day.weekday())
    whole_year = at.month is None and at.months_ahead is None
    return day + relativedelta(month=12 if whole_year else None, day=31)


def last_day_meant(at: Absolute, today: date) -> date:
    day = days_meant(at, today)[0]
    return with_day_shifts(last_day_of_period(at, day) if names_a_period(at) else day, at.shifts)


def counts_from_today(at: Absolute) -> bool:
    """As an end, "Friday" is the first after the start, but "next week" counts from today."""
    return bool(at.special) or (at.weeks_ahead, at.months_ahead, at.years_ahead) != (None,) * 3


def days_meant(at: Absolute, today: date) -> list[date]:
    """The first few that fit, in order. If all lie in the past, the last of them."""
    fitting = (day for day in _days_to_try(at, today) if _fits(at, day, today))
    earliest, passed = today + timedelta(days=at.after_today), []
    for day in fitting:
        if day >= earliest:
            return [day, *islice(fitting, 1)]
        passed = [day]
    if passed:
        return passed
    if at.day_of_week is not None and not at.week_of_month:
        raise Refusal("The weekday and the date do not agree: give only one of them.")
    raise Refusal("The calendar has no such day: check the date.")


def _days_to_try(at: Absolute, today: date) -> Iterator[date]:
    if at.special in ("today", "tomorrow"):
        yield today + timedelta(days=at.special == "tomorrow")
    elif at.weeks_ahead is not None:
        yield from _run(today + timedelta(days=7 * at.weeks_ahead - today.weekday()), 7)
    elif at.week_of_year:
        yield from _numbered_week(at, at.week_of_year, today)
    elif at.holiday:
        yield from (HOLIDAYS[at.holiday].in_year(year) for year in _years(at, today))
    elif at.months_ahead is not None:
        yield from _month(today + relativedelta(months=at.months_ahead))
    elif at.month:
        for year in _years(at, today):
            if (year, at.month) >= (today.year, today.month) or _year_is_given(at):
                yield from _month(date(year, at.month, 1))
    elif _year_is_given(at):
        yield from _run(date(_years(at, today)[0], 1, 1), 365)
    elif at.day and at.day_of_week is not None:
        yield from _run(today, 31 * _MONTHS_TO_FIND_A_WEEKDAY)
    else:
        yield from _run(today, 125)  # reaches the next fifth Friday


def _numbered_week(at: Absolute, number: int, today: date) -> Iterator[date]:
    """By ISO 8601. Once all of it is over, that of next year."""
    this = today.isocalendar()
    year = at.year or this.year + (at.years_ahead or 0)
    year += number < this.week and not _year_is_given(at)
    monday = date.fromisocalendar(year, 1, 1) + timedelta(weeks=number - 1)
    return _run(monday, 7 if monday.isocalendar().year == year else 0)


def _year_is_given(at: Absolute) -> bool:
    return at.year is not None or at.years_ahead is not None


def _years(at: Absolute, today: date) -> range:
    first = at.year or today.year + (at.years_ahead or 0)
    if _year_is_given(at):
        return range(first, first + 1)
    if (at.month, at.day) == (2, 29):
        return range(first, first + _YEARS_TO_A_LEAP_DAY + 1)
    # Next year is tried only once the date has gone by, never to make a weekday fit.
    still_ahead = at.month and at.day and (at.month, at.day) > (today.month, today.day)
    return range(first, first + (1 if still_ahead else 2))


def _run(first: date, length: int) -> Iterator[date]:
    return (first + timedelta(days=n) for n in range(length))


def _month(day: date) -> Iterator[date]:
    return _run(day.replace(day=1), _month_length(day))


def _month_length(day: date) -> int:
    return monthrange(day.year, day.month)[1]


def _fits(at: Absolute, day: date, today: date) -> bool:
    if at.day_of_week not in (None, weekday_of(day)) or at.month not in (None, day.month):
        return False
    if at.special == "weekend" and weekday_of(day) not in WEEKEND:
        return False
    if at.holiday and day != HOLIDAYS[at.holiday].in_year(day.year):
        return False
    months_ahead = (day.year - today.year) * 12 + day.month - today.month
    weeks_ahead = ((day - today).days + today.weekday()) // 7
    return (
        at.year in (None, day.isocalendar().year if at.week_of_year else day.year)
        and at.months_ahead in (None, months_ahead)
        and at.weeks_ahead in (None, weeks_ahead)
        and _fits_in_month(at, day)
    )


def _fits_in_month(at: Absolute, day: date) -> bool:
    if not (at.day or at.week_of_month or at.workday_of_month):
        return True
    length = _month_length(day)
    # "The 31st" is a short month's last day, but "31 April" is a mistake.
    wanted = length if not at.month and (at.day or 0) > length else at.day
    if wanted and wanted < 0:
        wanted += length + 1
    weeks = (None, (day.day + 6) // 7, LAST - (length - day.day) // 7)
    if wanted not in (None, day.day) or at.week_of_month not in weeks:
        return False
    if nth := at.workday_of_month:
        workdays = [other for other in _month(day) if weekday_of(other) in WORKDAYS]
        return day == workdays[nth if nth < 0 else nth - 1]
    return True
