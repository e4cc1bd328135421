"""Export, forget, retention and restore."""

import csv
import io
import json
import time
import zipfile
from contextlib import closing
from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from guardian.app.handlers import execute
from guardian.app.session import Session
from guardian.durations import DAY, HOUR, MINUTE
from guardian.settings.file import load_settings
from guardian.store.activity import add_records, roll_up
from guardian.store.backups import back_up
from monitor.events import Away, Back, Focus, Input
from tests.rig.people import suspension

NOW = time.time()


def work(cli, start, app, title):
    """Ten minutes of typing, left for a chat and put off, with a backup of it all."""
    with closing(Session(cli.home, load_settings(cli.home.config), start, running=True)) as session:
        engine = session.engine
        engine.observe(Back(start))
        engine.observe(Focus(start, app, title, title))
        for second in range(10, 601, 10):
            engine.observe(Input(start + second, 20, 0))
        engine.observe(Focus(start + 600, "Slack", "(1) general - Slack", "chat"))
        engine.advance(start + 700)
        (task,) = (each for each in engine.tracker.suspended(start + 700) if each.title == title)
        execute(session, "answer", {"id": task.id, "action": "later"}, start + 700)
        engine.observe(Away(start + 720, "lock"))
        session.save(start + 720)
    back_up(cli.home, date.fromtimestamp(start))


def on_disk(cli):
    return b"".join(
        path.read_bytes() for path in cli.home.data.rglob("*") if path.is_file()
    ).lower()


@pytest.fixture
def two_days(cli):
    work(cli, NOW - 3 * DAY, "gedit", "*walrus.txt - gedit")
    work(cli, NOW - 30 * MINUTE, "Inkscape", "*narwhal.svg - Inkscape")
    cli("remind", "buy pemmican")
    return cli


def day_of(cli, moment):
    return str(datetime.fromtimestamp(moment, ZoneInfo("Asia/Tokyo")).date())


@pytest.mark.parametrize(
    ("scope", "gone", "kept"),
    [
        (("--last", "1h"), [b"narwhal"], [b"walrus", b"pemmican"]),
        (("--app", "inkscape"), [b"narwhal", b"inkscape"], [b"walrus", b"pemmican"]),
        (("--everything", "--yes"), [b"narwhal", b"walrus", b"pemmican", b"slack"], []),
    ],
)
def test_what_is_forgotten_is_in_no_file(two_days, scope, gone, kept):
    assert all(word in on_disk(two_days) for word in gone)
    two_days.json("forget", *scope)
    assert [word for word in gone + kept if word in on_disk(two_days)] == kept


def test_forgetting_a_day_leaves_the_days_after_it(two_days):
    for day in {day_of(two_days, NOW - 3 * DAY + offset) for offset in (0, HOUR)}:
        two_days.json("forget", "--day", day)
    assert b"walrus" not in on_disk(two_days)
    assert [task["name"] for task in two_days.json("status")["suspended"]] == ["narwhal.svg"]


def test_everything_is_not_deleted_unasked(two_days):
    assert "--yes" in two_days.refusal("forget", "--everything")
    assert b"pemmican" in on_disk(two_days)


def test_the_export_has_it_all_and_no_formulas(cli, tmp_path):
    work(cli, NOW - HOUR, "gedit", '=HYPERLINK("x") 表.txt - gedit')
    path = tmp_path / "mine.zip"
    assert cli("export", str(path)).status == 0
    with zipfile.ZipFile(path) as archive:
        stays = list(csv.DictReader(io.StringIO(archive.read("stays.csv").decode("utf-8-sig"))))
        reminders = json.loads(archive.read("reminders.json"))
        assert "focus_profile.json" in archive.namelist()
    assert stays[0]["title"] == '\'=HYPERLINK("x") 表.txt - gedit'
    assert datetime.fromisoformat(stays[0]["start"]).timestamp() == int(NOW - HOUR)
    assert reminders[0]["title"].startswith("Back to")
    assert "exists" in cli.refusal("export", str(path))


def test_old_detail_becomes_totals_without_titles(two_days):
    settings = load_settings(two_days.home.config)
    with closing(Session(two_days.home, settings, NOW, running=False)) as session:
        # Whose stays were never recorded, so that it cannot go along with them.
        add_records(session.connection, [suspension(NOW - 3 * DAY)])
        for _ in range(2):
            roll_up(session.connection, NOW - DAY, session.engine.context.zone)
        for table, column in (("suspensions", "left_at"), ("audit", "t"), ("undo", "t")):
            old = f"SELECT count(*) FROM {table} WHERE {column} < {NOW - 2 * DAY}"
            assert session.connection.execute(old).fetchone() == (0,), table
        totals = "SELECT app, round(sum(seconds)) FROM daily_totals GROUP BY app"
        assert dict(session.connection.execute(totals)) == {"gedit": 600, "Slack": 120}
        assert {app for (app,) in session.connection.execute("SELECT app FROM stays")} == {
            "Inkscape",
            "Slack",
        }


def test_a_backup_can_be_gone_back_to(cli):
    cli("remind", "mop")
    back_up(cli.home, date(2027, 5, 4))
    cli("delete", "1")
    assert "2027-05-04" in cli("restore").out
    assert cli("restore", "2027-05-04").status == 0
    assert [each["title"] for each in cli.json("list")] == ["mop"]
