"""Runs one of our own commands, for work that is heavy or that only a command does."""

import os
import subprocess

from guardian.errors import Refusal
from guardian.system.home import Home
from guardian.system.launch import own_command


def run_command(home: Home, *words: str, secret: str = "") -> str:
    """What it printed. The secret goes by pipe, because anyone can read arguments."""
    elsewhere = {} if home == Home.locate() else {"GUARDIAN_HOME": str(home.data)}
    done = subprocess.run(
        own_command(*words, console=False),
        env=os.environ | elsewhere,
        input=f"{secret}\n",
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode and not done.stdout:  # with output, it is a report that names the faults
        complaint = done.stderr.strip().rpartition("\n")[2].removeprefix("guardian: ")
        raise Refusal(complaint or "That ended without an answer: try again.")
    return done.stdout
