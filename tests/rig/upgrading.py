"""A person who has used the first release, and what must be there after an upgrade."""

import hashlib
import sqlite3
from contextlib import closing

from guardian import __version__
from guardian.store.migrations import MIGRATIONS
from tests.rig import first_release
from tests.rig.interruption import get_interrupted, thesis_task, wait_for_return
from tests.rig.waiting import wait_until

# Each with its id, and the status in which the upgrade finds it.
_REMINDERS = {
    1: ("pending", "renew the passport in 3 days", "--priority=urgent", "--body=Größe: 35 mm"),
    2: ("pending", "row every friday at 7am Tokyo time"),
    3: ("pending", "check the bleed when I open Inkscape"),
    4: ("pending", "sort the photos sometime"),
    5: ("snoozed", "call the vet in 2 hours"),
    6: ("done", "water the ferns tomorrow"),
    7: ("delivered", "take the bread out in 2 seconds"),
}
_NOTE = "section 4 is next"
_STAYS = "SELECT start, end, app, title FROM stays ORDER BY start"


class UseOfFirstRelease:
    """Made while that release runs, which it leaves running."""

    def __init__(self, product):
        self._product = product
        assert _version(product) == first_release.VERSION
        product.command("config", "set", "nudges.later", "45m")
        product.command("config", "set", "privacy.exclude_apps", "KeePassXC")
        for _, *words in _REMINDERS.values():
            product.command("remind", *words)
        product.desktop.press("Shift_L")  # on a slow machine the person has been away by now
        self._editor = get_interrupted(product.desktop, product)
        self._task = thesis_task(product.wait_for_status(thesis_task, "the task to be left"))["id"]
        product.command("note", self._task, _NOTE)
        self._wait_until_shown(7)
        product.command("snooze", "5", "1h")
        product.command("done", "6")

        self._reminders = product.json("list", "--all")
        statuses = {each["id"]: each["status"] for each in self._reminders}
        assert statuses == {id: status for id, (status, *_) in _REMINDERS.items()}
        self._log, self._settings = product.json("log"), product.json("config")
        assert self._settings["privacy.exclude_apps"] == ["KeePassXC"]

    def assert_all_is_there(self):
        """In today's version, which must be running."""
        product = self._product
        assert _version(product) == __version__
        assert product.query("PRAGMA user_version") == [(len(MIGRATIONS),)]
        for words, then in (
            (("list", "--all"), self._reminders),
            (("log",), self._log),
            (("config",), self._settings),
        ):
            assert _without_new_fields(product.json(*words), then) == then
        status = product.status()
        assert status["problems"] == []
        assert (thesis_task(status)["id"], thesis_task(status)["note"]) == (self._task, _NOTE)

        with closing(sqlite3.connect(product.home / "guardian.db.format-1")) as copy:
            assert copy.execute("PRAGMA user_version").fetchone() == (1,)
            assert copy.execute("SELECT count(*) FROM reminders").fetchone() == (len(_REMINDERS),)
            stays = copy.execute(_STAYS).fetchall()
        assert {app for _, _, app, _ in stays} >= {"Mousepad", "Slack", "Firefox"}
        assert product.query(_STAYS)[: len(stays)] == stays
        assert product.json("stats")["focus_seconds"] > 0

    def carry_on(self):
        """What was begun in the first release is finished in today's."""
        product = self._product
        product.command("undo")
        assert self._status_of(6) == "pending"
        product.desktop.press("Shift_L")
        product.command("back", self._task)
        wait_for_return(product.desktop, self._editor)
        product.desktop.open_window("Inkscape", "poster.svg - Inkscape")
        self._wait_until_shown(3)

    def _wait_until_shown(self, id):
        wait_until(lambda: self._status_of(id) == "delivered", "the reminder", 60, interval=0.3)

    def _status_of(self, id):
        return next(each["status"] for each in self._product.json("list") if each["id"] == id)


def contents(folder):
    """Each name in it, with a digest if it is a file's."""
    return {
        str(path.relative_to(folder)): path.is_file() and hashlib.sha256(path.read_bytes()).digest()
        for path in folder.rglob("*")
    }


def _version(product):
    return product.command("--version").stdout.split()[-1]


def _without_new_fields(now, then):
    """Also with `when` as it was, since that says how long it is from now."""
    if isinstance(then, list):
        return [_without_new_fields(*pair) for pair in zip(now, then, strict=True)]
    if isinstance(then, dict):
        return {name: then[name] if name == "when" else now[name] for name in then}
    return now
