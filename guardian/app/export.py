"""All that is stored, as one zip of files that other programs can read."""

import csv
import io
import json
import sqlite3
import zipfile
from contextlib import closing
from datetime import tzinfo
from pathlib import Path

from guardian.app.requests import request
from guardian.engine.wall_clock import iso_time
from guardian.settings.file import flatten, load_settings
from guardian.settings.zones import effective_zone
from guardian.store.database import open_for_reading
from guardian.store.state import load_state
from guardian.system.home import Home
from guardian.system.text_files import open_privately, write_refusal

_TABLES = {
    "stays.csv": "SELECT * FROM stays ORDER BY start",
    "suspensions.csv": "SELECT * FROM suspensions ORDER BY left_at",
    "daily_totals.csv": "SELECT * FROM daily_totals ORDER BY day",
    "reminder_log.csv": "SELECT * FROM audit ORDER BY t",
}
_NOTES = "SELECT note FROM notes"
_TIME_COLUMNS = {"t", "start", "end", "left_at", "ended_at", "nudged_at"}
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def export_data(home: Home, path: Path) -> None:
    reminders = request(home, "reminders", ended_too=True)
    settings = load_settings(home.config)
    draft = path.with_name(f".{path.name}.draft")
    try:
        with (
            closing(open_for_reading(home)) as connection,
            open(draft, "wb", opener=open_privately) as file,
            zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive,
        ):
            for name, value in (
                ("reminders.json", reminders),
                ("settings.json", flatten(settings, masked=True)),
                ("open_tasks.json", load_state(connection, "tasks")),
                ("notes.json", [json.loads(note) for (note,) in connection.execute(_NOTES)]),
                ("groups.json", load_state(connection, "groups")),
            ):
                archive.writestr(name, json.dumps(value, indent=1, ensure_ascii=False))
            for name, query in _TABLES.items():
                _write_table(archive, name, connection.execute(query), effective_zone(settings))
            for stored in filter(Path.exists, (home.profile, home.apps)):
                archive.writestr(stored.name, stored.read_bytes())
        draft.replace(path)
    except OSError as error:
        raise write_refusal(path, error) from error
    finally:
        if draft.is_file():
            draft.unlink()


def _write_table(archive: zipfile.ZipFile, name: str, rows: sqlite3.Cursor, zone: tzinfo) -> None:
    columns = [column[0] for column in rows.description]
    # The byte-order mark is how Excel knows UTF-8.
    with io.TextIOWrapper(archive.open(name, "w"), encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(columns)
        for row in rows:
            writer.writerow(_cell(*pair, zone) for pair in zip(columns, row, strict=True))


def _cell(column: str, value: object, zone: tzinfo) -> object:
    if column in _TIME_COLUMNS and isinstance(value, float):
        return iso_time(value, zone)
    if isinstance(value, str) and (value.lstrip() or value).startswith(_FORMULA_STARTS):
        return f"'{value}"  # or a spreadsheet would run a web page's title
    return value
