"""The engine's thread, on clocks that the test moves."""

from types import SimpleNamespace

import pytest

from guardian.daemon import loop


class Running:
    def __init__(self, monkeypatch):
        self.wall, self.steady, self.every = 1000.0, 0.0, 300.0
        self.jumps, self.checks = [], []
        clocks = SimpleNamespace(time=lambda: self.wall, monotonic=lambda: self.steady)
        monkeypatch.setattr(loop, "time", clocks)
        self.loop = loop.Loop(settle=lambda: None, on_jump=lambda *times: self.jumps.append(times))
        self.loop._check = self

    def interval(self):
        return self.every

    def run(self):
        self.checks.append(self.steady)

    def wake_after(self, wall, steady):
        """The clocks move while it waits."""
        waits = [None, loop._nothing]

        def wait(timeout):
            if len(waits) == 2:
                self.wall, self.steady = self.wall + wall, self.steady + steady
            return waits.pop()

        self.loop._work = SimpleNamespace(get=wait)
        self.loop._run()


@pytest.fixture
def running(monkeypatch):
    return Running(monkeypatch)


def test_a_long_wait_is_no_jump(running):
    running.wake_after(wall=300, steady=300)
    assert (running.jumps, running.checks) == ([], [300])


@pytest.mark.parametrize("step", [3600, -3600])
def test_a_jump_is_dated_when_it_was_reported_and_not_at_the_last_work(running, step):
    running.wake_after(wall=200 + step, steady=200)
    assert running.jumps == [(1200, 1200 + step)]


def test_a_wait_that_overran_is_time_in_which_the_machine_stood_still(running):
    running.every = 10
    running.wake_after(wall=3600, steady=3600)
    assert running.jumps == [(1010, 4600)]


def test_a_check_that_was_put_off_comes_as_soon_as_they_are_wanted_more_often(running):
    running.wake_after(wall=100, steady=100)
    assert running.checks == []
    running.every = 10
    running.wake_after(wall=1, steady=1)
    assert running.checks == [101]
