"""SIGKILL at random moments, of the program and of commands, while reminders are being added."""

import json
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from random import Random
from threading import Event

import pytest

from guardian.engine.data.reminder import Draft
from guardian.errors import Refusal
from guardian.system.control.client import NotRunning, ask
from guardian.system.home import Home
from guardian.system.typed_json import to_json
from tests.rig.product import COMMAND
from tests.rig.stage import stage

KILLS = 200


class Crowd:
    """People who add reminders, and remember what they were told."""

    def __init__(self, product):
        self.product, self.enough = product, Event()
        self.confirmed, self.finished, self.commands = {}, set(), set()
        self._numbers = count()

    def use_the_command_line(self):
        while not self.enough.is_set():
            title = f"errand x{next(self._numbers)}"
            words = (*COMMAND, "remind", f"{title} in 3 days", "--json")
            with subprocess.Popen(
                words, env=self.product.env, stdout=subprocess.PIPE, stderr=subprocess.PIPE
            ) as command:
                self.commands.add(command)
                printed, complaint = command.communicate()
                self.commands.remove(command)
            if command.returncode == 0:
                self.confirmed[title] = json.loads(printed)["id"]
            elif command.returncode > 0:
                assert b"unknown whether that was done" in complaint, complaint

    def use_the_socket(self):
        """Without a pause, so that a kill of the running program mostly meets a write."""
        home = Home.at(self.product.home)
        while not self.enough.is_set():
            title = f"errand x{next(self._numbers)}"
            try:
                added = ask(home, "add", draft=to_json(Draft(title, time.time() + 1e5)))["id"]
                self.confirmed[title] = added
                ask(home, "answer", id=str(added), action="done")
                self.finished.add(added)
            except NotRunning:
                self.enough.wait(0.02)
            except Refusal as refusal:
                assert "unknown whether that was done" in str(refusal)


def kill_at_random(desktop, product, crowd):
    chance, kills = Random(1), Counter()
    while kills.total() < KILLS:
        if chance.random() < 0.5:
            product.start()
        else:  # so that some are killed as they open the store
            product.process = desktop.processes.start(*COMMAND, "run", env=product.env)
        time.sleep(chance.uniform(0, 0.8))
        assert product.process.poll() is None, product.output()
        product.kill()
        kills["the program"] += 1
        time.sleep(chance.uniform(0, 0.5))  # now the commands write the store themselves
        with suppress(IndexError):
            chance.choice(list(crowd.commands)).kill()
            kills["a command"] += 1
    return kills


@pytest.mark.timeout(1200)
def test_every_confirmed_reminder_is_there_once_and_the_files_open():
    with stage() as (desktop, product, _), ThreadPoolExecutor() as threads:
        product.configure(reminders={"max_active": 10_000})
        crowd = Crowd(product)
        people = [crowd.use_the_command_line, crowd.use_the_command_line, crowd.use_the_socket]
        busy = [threads.submit(person) for person in people]
        try:
            kills = kill_at_random(desktop, product, crowd)
        finally:
            crowd.enough.set()
        for person in busy:
            person.result()

        listed = product.command("list", "--all", "--json")
        stored = json.loads(listed.stdout)
        print(f"\n{dict(kills)}; {len(crowd.confirmed)} confirmed, {len(stored)} stored")
        assert len(crowd.confirmed) > KILLS
        assert crowd.confirmed.items() <= {each["title"]: each["id"] for each in stored}.items()
        assert len({each["title"] for each in stored}) == len(stored)
        assert crowd.finished <= {each["id"] for each in stored if each["status"] == "done"}
        assert product.query("PRAGMA integrity_check") == [("ok",)]
        for profile in product.home.glob("focus_profile.json"):
            assert json.loads(profile.read_text())
        assert not listed.stderr
        assert not list(product.home.glob("*.kept-*"))
