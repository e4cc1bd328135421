import os
import random
import shutil
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date, timedelta

import psutil
import pytest

from guardian.app.api import Api
from guardian.errors import Refusal
from guardian.store import formats
from guardian.store.backups import back_up, last_good_backup, list_backups, remove_backups
from guardian.store.database import open_database, open_for_reading, recover
from guardian.store.faults import Damaged, is_damage, transaction
from guardian.store.kept_files import kept_copies
from guardian.system.home import Home
from tests.rig.systems import full_disk, on_unix

DAY = date(2027, 3, 1)
PAGE = 4096
INSERT = "INSERT INTO state VALUES (?, ?)"


@pytest.fixture
def home(tmp_path):
    name = "a home #1 100%" if sys.platform == "win32" else "a home? #1 100%"
    return Home.at(tmp_path / name)


def add(home, *names, value="{}"):
    with closing(open_database(home)[0]) as connection, transaction(connection):
        connection.executemany(INSERT, [(name, value) for name in names])


def names_in(home):
    with closing(open_for_reading(home)) as connection:
        return {name for name, _ in connection.execute("SELECT name, value FROM state")}


def reopen(home):
    connection, notice = open_database(home)
    with closing(connection):
        assert formats.is_sound(connection)
    return notice


def files_of(home):
    return {path.name: path.read_bytes() for path in home.data.iterdir() if path.is_file()}


def overwrite(path, offset, data):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)


