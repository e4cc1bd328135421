"""A day of the calendar and a time of day, as Todoist and spreadsheets write them.

The sentence reader cannot serve here: it takes every date to lie ahead, and 5:00 to be 17:00.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

from dateutil.parser import parserinfo

from guardian.errors import Refusal
from guardian.settings.date_order import DateOrder
from guardian.settings.zones import zone_named

ACROSS_NEW_YEAR = timedelta(days=60)

_NAMES = parserinfo()
MONTH = rf"(?P<month>{'|'.join(name for names in _NAMES.MONTHS for name in names[::-1])})\b\.?"
WEEKDAY = "mon|tue|wed|thu|fri|sat|sun"
_OPENING = rf"(?:on |by )?(?:(?P<weekday>{WEEKDAY})[a-z]*\.?,? )?(?:the )?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_YEAR = r"(?:(?:,? (?=\d{4})|[-/]|,? (?=\d\d(?:$| \d)))(?P<year>\d{4}|\d\d))?"
_SURE_YEAR = r"(?:(?:,? (?=\d{4})|[-/])(?P<year>\d{4}|\d\d))?"  # "Mar 15 17" has an hour
_END = r"(?![\d:]|[-./]\d| ?[ap]\.?m\b)"
_FORMS = [
    re.compile(_OPENING + form + _END, re.IGNORECASE | re.ASCII)
    for form in (
        r"(?P<year>\d{4})[-./] ?(?P<month>\d\d?)[-./] ?(?P<day>\d\d?)\.?",
        r"(?P<year>20\d\d)(?P<month>\d\d)(?P<day>\d\d)",
        r"(?P<first>\d\d?)[-./] ?(?P<second>\d\d?)(?:[-./] ?(?P<year>\d{4}|\d\d))?\.?",
        rf"{_DAY}(?: of |[-/ ]){MONTH}{_YEAR}",
        rf"{MONTH}[-/ ]{_DAY}{_SURE_YEAR}",
    )
]
_CLOCK = re.compile(
    r"(\d\d?)(?:[:.](\d\d)(?::(\d\d)(?:[.,]\d+)?)?)? ?(?:([ap])\.? ?m\.?)? ?(z|utc|[+-][\d:]+)?",
    re.IGNORECASE | re.ASCII,
)
_BEFORE_CLOCK = re.compile(r"^(?:T(?=\d)|[ ,]*(?:at |@ ?)?)", re.IGNORECASE)
_NUMBERS = re.compile(r"(?<![\d:./-])(\d\d?)(?:/|[-.](?=\d\d?[-.]))(\d\d?)(?![\d:])", re.ASCII)
_DAY_NUMBER = re.compile(r"[3-7]\d{4}(?:[.,]\d+)?", re.ASCII)
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)  # noqa: DTZ001


class OpenOrder(Refusal):
    """Nothing says whether the day or the month comes first."""


class PlainDate(NamedTuple):
    year: int | None
    month: int
    day: int
    rest: str  # the words after it
    weekday: int | None = None
    in_figures: bool = True
    year_may_be_day: bool = False  # outside the US, a spreadsheet makes 1 March 2015 of "Mar 15"

    def near(self, today: date) -> date:
        """Todoist leaves out the current year. Around New Year, the one next to it is likelier."""
        if self.year:
            return date(self.year, self.month, self.day)
        for year in (today.year - 1, today.year + 1):
            with suppress(ValueError):
                day = date(year, self.month, self.day)
                if abs(day - today) <= ACROSS_NEW_YEAR or day.weekday() == self.weekday:
                    return day
        return date(today.year, self.month, self.day)


def order_shown(cells: Iterable[str]) -> DateOrder | None:
    """By a number over 12, unless the file has it both ways."""
    pairs = {(int(a), int(b)) for cell in cells for a, b in _NUMBERS.findall(cell[:200])}
    day_first = any(second <= 12 < first <= 31 for first, second in pairs)
    month_first = any(first <= 12 < second <= 31 for first, second in pairs)
    return None if day_first == month_first else "dmy" if day_first else "mdy"


def leading_date(text: str, order: DateOrder | None) -> PlainDate | None:
    if _DAY_NUMBER.fullmatch(text):
        days = float(text.replace(",", "."))
        wall = _SPREADSHEET_EPOCH + timedelta(minutes=round(days * 1440))
        return PlainDate(wall.year, wall.month, wall.day, f"{wall:%H:%M}" if days % 1 else "")
    found = next(filter(None, (form.match(text) for form in _FORMS)), None)
    if found is None or (not found["year"] and re.fullmatch(r"\d\d?\.\d\d", found[0])):
        return None  # 10.11 may as well be a time
    parts = found.groupdict()
    if "first" in parts:
        day, month = _in_order(int(parts["first"]), int(parts["second"]), order)
    else:
        day, month = int(parts["day"]), _NAMES.month(parts["month"]) or int(parts["month"])
    year = int(parts["year"]) + 2000 * (len(parts["year"]) == 2) if parts["year"] else None
    rest = _BEFORE_CLOCK.sub("", text[found.end() :])
    weekday = _NAMES.weekday(parts["weekday"] or "")
    in_figures = not parts.get("month", "").isalpha()
    short_year = len(parts["year"] or "") == 2 and 1 <= int(parts["year"]) <= 31
    return PlainDate(
        year, month, day, rest, weekday, in_figures, short_year and day == 1 and not rest
    )


def plain_clock(text: str) -> tuple[time, tzinfo | None] | None:
    """Without am or pm, it is on the 24-hour clock."""
    found = _CLOCK.fullmatch(text)
    if not (found and (found[2] or found[4])):
        return None
    hour, minute, second = (int(part or 0) for part in found.groups()[:3])
    if half := found[4]:
        if not 1 <= hour <= 12:
            raise ValueError
        hour = hour % 12 + 12 * (half in "pP")
    offset = found[5] and (UTC if found[5].isalpha() else zone_named(found[5]))
    return time(hour, minute, second), offset or None


def _in_order(first: int, second: int, order: DateOrder | None) -> tuple[int, int]:
    if order is None and first != second and 0 < first <= 12 and 0 < second <= 12:
        raise OpenOrder("")
    return (second, first) if order == "mdy" or (not order and second > 12) else (first, second)
