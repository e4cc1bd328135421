"""What is kept of each calendar: its last good copy, and what was last read from it."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from guardian.engine.tasks.views import Appointment
from guardian.settings.values import fingerprint
from guardian.system.home import Home
from guardian.system.text_files import make_folder, remove_file, write_atomically
from guardian.system.typed_json import from_json, to_json

DAYS_AHEAD = 14


@dataclass(frozen=True, slots=True)
class Reading:
    name: str = ""
    appointments: tuple[Appointment, ...] = ()
    faults: tuple[str, ...] = ()  # of single events
    read_at: float | None = None  # when the source last answered
    problem: str | None = None  # why it did not the last time


def prepare(home: Home) -> None:
    """Only before a reading begins, so that one which is overtaken by `keep_only` keeps nothing."""
    home.prepare()
    make_folder(_folder(home))


def copy_path(home: Home, source: str) -> Path:
    return _folder(home) / f"{fingerprint(source)}.copy"


def load_reading(home: Home, source: str) -> Reading:
    """One that is missing or damaged is empty, until the next refresh."""
    try:
        reading: Reading = from_json(Reading, json.loads(_reading_path(home, source).read_bytes()))
    except (OSError, ValueError, TypeError):
        return Reading()
    return reading


def save_reading(home: Home, source: str, reading: Reading) -> None:
    write_atomically(_reading_path(home, source), json.dumps(to_json(reading)))


def load_appointments(home: Home, sources: Iterable[str]) -> list[Appointment]:
    """In order of time. One that is in two calendars counts once."""
    found = {each for source in sources for each in load_reading(home, source).appointments}
    return sorted(found, key=lambda each: (each.start, each.end, each.title))


def keep_only(home: Home, sources: Iterable[str]) -> None:
    keys = [fingerprint(source) for source in sources]
    for path in _folder(home).glob("*"):
        if not any(key in path.name for key in keys):
            remove_file(path)
    if not keys:
        with suppress(OSError):
            _folder(home).rmdir()


def _folder(home: Home) -> Path:
    return home.data / "calendars"


def _reading_path(home: Home, source: str) -> Path:
    return _folder(home) / f"{fingerprint(source)}.json"
