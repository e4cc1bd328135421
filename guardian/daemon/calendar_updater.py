"""Keeps the engine's appointments fresh. It has no timer, and with no source it does nothing."""

import logging
import threading
from collections.abc import Callable
from math import inf

from guardian.daemon.driver import Driver
from guardian.durations import MINUTE
from guardian.errors import Refusal
from guardian.integrations.calendars.cache import keep_only, load_appointments
from guardian.integrations.calendars.refresh import refresh_all
from guardian.settings.live import LiveSettings
from guardian.settings.schema import Settings
from guardian.system.home import Home

log = logging.getLogger(__name__)

SHORTEST_WAIT = MINUTE


class CalendarUpdater:
    """On the engine's thread, to which `post` hands work."""

    def __init__(
        self, home: Home, settings: LiveSettings, driver: Driver, post: Callable[..., None]
    ) -> None:
        self._home, self._settings, self._driver, self._post = home, settings, driver, post
        self._read_for: tuple[object, ...] = ()
        self._due_at = self._retry_after = 0.0
        self._busy = False

    def check(self) -> None:
        """Call it at least every `SHORTEST_WAIT`, and when the settings may have changed."""
        settings, calendar = self._settings.current, self._settings.current.calendar
        wanted = calendar, str(self._driver.engine.context.zone)
        if wanted != self._read_for:
            self._read_for = wanted
            self.take()
            self.outdate()
        if calendar.sources and not self._busy and self._due_at <= self._driver.now():
            self._busy, self._due_at = True, inf
            threading.Thread(
                target=self._refresh, args=(settings,), name="calendars", daemon=True
            ).start()

    def outdate(self, wait: float = 0.0) -> None:
        """The first check after that many seconds refreshes."""
        self._due_at, self._retry_after = self._driver.now() + wait, 0.0

    def take(self) -> None:
        """What is on disk, whoever read it."""
        sources, engine = self._settings.current.calendar.sources, self._driver.engine
        engine.set_appointments(load_appointments(self._home, sources))
        engine.advance(self._driver.now())
        if not self._settings.problem:  # or a slip in the file would cost the last copies
            try:
                keep_only(self._home, sources)
            except Refusal as refusal:
                log.warning("An old calendar was not deleted: %s", refusal)

    def _refresh(self, settings: Settings) -> None:
        all_read = False
        try:
            all_read = refresh_all(self._home, settings)
        except Refusal as refusal:
            log.warning("The calendars were not saved: %s", refusal)
        finally:
            self._post(self._refreshed, all_read)

    def _refreshed(self, all_read: bool) -> None:
        usual = max(self._settings.current.calendar.refresh, SHORTEST_WAIT)
        self._retry_after = 0 if all_read else min(2 * self._retry_after or SHORTEST_WAIT, usual)
        self._due_at = min(self._due_at, self._driver.now() + (self._retry_after or usual))
        self._busy = False
        self.take()
