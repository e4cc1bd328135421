"""Opens a file of to-dos, and tells its format from its content."""

import io
import re
import zipfile
import zlib
from datetime import tzinfo
from pathlib import Path, PurePosixPath

from guardian.durations import DAY
from guardian.errors import Refusal
from guardian.integrations.todos.todo import Contents
from guardian.integrations.todos.todoist.rows import Project, find_header, read_todoist
from guardian.settings.date_order import DateOrder
from guardian.system.exported_files import read_export, text_of

LARGEST_FILE = 16 * 2**20
MOST_PROJECTS = 1000

_HEAD = 2**16
_ZIP = b"PK\3\4"
_ICALENDAR = re.compile(r"(?:.*\n){0,30}?[ \t]*BEGIN:V(?:CALENDAR|TODO)\s*\n\s*[\w-]+[:;]", re.I)
_SMALLER = "export one list at a time, without what is completed"
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


def holds_todos(path: Path) -> bool:
    """A look at its start. Not at a pipe's, which could not be read again."""
    try:
        if not path.is_file():
            return any(path.glob("*.ics"))
        with path.open("rb") as file:
            head = file.read(_HEAD)
        if head.startswith(_ZIP):
            with zipfile.ZipFile(path) as archive:
                tables = _tables(archive)[:MOST_PROJECTS]
                return any(find_header(text_of(archive.open(each).read(1000))) for each in tables)
    except _BAD_ZIP:
        return False
    text = text_of(head)
    return bool(_ICALENDAR.match(text) or find_header(text))


def read_todos(path: Path, now: float, zone: tzinfo, order: DateOrder | None) -> Contents:
    if path.is_dir():  # as todoman and CalDAV servers keep a list
        raise Refusal(f"{path} is a folder: join its files first, with cat *.ics > ../all.ics")
    raw = read_export(path, LARGEST_FILE, _SMALLER)
    saved = _saved_at(path.stat().st_mtime, now)
    if raw.startswith(_ZIP):
        return read_todoist(_unpacked(raw, saved), now, zone, order)
    if _ICALENDAR.match(text_of(raw[:_HEAD])):
        from guardian.integrations.todos.ical.reading import read_icalendar

        return read_icalendar(raw, now, zone)
    return read_todoist([Project("", text_of(raw), saved)], now, zone, order)


def _saved_at(stamp: float, latest: float) -> float:
    """Some tools stamp every file 1970 or 1980."""
    return stamp if latest - 10 * 365 * DAY < stamp < latest else latest


def _tables(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    named = ((each, PurePosixPath(each.filename).name.lower()) for each in archive.infolist())
    return [each for each, name in named if name.endswith(".csv") and not name.startswith("._")]


def _unpacked(raw: bytes, saved: float) -> list[Project]:
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            tables = _tables(archive)
            if len(tables) > MOST_PROJECTS or sum(each.file_size for each in tables) > LARGEST_FILE:
                raise Refusal(
                    f"The zip holds over {MOST_PROJECTS:,} projects or {LARGEST_FILE // 2**20} MB: "
                    "unpack it, and import one file at a time."
                )
            return [
                Project(
                    each.filename,
                    text_of(archive.open(each).read(each.file_size + 1)),
                    saved,
                )
                for each in tables
            ]
    except _BAD_ZIP:
        raise Refusal("The zip is damaged or has a password: download it again.") from None
