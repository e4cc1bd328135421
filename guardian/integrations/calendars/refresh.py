"""Has each calendar read by a child of its own, so that none can hold up or spoil another."""

import logging
from dataclasses import replace
from pathlib import Path

from guardian.errors import Refusal
from guardian.integrations.calendars import cache
from guardian.integrations.calendars.cache import Reading
from guardian.settings.schema import Settings
from guardian.system.children import in_child
from guardian.system.extras import needs_extra
from guardian.system.home import Home

log = logging.getLogger(__name__)

TIME_LIMIT = 120.0


def read_first_time(home: Home, settings: Settings, source: str) -> None:
    """Refuses a source that cannot be read."""
    cache.prepare(home)
    reading = _read(home, settings, source)
    if reading.problem:
        raise Refusal(reading.problem)
    cache.save_reading(home, source, reading)


def refresh_all(home: Home, settings: Settings) -> bool:
    """Whether all answered. One that did not keeps what it had. May take minutes."""
    cache.prepare(home)
    all_read = True
    for number, source in enumerate(settings.calendar.sources, 1):
        last = cache.load_reading(home, source)
        try:
            reading = _read(home, settings, source)
        except Refusal as refusal:
            reading = replace(last, problem=str(refusal))
        if reading.problem:
            all_read, reading = False, replace(reading, read_at=last.read_at)
            if reading.problem != last.problem:
                log.info("Calendar %d: %s", number, reading.problem)
        cache.save_reading(home, source, reading)
    return all_read


def _read(home: Home, settings: Settings, source: str) -> Reading:
    copy, addresses = cache.copy_path(home, source), settings.calendar.addresses
    return in_child(_read_here, TIME_LIMIT)(source, copy, settings.timezone, [*addresses])


def _read_here(source: str, copy: Path, timezone: str | None, addresses: list[str]) -> Reading:
    with needs_extra("calendar"):
        from guardian.integrations.calendars.reader import read_source
    return read_source(source, copy, timezone, addresses)
