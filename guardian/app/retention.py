"""`privacy.retention`: old titles leave the store and its backups. Kept copies go whole."""

import logging
import shutil
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import tzinfo
from pathlib import Path

from guardian.app.session import Session
from guardian.durations import DAY
from guardian.engine.context import Context, believed_time
from guardian.engine.tasks.catalog import Catalog
from guardian.engine.tasks.profile import Profile
from guardian.engine.wall_clock import start_of, wall_of
from guardian.errors import Refusal
from guardian.settings.schema import Settings
from guardian.store.activity import has_old_stays, roll_up
from guardian.store.backups import Backup, changing_backups, list_backups
from guardian.store.faults import Damaged, explained, transaction
from guardian.store.formats import check_file, connect_read_only, migrate
from guardian.store.kept_files import kept_copies
from guardian.store.profile_file import read_profile, save_profile
from guardian.store.state import load_tracker, save_groups, save_tasks
from guardian.system.home import Home
from guardian.system.logs import empty_logs

log = logging.getLogger(__name__)

# Damaged, replaced and old-format files, which are of use only as they are:
KEEP_COPIES = 30 * DAY
KEEP_COPIES_WITH_OLD_TITLES = 7 * DAY


@dataclass(frozen=True)
class Limits:
    """Whole days only, so that no day is half detail and half total."""

    now: float
    cutoff: float
    settings: Settings
    zone: tzinfo

    @classmethod
    def at(cls, context: Context, now: float) -> "Limits":
        now, zone = believed_time(context.memory, now), context.zone
        day = wall_of(now - context.settings.privacy.retention, zone).date()
        return cls(now, start_of(day, zone), context.settings, zone)


def thin_out_store(session: Session, limits: Limits, now: float) -> None:
    """On the engine's thread."""
    session.writer.prepare()
    session.save(now)
    deleted = roll_up(session.connection, limits.cutoff, limits.zone)
    session.engine.tracker.drop_stale(limits.now, limits.cutoff)
    session.save(now)
    session.writer.compact(rewrite=deleted)


def thin_out_copies(home: Home, catalog: Catalog, limits: Limits) -> None:
    """On any thread."""
    with changing_backups:
        for backup in list_backups(home):
            try:
                _thin_out_backup(backup, catalog, limits)
            except Damaged:
                log.warning("The backup of %s was damaged, and is removed", backup.day)
                shutil.rmtree(backup.folder, ignore_errors=True)
        for path in kept_copies(home):
            with suppress(OSError):
                if limits.now - path.stat().st_mtime > _life_of(path, limits):
                    path.unlink()
    empty_logs(home, begun_before=limits.cutoff)


def _life_of(copy: Path, limits: Limits) -> float:
    life = min(KEEP_COPIES, limits.settings.privacy.retention)
    with suppress(sqlite3.Error), closing(connect_read_only(copy, at_rest=True)) as connection:
        if has_old_stays(connection, limits.cutoff):
            return min(life, KEEP_COPIES_WITH_OLD_TITLES)
    return life


def _thin_out_backup(backup: Backup, catalog: Catalog, limits: Limits) -> None:
    """One that holds nothing old stays as it is, also in its format."""
    check_file(backup.database)
    profile = Profile()
    with suppress(Refusal, ValueError):
        profile = read_profile(backup.profile)
    with explained(), closing(sqlite3.connect(backup.database, isolation_level=None)) as copy:
        copy.execute("PRAGMA cache_size = -256")
        copy.execute("PRAGMA secure_delete = ON")
        with suppress(_NothingOld):
            with transaction(copy):
                migrate(copy)
                _drop_old(copy, profile, catalog, limits)
            copy.execute("VACUUM")
    if profile.revision:
        save_profile(Home.at(backup.folder), profile)


class _NothingOld(Exception):
    """Takes the migration back."""


def _drop_old(copy: sqlite3.Connection, profile: Profile, catalog: Catalog, limits: Limits) -> None:
    tracker, saved_at, whole = load_tracker(copy, limits.settings, limits.zone, catalog, profile)
    before = tracker.revision, tracker.groups_revision
    tracker.drop_stale(limits.cutoff, limits.cutoff)
    changed = not whole or before != (tracker.revision, tracker.groups_revision)
    if not (roll_up(copy, limits.cutoff, limits.zone) or changed):
        raise _NothingOld
    save_tasks(copy, tracker, saved_at or limits.now)
    save_groups(copy, tracker)