def ruin_page_of(home, text):
    overwrite(home.database, home.database.read_bytes().index(text) // PAGE * PAGE, b"?" * PAGE)


def as_after_a_crash(home, script):
    """A copy of the home, taken while its last commit is only in the write-ahead log."""
    with closing(open_database(home)[0]) as connection:
        connection.executescript(script)
        return Home.at(shutil.copytree(home.data, home.data.with_name("crashed")))


def test_reading_a_new_home_finds_nothing_and_makes_nothing(home):
    assert names_in(home) == set()
    assert not home.data.exists()


@on_unix
def test_every_file_is_private(home):
    with closing(open_database(home)[0]):
        back_up(home, DAY)
        assert {path.stat().st_mode & 0o077 for path in home.data.rglob("*")} == {0}


def test_a_failed_transaction_undoes_only_itself(home):
    with closing(open_database(home)[0]) as connection, transaction(connection):
        connection.execute(INSERT, ("outer", ""))
        with pytest.raises(sqlite3.IntegrityError), transaction(connection):
            connection.executemany(INSERT, [("inner", ""), ("outer", "")])
    assert names_in(home) == {"outer"}


@pytest.mark.parametrize(
    ("pragma", "cause"), [("max_page_count = 1", "disk is full"), ("query_only = 1", "read-only")]
)
def test_a_store_that_takes_no_more_refuses_and_keeps_its_data(home, pragma, cause):
    add(home, "old")
    with closing(open_database(home)[0]) as connection:
        connection.execute(f"PRAGMA {pragma}")
        with pytest.raises(Refusal, match=cause), transaction(connection):
            connection.execute(INSERT, ("new", "x" * 100_000))
        assert not connection.in_transaction
    assert names_in(home) == {"old"}


def test_a_disk_without_a_free_byte_can_be_read_and_is_not_taken_for_damage(home):
    add(home, "old")
    with full_disk():
        with pytest.raises(Refusal, match="full"):
            add(home, "new")
        with pytest.raises(Refusal, match="full"):
            back_up(home, DAY)
        names = names_in(home)
    assert (names, reopen(home), list_backups(home)) == ({"old"}, None, [])


def test_a_newer_format_is_refused_untouched(home):
    crashed = as_after_a_crash(home, "PRAGMA user_version = 99")
    for each in (home, crashed):
        before = files_of(each)
        for opener in (open_database, open_for_reading):
            with pytest.raises(Refusal, match="newer"):
                opener(each)
        after = files_of(each)
        for files in (before, after) if each is crashed else ():
            del files["guardian.db-shm"]  # an index of the log, which any reader rebuilds
        assert after == before


def test_a_migration_happens_whole_or_not_at_all(home):
    add(home, "old")
    script = "DELETE FROM state; SELECT nonsense"
    formats.MIGRATIONS.append(lambda connection: list(map(connection.execute, script.split(";"))))
    try:
        with pytest.raises(sqlite3.OperationalError):
            open_database(home)
        script = "UPDATE state SET name = name || ' migrated'"
        assert (reopen(home), reopen(home), names_in(home)) == (None, None, {"old migrated"})
    finally:
        formats.MIGRATIONS.pop()


def test_a_crash_loses_nothing_and_is_no_damage(home):
    crashed = as_after_a_crash(home, "INSERT INTO state VALUES ('last', zeroblob(50000))")
    assert (reopen(crashed), names_in(crashed)) == (None, {"last"})


@on_unix
def test_opening_reads_no_more_of_a_large_store(home):
    def bytes_read_by_opening():
        before = psutil.Process().io_counters().read_chars
        open_database(home)[0].close()
        return psutil.Process().io_counters().read_chars - before

    add(home, "first")
    small = bytes_read_by_opening()
    add(home, *map(str, range(5000)), value="x" * 1000)
    assert bytes_read_by_opening() < small + 10 * PAGE


@pytest.mark.parametrize(
    "ruin",
    [
        lambda data: b"",
        lambda data: data[:1],
        lambda data: data[:100],
        lambda data: data[: len(data) // 2],
        lambda data: data[:-7],
        lambda data: bytes(len(data)),
        lambda data: random.Random(1).randbytes(len(data)),
        lambda data: data.replace(b"CREATE TABLE state", b"CREATE \xff\xfeBLE state"),
    ],
    ids=["empty", "a byte", "header", "half", "torn", "zeros", "garbage", "schema"],
)
def test_a_ruined_file_is_kept_and_the_backup_restored(home, ruin):
    add(home, "old")
    back_up(home, DAY)
    ruined = ruin(home.database.read_bytes())
    home.database.write_bytes(ruined)
    assert "guardian.db.kept-1" in reopen(home)
    assert files_of(home)["guardian.db.kept-1"] == ruined
    assert (reopen(home), names_in(home)) == (None, {"old"})


def test_truncation_is_found_behind_a_write_ahead_log(home):
    add(home, *map(str, range(100)), value="x" * 1000)
    crashed = as_after_a_crash(home, "INSERT INTO state VALUES ('last', zeroblob(50000))")
    os.truncate(crashed.database, crashed.database.stat().st_size - 10 * PAGE)
    assert "damaged" in reopen(crashed)
    assert {"0", "last"} <= names_in(crashed)


def test_without_a_backup_it_says_that_it_starts_empty(home):
    home.prepare()
    home.database.write_text("not a database" * 100)
    assert "starts empty" in reopen(home)


def test_a_bad_backup_is_passed_over(home):
    add(home, "old")
    back_up(home, DAY)
    os.truncate(back_up(home, DAY + timedelta(1)).database, PAGE)
    os.truncate(home.database, 0)
    assert f"backup of {DAY}" in reopen(home)


def test_a_backup_that_is_bad_only_deep_inside_is_passed_over(home):
    add(home, *map(str, range(100)), value="x" * 1000)
    back_up(home, DAY)
    add(home, "newer", value="y" * 1000)
    newer = Home.at(back_up(home, DAY + timedelta(1)).folder)
    ruin_page_of(newer, b"y" * 500)
    formats.check_file(newer.database)  # a glance finds nothing
    assert last_good_backup(home).day == DAY


def test_a_commit_waits_for_the_disk(home, monkeypatch):
    monkeypatch.undo()
    with closing(open_database(home)[0]) as connection:
        full = 2
        assert connection.execute("PRAGMA synchronous").fetchone() == (full,)
        assert connection.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_a_deleted_file_is_restored_with_a_notice(home):
    add(home, "old")
    back_up(home, DAY)
    home.database.unlink()
    assert reopen(home).startswith(f"The database was gone. The backup of {DAY} was restored")
    assert (reopen(home), names_in(home), kept_copies(home)) == (None, {"old"}, [])


def test_damage_met_later_loses_only_the_bad_page(home):
    names = [f"row {number}" for number in range(200)]
    with closing(open_database(home)[0]) as connection, transaction(connection):
        connection.executemany(INSERT, [(name, f"<{name}>".ljust(3000)) for name in names])
    ruin_page_of(home, b"<row 100>")
    with pytest.raises(sqlite3.DatabaseError) as raised:
        names_in(home)
    assert is_damage(raised.value)
    with pytest.raises(Damaged):
        back_up(home, DAY)
    assert "only part" in recover(home)
    assert set(names) - names_in(home) == {"row 100"}


def test_a_whole_table_is_newer_than_its_backup(home):
    add(home, "deleted since")
    back_up(home, DAY)
    with closing(open_database(home)[0]) as connection:
        connection.executescript("DELETE FROM state; INSERT INTO state VALUES ('added since', '')")
        (root,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'audit'")
    overwrite(home.database, (root[0] - 1) * PAGE, b"?" * PAGE)
    recover(home)
    assert (reopen(home), names_in(home)) == (None, {"added since"})


def test_one_backup_a_day_and_a_week_of_them_even_after_a_wrong_clock(home):
    add(home, "old")
    days = [date(2099, 1, 1), *(DAY + timedelta(number) for number in range(7))]
    for day in days:
        assert back_up(home, day)
        assert back_up(home, day) is None
    assert [backup.day for backup in list_backups(home)] == days[:0:-1]


def test_a_backup_from_another_thread_holds_what_was_committed(home):
    with closing(open_database(home)[0]) as connection, ThreadPoolExecutor() as pool:
        connection.execute(INSERT, ("committed", ""))
        with transaction(connection):
            connection.execute(INSERT, ("under way", ""))
            backup = pool.submit(back_up, home, DAY).result()
    assert names_in(Home.at(backup.folder)) == {"committed"}


def test_a_restore_goes_back_to_the_day_and_keeps_what_it_replaces(home):
    for number, name in enumerate(("first", "second")):
        add(home, name)
        home.profile.write_text(f'"{name}"')
        back_up(home, DAY + timedelta(number))
    with pytest.raises(Refusal, match="choose from 2027-03-02, 2027-03-01"):
        Api(home).backups.restore_day(date(2020, 1, 1))
    Api(home).backups.restore_day(DAY)
    assert (names_in(home) - {"memory"}, home.profile.read_text()) == ({"first"}, '"first"')
    assert b"second" in files_of(home)["guardian.db.kept-restore-1"]


def test_what_is_deleted_is_in_no_file_once_the_backups_are_removed(home):
    add(home, "salaries.xlsx")
    back_up(home, DAY)
    Api(home).backups.restore_day(DAY)
    with closing(open_database(home)[0]) as connection:
        connection.execute("DELETE FROM state")
    remove_backups(home)
    files = [path for path in home.data.rglob("*") if path.is_file()]
    assert [path for path in files if b"salaries" in path.read_bytes()] == []
