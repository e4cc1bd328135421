"""Cuts a calendar into its events before anything is parsed, so that a bad one spoils no other.

Only the lines that say when, what and whether are kept. The others are most of a feed, and hold
most of its faults.
"""

import re
from dataclasses import dataclass, field

from guardian.errors import Refusal

_AFTER_NAME = re.compile("[;:]")
_WANTED = {
    *("RRULE", "RDATE", "RECURRENCE-ID"),
    *("UID", "SEQUENCE", "SUMMARY", "DTSTART", "DTEND", "DURATION", "EXDATE", "STATUS", "TRANSP"),
    *("X-MICROSOFT-CDO-BUSYSTATUS", "X-MICROSOFT-CDO-ALLDAYEVENT"),
}
_PLAIN_DAY = re.compile(r":(\d{8})(T\d{6}Z?)?$")
_LAST_DAYS = {"DTSTART": _PLAIN_DAY, "DTEND": _PLAIN_DAY, "RRULE": re.compile(r"UNTIL=(\d{8})")}

Lines = list[tuple[str, str]]  # each with the name of its property


@dataclass
class Outline:
    header: dict[str, str] = field(default_factory=dict)
    zones: list[str] = field(default_factory=list)
    series: dict[str, list[Lines]] = field(default_factory=dict)  # an event and its exceptions
    whole: bool = False


def outline_of(text: str) -> Outline:
    if not re.search(r"^[ \t]*BEGIN:VCALENDAR", text, re.IGNORECASE | re.MULTILINE):
        what = {"": "empty", "<": "a web page"}.get(text.lstrip()[:1], "not in iCalendar format")
        raise Refusal(f"It is {what}: use the calendar's .ics file, or its address in iCal format.")
    outline, in_alarm = Outline(), False
    block: Lines | None = None
    for number, line in enumerate(map(str.strip, text.split("\n"))):
        name = _AFTER_NAME.split(line, maxsplit=1)[0].upper()
        mark = line.upper() if name in ("BEGIN", "END") else ""
        if mark in ("BEGIN:VEVENT", "BEGIN:VTIMEZONE"):
            _file_event(outline, block, number)  # one that lacks its END
            block, in_alarm, outline.whole = [(mark, mark)], False, False
        elif block is None:
            outline.header.setdefault(name, line.partition(":")[2])
            outline.whole |= mark.startswith("END:VCALENDAR")
        elif mark == "END:VTIMEZONE":
            outline.zones.append("\n".join([*(kept for _, kept in block), mark]))
            block = None
        elif mark == "END:VEVENT":
            _file_event(outline, block, number)
            block = None
        elif not _is_event(block):
            block.append((name, line))
        elif mark:
            in_alarm = name == "BEGIN"
        elif not in_alarm and _is_wanted(name, line):
            block.append((name, line))
    return outline


def value_of(event: Lines, wanted: str) -> str:
    return next((line.partition(":")[2] for name, line in event if name == wanted), "")


def ended_before(series: list[Lines], day: str) -> bool:
    """Whether that is plain without parsing, as for most of a feed. Days are YYYYMMDD."""
    lines = [each for event in series for each in event]
    if any(name == "RDATE" or "THISANDFUTURE" in line for name, line in lines):
        return False
    if not all(value_of(event, "DTSTART") for event in series):
        return False
    days = [_LAST_DAYS[name].search(line) for name, line in lines if name in _LAST_DAYS]
    return all(found and found[1] < day for found in days)


def _is_event(block: Lines) -> bool:
    return block[0][0] == "BEGIN:VEVENT"


def _is_wanted(name: str, line: str) -> bool:
    if name == "ATTENDEE":
        return "DECLINED" in line.upper()
    return name in _WANTED and bool(line.partition(":")[2])  # some programs write empty ones


def _file_event(outline: Outline, block: Lines | None, line_number: int) -> None:
    if block and _is_event(block):
        uid = value_of(block, "UID")
        if not uid or (uid in outline.series and _are_unrelated(outline.series[uid][0], block)):
            uid = f"line {line_number}"
        outline.series.setdefault(uid, []).append(block[1:])


def _are_unrelated(one: Lines, other: Lines) -> bool:
    """Neither an exception nor a later version: some timetables give all events the same UID."""
    return (
        not value_of([*one, *other], "RECURRENCE-ID")
        and value_of(one, "SEQUENCE") == value_of(other, "SEQUENCE")
        and any(value_of(one, name) != value_of(other, name) for name in ("DTSTART", "SUMMARY"))
    )
