"""The writer's hold on guardian.db, through a full disk and other programs' meddling."""

import logging
import os
import sqlite3
from pathlib import Path
from typing import NamedTuple

from guardian.errors import Refusal
from guardian.store.database import open_database, open_for_reading, recover, store_in_memory
from guardian.store.faults import Damaged, explained
from guardian.store.formats import NewerFormat, copy_database, write_ahead_log
from guardian.store.kept_files import draft_for, keep_copy, replace_database
from guardian.system.home import Home
from guardian.system.text_files import write_refusal

log = logging.getLogger(__name__)


class _Seen(NamedTuple):
    files: tuple[int | None, ...]  # the inodes of the database and its write-ahead log
    written_at: int | None
    own_changes: int


class Writer:
    """Where nothing can be written it still reads, and tries again before each write."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self.notices: list[str] = []  # for the person
        self._seen, self._read_only = _Seen((), None, 0), True
        self.may_be_behind = False  # it was opened anew, and may lack what its writer holds
        self.connection: sqlite3.Connection
        self._open()

    def prepare(self) -> None:
        """Before a write. Raises a refusal if there can be none."""
        if self._read_only:
            reader = self.connection
            self._connect()
            reader.close()
            self.may_be_behind = True

    def was_replaced(self) -> bool:
        """As a sync tool does. What we write then goes to a file that no longer has a name."""
        if self._read_only:
            return False
        before, now = self._seen, self._look()
        # Windows is late in noting our own writes, and lets nobody else replace an open file.
        overwritten = now.written_at != before.written_at and now.own_changes == before.own_changes
        if now.files != before.files or (overwritten and os.name == "posix"):
            return True
        self._seen = now
        return False

    def put_back(self) -> None:
        """Our file takes its place again. The one that was there is kept beside it."""
        path = self._home.database
        draft = draft_for(path)
        now = self._look()
        written_over = (
            now.files[0] == self._seen.files[0] and now.written_at != self._seen.written_at
        )
        self._home.prepare()
        try:
            copy_database(self.connection, draft)
            kept = f" What was there is kept as {keep_copy(path)}." if path.exists() else ""
            self._let_go()
            replace_database(self._home, draft)
            self._open()
        except Damaged:
            draft.unlink(missing_ok=True)
            self.recover()
            self.notices.pop()  # it was no damage of the disk's
            kept = " What was there is kept beside it."
        except OSError as error:
            raise write_refusal(path, error) from error
        outcome = (
            "Your open reminders and notes were put back, but ended ones may be open again."
            if written_over
            else "Yours was put back."
        )
        self.notices.append(
            f"Another program replaced or removed {path.name}. {outcome}{kept} "
            "Leave this folder out of any sync."
        )

    def recover(self) -> None:
        log.exception("The database is damaged")
        self._let_go()
        self.notices.append(recover(self._home))
        self._open()

    def compact(self, *, rewrite: bool) -> bool:
        """So that what was deleted is in no corner of a page, nor in the write-ahead log.

        False if another program's reading keeps the log.
        """
        with explained():
            if rewrite:
                self.connection.execute("VACUUM")
            (blocked, *_) = self.connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        self._seen = self._look()._replace(files=self._seen.files)
        return not blocked

    def close(self) -> None:
        self.connection.close()

    def _let_go(self) -> None:
        """If the mending then fails, as on a full disk, the next write starts it again."""
        self.connection.close()
        self.connection, self._read_only, self.may_be_behind = store_in_memory(), True, True

    def _open(self) -> None:
        try:
            self._connect()
        except (Damaged, NewerFormat):
            raise
        except Refusal as refusal:
            try:
                self.connection = open_for_reading(self._home)
            except Refusal:
                raise refusal from None
            self._read_only = True

    def _connect(self) -> None:
        self.connection, notice = open_database(self._home)
        self.notices += [notice] if notice else []
        self._read_only, self._seen = False, self._look()

    def _look(self) -> _Seen:
        main, journal = map(_stat, (self._home.database, write_ahead_log(self._home.database)))
        files = tuple(each and each.st_ino for each in (main, journal))
        return _Seen(files, main and main.st_mtime_ns, self.connection.total_changes)


def _stat(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except OSError:
        return None
