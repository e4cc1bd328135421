"""Times in a table, as Tockler writes them and as spreadsheets write them back."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta, tzinfo
from functools import lru_cache
from itertools import pairwise

from dateutil import parser

from guardian.analysis.history.steps import EARLIEST, LATEST, YEARS
from guardian.errors import Refusal
from guardian.settings.date_order import DateOrder

Cell = tuple[str, str]  # its place, such as "Line 2", and its text

_AS_EXPORTED = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", re.ASCII)
_CLOCK = re.compile(
    r"(?<!\d)(\d{1,2}):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s*(?:([ap])\.?\s?m\.?)?\s*(z|utc|[+-][\d:]+)?$",
    re.IGNORECASE,
)
_NUMERIC_DATE = re.compile(r"(\d{1,4})[-./]\s?(\d{1,2})[-./]\s?(\d{1,4})\.?")
_NUMBER = re.compile(r"\d{5}(?:[.,]\d+)?|\d{10}(?:\d{3})?")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)  # noqa: DTZ001
_LONGEST_CELL = 60
_EXAMPLE = "write it like 2027-03-10 09:00:00"


def settle_order(cells: Iterable[Cell]) -> DateOrder:
    """By a number over 12 or, failing that, by the reading in which the days follow each other."""
    dates = dict(_open_dates(cells))
    day_first = next((cell for date, cell in dates.items() if date[0] > 12), None)
    month_first = next((cell for date, cell in dates.items() if date[1] > 12), None)
    if day_first and month_first:
        raise Refusal(
            f"{day_first[0]} has the day first ({day_first[1]}) and {month_first[0].lower()} the "
            f"month ({month_first[1]}): export the file again, and do not save it in a spreadsheet."
        )
    doubtful = next((cell for date, cell in dates.items() if date[0] != date[1]), None)
    if day_first or month_first or doubtful is None:
        return "mdy" if month_first else "dmy"
    # Three days of one week, or one day in each of three months? Nobody records the latter.
    for order, day, month in (("dmy", 0, 1), ("mdy", 1, 0)):
        one_month = len({(date[month], date[2]) for date in dates}) == 1
        days = sorted(date[day] for date in dates)
        if one_month and len(days) >= 3 and all(b - a <= 4 for a, b in pairwise(days)):
            return "dmy" if order == "dmy" else "mdy"
    raise Refusal(
        f"{doubtful[0]}: {doubtful[1]} may have the day or the month first, and no other date "
        "settles it: add --date-order dmy or --date-order mdy."
    )


def _open_dates(cells: Iterable[Cell]) -> Iterator[tuple[tuple[int, ...], Cell]]:
    """The dates whose form leaves the order open, each where it is first seen."""
    seen = set()
    for place, text in cells:
        found = _NUMERIC_DATE.search(text, 0, _LONGEST_CELL)
        if found and len(found[1]) <= 2 and found[0] not in seen:
            seen.add(found[0])
            yield tuple(map(int, found.groups())), (place, text[:_LONGEST_CELL])


def read_time(place: str, text: str, zone: tzinfo, order: DateOrder) -> datetime:
    """In `zone`, unless it names its own."""
    try:
        if len(text) > _LONGEST_CELL:
            raise ValueError
        moment = _parse(text, zone, order)
        moment = moment if moment.tzinfo else moment.replace(tzinfo=zone)
        in_range = EARLIEST <= moment.timestamp() < LATEST
    except (ValueError, ArithmeticError):
        shown = text[:_LONGEST_CELL]
        raise Refusal(f"{place}: {shown!r} is not a date with a time: {_EXAMPLE}.") from None
    if not in_range:
        raise Refusal(f"{place}: {text} is not {YEARS}: mend or remove it.")
    return moment


def _parse(text: str, zone: tzinfo, order: DateOrder) -> datetime:
    if _AS_EXPORTED.fullmatch(text):  # several times quicker than the general way
        return datetime.fromisoformat(text)
    if _NUMBER.fullmatch(text):
        number = float(text.replace(",", "."))
        if number < 10**5:  # a spreadsheet's count of days
            return _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86400))
        return datetime.fromtimestamp(number / 1000 if len(text) == 13 else number, zone)
    clock = _CLOCK.search(text)
    if clock is None:
        raise ValueError
    hour, minute, seconds, half, offset = clock.groups()
    if half and not 1 <= int(hour) <= 12:
        raise ValueError
    hours = int(hour) % 12 + 12 * (half in "pP") if half else int(hour)
    day = _parse_day(text[: clock.start()].removesuffix("T").strip(" ,"), order)
    offset = "Z" if offset and offset.isalpha() else offset or ""
    whole, _, fraction = (seconds or "00").replace(",", ".").partition(".")
    return datetime.fromisoformat(f"{day}T{hours:02}:{minute}:{whole}.{fraction or 0}{offset}")


@lru_cache(maxsize=64)
def _parse_day(text: str, order: DateOrder) -> str:
    """As year-month-day."""
    if found := _NUMERIC_DATE.search(text):
        first, second, last = map(int, found.groups())
        if len(found[1]) > 2:
            return f"{first:04}-{second:02}-{last:02}"
        day, month = (first, second) if order == "dmy" else (second, first)
        return f"{last + 2000 if last < 100 else last:04}-{month:02}-{day:02}"
    # With a month's name. dateutil fills in what is missing, so two defaults must agree.
    defaults = _SPREADSHEET_EPOCH, _SPREADSHEET_EPOCH + timedelta(days=400)
    days = {parser.parse(text, default=default, ignoretz=True).date() for default in defaults}
    if len(days) > 1 or not any(map(str.isalpha, text)):
        raise ValueError
    return days.pop().isoformat()
