"""The days and apps that are on record, so that nobody has to guess how one is spelled."""

import sqlite3
import time
from contextlib import closing
from datetime import date, tzinfo
from datetime import time as time_of_day
from typing import NamedTuple

from guardian.app.requests import request
from guardian.durations import DAY
from guardian.engine.wall_clock import next_time_of_day, wall_of
from guardian.settings.file import load_settings
from guardian.settings.zones import effective_zone
from guardian.store.database import open_for_reading
from guardian.store.faults import explained
from guardian.system.home import Home
from monitor.names import OWN_APP

_RECENT_APPS = """
SELECT app FROM stays WHERE start > ? AND app NOT IN ('', ?)
GROUP BY app ORDER BY sum(end - start) DESC LIMIT 20
"""


class Recorded(NamedTuple):
    today: date
    days: list[date]  # today, and then the others from the newest back
    apps: list[str]  # those most used in the last month


def load_recorded(home: Home) -> Recorded:
    zone = effective_zone(load_settings(home.config))
    request(home, "status")  # whoever writes the store saves first
    now = time.time()
    with explained(), closing(open_for_reading(home)) as connection:
        apps = [app for (app,) in connection.execute(_RECENT_APPS, (now - 30 * DAY, OWN_APP))]
        days = _days(connection, zone)
    today = wall_of(now, zone).date()
    return Recorded(
        today, [today, *sorted(days - {today}, reverse=True)], sorted(apps, key=str.casefold)
    )


def _days(connection: sqlite3.Connection, zone: tzinfo) -> set[date]:
    """Hops along the index from day to day, and so reads one stay of each."""
    rolled_up = connection.execute("SELECT DISTINCT day FROM daily_totals")
    days, since = {date.fromisoformat(day) for (day,) in rolled_up}, 0.0
    query = "SELECT min(start) FROM stays WHERE start >= ?"
    while (start := connection.execute(query, [since]).fetchone()[0]) is not None:
        days.add(wall_of(start, zone).date())
        since = next_time_of_day(time_of_day.min, start, zone)
    return days
