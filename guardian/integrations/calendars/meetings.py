"""From a calendar's text to the meetings of the coming days."""

import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

import recurring_ical_events
from icalendar import Calendar, Component

from guardian.durations import DAY, HOUR, MINUTE
from guardian.engine.delivery.compose import listed
from guardian.engine.tasks.views import Appointment
from guardian.engine.wall_clock import moment_of, wall_of
from guardian.integrations.calendars.cache import DAYS_AHEAD, Reading
from guardian.integrations.calendars.outline import (
    Lines,
    Outline,
    ended_before,
    outline_of,
    value_of,
)
from guardian.integrations.calendars.time_limit import Overtime, time_limit
from guardian.integrations.calendars.zones import learn_zones
from monitor.text import clean_text

MOST_MEETINGS = 500
MOST_REPEATS = 25 * (DAYS_AHEAD + 2)  # about once an hour
MOST_FAULTS = 20
SECONDS_FOR_ONE, SECONDS_FOR_AN_EXCEPTION, SECONDS_FOR_ALL = 2.0, 0.005, 40.0  # processor time
LONGEST_TITLE = 120
WHOLE_DAY = 23 * HOUR - MINUTE  # until 23:59, on the day that the clocks go forward

_TIMES = ("DTSTART", "DTEND", "DURATION", "RECURRENCE-ID", "RRULE", "RDATE", "EXDATE")
_NO_MEETING = {
    "STATUS": "CANCELLED",
    "TRANSP": "TRANSPARENT",
    "X-MICROSOFT-CDO-BUSYSTATUS": "FREE",
    "X-MICROSOFT-CDO-ALLDAYEVENT": "TRUE",
}


class Fault(Exception):
    """What is wrong with one event, as the end of a sentence."""


def read_meetings(text: str, now: float, zone: tzinfo, addresses: Sequence[str]) -> Reading:
    """Refuses what is no calendar. An event that is at fault is named, and the rest are read."""
    outline = outline_of(text)
    name = _shown(_unescaped(outline.header.get("X-WR-CALNAME", "")))
    if outline.header.get("METHOD", "").upper() == "CANCEL":
        return Reading(name)
    # Google names a person's main calendar after their address.
    reader = _Reader(outline, now, zone, {_mailbox(each) for each in (*addresses, name)})
    long_ago = f"{wall_of(now - 2 * DAY, zone):%Y%m%d}"
    give_up_at = time.process_time() + SECONDS_FOR_ALL
    for series in outline.series.values():
        if time.process_time() > give_up_at:
            reader.faults.insert(0, "It takes too long to read, so its last events are left out.")
            break
        if not ended_before(series, long_ago):
            reader.read(series)
    meetings = sorted(reader.meetings, key=lambda each: (each.start, each.end, each.title))
    if len(meetings) > MOST_MEETINGS:
        reader.faults.insert(0, f"Only its next {MOST_MEETINGS} meetings are kept.")
    if not outline.whole:
        reader.faults.insert(0, "It is cut short, so events may be missing: export it again.")
    return Reading(name, tuple(meetings[:MOST_MEETINGS]), tuple(listed(reader.faults, MOST_FAULTS)))


