"""What there is to find: every reminder, open or ended, and each task that is still on record."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from datetime import tzinfo
from typing import Any

from guardian.app.requests import request
from guardian.engine.wall_clock import iso_time, spell_time
from guardian.settings.schema import Settings
from guardian.store.database import open_for_reading
from guardian.store.faults import explained
from guardian.system.home import Home

# Beside max(), SQLite takes a bare column from the same row: `app` is the last one used.
_TASKS = """
SELECT task, app, max(end), sum(end - start), group_concat(DISTINCT document || ' ' || title)
FROM stays WHERE task != '' GROUP BY task ORDER BY max(end) DESC
"""


@dataclass(frozen=True, slots=True)
class Candidate:
    title: str
    details: str  # searched too, but counts for less
    weight: float
    report: dict[str, Any]


def reminder_candidates(home: Home, settings: Settings) -> list[Candidate]:
    """The open ones first, and then the ended ones from the newest back."""
    reminders = request(home, "reminders", ended_too=True)
    reminders.sort(key=lambda each: (_has_ended(each), -each["id"]))
    return [
        Candidate(
            each["title"],
            f"{each['body']} {each['context'] or ''}",
            settings.priority.of(each["priority"]).relevance,
            {"kind": "reminder", **each},
        )
        for each in reminders
    ]


def task_candidates(home: Home, now: float, zone: tzinfo) -> list[Candidate]:
    """One for each name, the latest first. Only a task that is suspended now has an id."""
    suspended = {task["name"]: task for task in request(home, "status")["suspended"]}
    with closing(open_for_reading(home)) as connection, explained():
        rows = _tasks_in(connection)
    candidates = []
    for name, app, last_seen, seconds, titles in rows:
        task = suspended.get(name, {"id": None, "note": ""})
        report = {
            "kind": "task",
            "id": task["id"],
            "title": name,
            "app": app,
            "last_seen": iso_time(last_seen, zone),
            "when": spell_time(last_seen, now, zone),
            "seconds": round(seconds),
        }
        candidates.append(Candidate(name, f"{app} {task['note']} {titles}", 1.0, report))
    return candidates


def _has_ended(reminder: dict[str, Any]) -> bool:
    return reminder["status"] in ("done", "dismissed", "expired")


def _tasks_in(connection: sqlite3.Connection) -> list[tuple[str, str, float, float, str]]:
    connection.execute("PRAGMA temp_store = MEMORY")  # or a long sort spills titles into a file
    return connection.execute(_TASKS).fetchall()
