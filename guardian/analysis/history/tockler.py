"""Reads Tockler's exports: the JSON, and the CSV fresh or after a trip through a spreadsheet."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime, tzinfo
from itertools import pairwise
from typing import Any, NamedTuple

from guardian.analysis.history.steps import Recording, Span, steps_of, without
from guardian.analysis.history.table_times import read_times
from guardian.durations import DAY, HOUR, MINUTE, counted
from guardian.errors import Refusal
from guardian.settings.date_order import DateOrder
from guardian.store.periods import Periods
from guardian.system.tables import (
    LINES_ABOVE_HEADER,
    Header,
    column_name,
    likeliest_header,
    rows_below,
)

# The JSON, and the CSV of some versions, have the names of their database's columns.
_ALIASES = {"begindate": "begin", "start": "begin", "enddate": "end", "taskname": "type"}
_NEEDED = ("app", "title", "begin", "end")
_ABSENT = ("IDLE", "OFFLINE")


class _Row(NamedTuple):
    place: str  # for messages
    app: str
    title: str
    begin: str
    end: str
    type: str


def find_header(text: str) -> Header | None:
    """The first line that names all the needed columns or, failing that, all but one."""
    best = likeliest_header(text, _NEEDED, _column)
    return best if len(best.missing) <= 1 else None


def read_tockler_csv(text: str, header: Header, zone: tzinfo, order: DateOrder | None) -> Recording:
    for name in _NEEDED:
        if name in header.missing:
            raise Refusal(f"Line {header.line} has no column {name.title()}: export it again.")
        if header.names.count(name) > 1:
            raise Refusal(f"Line {header.line} names the column {name.title()} twice: remove one.")
    return _recording(_rows(text, header), "line", zone, order)


def is_tockler_json(items: list[Any]) -> bool:
    """As for a header, all the needed fields or all but one, and near the start."""
    fields = _fields(items[:LINES_ABOVE_HEADER]).values()
    return sum(name not in fields for name in _NEEDED) <= 1


def read_tockler_json(items: list[Any], zone: tzinfo, order: DateOrder | None) -> Recording:
    fields = _fields(items)
    for name, field in zip(_NEEDED, ("app", "title", "beginDate", "endDate"), strict=True):
        if name not in fields.values():
            raise Refusal(f'No item of this Tockler export has "{field}": export it again.')
    rows = (_item_row(f"Item {number}", item, fields) for number, item in enumerate(items, 1))
    return _recording(rows, "item", zone, order)


def _recording(
    found: Iterable[_Row], unit: str, zone: tzinfo, order: DateOrder | None
) -> Recording:
    every_row = list(found)
    rows = [row for row in every_row if row.begin or row.end]
    cells = [(row.place, text) for row in rows for text in (row.begin, row.end)]
    times = read_times(cells, zone, order)
    timed = list(zip(rows, times[::2], times[1::2], strict=True))
    steps = Counter(b[1] > a[1] for a, b in pairwise(timed) if a[1] != b[1])
    if steps[False] > steps[True]:  # newest first: the order within a minute is reversed too
        timed.reverse()

    windows, absences, previous = [], [], 0.0
    for row, begin, end in timed:
        previous = start = _moment(begin, previous)
        span = Span(start, _moment(end, start), row.app, row.title)
        if not -HOUR <= span.end - start <= 366 * DAY:
            raise Refusal(
                f"{row.place} cannot last from {row.begin} to {row.end}: mend or remove it."
            )
        if row.type == "statustrackitem" and row.app.upper() in _ABSENT:
            absences.append((span.start, span.end))
        elif row.type not in ("statustrackitem", "logtrackitem"):
            windows.append(span._replace(end=max(span.end, start)))
    if not windows:
        raise Refusal("This export holds no windows: in Tockler's search, export the type App.")
    if all(span.start % MINUTE == 0 == span.end % MINUTE for span in windows):
        windows = _share_minutes(windows)
    untimed = len(every_row) - len(rows)
    notes = [f"Left out: {counted(untimed, unit)} without times."] if untimed else []
    return Recording("a Tockler export", steps_of(without(windows, Periods(absences))), notes)


def _column(cell: str) -> str:
    name = column_name(cell)
    return _ALIASES.get(name, name)


def _fields(items: list[Any]) -> dict[str, str]:
    """The keys that we read, each with the name of its column."""
    keys = {key for item in items if isinstance(item, dict) for key in item}
    return {key: _column(key) for key in keys if _column(key) in _Row._fields[1:]}


def _item_row(place: str, item: Any, fields: dict[str, str]) -> _Row:
    if not isinstance(item, dict):
        raise Refusal(f"{place} is not a JSON object: mend or remove it.")
    cells = dict.fromkeys(_Row._fields[1:], "")
    for key, value in item.items():
        if key in fields and value is not None:
            if type(value) not in (str, int, float):
                raise Refusal(f'{place}: "{key[:40]}" must be text: mend or remove the item.')
            cells[fields[key]] = str(value).strip()
    return _Row(place, **cells | {"type": cells["type"].casefold()})


def _rows(text: str, header: Header) -> Iterator[_Row]:
    names = header.names
    places = [names.index(name) for name in _NEEDED]
    kind = names.index("type") if "type" in names else None
    for line, cells in rows_below(text, header, max(places)):
        app, title, begin, end = (cells[place] for place in places)
        if not begin[:1].isalpha() or _column(begin) != "begin":  # files that were joined
            label = "" if kind is None else cells[kind].casefold()
            yield _Row(f"Line {line}", app, title, begin, end, label)


def _moment(time: datetime, previous: float) -> float:
    """An hour that the clock change doubles is the second one, if the first has gone by."""
    moment = time.timestamp()
    return max(moment, time.replace(fold=1).timestamp()) if moment < previous - MINUTE else moment


def _share_minutes(spans: list[Span]) -> list[Span]:
    """With the seconds cut off, the rows that touch a minute each get an equal part of it."""
    spans = sorted(spans, key=lambda span: span[:2])
    sharers = Counter(minute for span in spans for minute in {span.start, span.end})
    taken = Counter[float]()
    shared = []
    for span in spans:
        start = span.start + MINUTE * taken[span.start] / sharers[span.start]
        taken.update({span.start, span.end})
        end = span.end + MINUTE * taken[span.end] / sharers[span.end]
        shared.append(span._replace(start=start, end=end))
    return shared