class _Reader:
    def __init__(self, outline: Outline, now: float, zone: tzinfo, own: set[str]) -> None:
        self._now, self._zone, self._own = now, zone, own
        self.meetings: set[Appointment] = set()
        self.faults: list[str] = []
        self._header = {}
        with suppress(LookupError, ValueError, OSError):
            self._header["X-WR-TIMEZONE"] = ZoneInfo(outline.header["X-WR-TIMEZONE"]).key
        self._zones = outline.zones
        learn_zones(self._zones, SECONDS_FOR_ONE)

    def read(self, series: list[Lines]) -> None:
        calendar = Calendar(self._header)
        for lines in series:
            with self._blaming(lines):
                calendar.add_component(_parse(lines))
        if not calendar.subcomponents:
            return
        allowed = SECONDS_FOR_ONE + SECONDS_FOR_AN_EXCEPTION * len(series)
        with self._blaming(series[0]), time_limit(allowed):
            meetings = self._expand(calendar)
            self.meetings.update(meetings)
            if meetings and (unknown := _unknown_zone(calendar)):
                raise Fault(f"has the unknown timezone {unknown!r}, so its time may be off")

    def _expand(self, calendar: Calendar) -> list[Appointment]:
        # Times in one zone are compared without working out its offsets, which can be slow.
        own_zone = getattr(_first(calendar.subcomponents[0], "DTSTART").dt, "tzinfo", None)
        today = datetime.fromtimestamp(self._now, own_zone or self._zone)
        span = today - timedelta(days=1), today + timedelta(days=DAYS_AHEAD)
        occurrences = recurring_ical_events.of(calendar).between(*span)
        if len(occurrences) > MOST_REPEATS:
            raise Fault("is left out: it repeats too often")
        meetings = (self._meeting(each) for each in occurrences if self._is_attended(each))
        return [each for each in meetings if each and each.end >= self._now - HOUR]

    def _is_attended(self, event: Component) -> bool:
        if any(str(event.get(name, "")).upper() == word for name, word in _NO_MEETING.items()):
            return False
        return not any(
            str(guest.params.get("PARTSTAT", "")).upper() == "DECLINED"
            and self._own & {_mailbox(guest), _mailbox(guest.params.get("EMAIL", guest))}
            for guest in _all(event, "ATTENDEE")
        )

    def _meeting(self, event: Component) -> Appointment | None:
        times = _first(event, "DTSTART").dt, _first(event, "DTEND").dt
        if not all(isinstance(each, datetime) for each in times):
            return None
        start, end = (
            each.timestamp() if each.tzinfo else moment_of(each, self._zone) for each in times
        )
        title = _shown(str(_first(event, "SUMMARY") or "")) or "Busy"
        return Appointment(title, start, end) if end - start < WHOLE_DAY else None

    @contextmanager
    def _blaming(self, lines: Lines) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # the libraries raise all kinds on bad input
            name = value_of(lines, "SUMMARY") or value_of(lines, "UID") or "Busy"
            title = _shown(_unescaped(name))
            why = error if isinstance(error, Fault) else "is left out: its times make no sense"
            if isinstance(error, Overtime):
                why = "is left out: it repeats too often, or never"
                learn_zones(self._zones, SECONDS_FOR_ONE)  # an interrupted one keeps its lock
            self.faults.append(f'The event "{title}" {why}.')


def _parse(lines: Lines) -> Component:
    # Exchange writes BYDAY=MO, TU.
    mended = (line.replace(" ", "") if name == "RRULE" else line for name, line in lines)
    event = Component.from_ical("\n".join(["BEGIN:VEVENT", *mended, "END:VEVENT"]))
    unreadable = {name for name, _ in event.errors}
    for name, _ in lines:
        if name in _TIMES and (name in unreadable or name not in event):
            raise Fault(f"is left out: its {name} cannot be read")
    if "DTSTART" not in event:
        if "RECURRENCE-ID" not in event:
            raise Fault("is left out: it has no start")
        event["DTSTART"] = event["RECURRENCE-ID"]  # a cancellation need not repeat it
    if re.search("FREQ=(SECOND|MINUTE)LY", value_of(lines, "RRULE").upper()):
        raise Fault("is left out: it repeats too often")
    if "SEQUENCE" in unreadable:
        event.pop("SEQUENCE", None)
    return event


def _unknown_zone(calendar: Calendar) -> str | None:
    """icalendar passes such a time off as one without a zone."""
    for start in (_first(event, "DTSTART") for event in calendar.subcomponents):
        if "TZID" in start.params and isinstance(start.dt, datetime) and not start.dt.tzinfo:
            return _shown(start.params["TZID"])
    return None


def _all(event: Component, name: str) -> list[Any]:
    found = event.get(name, [])
    return found if isinstance(found, list) else [found]


def _first(event: Component, name: str) -> Any:
    return next(iter(_all(event, name)), None)


def _mailbox(address: object) -> str:
    return str(address).strip().lower().removeprefix("mailto:")


def _unescaped(value: str) -> str:
    return re.sub(r"\\([\\,;nN])", lambda found: " " if found[1] in "nN" else found[1], value)


def _shown(text: str) -> str:
    return " ".join(clean_text(text, LONGEST_TITLE).split())
