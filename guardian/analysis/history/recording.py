"""Opens a file of recorded activity, and tells its format from its content."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from datetime import tzinfo
from functools import partial
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import Any

from guardian.analysis.history.activitywatch import read_activitywatch, read_bare_events
from guardian.analysis.history.progress import Progress, unseen, with_progress
from guardian.analysis.history.steps import Recording, Steps
from guardian.analysis.history.tockler import (
    find_header,
    is_tockler_json,
    read_tockler_csv,
    read_tockler_json,
)
from guardian.analysis.history.trace import read_trace
from guardian.durations import DAY
from guardian.engine.wall_clock import iso_time
from guardian.errors import Refusal
from guardian.settings.date_order import DateOrder
from guardian.system.exported_files import PIECE, encoding_of, read_in_pieces, text_in_pieces
from guardian.system.json_stream import JsonStream
from guardian.system.spool import Spool
from guardian.system.tables import HEAD, LINES_ABOVE_HEADER

LARGEST_FILE = 256 * 2**20
LONGEST_LINE = 1_000_000  # of a trace or a table; a JSON export may be a single line
MOST_YEARS = 20

_PACKED = {
    b"PK\3\4": "a spreadsheet or a zip archive: save it as CSV, or unpack it",
    b"\xd0\xcf\x11\xe0": "a spreadsheet: save it as CSV",
    b"\x1f\x8b": "compressed: unpack it",
    b"SQLite format": "a database: export its contents from the program that keeps it",
}
_FIRST_MARK = re.compile(r"\S")
_LIST_START = re.compile(r"\[\s*[][{]")  # not a title row such as [April]
_EXPORT_KEY = re.compile(r'"(?:buckets|events)"\s*:')


def open_recording(
    path: Path, zone: tzinfo, order: DateOrder | None, progress: Progress = unseen
) -> Recording:
    recording = read_recording(_read_text(path, progress), zone, order, progress)
    _check_length(recording, zone)
    return recording


def read_recording(
    pieces: Iterable[str], zone: tzinfo, order: DateOrder | None, progress: Progress
) -> Recording:
    """Times without an offset are in `zone`. `order` is for a table that leaves it open."""
    rest = iter(pieces)
    head = _head(rest)
    text, mark = chain([head], rest), _FIRST_MARK.search(head)
    if mark is None:
        raise Refusal("This file is empty: export it again.")
    first_line = head[mark.start() : mark.start() + 10_000].partition("\n")[0].strip()
    is_trace = mark[0] == "{" and first_line != "{" and not _EXPORT_KEY.search(first_line)
    if is_trace:
        return Recording("a trace", Steps.of(read_trace(_lines(text), zone)))
    if mark[0] == "{":
        return read_activitywatch(JsonStream(text), zone, progress)
    if _LIST_START.match(head, mark.start()):
        return _read_list(_items(JsonStream(text)), zone, order, progress)
    if header := find_header(head):
        return read_tockler_csv(_lines(text), header, zone, order, progress)
    raise Refusal(
        f"This file, which begins {first_line[:40]!r}, is not one that can be read: give a trace, "
        "a JSON export of ActivityWatch or Tockler, or a Tockler CSV with the columns App, Title, "
        "Begin and End. To-dos are imported from a Todoist CSV or an iCalendar file."
    )


def _head(pieces: Iterator[str]) -> str:
    """Enough to tell the format by, however many blank lines come first."""
    taken, length = [], 0
    for piece in pieces:
        taken.append(piece)
        if (length := length + len(piece if length else piece.lstrip())) >= HEAD:
            break
    return "".join(taken)


def _items(stream: JsonStream) -> Iterator[Any]:
    yield from stream.values()
    stream.finish()


def _read_list(
    items: Iterator[Any], zone: tzinfo, order: DateOrder | None, progress: Progress
) -> Recording:
    first = list(islice(items, LINES_ABOVE_HEADER))
    items = chain(first, items)
    match first:
        case [{"t": _, "type": _}, *_]:
            return Recording("a trace", Steps.of(read_trace(map(json.dumps, items), zone)))
        case []:
            raise Refusal("This export is empty: export a period in which you worked.")
    if is_tockler_json(first):
        return read_tockler_json(items, zone, order, progress)
    return read_bare_events(first[0], items, zone, progress)


def _lines(pieces: Iterable[str]) -> Iterator[str]:
    rest, done = "", 0
    for piece in pieces:
        lines = (rest + piece).split("\n")
        for number, line in enumerate(lines, done + 1):
            if len(line) > LONGEST_LINE:
                raise Refusal(f"Line {number} is over {LONGEST_LINE:,} characters long: remove it.")
        rest = lines.pop()
        done += len(lines)
        yield from (line + "\n" for line in lines)
    if rest:
        yield rest


def _check_length(recording: Recording, zone: tzinfo) -> None:
    """Every day between two events is lived through, so a mistyped year would take hours."""
    passed = 0.0
    for before, moment in pairwise(recording.steps.times()):
        passed += max(moment - before, 0)
        if passed > MOST_YEARS * 366 * DAY:
            raise Refusal(
                f"With {iso_time(moment, zone)} this file covers more than {MOST_YEARS} years: "
                "look for a mistyped year, or split the file."
            )


def _read_text(path: Path, progress: Progress) -> Iterator[str]:
    """The file is read twice, since all of it decides its encoding. A pipe is first copied."""
    read = partial(read_in_pieces, path, LARGEST_FILE, "export a shorter period at a time")
    read_again: Callable[[], Iterator[bytes]] = read
    if size := _size_of(path):
        count = size // PIECE + 1
    else:
        copy = Spool(read(), block=1)
        read_again, count = copy.__iter__, len(copy)
    start = next(read_again(), b"")
    for mark, what in _PACKED.items():
        if start.startswith(mark):
            raise Refusal(f"{path} is {what}.")
    pieces = with_progress(read_again(), count, "Reading", progress)
    return text_in_pieces(pieces, encoding_of(read_again()))


def _size_of(path: Path) -> int:
    """Zero for a pipe, and where reading it will say what is wrong."""
    try:
        return path.stat().st_size if path.is_file() else 0
    except OSError:
        return 0
