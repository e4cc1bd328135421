"""Opens guardian.db, and mends it when it is damaged. Whoever writes holds the writer lock."""

import errno
import os
import sqlite3
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from guardian.store.faults import Damaged, explained, is_damage
from guardian.store.formats import (
    NewerFormat,
    check_file,
    connect_read_only,
    connect_without_room,
    copy_database,
    format_of,
    migrate,
    size_of,
    write_ahead_log,
)
from guardian.store.migrations import MIGRATIONS
from guardian.system.home import Home
from guardian.system.text_files import put_in_place, write_refusal, writing

_WRITER_PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",  # a confirmed reminder survives a power cut
    "fullfsync = ON",  # on macOS too
    "secure_delete = ON",  # a deleted title does not linger in free pages
    "cache_size = -512",  # KB
    "journal_size_limit = 1048576",
    "foreign_keys = ON",
)


def open_database(home: Home) -> tuple[sqlite3.Connection, str | None]:
    """The writer's connection and, if the file had to be mended, what to tell the person.

    A statement outside `transaction` commits by itself.
    """
    home.prepare()
    try:
        if not _is_new(home):
            check_file(home.database)
        return _connect(home.database), None
    except Damaged:
        notice = recover(home)
        return _connect(home.database), notice
    except OSError as error:
        raise write_refusal(home.database, error) from error


def open_for_reading(home: Home) -> sqlite3.Connection:
    """Needs no lock and works beside the writer. A home without a database reads as empty.

    An older format is brought up to date in memory.
    """
    if _is_new(home):
        return store_in_memory()
    with ExitStack() as on_failure, explained():
        connection = on_failure.enter_context(closing(_reader(home.database)))
        version = format_of(connection)
        if version > len(MIGRATIONS):
            raise NewerFormat(home.database)
        if version < len(MIGRATIONS):
            return store_in_memory(fill_from=connection)
        on_failure.pop_all()
        return connection


def store_in_memory(fill_from: sqlite3.Connection | None = None) -> sqlite3.Connection:
    """For reading, and in today's format."""
    connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    if fill_from:
        fill_from.backup(connection)
    migrate(connection)
    connection.execute("PRAGMA query_only = ON")
    return connection


def recover(home: Home) -> str:
    """Rebuild the database from the last good backup and whatever newer can still be read.

    Close every connection first, and open it again afterwards. Returns what to tell the person.
    The damaged file is replaced last, so after a crash the mending just starts again.
    """
    from tempfile import TemporaryDirectory

    from guardian.store.backups import last_good_backup
    from guardian.store.kept_files import copy_privately, copy_with_log, keep_copy, replace_database
    from guardian.store.salvage import salvage

    backup = last_good_backup(home)
    with writing(home.database):
        home.backups.mkdir(mode=0o700, exist_ok=True)
        with TemporaryDirectory(prefix="mending", dir=home.backups) as scratch, explained():
            damaged, draft = Path(scratch, "damaged"), Path(scratch, "draft")
            existed = home.database.exists()
            home.database.touch(mode=0o600)
            copy_with_log(home.database, damaged)
            draft.touch(mode=0o600)
            if backup:
                copy_privately(backup.database, draft)
            with closing(sqlite3.connect(draft, isolation_level=None)) as target:
                target.execute("PRAGMA secure_delete = ON")
                anything, everything = salvage(damaged, target)
                migrate(target)
            has_remains = existed or size_of(write_ahead_log(home.database))
            kept = (
                f" The damaged file is kept as {keep_copy(home.database)}." if has_remains else ""
            )
            replace_database(home, draft)

    if everything:
        outcome = "All that it held could be recovered."
    elif backup:
        rest = ", with what could still be read" if anything else ""
        outcome = f"The backup of {backup.day} was restored{rest}: check reminders changed since."
    elif anything:
        outcome = "There was no backup, and only part could be recovered: check your reminders."
    else:
        outcome = "There was no backup, so it starts empty: add your reminders again."
    return f"The database was {'damaged' if existed else 'gone'}. {outcome}{kept}"


def _is_new(home: Home) -> bool:
    """No file, or the empty one that a crash in the first start leaves, and no past to show."""
    stored = size_of(home.database) or size_of(write_ahead_log(home.database))
    return not (stored or any(home.backups.glob("*-*")))


def _connect(path: Path) -> sqlite3.Connection:
    if not path.exists():
        path.touch(mode=0o600)  # SQLite gives its other files the same mode
    if not os.access(path, os.W_OK):  # SQLite would open it for reading, and keep to that
        raise PermissionError(errno.EACCES, "it is read-only")
    with ExitStack() as on_failure, explained():
        connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        on_failure.enter_context(closing(connection))
        for pragma in _WRITER_PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
        if 0 < format_of(connection) < len(MIGRATIONS):
            _keep_old_format(connection, path)
        migrate(connection)
        on_failure.pop_all()
    return connection


def _keep_old_format(connection: sqlite3.Connection, path: Path) -> None:
    from guardian.store.kept_files import draft_for

    draft = draft_for(path)
    try:
        copy_database(connection, draft)
        put_in_place(draft, path.with_name(f"{path.name}.format-{format_of(connection)}"))
    finally:
        draft.unlink(missing_ok=True)


def _reader(path: Path) -> sqlite3.Connection:
    if not size_of(path):
        raise Damaged
    # Asked at rest first, so that no file appears beside a newer store. If a writer is at work
    # after all, this look may fail, and the next one is right.
    with suppress(sqlite3.DatabaseError), closing(connect_read_only(path, at_rest=True)) as glance:
        if format_of(glance) > len(MIGRATIONS):
            raise NewerFormat(path)
    connection = connect_read_only(path)
    try:
        format_of(connection)
    except sqlite3.DatabaseError as error:
        connection.close()
        if is_damage(error) or error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise
        return connect_without_room(path)  # on a disk that is full or read-only
    return connection
