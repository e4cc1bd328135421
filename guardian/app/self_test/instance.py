"""A second Intent Guardian in a temporary home, and its windows, as seen from outside."""

import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from guardian.app.client import Client
from guardian.app.results import Check
from guardian.app.window_requests import CLOSE, DESCRIBE, RETITLE, WindowState, kind_of
from guardian.errors import Refusal
from guardian.system.children import Child, refusal_in, start_child
from guardian.system.control.client import NotRunning, ask, tell_if_running
from guardian.system.control.locks import file_lock
from guardian.system.home import Home
from guardian.system.logs import without_words
from guardian.system.typed_json import from_json

TO_START = 90.0  # seconds; a virus scanner may read every library first
TO_REACT = 15.0
_CHECK = 0.1

Found = TypeVar("Found")


class Failed(Exception):
    """The text says what was seen, and what to do if that is known."""


class TimedOut(Failed):
    pass


class Instance:
    def __init__(self, home: Home) -> None:
        self.home, self.client = home, Client(home)
        self._children: list[Child] = []
        self._failures: dict[str, str] = {}  # by command

    def start(self, command: str) -> None:
        def failed(said: str) -> None:
            reason = refusal_in(said) or without_words(said)
            self._failures[command] = reason or "It ended without saying why."

        env = {"GUARDIAN_HOME": str(self.home.data)}
        if child := start_child(command, env=env, on_failure=failed):
            self._children.append(child)

    def wait(
        self, look: Callable[[], Found | None], failure: str, limit: float = TO_REACT, on: str = ""
    ) -> Found:
        """Gives up at once if the resident process fails, or the command that it waits `on`."""
        deadline = time.monotonic() + limit
        while not (reason := self._failures.get("run") or self._failures.get(on)):
            with suppress(NotRunning):
                if found := look():
                    return found
            if time.monotonic() > deadline:
                raise TimedOut(failure)
            time.sleep(_CHECK)
        raise Failed(reason)

    def check(self, topic: str) -> Check | None:
        return next((each for each in self.client.findings() if each.topic == topic), None)

    def window(self, name: str) -> WindowState:
        state: WindowState = from_json(WindowState, ask(self.home.window(kind_of(name)), DESCRIBE))
        if state.fault:
            raise Failed(state.fault)
        return state

    def retitle(self, name: str, title: str) -> None:
        ask(self.home.window(kind_of(name)), RETITLE, title=title)

    def close_window(self, name: str) -> None:
        """Returns once its process has let go of the home."""
        own = self.home.window(kind_of(name))
        if tell_if_running(own, CLOSE):
            with file_lock(own.instance_lock, TO_REACT, "The window did not close."):
                pass

    def end(self) -> None:
        with suppress(Refusal):
            status = self.client.status_if_running()
            for reminder in status.unanswered if status else ():  # or its banner would stay
                self.client.delete(reminder.id)
        with suppress(Refusal):
            self.client.quit_and_wait()
        for folder in self.home.windows.glob("*"):
            with suppress(Refusal):
                self.close_window(folder.name)
        for child in self._children:
            try:
                child.process.wait(2)
            except subprocess.TimeoutExpired:
                child.was_ended = True
                child.process.kill()
