"""Opens a file of recorded activity, and tells its format from its content."""

import json
import re
from datetime import tzinfo
from itertools import pairwise
from pathlib import Path

from guardian.analysis.history.activitywatch import read_activitywatch
from guardian.analysis.history.steps import Recording, with_progress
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
from guardian.system.exported_files import read_export, text_of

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
_JSON_START = re.compile(r"\{|\[\s*[][{]")  # not a title row such as [April]
_EXPORT_KEY = re.compile(r'"(?:buckets|events)"\s*:')


def open_recording(path: Path, zone: tzinfo, order: DateOrder | None) -> Recording:
    recording = read_recording(_read_text(path), zone, order)
    _check_length(recording, zone)
    return recording


def read_recording(text: str, zone: tzinfo, order: DateOrder | None = None) -> Recording:
    """Times without an offset are in `zone`. `order` is for a table that leaves it open."""
    mark = _FIRST_MARK.search(text)
    if mark is None:
        raise Refusal("This file is empty: export it again.")
    first_line = text[mark.start() : mark.start() + 10_000].partition("\n")[0].strip()
    is_trace = mark[0] == "{" and first_line != "{" and not _EXPORT_KEY.search(first_line)
    if is_trace:
        _check_lines(text)
        lines = with_progress(text.split("\n"), "Reading")
        return Recording("a trace", list(read_trace(lines, zone)))
    if _JSON_START.match(text, mark.start()):
        export = _load_json(text)
        match export:
            case [{"t": _, "type": _}, *_]:
                return Recording("a trace", list(read_trace(map(json.dumps, export), zone)))
            case []:
                raise Refusal("This export is empty: export a period in which you worked.")
            case list() if is_tockler_json(export):
                return read_tockler_json(export, zone, order)
        return read_activitywatch(export, zone)
    if header := find_header(text):
        _check_lines(text)
        return read_tockler_csv(text, header, zone, order)
    raise Refusal(
        f"This file, which begins {first_line[:40]!r}, is not one that can be read: give a trace, "
        "a JSON export of ActivityWatch or Tockler, or a Tockler CSV with the columns App, Title, "
        "Begin and End. To-dos are imported from a Todoist CSV or an iCalendar file."
    )


def _check_lines(text: str) -> None:
    start = 0
    while len(text) - start > LONGEST_LINE:
        end = text.rfind("\n", start, start + LONGEST_LINE + 1)
        if end < 0:
            number = text.count("\n", 0, start) + 1
            raise Refusal(f"Line {number} is over {LONGEST_LINE:,} characters long: remove it.")
        start = end + 1


def _check_length(recording: Recording, zone: tzinfo) -> None:
    """Every day between two events is lived through, so a mistyped year would take hours."""
    passed = 0.0
    for before, step in pairwise(recording.steps):
        passed += max(step.t - before.t, 0)
        if passed > MOST_YEARS * 366 * DAY:
            raise Refusal(
                f"With {iso_time(step.t, zone)} this file covers more than {MOST_YEARS} years: "
                "look for a mistyped year, or split the file."
            )


def _load_json(text: str) -> object:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        fault = f"at line {error.lineno}, column {error.colno}: {error.msg}"
    except (ValueError, RecursionError):
        fault = "it is nested too deeply, or a number is too long"
    raise Refusal(f"The JSON is broken or cut short ({fault}): export the file again.")


def _read_text(path: Path) -> str:
    raw = read_export(path, LARGEST_FILE, "export a shorter period at a time")
    for mark, what in _PACKED.items():
        if raw.startswith(mark):
            raise Refusal(f"{path} is {what}.")
    return text_of(raw)
