"""Durations as people write them (`45s`, `1h30m`) and as we say them. Counts, too."""

import re

from guardian.errors import Refusal

MINUTE, HOUR, DAY = 60, 3600, 86400
LONGEST = 3650 * DAY

_UNITS = {"w": 7 * DAY, "d": DAY, "h": HOUR, "m": MINUTE, "s": 1}
_UNIT = r"w(?:eeks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?"
_PART = rf"([0-9]{{1,9}}(?:\.[0-9]+)?) ?({_UNIT}) ?"


def parse_duration(text: str) -> float:
    """Seconds, more than none and at most ten years."""
    tidy = text.strip().lower()
    if re.fullmatch(f"(?:{_PART}){{1,5}}", tidy):
        seconds = sum(float(count) * _UNITS[unit[0]] for count, unit in re.findall(_PART, tidy))
        if 0 < seconds <= LONGEST:
            return seconds
    raise Refusal(f"{text[:40]!r} is not a duration of up to ten years: write 45s, 5m, 2h or 1d.")


def write_duration(seconds: float) -> str:
    """The short form, which `parse_duration` reads back."""
    for unit in "dhm":
        if seconds % _UNITS[unit] == 0:
            return f"{seconds / _UNITS[unit]:.0f}{unit}"
    return f"{seconds:.10g}s"


def spell_duration(seconds: float) -> str:
    """Rounded, for a sentence: "6 minutes", "1 hour 20 minutes", "3 days"."""
    if round(seconds) < MINUTE:
        return counted(round(seconds), "second")
    hours, minutes = _hours_and_minutes(seconds)
    if hours >= 48:
        return counted(round(seconds / DAY), "day")
    parts = ((hours, "hour"), (minutes, "minute"))
    return " ".join(counted(count, unit) for count, unit in parts if count)


def spell_work(seconds: float) -> str:
    """Work is not counted in days of 24 hours."""
    return f"{seconds / HOUR:.0f} hours" if seconds >= DAY else spell_duration(seconds)


def short_duration(seconds: float) -> str:
    """For a chart: "1 h 20 min"."""
    if round(seconds) < MINUTE:
        return f"{round(seconds)} s" if seconds else "0 min"
    parts = zip(_hours_and_minutes(seconds), ("h", "min"), strict=True)
    return " ".join(f"{count} {unit}" for count, unit in parts if count)


def column_duration(seconds: float) -> str:
    """For a table: " 1:20"."""
    return "{:2}:{:02}".format(*_hours_and_minutes(seconds))


def _hours_and_minutes(seconds: float) -> tuple[int, int]:
    return divmod(round(seconds / MINUTE), 60)


def how_often(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
