"""Has each calendar read by a child of its own, so that none can hold up or spoil another."""

import json
import logging
import time
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

from guardian.errors import Refusal
from guardian.integrations.calendars import cache
from guardian.integrations.calendars.cache import Reading
from guardian.settings.schema import Settings
from guardian.settings.zones import system_zone, zone_named
from guardian.system.children import in_child
from guardian.system.extras import needs_extra
from guardian.system.home import Home
from guardian.system.text_files import write_atomically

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


def _read_here(source: str, copy_path: Path, timezone: str | None, addresses: list[str]) -> Reading:
    """The child's job. If the source fails, it reads the last copy, whose repeats go on."""
    with needs_extra("calendar"):
        from guardian.integrations.calendars.fetching import Copy, fetch
        from guardian.integrations.calendars.meetings import read_meetings
    now, zone = time.time(), zone_named(timezone) if timezone else system_zone()
    last: Copy | None = None
    with suppress(OSError, ValueError, TypeError):
        last = Copy(**json.loads(copy_path.read_bytes()))
    try:
        copy = fetch(source, last)
        reading = replace(read_meetings(copy.text, now, zone, addresses), read_at=now)
    except Refusal as refusal:
        if last is None:
            raise
        return replace(read_meetings(last.text, now, zone, addresses), problem=str(refusal))
    if copy != last:
        write_atomically(copy_path, json.dumps(asdict(copy)))
    return reading
