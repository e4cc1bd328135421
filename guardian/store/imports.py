"""Carries an import from the command that made it to whoever writes the store.

The command leaves a small database beside the real one. One transaction copies its rows, and with
them a note of what the profile is owed. The profile is a file of its own, so it names the last
import that it holds: after a crash between the two, the note is paid exactly once.
"""

import logging
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

from guardian.engine.tasks.profile import MOST_ENTRIES, Profile, Tally
from guardian.engine.tasks.records import Record
from guardian.engine.tasks.tracker import Tracker
from guardian.errors import Refusal
from guardian.store import activity, state
from guardian.store.database import transaction
from guardian.store.faults import explained
from guardian.store.formats import migrate
from guardian.store.periods import Periods, add_periods
from guardian.store.profile_file import save_profile
from guardian.store.tasks import save_groups
from guardian.system.home import Home
from guardian.system.text_files import write_refusal

log = logging.getLogger(__name__)

_OWED, _PERIODS = "import_owed", "import_periods"
_Key = TypeVar("_Key")
_Tally = TypeVar("_Tally", bound=Tally)


@contextmanager
def staged(
    home: Home, records: Iterable[Record], periods: Periods, profile: Profile, links: Any
) -> Iterator[None]:
    """Within this block `take_import` can be asked for. `profile.last_import` names the import."""
    path = _parcel(home)
    try:
        try:
            path.unlink(missing_ok=True)
            path.touch(mode=0o600)
        except OSError as error:
            raise write_refusal(path, error) from error
        with explained(), closing(sqlite3.connect(path, isolation_level=None)) as parcel:
            parcel.execute("PRAGMA journal_mode = OFF")
            migrate(parcel)
            with transaction(parcel):
                activity.add_records(parcel, records)
                state.save_state(parcel, _PERIODS, list(periods))
                state.save_state(parcel, _OWED, {"profile": profile.to_json(), "links": links})
        yield
    finally:
        path.unlink(missing_ok=True)


def take_import(home: Home, connection: sqlite3.Connection, tracker: Tracker) -> None:
    """For the holder of the writer's lock. SQLite does the copying, so memory stays flat."""
    path = _parcel(home)
    if not path.is_file():
        raise Refusal("The import was called off, and nothing was changed: start it again.")
    _pay(home, connection, tracker)  # an earlier note must not be overwritten
    with closing(sqlite3.connect(path)) as parcel:
        periods, owed = state.load_state(parcel, _PERIODS), state.load_state(parcel, _OWED)
    connection.execute("ATTACH ? AS parcel", [str(path)])
    try:
        connection.execute("PRAGMA parcel.cache_size = -64")  # KB; each page is read once
        with transaction(connection):
            connection.execute("INSERT INTO main.stays SELECT * FROM parcel.stays")
            connection.execute("INSERT INTO main.suspensions SELECT * FROM parcel.suspensions")
            add_periods(connection, ((start, end) for start, end in periods))
            state.save_state(connection, _OWED, owed)
    finally:
        connection.execute("DETACH parcel")
    finish_import(home, connection, tracker)


def finish_import(home: Home, connection: sqlite3.Connection, tracker: Tracker) -> None:
    """Give the profile what it is still owed, if anything. On failure, the next start does."""
    try:
        _pay(home, connection, tracker)
    except Refusal as refusal:
        log.warning("An import is not in the profile's file yet: %s", refusal)


def _pay(home: Home, connection: sqlite3.Connection, tracker: Tracker) -> None:
    with explained():
        owed = state.load_state(connection, _OWED)
    if owed is None:
        return
    profile, lesson = tracker.profile, Profile.from_json(owed["profile"])
    if profile.last_import != lesson.last_import:
        profile.apps = _summed(profile.apps, lesson.apps)
        profile.transitions = _summed(profile.transitions, lesson.transitions)
        hours = zip(profile.focus_by_hour, lesson.focus_by_hour, strict=True)
        profile.focus_by_hour = [ours + theirs for ours, theirs in hours]
        profile.last_import = lesson.last_import
        profile.revision += 1
    tracker.adopt_groups(owed["links"])
    save_profile(home, profile)
    with transaction(connection):
        save_groups(connection, tracker)
        connection.execute("DELETE FROM state WHERE name = ?", [_OWED])


def _summed(live: dict[_Key, _Tally], imported: dict[_Key, _Tally]) -> dict[_Key, _Tally]:
    """The stalest first, as the profile keeps them. What is only imported pushes nothing out."""
    room = max(MOST_ENTRIES - len(live), 0)
    new = [key for key in imported if key not in live]
    new.sort(key=lambda key: imported[key].last_at, reverse=True)
    for key in live.keys() & imported.keys():
        for name in (each.name for each in fields(live[key])):
            both = getattr(live[key], name), getattr(imported[key], name)
            setattr(live[key], name, max(both) if name == "last_at" else sum(both))
    merged = live | {key: imported[key] for key in new[:room]}
    return dict(sorted(merged.items(), key=lambda entry: entry[1].last_at))


def _parcel(home: Home) -> Path:
    return home.data / "import.db"
