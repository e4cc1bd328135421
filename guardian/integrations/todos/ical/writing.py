"""From the open reminders to a calendar of to-dos."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from urllib.parse import quote

from icalendar import Timezone, vDuration
from icalendar.parser import Contentline

from guardian.engine.data.reminder import Draft, Reminder
from guardian.engine.data.repeat import AfterDone, Calendar, Interval
from guardian.engine.reminders.links import is_address
from guardian.engine.wall_clock import wall_of
from guardian.integrations.todos.ical import own_property
from guardian.integrations.todos.ical.components import Component
from guardian.integrations.todos.ical.standard_times import StandardTimes, standard_times
from guardian.integrations.todos.ical.times import Times
from guardian.integrations.todos.todo import may_open

_LEVELS = {"urgent": 1, "normal": 5, "low": 9}
_YEARS_OF_ZONE = 30
_HEAD = ("BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Intent Guardian//Reminders//EN")


def write_icalendar(
    reminders: Sequence[Reminder], now: float, zone: tzinfo
) -> tuple[str, dict[int, list[str]]]:
    """The text, and by a reminder's id what other programs will not show of it."""
    drafts = [_as_draft(reminder, zone) for reminder in reminders]
    planned = [standard_times(draft, zone) for draft in drafts]
    zones = _zones(planned, wall_of(now, zone).year)
    times = Times(zones, now, zone)
    lines, lacks = [*_HEAD, *(line for each in zones for line in each.split("\n"))], {}
    for reminder, draft, standard in zip(reminders, drafts, planned, strict=True):
        lines += _todo(reminder, draft, standard, times)
        if lacking := list(_lacks(reminder, standard)):
            lacks[reminder.id] = lacking
    folded = (Contentline(line).to_ical().decode() for line in (*lines, "END:VCALENDAR"))
    return "".join(f"{line}\r\n" for line in folded), lacks


def _as_draft(reminder: Reminder, zone: tzinfo) -> Draft:
    """In whole seconds. The time that is due, or the end of its snooze, is one to come again."""
    draft = Draft(**{field.name: getattr(reminder, field.name) for field in fields(Draft)})
    next_at, moved, repeat = draft.next_at, draft.moved, draft.repeat
    if occurrence := reminder.occurrence:
        due = (occurrence.snoozed and occurrence.show_at) or occurrence.due
        if repeat and next_at and next_at <= due:  # a repeat is silent during a snooze
            next_at = repeat.after(due, zone)
        moved = tuple(moment for moment in moved if moment > due)
        next_at, moved = (next_at, (due, *moved)) if next_at else (due, moved)
    if isinstance(repeat, Interval):
        repeat = replace(repeat, first=int(repeat.first), until=repeat.until and int(repeat.until))
    return replace(
        draft, next_at=next_at and int(next_at), moved=tuple(map(int, moved)), repeat=repeat
    )


def _todo(reminder: Reminder, draft: Draft, standard: StandardTimes, times: Times) -> Iterator[str]:
    yield "BEGIN:VTODO"
    yield f"UID:{_escaped(reminder.known_as)}"
    yield f"DTSTAMP:{wall_of(times.now, UTC):%Y%m%dT%H%M%SZ}"
    yield f"CREATED:{wall_of(reminder.created_at, UTC):%Y%m%dT%H%M%SZ}"
    yield f"SUMMARY:{_escaped(draft.title)}"
    if draft.body:
        yield f"DESCRIPTION:{_escaped(draft.body)}"
    yield "STATUS:NEEDS-ACTION"
    yield f"PRIORITY:{_LEVELS[reminder.priority]}"
    if draft.tags:
        yield f"CATEGORIES:{','.join(map(_escaped, draft.tags))}"
    if draft.link:
        yield f"URL:{_address(draft.link)}"
    written = Component(0)
    for line in _time_lines(standard):
        written.add(line)
        yield line
    if value := own_property.own_value(draft, written, times):
        yield f"{own_property.NAME}:{_escaped(value)}"
    for lead in (*draft.warn_before, 0) if standard.due else ():
        yield from ("BEGIN:VALARM", "ACTION:DISPLAY", f"DESCRIPTION:{_escaped(draft.title)}")
        before = vDuration(timedelta(seconds=-round(lead))).to_ical().decode() if lead else "PT0S"
        yield from (f"TRIGGER;RELATED=END:{before}", "END:VALARM")
    yield "END:VTODO"


def _time_lines(standard: StandardTimes) -> Iterator[str]:
    def line(name: str, wall: datetime) -> str:
        if standard.zone is UTC:
            return f"{name}:{wall:%Y%m%dT%H%M%SZ}"
        return f"{name};TZID={_tzid(standard.zone)}:{wall:%Y%m%dT%H%M%S}"

    if standard.due:
        if standard.rule or standard.added:  # a repeat counts from its start
            yield line("DTSTART", standard.due)
        yield line("DUE", standard.due)
    if standard.rule:
        yield f"RRULE:{standard.rule}"
    yield from (line("RDATE", wall) for wall in standard.added)
    yield from (line("EXDATE", wall) for wall in standard.left_out)


def _zones(planned: list[StandardTimes], year: int) -> list[str]:
    used = {_tzid(each.zone): each.zone for each in planned if each.zone is not UTC}
    years = [year, *(each.due.year for each in planned if each.due and each.zone is not UTC)]
    span = date(min(years) - 1, 1, 1), date(max(years) + _YEARS_OF_ZONE, 1, 1)
    defined = (Timezone.from_tzinfo(zone, tzid, *span) for tzid, zone in used.items())
    return ["\n".join(filter(None, each.content_lines())) for each in defined]


def _tzid(zone: tzinfo) -> str:
    if isinstance(zone, timezone):
        return f"Offset{datetime.now(zone):%z}"
    return getattr(zone, "key", None) or "Local"


def _lacks(reminder: Reminder, standard: StandardTimes) -> Iterator[str]:
    repeat = reminder.repeat
    if reminder.context:
        yield "the place that it waits for"
    if isinstance(repeat, AfterDone):
        yield "its repeat, which counts from Done"
    if reminder.nag or reminder.until_done:
        yield "that it goes on until it is done"
    if reminder.paused:
        yield "its pause" if reminder.paused_until else "its repeat, which is paused"
    if standard.right_until:
        day = standard.right_until
        yield f"its right times after {day.day} {day:%B %Y}"
    elif standard.added:
        yield "its times outside the rule, unless they follow RDATE"
    if isinstance(repeat, Calendar) and standard.left_out:
        yield "its exceptions, unless they follow EXDATE"
    if reminder.way_back:
        yield "the way back to its task, which no import restores"
    if not may_open(reminder.link):
        yield "its link to another computer, which an import puts into the body"


def _address(link: str) -> str:
    if is_address(link):
        return link
    if link.startswith("/"):
        return f"file://{quote(link)}"
    path = quote(link.replace("\\", "/"), safe="/:")
    return f"file:{path}" if path.startswith("//") else f"file:///{path}"


def _escaped(text: str) -> str:
    """icalendar's own turns the \\N of C:\\Notes into a line break."""
    return re.sub(r"[\\,;]", r"\\\g<0>", text).replace("\n", "\\n")
