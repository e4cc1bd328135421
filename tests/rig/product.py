"""The real program, running on a desktop of the rig with a home of its own."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import datetime, timedelta

import tomlkit

from guardian.app.api import Api
from guardian.engine.data.reminder import Draft
from guardian.settings.zones import zone_named
from guardian.system.control.client import tell_if_running
from guardian.system.home import Home
from tests.rig.waiting import wait_until

COMMAND = (sys.executable, "-m", "guardian")


def midday_offset():
    """A timezone in which it is now about noon: far from both ends of the working day."""
    return f"{12 - datetime.now().astimezone().utctimetuple().tm_hour:+d}"


def product_on(desktop):
    """For a fixture: the program, not yet started. A traceback in its log fails the test."""
    product = Product(desktop)
    yield product
    if product.process:
        desktop.processes.stop(product.process)
    assert "Traceback" not in product.output(), product.output()


class Product:
    """Nudges come within seconds, and nothing depends on the hour or the day of the test."""

    def __init__(self, desktop, name="guardian"):
        self._processes = desktop.processes
        self.home = desktop.folder / name
        self.home.mkdir()
        self.env = desktop.env | {"GUARDIAN_HOME": str(self.home)}
        self.process = None
        self.settings = {
            "timezone": midday_offset(),
            "quiet_hours": {"enabled": False},
            "day": {"agenda": False},
            "nudges": {"after": "6s", "min_work": "3s"},
        }
        self.configure()

    def configure(self, **sections):
        """For example `configure(desktop={"portable": True})`."""
        for name, values in sections.items():
            self.settings[name] = self.settings.get(name, {}) | values
        (self.home / "config.toml").write_text(tomlkit.dumps(self.settings))

    def start(self, *flags, module=None, **env):
        """`module` is one that stands in for `guardian`, to look on from inside."""
        command = (sys.executable, "-m", module) if module else COMMAND
        with (self.home / "output.txt").open("ab") as output:
            self.process = self._processes.start(
                *command, "run", *flags, env=self.env | env, stdout=output, stderr=output
            )

        def answers():
            assert self.process.poll() is None, f"The program ended:\n{self.output()}"
            return tell_if_running(Home.at(self.home), "status")

        wait_until(answers, "the program to run", timeout=30)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def time_in(self, seconds):
        now = datetime.now(zone_named(self.settings["timezone"]))
        return (now + timedelta(seconds=seconds)).isoformat(timespec="seconds")

    def add_due(self, title, when, priority):
        """Also for a time that has passed, which the command line would refuse."""
        draft = Draft(title, datetime.fromisoformat(when).timestamp(), priority=priority)
        return Api(Home.at(self.home)).add(draft).id

    def query(self, sql):
        with closing(sqlite3.connect(self.home / "guardian.db")) as connection:
            return connection.execute(sql).fetchall()

    def command(self, *words, check=True):
        done = subprocess.run(
            (*COMMAND, *words), env=self.env, capture_output=True, text=True, timeout=60
        )
        assert not (check and done.returncode), f"guardian {' '.join(words)}: {done.stderr}"
        return done

    def json(self, *words):
        return json.loads(self.command(*words, "--json").stdout)

    def status(self):
        return self.json("status")

    def wait_for_status(self, condition, what, timeout=30):
        def met():
            assert self.process.poll() is None, f"The program ended:\n{self.output()}"
            status = self.status()
            return condition(status) and status

        return wait_until(met, what, timeout, interval=0.2)

    def wait_until_it_sees(self, title):
        self.wait_for_status(
            lambda status: (status["current"] or {}).get("title") == title, f"{title!r} to be seen"
        )

    def output(self):
        """What the running program has printed and logged."""
        files = [*self.home.glob("output.txt"), *self.home.rglob("*.log")]
        return "".join(file.read_text() for file in files)
