"""The engine joined to the store. Whoever holds the writer's lock has the one session."""

import logging
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from math import inf

from guardian.app.results import Status
from guardian.engine.context import Context
from guardian.engine.core import Engine
from guardian.engine.effects import Audit, Effect, Erase, Save, Write
from guardian.engine.tasks.records import Record
from guardian.errors import Refusal
from guardian.integrations.calendars.cache import load_appointments
from guardian.settings.schema import Settings
from guardian.settings.zones import effective_zone, zone_named
from guardian.store.activity import add_records
from guardian.store.catalog_file import load_catalog_leniently
from guardian.store.faults import Damaged, explained, transaction
from guardian.store.imports import finish_import
from guardian.store.profile_file import load_profile, save_profile
from guardian.store.reminders import apply_writes, highest_numbers, load_notes, load_reminders
from guardian.store.state import load_memory, load_tracker, save_groups, save_memory, save_tasks
from guardian.store.writer import Writer
from guardian.system.home import Home
from monitor.events import Away

log = logging.getLogger(__name__)

MOST_UNSAVED_RECORDS = 50_000  # while the disk is full, the timeline gives way; reminders never do
SAVE_PROGRESS_EVERY = 120.0  # of the task in hand, and of the waits; a change of state goes at once


class Session:
    """It starts asleep, so that a command run with no instance delivers nothing."""

    def __init__(self, home: Home, settings: Settings, now: float, *, running: bool) -> None:
        self.home, self.running = home, running
        self.writer = Writer(home)
        self.notices = self.writer.notices
        self.profile, notice = load_profile(home)
        self.catalog, problem = load_catalog_leniently(home.apps)
        self.notices += filter(None, (notice, problem))
        # The running program adds to a status what only it knows.
        self.with_problems: Callable[[Status], Status] = lambda status: status
        self._can_take_back = False
        self._effects: list[Effect] = []
        self._writes: list[Write] = []
        self._records: list[Record] = []
        self._tasks_saved_at, self._progress_unsaved = -inf, False
        try:
            with explained():
                self.engine = self._restore_engine(settings, now)
        except Damaged:
            self.writer.recover()
            self.engine = self._restore_engine(settings, now)
        self.writer.may_be_behind = False
        self._saved_revisions = self._revisions()
        self._saved_habits = self._habits()
        self._saved_locations = self.engine.tracker.locations()
        finish_import(home, self.connection, self.engine.tracker)

    @property
    def connection(self) -> sqlite3.Connection:
        return self.writer.connection

    @contextmanager
    def change(self, now: float) -> Iterator[None]:
        """If the block ends well, what it did to reminders is on disk. If not, that is undone."""
        engine = self.engine
        self._collect()
        before_advance = len(self._writes)
        engine.advance(now)
        self._collect()
        if self.running:
            self.try_to_save(now)
        told, memory = engine.reminders.items(), deepcopy(engine.context.memory)
        writes, effects, revisions = len(self._writes), len(self._effects), self._revisions()
        self._can_take_back = True
        try:
            with explained():
                yield
            engine.tracker.keep_parts()
            self._collect()
            last_chance = not self.running and self._revisions() != revisions
            if self._can_take_back and (len(self._writes) > writes or last_chance):
                if not self.running:
                    self._leave_out_passing_time(before_advance, writes, tasks_too=not last_chance)
                self.save(now)
        except Exception:
            if self._can_take_back:
                self._collect()
                engine.reminders.reset(told)
                engine.context.memory = memory
                del self._writes[writes:], self._effects[effects:]
            raise
        engine.advance(now)

    def keep_whatever_follows(self) -> None:
        """For a change that does its own saving, and must not be undone if a later step fails."""
        self._can_take_back = False

    def take_effects(self) -> list[Effect]:
        """All but the writes, which `save` carries out."""
        self._collect()
        effects, self._effects = self._effects, []
        return effects

    @property
    def must_save(self) -> bool:
        """Reminders are saved at once."""
        changed = self._writes or self.writer.may_be_behind
        return bool(changed) or self.engine.context.memory != self._saved_memory

    @property
    def should_save(self) -> bool:
        """Activity can wait a little, to spare the disk."""
        return bool(self._records) or self._revisions() != self._saved_revisions

    def save(self, now: float, *, habits: bool = True) -> None:
        """`habits` are the groups and the focus counts: large, ever changing, and no great loss."""
        self._collect()
        self._check_file()
        progress_due = habits or abs(now - self._tasks_saved_at) >= SAVE_PROGRESS_EVERY
        self._progress_unsaved |= self.should_save
        tasks = self._revisions() != self._saved_revisions or (
            self._progress_unsaved and progress_due
        )
        habits = habits and self._habits() != self._saved_habits
        if not (self.must_save or self.should_save or tasks or habits):
            return
        self.writer.prepare()
        try:
            self._write(now, tasks, habits)
        except Damaged:
            self.writer.recover()
        self._check_file()
        if self.writer.may_be_behind:
            self._write(now, tasks, habits)

    def _check_file(self) -> None:
        if self.writer.was_replaced():
            self.writer.put_back()

    def try_to_save(self, now: float, *, habits: bool = True) -> str | None:
        """The reason, if it could not. Nothing is dropped: the next save tries again."""
        try:
            self.save(now, habits=habits)
        except Refusal as refusal:
            return str(refusal)
        return None

    def close(self) -> None:
        self.writer.close()

    def _leave_out_passing_time(self, start: int, end: int, tasks_too: bool) -> None:
        """A command stores what it was asked to, and nothing that its reading of the clock did.

        That follows from the clock again whenever it is next read, and this one may be wrong.
        """
        touched = set(map(_subject, self._writes[end:]))
        self._writes[start:end] = [w for w in self._writes[start:end] if _subject(w) in touched]
        if tasks_too:
            self._records, self._saved_revisions = [], self._revisions()

    def _restore_engine(self, settings: Settings, now: float) -> Engine:
        connection, zone = self.connection, effective_zone(settings)
        memory, (reminder_id, change) = load_memory(connection), highest_numbers(connection)
        memory.last_reminder_id = max(memory.last_reminder_id, reminder_id)
        memory.last_change = max(memory.last_change, change)
        self._saved_memory = deepcopy(memory)
        tracker, at, whole = load_tracker(connection, settings, zone, self.catalog, self.profile)
        if not whole:
            self.notices.append("The list of what you were doing was damaged, and starts anew.")
        tracker.observe(Away(min(at or now, now), "sleep"))
        try:
            last_zone = zone_named(memory.zone) if memory.zone else zone
        except Refusal:  # the system's zone had no name
            last_zone = zone
        told = load_reminders(connection) + load_notes(connection)
        engine = Engine(Context(settings, last_zone, memory), tracker, told)
        engine.reminders.note_clock(at or now)
        engine.configure(settings, zone)
        engine.set_appointments(load_appointments(self.home, settings.calendar.sources))
        return engine

    def _collect(self) -> None:
        if self.engine.context.effects:
            for effect in self.engine.take_effects():
                if isinstance(effect, Write):
                    self._writes.append(effect)
                else:
                    self._effects.append(effect)
        self._records += self.engine.tracker.take_records()
        del self._records[:-MOST_UNSAVED_RECORDS]

    def _write(self, now: float, tasks: bool, habits: bool) -> None:
        engine, connection = self.engine, self.connection
        memory = engine.context.memory
        everything = self.writer.may_be_behind
        if everything:  # what we hold is newer than any file
            tasks = habits = True
        with transaction(connection):
            apply_writes(connection, self._writes)
            apply_writes(connection, map(Save, engine.reminders.items() if everything else ()))
            save_memory(connection, memory)
            add_records(connection, self._records)
            if tasks:
                save_tasks(connection, engine.tracker, now)
            if habits:
                save_groups(connection, engine.tracker)
        self._writes, self._records = [], []
        if memory != self._saved_memory:
            self._saved_memory = deepcopy(memory)
        self.writer.may_be_behind = False
        if tasks:
            self._tasks_saved_at, self._progress_unsaved = now, False
            before, self._saved_locations = self._saved_locations, engine.tracker.locations()
            if before - self._saved_locations:
                self.writer.compact(rewrite=False)  # or they would stay in its log
        if habits or self.profile.revision != self._saved_revisions[1]:
            try:
                save_profile(self.home, self.profile)
            except Refusal as refusal:  # must not undo a reminder that is on disk by now
                log.warning("The profile was not saved: %s", refusal)
        self._saved_revisions = self._revisions()
        if habits:
            self._saved_habits = self._habits()

    def _revisions(self) -> tuple[int, int]:
        return self.engine.tracker.revision, self.profile.revision

    def _habits(self) -> tuple[int, int]:
        return self.engine.tracker.groups_revision, self.profile.focus_revision


def _subject(write: Write) -> int | str | None:
    match write:
        case Save(item):
            return item.id
        case Erase(id) | Audit(reminder_id=id):
            return id
    return None
