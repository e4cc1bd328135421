import time
from contextlib import closing
from pathlib import Path

import pytest

from guardian.app.api import Api
from guardian.store.activity import add_records
from guardian.store.catalog_file import load_catalog_leniently
from guardian.store.database import open_database
from guardian.store.faults import transaction
from tests.rig.habits import NOW


@pytest.fixture(scope="session")
def catalog():
    return load_catalog_leniently(Path("no such file"))[0]


@pytest.fixture
def api(cli, monkeypatch):
    """On the evening of Sunday 14 March 2027, in UTC."""
    cli.home.config.write_text('timezone = "UTC"\n')
    monkeypatch.setattr(time, "time", lambda: NOW)
    return Api(cli.home)


@pytest.fixture
def store(api):
    with closing(open_database(api.home)[0]) as connection:
        yield connection


@pytest.fixture
def record(store):
    def record(*records):
        with transaction(store):
            add_records(store, records)

    return record
