"""The child's job: fetch one calendar, keep a copy, and work out its meetings."""

import json
import time
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from guardian.errors import Refusal
from guardian.integrations.calendars.cache import Reading
from guardian.integrations.calendars.fetching import Copy, fetch
from guardian.integrations.calendars.meetings import read_meetings
from guardian.settings.zones import system_zone, zone_named
from guardian.system.text_files import write_atomically


def read_source(
    source: str, copy_path: Path, timezone: str | None, addresses: Sequence[str]
) -> Reading:
    """If the source fails, it is of the last copy, whose repeats go on."""
    now, zone = time.time(), zone_named(timezone) if timezone else system_zone()
    last = _load(copy_path)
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


def _load(path: Path) -> Copy | None:
    try:
        return Copy(**json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):
        return None
