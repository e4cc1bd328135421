"""The tables of what the person did: stays, suspended tasks, focuses, and daily totals."""

import json
import re
import sqlite3
from collections.abc import Callable, Iterable, Mapping
from datetime import date, time, tzinfo
from math import inf
from operator import attrgetter

from guardian.engine.forms import Form
from guardian.engine.tasks.personal_model import FEATURES
from guardian.engine.tasks.records import PastFocus, Record, Stay, Suspension
from guardian.engine.wall_clock import next_time_of_day, wall_of
from guardian.store.faults import transaction
from guardian.store.periods import remember_periods
from monitor.shared.identity import APP_ID

# In the order of the columns.
_STAY = Form(Stay, "start end app title document task kind site")
_SUSPENSION = Form(
    Suspension,
    """task_id task app context left_for left_at ended_at outcome forgotten nudged_at answer
    features default_confidence""",
)
_FOCUS = Form(PastFocus, "start end text outcome seconds_on seconds_off app context site document")
StayRow = tuple[object, ...]
stay_row: Callable[[Stay], StayRow] = attrgetter(*_STAY.fields.values())
_NUMBERED = re.compile(r" \(\d+\)$")
_ADD_DAY = """
INSERT INTO daily_totals
SELECT :day, app, kind, sum(end - start), sum((end - start) * (task != '')), count(*)
FROM stays WHERE start >= :start AND start < :end GROUP BY app, kind
ON CONFLICT DO UPDATE SET
    seconds = seconds + excluded.seconds,
    task_seconds = task_seconds + excluded.task_seconds,
    stays = stays + excluded.stays
"""


def add_records(connection: sqlite3.Connection, records: Iterable[Record]) -> None:
    """Within the caller's transaction."""
    for record in records:
        if isinstance(record, Stay):
            table, row = "stays", _STAY.write(record)
        elif isinstance(record, PastFocus):
            table, row = "focuses", _FOCUS.write(record)
        else:
            # Features are stored by name, so that old rows stay readable when one is added.
            features = record.features and json.dumps(FEATURES.write(record.features))
            table, row = "suspensions", _SUSPENSION.write(record, features=features)
        connection.execute(f"INSERT INTO {table} VALUES (:{', :'.join(row)})", row)


def add_stay_rows(connection: sqlite3.Connection, rows: Iterable[StayRow]) -> None:
    """Much quicker for very many. Within the caller's transaction."""
    connection.executemany(f"INSERT INTO stays VALUES ({', '.join('?' * len(_STAY.fields))})", rows)


def load_focuses(connection: sqlite3.Connection, since: float, until: float) -> list[PastFocus]:
    """Those begun in that time, the oldest first."""
    query = "SELECT * FROM focuses WHERE start >= ? AND start < ? ORDER BY start"
    rows = connection.execute(query, (since, until))
    return [_FOCUS.read(dict(zip(_FOCUS.fields, row, strict=True))) for row in rows]


def delete_stays(
    connection: sqlite3.Connection, condition: str, values: Mapping[str, object]
) -> tuple[int, set[str]]:
    """Returns how many went, and the documents and tasks that went with their last stay.

    Such a name also leaves the rows that were only named after it.
    """
    names, tasks = set[str](), set[str]()
    query = f"SELECT document, task FROM stays WHERE {condition}"
    for document, task in connection.execute(query, values):
        names.add(document)
        tasks.add(task)
    count = connection.execute(f"DELETE FROM stays WHERE {condition}", values).rowcount
    for document, task in connection.execute("SELECT document, task FROM stays"):
        names.discard(document)
        tasks.difference_update((document, task))
    names = (names | tasks) - {""}
    connection.create_function("is_gone", 1, lambda task: bool({task, _plain(task)} & names))
    connection.execute("UPDATE stays SET task = document WHERE is_gone(task)")
    connection.execute("DELETE FROM suspensions WHERE is_gone(task)")
    connection.execute("DELETE FROM focuses WHERE is_gone(document) OR is_gone(text)")
    return count, names


def _plain(task: str) -> str:
    """Without the number that tells it from another task of its name."""
    return _NUMBERED.sub("", task) if task.endswith(")") else task


def task_names(connection: sqlite3.Connection) -> set[str]:
    return {name for (name,) in connection.execute("SELECT task FROM stays WHERE task != ''")}


