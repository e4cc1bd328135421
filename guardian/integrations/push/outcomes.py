"""How the last message through each service went, for `guardian push list` and the doctor."""

import json
import re
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from guardian.engine.wall_clock import iso_time
from guardian.integrations.fingerprint import fingerprint
from guardian.settings.schema import Settings
from guardian.settings.zones import effective_zone
from guardian.system.home import Home
from guardian.system.text_files import write_atomically

CHANNEL_OFF = "The push channel is off: add push to the setting delivery.channels."


def save_outcomes(home: Home, problems: Mapping[str, str | None]) -> None:
    outcomes = {fingerprint(url): [time.time(), problem] for url, problem in problems.items()}
    write_atomically(_path(home), json.dumps(outcomes))


def service_reports(home: Home, settings: Settings) -> list[dict[str, Any]]:
    outcomes, zone, reports = _load(home), effective_zone(settings), []
    for number, url in enumerate(settings.push.urls, 1):
        tried, problem = outcomes.get(fingerprint(url), (None, None))
        scheme = re.match(r"(\w{1,20})://", url)
        reports.append(
            {
                "number": number,
                "service": scheme[1] if scheme else "unknown",
                "tried": tried and iso_time(tried, zone),
                "problem": problem,
            }
        )
    return reports


def _load(home: Home) -> dict[str, tuple[float, str | None]]:
    try:
        stored = json.loads(_path(home).read_bytes())
        return {key: (float(tried), problem) for key, (tried, problem) in stored.items()}
    except (OSError, ValueError, TypeError, AttributeError):
        return {}


def _path(home: Home) -> Path:
    return home.data / "push.json"
