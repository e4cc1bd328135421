"""Reminders and notes, their log, and the steps that `undo` can take back."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from guardian.engine.data.reminder import Note, Occurrence, Reminder
from guardian.engine.data.repeat import repeat_from_json, repeat_to_json
from guardian.engine.effects import Audit, AuditEvent, Erase, Save, Step, Undone, Write
from guardian.engine.forms import Form
from guardian.engine.tasks.snapshot import WAY_BACK

_REMINDER = Form(
    Reminder,
    """id title priority created_at next_at repeat context body until_done quiet_exempt way_back
    occurrence ended nag as_of nag_every warn_before warned_at link tags uid moved
    moved_before paused paused_until""",
)
_OCCURRENCE = Form(
    Occurrence,
    """due show_at overdue_since shown_at snoozed unseen missed ladder_from rungs_climbed
    escalated_to again since""",
)
_NOTE = Form(Note, "way_back text left_at created_at")
_AUDIT = Form(Audit, "t reminder_id title priority event detail seconds reason")

_LISTS = ("warn_before", "tags", "moved", "moved_before")
_JSON_COLUMNS = ("repeat", "way_back", "occurrence", *_LISTS)
_FLAG_COLUMNS = ("until_done", "quiet_exempt", "nag", "paused")

# Whatever changes a reminder sets its `as_of`, or adds or removes a step.
_STAMP = """
SELECT * FROM (SELECT count(*), total(as_of), total(length(occurrence)) FROM reminders),
    (SELECT count(*), total(change) FROM undo)
"""
# Undo removes its step. A dismissal with a remark and no reason is one that comes back.
_ANSWERED = """
rowid IN (SELECT rowid FROM undo WHERE typeof(id) = 'integer'
    AND action IN ('done', 'skipped', 'dismissed')
    AND NOT EXISTS (SELECT 1 FROM audit WHERE audit.t = undo.t AND reminder_id = undo.id
        AND event = 'dismissed' AND detail != '' AND reason IS NULL)
    ORDER BY change DESC LIMIT :most)
