"""The resident process's driver and store in virtual time, with a desktop that takes everything."""

from types import SimpleNamespace

from guardian.app.session import Session
from guardian.daemon import driver
from guardian.engine.effects import Show
from guardian.settings.schema import Settings
from tests.rig.office import office_day


class VirtualDriver:
    """Replaces the driver's clock until it is closed."""

    def __init__(self, home, first_day=0):
        self.now = next(office_day(first_day)).t
        self._real_time, driver.time = driver.time, SimpleNamespace(time=lambda: self.now)
        home.prepare()
        self.session = Session(home, Settings(timezone="UTC"), self.now, running=True)
        no_alarms = SimpleNamespace(wake_at=lambda moment, on_alarm: None)
        self._driver = driver.Driver(self.session, no_alarms, on_alarm=None)

    def live(self, events):
        """Exactly as the engine's thread would. Returns how many there were."""
        count = 0
        for event in events:
            count, self.now = count + 1, event.t
            self._driver.observe(event)
            self._driver.settle(self._take)
        return count

    def skim(self, events):
        """To the same end, but quickly: with one save."""
        for event in events:
            self.now = event.t
            self._driver.observe(event)
            if self.session.engine.context.effects:
                for effect in self.session.take_effects():
                    self._take(effect)
        self.session.save(self.now)

    def close(self):
        self.session.close()
        driver.time = self._real_time

    def _take(self, effect):
        if isinstance(effect, Show):
            self._driver.receipt(effect.notification, True)
