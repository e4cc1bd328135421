"""The tasks that are open, and the documents that are known to belong together."""

import sqlite3
from datetime import tzinfo
from typing import NamedTuple

from guardian.engine.tasks.catalog import Catalog
from guardian.engine.tasks.profile import Profile
from guardian.engine.tasks.tracker import Tracker
from guardian.settings.schema import Settings
from guardian.store.state import load_state, save_state


def load_tracker(
    connection: sqlite3.Connection,
    settings: Settings,
    zone: tzinfo,
    catalog: Catalog,
    profile: Profile,
) -> tuple[Tracker, float | None, bool]:
    """With when it was saved, if ever, and whether it was whole. If not, it starts anew."""
    try:
        tasks = load_state(connection, "tasks") or {"at": None, "snapshot": None}
        tracker = Tracker(settings, zone, catalog, profile, tasks["snapshot"])
        tracker.adopt_groups(load_state(connection, "groups") or ())
        return tracker, tasks["at"], True
    except (LookupError, TypeError, ValueError):
        return Tracker(settings, zone, catalog, profile), None, False


class OpenSuspension(NamedTuple):
    """Its outcome is not known, so it has no row in `suspensions` yet."""

    id: str
    left_at: float
    left_for: str
    nudged_at: float | None
    answer: str | None


def open_suspensions(connection: sqlite3.Connection) -> list[OpenSuspension]:
    tasks = load_state(connection, "tasks")
    stored = tasks["snapshot"]["open"] if tasks else ()
    return [OpenSuspension(*(left[name] for name in OpenSuspension._fields)) for left in stored]


def save_tasks(connection: sqlite3.Connection, tracker: Tracker, now: float) -> None:
    save_state(connection, "tasks", {"at": now, "snapshot": tracker.snapshot()})


def save_groups(connection: sqlite3.Connection, tracker: Tracker) -> None:
    save_state(connection, "groups", tracker.groups())
