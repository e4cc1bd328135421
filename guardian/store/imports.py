"""Carries an import from the command that made it to whoever writes the store.

The command leaves a small database beside the real one. One transaction copies its rows, and with
them a note of what the profile still lacks. The profile is a file of its own, so it names the last
import that it holds: after a crash between the two, the note is merged exactly once.
"""

import logging
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

from guardian.engine.tasks.profile import Profile, Tally
from guardian.engine.tasks.records import Suspension
from guardian.engine.tasks.thresholds import MOST_ENTRIES
from guardian.engine.tasks.tracker import Tracker
from guardian.errors import Refusal
from guardian.store import activity, state
from guardian.store.faults import explained, transaction
from guardian.store.formats import migrate
from guardian.store.periods import add_periods, in_stays
from guardian.store.profile_file import save_profile
from guardian.store.state import save_groups
from guardian.system.home import Home
from guardian.system.text_files import writing

log = logging.getLogger(__name__)

_PENDING, _PERIODS = "import_owed", "import_periods"
_Key = TypeVar("_Key")
_Tally = TypeVar("_Tally", bound=Tally)


@contextmanager
def staged(
    home: Home,
    stays: Iterable[activity.StayRow],
    suspensions: Iterable[Suspension],
    profile: Profile,
    links: Any,
) -> Iterator[None]:
    """Within this block `take_import` can be asked for. `profile.last_import` names the import."""
    path = _staged_path(home)
    try:
        with writing(path):
            path.unlink(missing_ok=True)
            path.touch(mode=0o600)
        with explained(), closing(sqlite3.connect(path, isolation_level=None)) as incoming:
            incoming.execute("PRAGMA journal_mode = OFF")
            migrate(incoming)
            with transaction(incoming):
                activity.add_stay_rows(incoming, stays)
                activity.add_records(incoming, suspensions)
                state.save_state(incoming, _PERIODS, in_stays(incoming))
                state.save_state(incoming, _PENDING, {"profile": profile.to_json(), "links": links})
        yield
    finally:
        _remove(path)


def take_import(home: Home, connection: sqlite3.Connection, tracker: Tracker) -> None:
    """For the holder of the writer's lock. SQLite does the copying, so memory stays flat."""
    path = _staged_path(home)
    if not path.is_file():
        raise Refusal("The import was called off, and nothing was changed: start it again.")
    _merge_pending(home, connection, tracker)  # an earlier note must not be overwritten
    with closing(sqlite3.connect(path)) as incoming:
        periods, pending = (
            state.load_state(incoming, _PERIODS),
            state.load_state(incoming, _PENDING),
        )
    connection.execute("ATTACH ? AS incoming", [str(path)])
    try:
        connection.execute("PRAGMA incoming.cache_size = -64")  # KB; each page is read once
        with transaction(connection):
            connection.execute("INSERT INTO main.stays SELECT * FROM incoming.stays")
            connection.execute("INSERT INTO main.suspensions SELECT * FROM incoming.suspensions")
            add_periods(connection, ((start, end) for start, end in periods))
            state.save_state(connection, _PENDING, pending)
    finally:
        connection.execute("DETACH incoming")
        _remove(path)
    finish_import(home, connection, tracker)


def finish_import(home: Home, connection: sqlite3.Connection, tracker: Tracker) -> None:
    """Give the profile what it still lacks, if anything. On failure, the next start does."""
    try:
        _merge_pending(home, connection, tracker)
    except Refusal as refusal:
        log.warning("An import is not in the profile's file yet: %s", refusal)


def _merge_pending(home: Home, connection: sqlite3.Connection, tracker: Tracker) -> None:
    with explained():
        pending = state.load_state(connection, _PENDING)
    if pending is None:
        return
    profile, imported = tracker.profile, Profile.from_json(pending["profile"])
    if profile.last_import != imported.last_import:
        profile.apps = _summed(profile.apps, imported.apps)
        profile.transitions = _summed(profile.transitions, imported.transitions)
        hours = zip(profile.focus_by_hour, imported.focus_by_hour, strict=True)
        profile.focus_by_hour = [ours + theirs for ours, theirs in hours]
        profile.last_import = imported.last_import
        profile.note_change()
    tracker.adopt_groups(pending["links"])
    save_profile(home, profile)
    with transaction(connection):
        save_groups(connection, tracker)
        connection.execute("DELETE FROM state WHERE name = ?", [_PENDING])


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


def _remove(path: Path) -> None:
    """Both sides try: after Ctrl+C, Windows keeps a file that the running program has open."""
    with suppress(OSError):
        path.unlink()


def _staged_path(home: Home) -> Path:
    return home.data / "import.db"
