import gc
import tomllib
from functools import cache
from types import SimpleNamespace

import pytest

from guardian.store import database
from tests.rig.command_line import CommandLine
from tests.rig.computer import Computer

_PARSING_ONCE = SimpleNamespace(loads=cache(tomllib.loads))


@pytest.fixture(autouse=True)
def _leave_ssl_alone(monkeypatch):
    monkeypatch.setattr("truststore.inject_into_ssl", lambda: None)  # it would outlast the test


@pytest.fixture(autouse=True)
def _parse_our_list_of_apps_once(monkeypatch):
    """Every command and every start reads it, which takes longer than the rest of most."""
    monkeypatch.setattr("guardian.store.catalog_file.tomllib", _PARSING_ONCE)


@pytest.fixture(autouse=True)
def _do_not_wait_for_the_disk(monkeypatch):
    """Only a power cut could tell. `monkeypatch.undo()` gives a test the real settings."""
    others = (each for each in database._WRITER_PRAGMAS if not each.startswith("synchronous"))
    monkeypatch.setattr(database, "_WRITER_PRAGMAS", ("synchronous = OFF", *others))


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    return CommandLine(tmp_path / "home", monkeypatch, capsys)


@pytest.fixture
def make_pc(tmp_path, monkeypatch):
    made = []

    def make(start="09:00", **settings):
        made.append(Computer(tmp_path / "computer", monkeypatch, start, **settings))
        return made[-1]

    yield make
    for pc in made:
        if pc.session:
            pc.kill()


@pytest.fixture
def pc(make_pc):
    """The running program in virtual time, on Tuesday 4 May 2027 at 09:00."""
    return make_pc()


def pytest_collection_finish():
    """Left alone, the collector walks every module and test again and again."""
    gc.freeze()
    gc.set_threshold(20_000)
