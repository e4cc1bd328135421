"""Takes the exceptions of a recurring anchor out of its calendar."""

from dataclasses import replace
from datetime import date, datetime, timedelta, tzinfo
from heapq import merge
from itertools import islice

from guardian.engine.data.repeat import Calendar
from guardian.engine.wall_clock import start_of, wall_of
from guardian.errors import Refusal
from guardian.sentences import repeat_words
from guardian.sentences.anchor_schema import MOST_EXCEPTIONS
from guardian.sentences.anchors import Absolute, Clock, Omission, Recurring
from guardian.sentences.calendar_terms import Frequency
from guardian.sentences.dates import counts_from_today, days_meant, last_day_meant, with_day_shifts
from guardian.sentences.day_rules import check, commas, holiday_rrule, rrules

_MOST_DATES = 400
_DAYS_TRIED, _YEARS_TRIED = 2 * _MOST_DATES, 12  # a repeat that is rarer than this has no use


def with_omissions(
    calendar: Calendar, rule: Recurring, today: date, zone: tzinfo
) -> tuple[Calendar, str]:
    """With the words that state them, which go last: " except in August"."""
    if not rule.exceptions:
        return calendar, ""
    words: list[str] = []
    rules: list[str] = []
    dates: set[date] = set()
    months: set[int] = set()
    times = calendar.times
    for omission in rule.exceptions:
        days = _as_a_repeat(omission)
        by_pattern, by_time = days.names_days or days.months, omission.times or omission.between
        if sum(map(bool, (by_pattern, by_time, omission.start))) != 1:
            raise Refusal("An exception names a pattern of days, dates or times: give one of them.")
        if omission.start:
            first, last = _run_of(omission.start, omission.until, today)
            dates.update(first + timedelta(days=n) for n in range((last - first).days + 1))
            words.append(repeat_words.left_out_dates(first, last))
        elif by_time:
            times = _times_left(times, omission)
            words.append(repeat_words.left_out_times(omission))
        else:
            check(days)
            words.append(repeat_words.left_out_days(days))
            if days.names_days:
                rules += [holiday_rrule(days.holiday)] if days.holiday else rrules(days, 1)
            else:
                months.update(days.months)
    if len(dates) > _MOST_DATES or len(words) > MOST_EXCEPTIONS:
        raise Refusal("That is too much to leave out: name the days that the repeat comes on.")
    listed = tuple(sorted(day.isoformat() for day in dates))
    calendar = replace(calendar, times=times, except_rules=tuple(rules), except_days=listed)
    in_months = (f"FREQ=DAILY;BYMONTH={commas(*sorted(months))}",) if months else ()
    whole = replace(calendar, except_rules=calendar.except_rules + in_months)
    if not (times and _has_a_day(whole, zone)):
        raise Refusal("Those exceptions leave nothing of the repeat: drop one of them.")
    if months and not (calendar.days_later or rule.frequency == "yearly" or rule.months):
        # Other calendars know BYMONTH, and few know a rule for exceptions.
        kept = commas(*(month for month in range(1, 13) if month not in months))
        whole = replace(calendar, rules=tuple(f"{each};BYMONTH={kept}" for each in calendar.rules))
    return whole, f" except {' and '.join(words)}"


def _as_a_repeat(omission: Omission) -> Recurring:
    in_a_month = omission.days_of_month or omission.weeks_of_month or omission.workdays_of_month
    frequency: Frequency = "yearly" if omission.holiday else "monthly" if in_a_month else "daily"
    return Recurring(
        frequency,
        days_of_week=omission.days_of_week,
        days_of_month=omission.days_of_month,
        weeks_of_month=omission.weeks_of_month,
        workdays_of_month=omission.workdays_of_month,
        months=omission.months,
        holiday=omission.holiday,
    )


def _run_of(start: Absolute, until: Absolute | None, today: date) -> tuple[date, date]:
    first = with_day_shifts(days_meant(start, today)[0], start.shifts)
    last = last_day_meant(
        until or start, first if until and not counts_from_today(until) else today
    )
    if not 0 <= (last - first).days < _MOST_DATES:
        raise Refusal(f"An exception lasts from 1 to {_MOST_DATES} days: check its dates.")
    return first, last


def _times_left(times: tuple[str, ...], omission: Omission) -> tuple[str, ...]:
    if omission.times and not omission.between:
        left = tuple(each for each in times if each not in map(_written, omission.times))
    elif len(omission.between) == 2 and not omission.times:
        first, end = map(_written, omission.between)
        # Past midnight, the hours that stay are those from its end to its start.
        left = tuple(each for each in times if ((first <= each) == (each < end)) != (first < end))
    else:
        raise Refusal("An exception has times, or a first and a last one: give one of the two.")
    if left == times:
        raise Refusal("The repeat never comes at the time that it leaves out: check that time.")
    return left


def _written(clock: Clock) -> str:
    return f"{clock.hour:02}:{clock.minute:02}"


def _has_a_day(calendar: Calendar, zone: tzinfo) -> bool:
    """Asked directly, a calendar with no day left would search three centuries."""
    from dateutil.rrule import rrulestr

    first = datetime.fromisoformat(calendar.first_day)
    plain = replace(calendar, times=("12:00",), except_rules=(), except_days=(), zone=None)
    series = merge(*(rrulestr(each, dtstart=first) for each in calendar.except_rules))
    left_out, excepted = (each.date() for each in series), date.min
    for moment in islice(plain.moments_after(start_of(first.date(), zone), zone), _DAYS_TRIED):
        day = wall_of(moment, zone).date()
        while excepted < day:
            excepted = next(left_out, date.max)
        if day != excepted and day.isoformat() not in calendar.except_days:
            return True
        if day.year > first.year + _YEARS_TRIED:
            break
    return False
