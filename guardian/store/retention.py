"""Rolls old detail up into totals for each day and app, which hold no titles."""

import sqlite3
from datetime import time, tzinfo
from math import inf

from guardian.engine.wall_clock import next_time_of_day, wall_of
from guardian.store.activity import delete_stays, first_stay
from guardian.store.faults import transaction
from guardian.store.periods import remember_periods

_ADD_DAY = """
INSERT INTO daily_totals
SELECT :day, app, kind, sum(end - start), sum((end - start) * (task != '')), count(*)
FROM stays WHERE start >= :start AND start < :end GROUP BY app, kind
ON CONFLICT DO UPDATE SET
    seconds = seconds + excluded.seconds,
    task_seconds = task_seconds + excluded.task_seconds,
    stays = stays + excluded.stays
"""


def roll_up(connection: sqlite3.Connection, cutoff: float, zone: tzinfo) -> bool:
    """`cutoff` is the start of a day. Returns whether anything was deleted."""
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