"""


def apply_writes(connection: sqlite3.Connection, writes: Iterable[Write]) -> None:
    for write in writes:
        match write:
            case Save(Note() as note):
                _put(connection, "notes", {"id": note.id, "note": json.dumps(_write(note))})
            case Save(reminder):
                row = _write(reminder)
                row |= {
                    name: json.dumps(row[name]) if row[name] else None for name in _JSON_COLUMNS
                }
                _put(connection, "reminders", row)
            case Erase(id):
                table = "notes" if isinstance(id, str) else "reminders"
                connection.execute(f"DELETE FROM {table} WHERE id = ?", [id])
            case Audit():
                _put(connection, "audit", _AUDIT.write(write))
            case Step(change, t, action, before, by_undo):
                values = (change, t, before.id, action, json.dumps(_write(before)), by_undo)
                connection.execute("INSERT INTO undo VALUES (?, ?, ?, ?, ?, ?)", values)
            case Undone(change):
                connection.execute("DELETE FROM undo WHERE change = ?", [change])


def load_reminders(connection: sqlite3.Connection, *, ended: bool = False) -> list[Reminder]:
    """The open ones, or else the ended ones."""
    condition = "ended IS NOT NULL" if ended else "ended IS NULL"
    reminders = []
    for row in _rows(connection, f"SELECT * FROM reminders WHERE {condition} ORDER BY id"):
        row |= {name: json.loads(row[name]) for name in _JSON_COLUMNS if row[name]}
        row |= {name: bool(row[name]) for name in _FLAG_COLUMNS}
        reminders.append(_read_reminder(row))
    return reminders


def load_notes(connection: sqlite3.Connection) -> list[Note]:
    rows = connection.execute("SELECT note FROM notes ORDER BY rowid")
    return [_read_note(json.loads(note)) for (note,) in rows]


def gone_uids(connection: sqlite3.Connection) -> set[str]:
    """Of those that have ended, or were deleted lately. Not if adding them was undone."""
    deleted = load_steps(connection, "action = 'deleted' AND NOT by_undo")
    gone = [*load_reminders(connection, ended=True), *(step.before for step in deleted)]
    return {each.known_as for each in gone if isinstance(each, Reminder)}


def highest_numbers(connection: sqlite3.Connection) -> tuple[int, int]:
    """Of a reminder, and of a change."""
    reminder, change = connection.execute(
        "SELECT (SELECT max(id) FROM reminders), (SELECT max(change) FROM undo)"
    ).fetchone()
    return reminder or 0, change or 0


def last_change(connection: sqlite3.Connection, id: int | str | None) -> list[Step]:
    """The steps of the last change to this reminder or note, or else to any.

    What it changed along with that, and has been changed again since, is left out.
    """
    wanted = "NOT by_undo" if id is None else "id = :id"
    last = f"SELECT change FROM undo WHERE {wanted} ORDER BY change DESC LIMIT 1"
    since = (
        "SELECT 1 FROM undo AS u WHERE u.id = undo.id AND u.change > undo.change AND NOT u.by_undo"
    )
    return list(load_steps(connection, f"change = ({last}) AND NOT EXISTS ({since})", id=id))


def last_change_of_each(connection: sqlite3.Connection) -> dict[int | str, int]:
    return dict(connection.execute("SELECT id, max(change) FROM undo GROUP BY id"))


def answering_steps(connection: sqlite3.Connection, most: int) -> Iterator[Step]:
    """The latest that were done, skipped or dismissed, and not undone. Oldest first."""
    return load_steps(connection, _ANSWERED, most=most)


def stamp_of(connection: sqlite3.Connection) -> object:
    """It differs whenever a reminder has changed."""
    return connection.execute(_STAMP).fetchone()


def load_steps(connection: sqlite3.Connection, condition: str, **values: object) -> Iterator[Step]:
    query = f"SELECT change, t, action, before, by_undo FROM undo WHERE {condition} ORDER BY rowid"
    for change, t, action, text, by_undo in connection.execute(query, values):
        data = json.loads(text)
        before = _read_reminder(data) if "id" in data else _read_note(data)
        yield Step(change, t, action, before, bool(by_undo))


def load_audit(
    connection: sqlite3.Connection, since: float, until: float, events: Sequence[AuditEvent] = ()
) -> list[Audit]:
    """Oldest first; every kind of event, unless some are named."""
    query = "SELECT * FROM audit WHERE t >= ? AND t < ? ORDER BY t, rowid"
    entries = map(_AUDIT.read, _rows(connection, query, since, until))
    return [entry for entry in entries if not events or entry.event in events]


def _write(item: Reminder | Note) -> dict[str, Any]:
    way_back = item.way_back and WAY_BACK.write(item.way_back)
    if isinstance(item, Note):
        return _NOTE.write(item, way_back=way_back)
    return _REMINDER.write(
        item,
        way_back=way_back,
        repeat=item.repeat and repeat_to_json(item.repeat),
        occurrence=item.occurrence and _OCCURRENCE.write(item.occurrence),
    )


def _read_reminder(data: Mapping[str, Any]) -> Reminder:
    return _REMINDER.read(
        data,
        way_back=data["way_back"] and WAY_BACK.read(data["way_back"]),
        repeat=data["repeat"] and repeat_from_json(data["repeat"]),
        occurrence=data["occurrence"] and _OCCURRENCE.read(data["occurrence"]),
        **{name: tuple(data.get(name) or ()) for name in _LISTS},
    )


def _read_note(data: Mapping[str, Any]) -> Note:
    return _NOTE.read(data, way_back=WAY_BACK.read(data["way_back"]))


def _put(connection: sqlite3.Connection, table: str, row: Mapping[str, object]) -> None:
    connection.execute(f"REPLACE INTO {table} ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)


def _rows(connection: sqlite3.Connection, query: str, *values: object) -> Iterator[dict[str, Any]]:
    cursor = connection.execute(query, values)
    names = [column[0] for column in cursor.description]
    return (dict(zip(names, row, strict=True)) for row in cursor)
