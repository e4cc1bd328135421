"""Reads Tockler's exports: the JSON, and the CSV fresh or after a trip through a spreadsheet."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import tzinfo
from functools import lru_cache
from math import inf
from operator import itemgetter
from typing import Any

from guardian.analysis.history.progress import Progress, with_progress
from guardian.analysis.history.steps import Recording, Span, periods_of, steps_of, without
from guardian.analysis.history.table_times import read_time, settle_order
from guardian.durations import DAY, HOUR, MINUTE, counted
from guardian.errors import Refusal
from guardian.settings.date_order import DateOrder
from guardian.store.periods import Period
from guardian.system.spool import Sorted, Spool
from guardian.system.tables import Header, column_name, likeliest_header, rows_below

# The JSON, and the CSV of some versions, have the names of their database's columns.
_ALIASES = {"begindate": "begin", "start": "begin", "enddate": "end", "taskname": "type"}
_NEEDED = ("app", "title", "begin", "end")
_USED = (*_NEEDED, "type")
_ABSENT = ("IDLE", "OFFLINE")

_Row = tuple[str, str, str, str, str, str]  # its place, for messages, and then the used columns
_Timed = tuple[_Row, Period]


def find_header(text: str) -> Header | None:
    """The first line that names all the needed columns or, failing that, all but one."""
    best = likeliest_header(text, _NEEDED, _column)
    return best if len(best.missing) <= 1 else None


def read_tockler_csv(
    lines: Iterable[str], header: Header, zone: tzinfo, order: DateOrder | None, progress: Progress
) -> Recording:
    for name in _NEEDED:
        if name in header.missing:
            raise Refusal(f"Line {header.line} has no column {name.title()}: export it again.")
        if header.names.count(name) > 1:
            raise Refusal(f"Line {header.line} names the column {name.title()} twice: remove one.")
    return _recording(_rows(lines, header), "line", zone, order, progress)


def is_tockler_json(first_items: list[Any]) -> bool:
    """As for a header, all the needed fields or all but one."""
    columns = {_column(key) for item in first_items if isinstance(item, dict) for key in item}
    return sum(name not in columns for name in _NEEDED) <= 1


def read_tockler_json(
    items: Iterable[Any], zone: tzinfo, order: DateOrder | None, progress: Progress
) -> Recording:
    return _recording(_item_rows(items), "item", zone, order, progress)


def _recording(
    found: Iterable[_Row], unit: str, zone: tzinfo, order: DateOrder | None, progress: Progress
) -> Recording:
    rows, untimed = Spool[_Row](), 0
    for row in found:
        if row[3] or row[4]:
            rows.append(row)
        else:
            untimed += 1
    if order is None:
        looking = with_progress(rows, len(rows), "Reading dates", progress)
        order = settle_order((row[0], text) for row in looking for text in row[3:5])
    timed = _oldest_first(rows, zone, order, progress)
    windows, absences = _spans(with_progress(timed, len(rows), "Checking", progress), zone, order)
    if not windows:
        raise Refusal("This export holds no windows: in Tockler's search, export the type App.")
    is_rounded = all(start % MINUTE == 0 == end % MINUTE for start, end, _, _ in windows)
    spans = without(_share_minutes(windows) if is_rounded else windows, periods_of(absences))
    notes = [f"Left out: {counted(untimed, unit)} without times."] if untimed else []
    return Recording("a Tockler export", steps_of(spans, progress), notes)


def _oldest_first(
    rows: Spool[_Row], zone: tzinfo, order: DateOrder, progress: Progress
) -> Iterator[_Timed]:
    """If the newest comes first, the order within a minute is reversed too."""
    times, rising, previous = Spool[Period](), 0, None
    for place, _, _, begin, end, _ in with_progress(rows, len(rows), "Reading times", progress):
        begun, ended = read_time(place, begin, zone, order), read_time(place, end, zone, order)
        times.append((begun.timestamp(), ended.timestamp()))
        if previous and begun != previous:
            rising += 1 if begun > previous else -1
        previous = begun
    if rising < 0:
        return zip(reversed(rows), reversed(times), strict=True)
    return zip(rows, times, strict=True)


def _spans(
    timed: Iterable[_Timed], zone: tzinfo, order: DateOrder
) -> tuple[Spool[Span], Spool[Period]]:
    """The windows and the absences."""

    def after(previous: float, moment: float, place: str, text: str) -> float:
        """An hour that the clock change doubles is the second one, if the first has gone by."""
        if moment < previous - MINUTE:
            return max(moment, read_time(place, text, zone, order).replace(fold=1).timestamp())
        return moment

    windows, absences, start = Spool[Span](), Spool[Period](), 0.0
    for (place, app, title, begin_text, end_text, kind), (begun, ended) in timed:
        start = after(start, begun, place, begin_text)
        end = after(start, ended, place, end_text)
        if not -HOUR <= end - start <= 366 * DAY:
            raise Refusal(
                f"{place} cannot last from {begin_text} to {end_text}: mend or remove it."
            )
        if kind == "statustrackitem" and app.upper() in _ABSENT:
            absences.append((start, end))
        elif kind not in ("statustrackitem", "logtrackitem"):
            windows.append((start, max(end, start), app, title))
    return windows, absences


@lru_cache(maxsize=256)
def _column(cell: str) -> str:
    name = column_name(cell)
    return _ALIASES.get(name, name)


def _item_rows(items: Iterable[Any]) -> Iterator[_Row]:
    seen: set[str] = set()
    for number, item in enumerate(items, 1):
        if not isinstance(item, dict):
            raise Refusal(f"Item {number} is not a JSON object: mend or remove it.")
        cells = dict.fromkeys(_USED, "")
        for key, value in item.items():
            if (column := _column(key)) in cells:
                seen.add(column)
                if type(value) in (str, int, float):
                    cells[column] = str(value).strip()
                elif value is not None:
                    raise Refusal(
                        f'Item {number}: "{key[:40]}" must be text: mend or remove the item.'
                    )
        app, title, begin, end, kind = cells.values()
        yield f"Item {number}", app, title, begin, end, kind.casefold()
    for name, field in zip(_NEEDED, ("app", "title", "beginDate", "endDate"), strict=True):
        if name not in seen:
            raise Refusal(f'No item of this Tockler export has "{field}": export it again.')


def _rows(lines: Iterable[str], header: Header) -> Iterator[_Row]:
    names = header.names
    places = [names.index(name) for name in _NEEDED]
    needed, kind = itemgetter(*places), names.index("type") if "type" in names else None
    for line, cells in rows_below(lines, header, max(places)):
        app, title, begin, end = needed(cells)
        if not begin[:1].isalpha() or _column(begin) != "begin":  # files that were joined
            label = "" if kind is None else cells[kind].casefold()
            yield f"Line {line}", app, title, begin, end, label


def _share_minutes(spans: Iterable[Span]) -> Iterator[Span]:
    """With the seconds cut off, the rows that touch a minute each get an equal part of it."""
    in_order = Sorted(spans, key=itemgetter(0, 1))
    sharers, taken = Counter[float](), Counter[float]()
    ahead, counted_to = iter(in_order), -inf  # a second reading, which counts the sharers first
    for start, end, app, title in in_order:
        while counted_to <= end and (coming := next(ahead, None)):
            counted_to = coming[0]
            sharers.update({coming[0], coming[1]})
        shared_start = start + MINUTE * taken[start] / sharers[start]
        taken.update(minutes := {start, end})
        yield shared_start, end + MINUTE * taken[end] / sharers[end], app, title
        for minute in minutes:
            if taken[minute] == sharers[minute]:
                del taken[minute], sharers[minute]
