import shutil
import time
from contextlib import closing

import pytest

from guardian.app.demo import live_two_weeks
from guardian.system.home import Home
from tests.rig.waiting import wait_until


@pytest.fixture(scope="session")
def qt():
    from PySide6.QtWidgets import QApplication

    return QApplication.instance() or QApplication(["tests", "-platform", "offscreen"])


@pytest.fixture
def home(tmp_path):
    home = Home.at(tmp_path)
    home.config.write_text('timezone = "Asia/Tokyo"\n')
    return home


@pytest.fixture
def backend(qt, home):
    from guardian.gui.backend import Backend

    with closing(Backend(home)) as backend:
        yield backend


@pytest.fixture
def settle(qt, backend):
    """Waits until the windows have been shown the outcome of all that they asked for."""
    return lambda: wait_until(
        lambda: qt.processEvents() or (backend.idle and backend.slow.idle), interval=0.001
    )


@pytest.fixture
def show(backend, settle):
    from guardian.gui.main_window import MainWindow

    window = MainWindow(backend)

    def show(page):
        window.present(page)
        settle()
        return window

    yield show
    window.hide()


@pytest.fixture(scope="session")
def lived_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("week")
    live_two_weeks(Home.at(folder), time.time())
    return folder


@pytest.fixture
def week(home, lived_once):
    shutil.copytree(lived_once, home.data, dirs_exist_ok=True)
