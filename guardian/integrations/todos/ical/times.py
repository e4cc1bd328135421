"""The times in a calendar's properties, and their zones."""

import re
import warnings
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from icalendar.timezone import tzp

from guardian.engine.wall_clock import moment_of, wall_of
from guardian.integrations.calendars.time_limit import time_limit
from guardian.integrations.calendars.zones import learn_zones
from guardian.integrations.todos.ical.components import Property
from guardian.integrations.todos.todo import YEARS, same_clocks

_SECONDS_FOR_A_ZONE = 2.0
_MOST_OWN_ZONES = 20
_TIME = re.compile(r"\d{4}-?\d\d-?\d\d(T\d\d:?\d\d(:?\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d)?)?", re.ASCII)


class Zone(NamedTuple):
    clocks: tzinfo
    name: str | None  # None is the person's own


class Time(NamedTuple):
    wall: datetime
    zone: Zone
    all_day: bool = False
    floating: bool = False

    @property
    def moment(self) -> float:
        return moment_of(self.wall, self.zone.clocks)

    def wall_in(self, zone: Zone) -> datetime:
        """One without a zone is in any."""
        if self.floating or zone == self.zone:
            return self.wall
        return wall_of(self.moment, zone.clocks)


class Times:
    """Each method raises ValueError for what is no time."""

    def __init__(self, definitions: list[str], now: float, zone: tzinfo) -> None:
        self.now, self.own = now, Zone(zone, None)
        self._zones: dict[str, Zone | None] = {}
        self._utc = self.own if same_clocks(UTC, zone, now) else Zone(UTC, "UTC")
        learn_zones(definitions[:_MOST_OWN_ZONES], _SECONDS_FOR_A_ZONE)

    def of(self, found: Property) -> list[Time]:
        """Of a period, its start."""
        values = (value.partition("/")[0] for value in found.value.split(",") if value.strip())
        return [self.read(value, found.parameter("TZID")) for value in values]

    def one(self, found: Property) -> Time:
        return self.read(found.value, found.parameter("TZID"))

    def read(self, value: str, tzid: str = "", years: range = YEARS) -> Time:
        if not _TIME.fullmatch(value := value.strip().upper()):
            raise ValueError
        written = datetime.fromisoformat(value).replace(microsecond=0)
        if written.year not in years:
            raise ValueError
        if written.tzinfo:
            return Time(
                written.astimezone(UTC).replace(tzinfo=None), self._utc._replace(clocks=UTC)
            )
        zone = self.zone(tzid) if tzid and "T" in value else None
        return Time(written, zone or self.own, "T" not in value, zone is None)

    def zone(self, tzid: str) -> Zone | None:
        if tzid not in self._zones:
            self._zones[tzid] = None
            # The libraries raise all kinds on bad input, and warn of a vendor's prefix.
            with suppress(Exception), warnings.catch_warnings(action="ignore"):
                self._zones[tzid] = self._named(tzp.timezone(tzid))
        return self._zones[tzid]

    def _named(self, clocks: tzinfo | None) -> Zone | None:
        """A repeat can keep only a zone's name, so one that the file defines needs its equal."""
        if clocks is None:
            return None
        if isinstance(clocks, ZoneInfo):
            is_own = same_clocks(clocks, self.own.clocks, self.now)
            return Zone(clocks, None if is_own else clocks.key)
        with time_limit(_SECONDS_FOR_A_ZONE):
            if same_clocks(clocks, self.own.clocks, self.now):
                return self.own
            today = datetime.fromtimestamp(self.now, clocks)
            if same_clocks(clocks, fixed := timezone(today.utcoffset() or timedelta()), self.now):
                return Zone(fixed, str(fixed))
            for zone in map(ZoneInfo, sorted(available_timezones())):
                if same_clocks(clocks, zone, self.now):
                    return Zone(zone, zone.key)
        return None
