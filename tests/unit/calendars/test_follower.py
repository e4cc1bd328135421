"""When the running program reads its calendars."""

from queue import SimpleQueue
from types import SimpleNamespace

import pytest

from guardian.daemon import calendar_updater as calendar_follower
from guardian.settings.schema import Calendars, Settings
from guardian.system.home import Home
from tests.rig.desk import Desk


class Following:
    def __init__(self, home):
        self.minute, self.answers, self.read_at = 0, True, []
        self.settings = SimpleNamespace(current=Settings(), problem=None)
        desk, self._posted = Desk(), SimpleQueue()
        driver = SimpleNamespace(engine=desk.engine, now=lambda: desk.now + 60 * self.minute)
        self.follower = calendar_follower.CalendarUpdater(
            home, self.settings, driver, lambda *work: self._posted.put(work)
        )

    def follow(self, *sources):
        self.settings.current = Settings(calendar=Calendars(sources))

    def refresh_all(self, home, settings):
        self.read_at.append(self.minute)
        return self.answers

    def until(self, minute):
        while self.minute < minute:
            self.follower.check()
            if self.follower._busy:
                work, *arguments = self._posted.get(timeout=15)
                work(*arguments)
            self.minute += 1


@pytest.fixture
def following(tmp_path, monkeypatch):
    following = Following(Home.at(tmp_path))
    monkeypatch.setattr(calendar_follower, "refresh_all", following.refresh_all)
    return following


def test_they_are_read_once_added_every_half_hour_and_after_sleep(following):
    following.until(5)
    following.follow("work.ics")
    following.until(50)
    following.follower.outdate()
    following.until(90)
    following.follow()
    following.until(150)
    assert following.read_at == [5, 35, 50, 80]


def test_one_that_fails_is_tried_again_less_and_less_often(following):
    following.follow("work.ics")
    following.answers = False
    following.until(100)
    assert following.read_at == [0, 1, 3, 7, 15, 31, 61, 91]
