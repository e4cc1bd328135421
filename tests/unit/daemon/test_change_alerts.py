from contextlib import closing
from pathlib import Path
from queue import SimpleQueue

import pytest

from guardian.daemon import change_alerts
from monitor.linux.clock_alerts import ClockAlerts
from monitor.shared.wakeup import Wakeup


@pytest.fixture
def config(tmp_path):
    (tmp_path / "config.toml").write_text("first")
    return tmp_path / "config.toml"


@pytest.fixture
def heard(config, monkeypatch):
    """What the file held at each alert."""
    monkeypatch.setattr(change_alerts, "SETTLE", 0.01)
    texts = SimpleQueue()

    def on_file():
        alerts.renew()
        texts.put(config.read_text() if config.exists() else None)

    with closing(change_alerts.ChangeAlerts([config], on_file, print)) as alerts:
        alerts.start()
        yield texts


def await_text(heard, text):
    assert text in iter(lambda: heard.get(timeout=15), ...)


def test_a_file_is_heard_of_however_it_is_saved(config, heard):
    for text in ("replaced", "replaced again"):
        config.with_suffix(".new").write_text(text)
        config.with_suffix(".new").replace(config)
        await_text(heard, text)
    config.write_text("written over")
    await_text(heard, "written over")
    config.unlink()
    await_text(heard, None)


def test_the_kernel_holds_a_timer_that_only_a_change_of_the_clock_ends():
    """A test may not set the machine's clock."""
    with closing(ClockAlerts()) as alerts, closing(Wakeup()) as wakeup:
        alerts.clear()
        lines = Path(f"/proc/self/fdinfo/{alerts.fileno()}").read_text().splitlines()
        assert {"clockid: 0", "settime flags: 03"} <= set(lines)
        assert not wakeup.wait(alerts, timeout=0)
