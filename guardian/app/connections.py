"""Calendars and phone services. Their addresses are secrets, so they go by number and name."""

import re
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from guardian.app.client import Client
from guardian.engine.wall_clock import local_time
from guardian.errors import Refusal
from guardian.integrations.calendars import cache
from guardian.integrations.calendars.refresh import read_first_time, refresh_all
from guardian.integrations.calendars.sources import normal_form, whereabouts
from guardian.integrations.push.sending import TEST_MESSAGE, last_outcome, send, service_name
from guardian.settings.schema import Settings
from guardian.settings.zones import effective_zone
from guardian.system.control.client import NotRunning
from guardian.system.home import Home

DAYS_AHEAD = cache.DAYS_AHEAD
MOST_CALENDARS = 20
MOST_SERVICES = 10
LONGEST_ADDRESS = 2000
CALENDAR_ADDRESS = "The calendar's file or address"
SERVICE_ADDRESS = "The service's Apprise URL"
NO_CALENDAR = "No calendar is followed: add one with `guardian calendar add`."
NO_SERVICE = "No service is set up: add one with `guardian push add`."
CHANNEL_OFF = "The push channel is off: add push to the setting delivery.channels."


@dataclass(frozen=True)
class CalendarInfo:
    number: int
    name: str
    meetings: int  # still ahead
    read: datetime | None
    problem: str | None
    faults: tuple[str, ...]


@dataclass(frozen=True)
class ServiceInfo:
    number: int
    service: str
    tried: datetime | None
    problem: str | None


@dataclass(frozen=True)
class Calendars:
    _client: Client

    def all(self) -> list[CalendarInfo]:
        settings, found = self._client.load_settings(), []
        for number, source in enumerate(settings.calendar.sources, 1):
            reading = cache.load_reading(self._client.home, source)
            name = reading.name or whereabouts(source)
            ahead = sum(each.end > time.time() for each in reading.appointments)
            read = local_time(reading.read_at, effective_zone(settings))
            found.append(CalendarInfo(number, name, ahead, read, reading.problem, reading.faults))
        return found

    def add(self, address: str) -> CalendarInfo:
        settings = self._client.load_settings()
        source = normal_form(_pasted(address, CALENDAR_ADDRESS))
        sources: list[str] = [*settings.calendar.sources]
        if source in sources:
            raise Refusal(f"That is calendar {sources.index(source) + 1} already.")
        if len(sources) >= MOST_CALENDARS:
            raise Refusal(f"{MOST_CALENDARS} calendars are the limit: remove one first.")
        read_first_time(self._client.home, settings, source)
        self._client.change_settings({"calendar.sources": [*sources, source]})
        return self.all()[-1]

    def remove(self, number: int | str) -> None:
        rest = _without(self._client.load_settings().calendar.sources, number, "calendar")
        self._client.change_settings({"calendar.sources": rest})
        cache.keep_only(self._client.home, rest)

    def refresh(self) -> list[CalendarInfo]:
        settings = self._client.load_settings()
        if not settings.calendar.sources:
            raise Refusal(NO_CALENDAR, "no_calendar")
        refresh_all(self._client.home, settings)
        with suppress(NotRunning):
            self._client.take_appointments()
        return self.all()


@dataclass(frozen=True)
class Phone:
    _client: Client

    def all(self) -> list[ServiceInfo]:
        return services(self._client.home, self._client.load_settings())

    def is_on(self) -> bool:
        return "push" in self._client.load_settings().delivery.channels

    def add(self, address: str) -> tuple[int, str]:
        """Its number and name. The channel is turned on."""
        settings, url = self._client.load_settings(), _pasted(address, SERVICE_ADDRESS)
        urls: list[str] = list(dict.fromkeys([*settings.push.urls, url]))
        if len(urls) > MOST_SERVICES:
            raise Refusal(f"{MOST_SERVICES} services are the limit: remove one first.")
        name = service_name(url)
        channels = list(dict.fromkeys([*settings.delivery.channels, "push"]))
        self._client.change_settings({"push.urls": urls, "delivery.channels": channels})
        return urls.index(url) + 1, name

    def remove(self, number: int | str) -> None:
        """The channel goes off with the last."""
        settings = self._client.load_settings()
        rest = _without(settings.push.urls, number, "push")
        channels = [each for each in settings.delivery.channels if rest or each != "push"]
        self._client.change_settings({"push.urls": rest, "delivery.channels": channels})

    def test(self) -> list[ServiceInfo]:
        if not (urls := self._client.load_settings().push.urls):
            raise Refusal(NO_SERVICE, "no_phone_service")
        send(self._client.home, urls, TEST_MESSAGE)
        return self.all()


def services(home: Home, settings: Settings) -> list[ServiceInfo]:
    found = []
    for number, url in enumerate(settings.push.urls, 1):
        (tried, problem), scheme = last_outcome(home, url), re.match(r"(\w{1,20})://", url)
        when = local_time(tried, effective_zone(settings))
        found.append(ServiceInfo(number, scheme[1] if scheme else "unknown", when, problem))
    return found


def _pasted(address: str, what: str) -> str:
    text = address.lstrip("\ufeff").strip().strip("\"'")
    if not text or len(text) > LONGEST_ADDRESS or any(letter < " " for letter in text):
        raise Refusal(
            f"{what} must be one line of at most {LONGEST_ADDRESS:,} characters: paste it again."
        )
    return text


def _without(entries: Sequence[str], number: int | str, command: str) -> list[str]:
    """What was typed is not repeated in the refusal: it may be the secret itself."""
    rest = [each for place, each in enumerate(entries, 1) if str(place) != str(number)]
    if len(rest) == len(entries):
        raise Refusal(f"Give a number that `guardian {command} list` shows.")
    return rest
