"""The timezones that a calendar defines for itself."""

import re
from contextlib import suppress

from icalendar import Calendar
from icalendar.timezone import tzp

from guardian.integrations.calendars.time_limit import time_limit


def learn_zones(definitions: list[str], seconds_for_one: float) -> None:
    """Parsing one makes icalendar know it. A bad one is reported with what uses it."""
    tzp.use("zoneinfo")  # which drops those that it knew
    for definition in definitions:
        # Outlook's rules begin in 1601, and each look-up of an offset goes through all their years.
        if not re.search("DTSTART:(?!1601)", definition):
            definition = definition.replace("DTSTART:1601", "DTSTART:2001")
        with suppress(Exception), time_limit(seconds_for_one):
            Calendar.from_ical(f"BEGIN:VCALENDAR\n{definition}\nEND:VCALENDAR")
