"""Carries what can still be read in a damaged database over into a sound one."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from guardian.store.formats import SMALLEST_PAGE, format_of, migrate, size_of
from guardian.store.migrations import MIGRATIONS

_UNREADABLE = (sqlite3.DatabaseError, UnicodeDecodeError)


def salvage(damaged: Path, target: sqlite3.Connection) -> tuple[bool, bool]:
    """Whether anything could be read, and whether everything could. `damaged` is a scratch copy.

    `target` holds the last backup, or nothing. A table that is whole replaces the backup's, so that
    what was deleted since stays deleted. Of a broken one, the readable rows are laid over it.
    """
    if not _drop_torn_page(damaged):
        return False, False
    with closing(sqlite3.connect(damaged)) as source:
        try:
            # With this, SQLite reads a file that is shorter than its header says.
            source.execute("PRAGMA writable_schema = ON")
            source.execute("PRAGMA cell_size_check = ON")
            version = format_of(source)
        except _UNREADABLE:
            return False, False
        if not max(format_of(target), 1) <= version <= len(MIGRATIONS):
            return False, False
        migrate(target, up_to=version)
        names = "SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name LIKE 'sqlite%'"
        target.execute("BEGIN")
        outcomes = [_carry(source, target, name) for (name,) in target.execute(names).fetchall()]
        target.execute("COMMIT")
    return any(rows for rows, _ in outcomes), all(whole for _, whole in outcomes)


def _drop_torn_page(damaged: Path) -> bool:
    """SQLite fills the missing part of a page with zeros, which would read as rows."""
    with damaged.open("rb") as file:
        page_size = max(int.from_bytes(file.read(18)[16:]), SMALLEST_PAGE)
    size = size_of(damaged)
    os.truncate(damaged, size - size % page_size)
    return size >= page_size


def _carry(source: sqlite3.Connection, target: sqlite3.Connection, table: str) -> tuple[int, bool]:
    """The number of rows carried over, and whether those are all."""
    described = target.execute("SELECT name, pk FROM pragma_table_info(?)", [table]).fetchall()
    columns = [f'"{name}"' for name, _ in described]
    order = [f'"{name}"' for name, place in sorted(described, key=lambda each: each[1]) if place]
    with suppress(sqlite3.OperationalError):  # a table WITHOUT ROWID is ordered by its key
        target.execute(f'SELECT rowid FROM "{table}" LIMIT 0')
        columns, order = ["rowid", *columns], ["rowid"]
    names, slots = ", ".join(columns), ", ".join("?" * len(columns))
    forwards = f'SELECT {names} FROM "{table}" ORDER BY {", ".join(order)}'
    backwards = f'SELECT {names} FROM "{table}" ORDER BY {" DESC, ".join(order)} DESC'

    whole = _reads_to_the_end(source, forwards)
    if whole:
        target.execute(f'DELETE FROM "{table}"')
    carried = 0
    # A scan stops at the first bad page, so the newest rows are reached from the other end.
    for query in [forwards] if whole else [forwards, backwards]:
        for row in _readable_rows(source, query):
            try:
                target.execute(f'INSERT OR REPLACE INTO "{table}" ({names}) VALUES ({slots})', row)
                carried += 1
            except sqlite3.IntegrityError:
                whole = False
    return carried, whole


def _reads_to_the_end(source: sqlite3.Connection, query: str) -> bool:
    try:
        for _ in source.execute(query):
            pass
    except _UNREADABLE:
        return False
    return True


def _readable_rows(source: sqlite3.Connection, query: str) -> Iterator[Any]:
    seen = 0
    with suppress(*_UNREADABLE):
        for row in source.execute(query):
            seen += 1
            yield row
        return
    # The cursor reads one row ahead, and drops the last good one when that fails.
    with suppress(*_UNREADABLE):
        yield from source.execute(f"{query} LIMIT 1 OFFSET {seen}")