def documents_of_task(
    connection: sqlite3.Connection, task: str
) -> list[tuple[str, str, str, str, float]]:
    """The app, last title, site, name and last moment of each, the longest used first."""
    connection.execute("PRAGMA temp_store = MEMORY")
    query = (
        "SELECT app, title, site, document, max(end) FROM stays WHERE task = ? "
        "GROUP BY app, site, document ORDER BY sum(end - start) DESC"
    )
    return connection.execute(query, [task]).fetchall()


def move_stays(
    connection: sqlite3.Connection, old: str, new: str, moves: Callable[[str, str, str, str], bool]
) -> None:
    """To another task, by their app, title, site and document. Within the caller's transaction.

    A suspension goes along with the last stay before it.
    """
    connection.create_function("moves", 4, moves)
    names = {"old": old, "new": new}
    connection.execute(
        "UPDATE suspensions SET task = :new WHERE task = :old AND coalesce(("
        "SELECT moves(stays.app, title, site, document) FROM stays "
        "WHERE start < left_at AND stays.task = :old ORDER BY start DESC LIMIT 1), true)",
        names,
    )
    connection.execute(
        "UPDATE stays SET task = :new WHERE task = :old AND moves(app, title, site, document)",
        names,
    )


def past_tasks(connection: sqlite3.Connection) -> list[tuple[str, str, float, float, str]]:
    """The name, app, last moment, seconds and titles of each, the latest first."""
    connection.execute("PRAGMA temp_store = MEMORY")  # or a long sort spills titles into a file
    # Beside max(), SQLite takes a bare column from the same row: `app` is the last one used.
    return connection.execute(
        "SELECT task, app, max(end), sum(end - start), "
        "group_concat(DISTINCT document || ' ' || title) "
        "FROM stays WHERE task != '' GROUP BY task ORDER BY max(end) DESC"
    ).fetchall()


def windows_on_record(connection: sqlite3.Connection) -> sqlite3.Cursor:
    """The app, title and site of each."""
    connection.execute("PRAGMA temp_store = MEMORY")
    return connection.execute("SELECT DISTINCT app, title, site FROM stays")


def most_used_apps(connection: sqlite3.Connection, since: float) -> list[str]:
    query = (
        "SELECT app FROM stays WHERE start > ? AND app NOT IN ('', ?) "
        "GROUP BY app ORDER BY sum(end - start) DESC LIMIT 20"
    )
    return [app for (app,) in connection.execute(query, (since, APP_ID))]


def days_on_record(connection: sqlite3.Connection, zone: tzinfo) -> set[date]:
    """Hops along the index from day to day, and so reads one stay of each."""
    rolled_up = connection.execute("SELECT DISTINCT day FROM daily_totals")
    days, since = {date.fromisoformat(day) for (day,) in rolled_up}, 0.0
    while (start := first_stay(connection, since)) < inf:
        days.add(wall_of(start, zone).date())
        since = next_time_of_day(time.min, start, zone)
    return days


def first_stay(connection: sqlite3.Connection, since: float) -> float:
    query = "SELECT min(start) FROM stays WHERE start >= ?"
    return float(connection.execute(query, [since]).fetchone()[0] or inf)


def roll_up(connection: sqlite3.Connection, cutoff: float, zone: tzinfo) -> bool:
    """Into totals without titles. `cutoff` starts a day. Returns whether anything was deleted."""
    changes = connection.total_changes
    with transaction(connection):
        if has_old_stays(connection, cutoff):
            remember_periods(connection)
            end = -inf
            while (start := first_stay(connection, end)) < cutoff:
                end = min(next_time_of_day(time.min, start, zone), cutoff)
                day = {"day": str(wall_of(start, zone).date()), "start": start, "end": end}
                connection.execute(_ADD_DAY, day)
            delete_stays(connection, "start < :cutoff", {"cutoff": cutoff})
        connection.execute("DELETE FROM suspensions WHERE left_at < ?", [cutoff])
        connection.execute("DELETE FROM focuses WHERE start < ?", [cutoff])
        connection.execute("DELETE FROM audit WHERE t < ?", [cutoff])
        connection.execute("DELETE FROM undo WHERE t < ?", [cutoff])
        # A "Later" that has ended is only a window's title by now.
        connection.execute(
            "DELETE FROM reminders WHERE way_back NOTNULL AND ended NOTNULL AND created_at < ?",
            [cutoff],
        )
    return connection.total_changes != changes


def has_old_stays(connection: sqlite3.Connection, cutoff: float) -> bool:
    return first_stay(connection, -inf) < cutoff
