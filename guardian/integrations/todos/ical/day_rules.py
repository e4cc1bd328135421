"""Recurrence rules from a file, checked before the engine gets one.

dateutil searches to the year 9999 for a rule that gives no day, and accepts parts that make it
search for ever.
"""

import re
from calendar import isleap
from collections.abc import Sequence
from datetime import date, datetime
from functools import lru_cache
from typing import cast

from dateutil.rrule import rrule, rruleset, rrulestr

Parts = dict[str, str]

WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
OF_DAYS = ("DAILY", "WEEKLY", "MONTHLY", "YEARLY")
SECONDS_OF = {"SECONDLY": 1, "MINUTELY": 60, "HOURLY": 3600}
TIME_PARTS = ("BYHOUR", "BYMINUTE", "BYSECOND")

_DAY = "|".join(WEEKDAYS)
_NUMBER = r"[+-]?0*[1-9]\d{0,2}"
_SINGLE = {
    "FREQ": "|".join((*OF_DAYS, *SECONDS_OF)),
    "INTERVAL": r"0*[1-9]\d{0,6}",
    "COUNT": r"0*[1-9]\d{0,8}",
    "UNTIL": r"[\dTZ:-]+",
    "WKST": _DAY,
}
_LISTS = {
    "BYDAY": rf"([+-]?([1-9]|[1-4]\d|5[0-3]))?({_DAY})",
    "BYMONTH": "0?[1-9]|1[0-2]",
    "BYHOUR": r"[01]?\d|2[0-3]",
    "BYEASTER": "0",  # not standard, but our own holidays use it
    **dict.fromkeys(("BYMINUTE", "BYSECOND"), r"[0-5]?\d"),
    **dict.fromkeys(("BYMONTHDAY", "BYYEARDAY", "BYWEEKNO", "BYSETPOS"), _NUMBER),
}
_FORMS = _SINGLE | {name: f"({item})(,({item})){{0,400}}" for name, item in _LISTS.items()}
_LAST_CYCLES = range(9971, 9943, -1)  # weekdays and leap years come round every 28 years


def parts_of(rule: str) -> Parts:
    """Raises ValueError for a part that is unknown, doubled or out of range."""
    pairs = [part.partition("=")[::2] for part in rule.upper().replace(" ", "").split(";") if part]
    parts = {name: value for name, value in pairs if not name.startswith("X-")}
    known = all(re.fullmatch(_FORMS.get(name, "$^."), parts[name], re.ASCII) for name in parts)
    if not known or "FREQ" not in parts or len(dict(pairs)) < len(pairs):
        raise ValueError
    in_a_month = parts["FREQ"] == "MONTHLY" or "BYMONTH" in parts
    if in_a_month and re.search(r"\d\d|[6-9]", parts.get("BYDAY", "")):
        raise ValueError  # dateutil would fail on it, but only in December
    return parts


def rule_of(parts: Parts) -> str:
    return ";".join(f"{name}={value}" for name, value in ({"FREQ": ""} | parts).items())


def numbers(parts: Parts, name: str) -> list[int]:
    return sorted({int(number) for number in parts[name].split(",")}) if name in parts else []


def check_gives_days(rules: Sequence[str], left_out: Sequence[str], first_day: date) -> None:
    """Raises ValueError unless each rule chooses days, and some of those are not left out."""
    year = _late_twin(first_day.year)
    start = datetime(year, first_day.month, first_day.day)  # noqa: DTZ001
    for rule in (*rules, *left_out):
        parts = parts_of(rule)
        of_days = parts["FREQ"] in OF_DAYS and not parts.keys() & {*TIME_PARTS, "COUNT", "UNTIL"}
        if not (of_days and rule == rule_of(parts) and _gives_a_day((rule,), (), start)):
            raise ValueError
    if not rules or (left_out and not _gives_a_day(tuple(rules), tuple(left_out), start)):
        raise ValueError


@lru_cache(maxsize=1024)
def _gives_a_day(rules: tuple[str, ...], left_out: tuple[str, ...], start: datetime) -> bool:
    """`start` is shortly before the year 9999, where the search ends by itself."""
    days = rruleset()
    for rule in rules:
        days.rrule(cast(rrule, rrulestr(rule, dtstart=start)))
    for rule in left_out:
        days.exrule(cast(rrule, rrulestr(rule, dtstart=start)))
    try:
        return next(iter(days), None) is not None
    except (ValueError, IndexError, OverflowError):
        return False


@lru_cache
def _late_twin(year: int) -> int:
    """A year near the end of time that has the same calendar."""
    shape = isleap(year), date(year, 1, 1).weekday()
    twins = [late for late in _LAST_CYCLES if (isleap(late), date(late, 1, 1).weekday()) == shape]
    return min(twins, key=lambda late: (late - year) % 4)
