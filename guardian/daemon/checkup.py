"""Follows what changes outside the program: its files and the system's time zone."""

import time
from collections.abc import Callable

from guardian.daemon.change_alerts import ChangeAlerts
from guardian.daemon.driver import Driver
from guardian.daemon.sender import Sender
from guardian.durations import MINUTE
from guardian.settings.live import LiveSettings
from guardian.settings.zones import effective_zone

# Seconds between two. Alerts miss a file that is new, or that another machine changes.
EVERY, WHILE_AWAY, WHILE_AWAY_WITH_ALERTS = 10.0, MINUTE, 5 * MINUTE


class Checkup:
    """On the engine's thread. `reload` reads the files, and the calendars when they are due."""

    def __init__(
        self,
        settings: LiveSettings,
        driver: Driver,
        sender: Sender,
        alerts: ChangeAlerts,
        reload: Callable[[], None],
    ) -> None:
        self._settings, self._driver, self._sender = settings, driver, sender
        self._alerts, self._reload = alerts, reload
        self._zone_read_at = time.monotonic()

    def interval(self) -> float:
        if not self._driver.is_away:
            return EVERY
        is_all_reported = self._alerts.are_on and not self._settings.current.calendar.sources
        return WHILE_AWAY_WITH_ALERTS if is_all_reported else WHILE_AWAY

    def run(self) -> None:
        self._alerts.renew()
        self._reload()
        if time.monotonic() - self._zone_read_at >= MINUTE:
            self._zone_read_at = time.monotonic()
            self._follow_zone()

    def _follow_zone(self) -> None:
        settings, engine = self._settings.current, self._driver.engine
        zone = effective_zone(settings)
        if str(zone) != str(engine.context.zone):
            engine.configure(settings, zone)
            engine.advance(self._driver.now())
            engine.context.memory.zone_noted = str(zone)
            body = "Repeating reminders follow the new local time. The others do not move."
            self._sender.tell("zone", f"Times are now in {zone}", body)
