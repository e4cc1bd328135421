"""The RRULEs that choose the days of a recurring anchor.

dateutil searches to the year 9999 for a rule that gives no day, so `check` lets none through.
"""

from calendar import monthrange
from datetime import date, timedelta

from guardian.errors import Refusal
from guardian.sentences.anchors import Recurring
from guardian.sentences.calendar_terms import HOLIDAYS, LAST, WEEKDAYS

_BYDAY = [name[:2].upper() for name in WEEKDAYS]
_WORKDAYS = "BYDAY=MO,TU,WE,TH,FR"
_LEAP_YEAR = 2000
_SHORTEST_MONTH = 28


def check(rule: Recurring) -> None:
    by_month = (rule.days_of_month, rule.weeks_of_month, rule.workdays, rule.holiday)
    ways = (rule.days_of_month, rule.days_of_week, rule.workdays, rule.holiday)
    frequent, yearly = rule.is_frequent, rule.frequency == "yearly"
    faults = {
        "an interval from 1 to 9999": not 1 <= rule.interval <= 9999,
        "one way to choose its days": sum(map(bool, ways)) > 1
        or bool(rule.holiday and rule.months),
        "to be monthly or yearly for those days": any(by_month)
        and not (yearly or rule.frequency == "monthly"),
        "to be yearly for a holiday": bool(rule.holiday) and not yearly,
        "a weekday for its week of the month": bool(rule.weeks_of_month) and not rule.days_of_week,
        "either an interval or a choice of months": bool(rule.months)
        and not yearly
        and rule.interval > 1
        and not frequent
        and rule.frequency != "weekly",
        "either an interval in days or a choice of weekdays": rule.frequency == "daily"
        and rule.interval > 1
        and bool(rule.days_of_week),
        "a first and a last time of day, and to be minutely or hourly": bool(rule.between)
        and (not frequent or len(rule.between) != 2),
        "one way to choose its times": bool(rule.times) and (frequent or rule.hour is not None),
        "an hour for its minutes": bool(rule.minute) and rule.hour is None and not frequent,
        "a date that the calendar has": len(rule.months) == 1
        and max(rule.days_of_month, default=0) > monthrange(_LEAP_YEAR, rule.months[0])[1],
    }
    for need, broken in faults.items():
        if broken:
            raise Refusal(f"That repeat needs {need}: say it more simply.")


def workdays_moved(rule: Recurring) -> int:
    """-1 for "the last working day before the 15th"."""
    moved = sum(int(shift.amount) for shift in rule.shifts if shift.unit == "workday")
    return moved if rule.days_of_month else 0


def rrules(rule: Recurring, interval: int) -> tuple[str, ...]:
    """A holiday's own `days_later` is left to the caller."""
    frequency = "daily" if rule.is_frequent else rule.frequency
    head = f"FREQ={frequency.upper()};INTERVAL={interval}"
    if rule.holiday:
        month, day, weekday, _ = HOLIDAYS[rule.holiday]
        if month is None:
            return (f"{head};BYEASTER=0",)
        if weekday is None:
            return (f"{head};BYMONTH={month};BYMONTHDAY={day}",)
        week = commas(*range(day, day + 7))
        return (f"{head};BYMONTH={month};BYMONTHDAY={week};BYDAY={_BYDAY[weekday]}",)
    # In a yearly rule, BYSETPOS would count through all its months.
    months = rule.months if frequency == "yearly" else [commas(*rule.months)] * bool(rule.months)
    heads = [f"{head};BYMONTH={month}" for month in months] or [head]
    return tuple(head + choice for head in heads for choice in _day_choices(rule))


def holiday_rrule(name: str) -> str:
    """The day itself, for where no `days_later` can be added."""
    month, day, weekday, later = HOLIDAYS[name]
    if not later:
        return rrules(Recurring("yearly", holiday=name), 1)[0]
    if month is None or weekday is None:
        return f"FREQ=YEARLY;BYEASTER={later}"
    first = (date(_LEAP_YEAR, month, day) + timedelta(later) - date(_LEAP_YEAR + 1, 1, 1)).days
    week = commas(*range(first, first + 7))
    return f"FREQ=YEARLY;BYYEARDAY={week};BYDAY={_BYDAY[(weekday + later) % 7]}"


def _day_choices(rule: Recurring) -> list[str]:
    if rule.workdays:
        return [f";{_WORKDAYS};BYSETPOS={commas(*rule.workdays)}"]
    if rule.days_of_week:
        weeks: tuple[object, ...] = rule.weeks_of_month or ("",)
        days = (f"{week}{_BYDAY[day]}" for week in weeks for day in rule.days_of_week)
        return [f";BYDAY={commas(*days)}"]
    if moved := workdays_moved(rule):
        crosses = (1 if moved < 0 else LAST) in rule.days_of_month
        if crosses and (rule.months or rule.interval > 1):
            raise Refusal("That working day falls into another month: name that month instead.")
        return [_workday_from(day, moved) for day in rule.days_of_month]
    # The 31st is the last of the 28th to the 31st that the month has.
    return [
        f";BYMONTHDAY={commas(*range(_SHORTEST_MONTH, day + 1))};BYSETPOS={LAST}"
        if day > _SHORTEST_MONTH
        else f";BYMONTHDAY={day}"
        for day in rule.days_of_month
    ] or [""]


def _workday_from(day: int, moved: int) -> str:
    """So many working days after the day, or before it."""
    if (day, moved > 0) in ((1, False), (LAST, True)):  # all in the month next to it
        days, room = range(1, 32), _SHORTEST_MONTH
    elif moved > 0:
        days, room = range(day + 1, 32), _SHORTEST_MONTH - day if day > 0 else 0
    elif day > 0:
        days, room = range(1, day), min(day - 1, _SHORTEST_MONTH)
    else:
        days, room = range(-31, day), _SHORTEST_MONTH + day
    if abs(moved) > room // 7 * 5 + max(0, room % 7 - 2):
        raise Refusal("That working day may fall into another month: name a day further inside it.")
    return f";BYMONTHDAY={commas(*days)};{_WORKDAYS};BYSETPOS={moved}"


def commas(*values: object) -> str:
    return ",".join(map(str, values))
