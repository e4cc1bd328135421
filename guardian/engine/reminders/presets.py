"""The times that are offered for moving a reminder."""

from dataclasses import dataclass
from datetime import time, timedelta, tzinfo
from typing import Literal

from guardian.durations import HOUR
from guardian.engine.wall_clock import moment_on, wall_of

PresetName = Literal["hour", "evening", "tomorrow", "weekend", "next week"]

_MORNING, _EVENING = time(9), time(18)
_SATURDAY = 5


@dataclass(frozen=True, slots=True)
class Preset:
    name: PresetName
    label: str
    at: float


def presets(now: float, zone: tzinfo) -> list[Preset]:
    """Earliest first, and no time twice. A menu keeps the name, as it may stay open for long."""
    today = wall_of(now, zone).date()

    def morning(days: int) -> float:
        return moment_on(today + timedelta(days=days), _MORNING, zone)

    found = [Preset("hour", "In 1 hour", now + HOUR)]
    for preset in (
        Preset("evening", f"This evening, {_EVENING:%H:%M}", moment_on(today, _EVENING, zone)),
        Preset("tomorrow", f"Tomorrow, {_MORNING:%H:%M}", morning(1)),
        Preset("weekend", f"Saturday, {_MORNING:%H:%M}", morning(_SATURDAY - today.weekday())),
        Preset("next week", f"Monday, {_MORNING:%H:%M}", morning(7 - today.weekday())),
    ):
        if preset.at > found[-1].at:
            found.append(preset)
    return found
