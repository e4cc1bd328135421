"""Small files of to-dos, read on Wednesday 10 March 2027 at 10:00 in Berlin."""

from datetime import datetime
from zoneinfo import ZoneInfo

from guardian.engine.wall_clock import wall_of
from guardian.integrations.todos.ical.reading import read_icalendar
from guardian.integrations.todos.todoist.rows import Project, read_todoist

BERLIN = ZoneInfo("Europe/Berlin")
NOW = datetime(2027, 3, 10, 10, tzinfo=BERLIN).timestamp()
HEADER = "TYPE,CONTENT,DESCRIPTION,PRIORITY,INDENT,DATE,DATE_LANG,TIMEZONE,DEADLINE"


def table(*rows, header=HEADER):
    return "\n".join([header, *rows, ""])


def from_table(text, order=None, now=NOW, saved=None):
    return read_todoist([Project("", text, saved or now)], now, BERLIN, order)


def vtodo(*lines, uid="a"):
    return "\n".join(["BEGIN:VTODO", f"UID:{uid}", *lines, "END:VTODO"])


def valarm(*lines):
    return "\n".join(["BEGIN:VALARM", *lines, "END:VALARM"])


def calendar(*blocks):
    return "\n".join(["BEGIN:VCALENDAR", "VERSION:2.0", *blocks, "END:VCALENDAR", ""])


def from_calendar(*blocks):
    return read_icalendar(calendar(*blocks).encode(), NOW, BERLIN)


def firings(draft, most=3):
    """Such as "27-03-11 09:00", in Berlin."""
    moments = sorted({*draft.firings(BERLIN, most), *draft.moved})[:most]
    return ", ".join(f"{wall_of(moment, BERLIN):%y-%m-%d %H:%M}" for moment in moments)
