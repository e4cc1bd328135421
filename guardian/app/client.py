"""Has an operation done by the running program or, where there is none, here."""

import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from typing import TYPE_CHECKING, Any

from guardian.app.operations import Controls, Json, LiveOperations, Operations
from guardian.app.results import Status
from guardian.errors import Refusal
from guardian.system.control.client import NotRunning, ask
from guardian.system.control.locks import Busy, file_lock, writer_lock
from guardian.system.home import Home
from guardian.system.typed_json import from_json

if TYPE_CHECKING:
    import sqlite3

    from guardian.settings.schema import Settings

PATIENCE = 20.0  # for an instance that is starting, or other commands that write


class Client(Operations, LiveOperations, Controls):
    def __init__(self, home: Home, instance: Callable[[str, Json], Any] | None = None) -> None:
        """The running program gives itself as `instance`. Others reach it by its socket."""
        self.home = home
        self._ask = instance or (lambda name, arguments: ask(home, name, **arguments))

    def send(self, name: str, arguments: Json, *, needs_instance: bool) -> Any:
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            try:
                return self._ask(name, arguments)
            except NotRunning:
                if needs_instance:
                    raise
            with suppress(Busy), writer_lock(self.home, wait=0.1):
                return self._do_here(name, arguments)
        raise Refusal("The store is held by another guardian process: end it, and try again.")

    def status_if_running(self) -> Status | None:
        """Unlike `status`, it never opens the store."""
        try:
            status: Status = from_json(Status, self._ask("status", {}))
        except NotRunning:
            return None
        return status

    def quit_and_wait(self) -> bool:
        """Whether it was running. Once this returns, it can be started again."""
        try:
            self.quit()
        except NotRunning:
            return False
        slow = "It is slow to end: see `guardian status`."
        with file_lock(self.home.instance_lock, 15, slow):
            return True

    def load_settings(self) -> "Settings":
        from guardian.settings.file import load_settings

        return load_settings(self.home.config)

    def change_settings(self, changes: Mapping[str, object]) -> None:
        """A running instance has taken them up when this returns."""
        from guardian.settings.file import change_settings

        self.home.prepare()
        change_settings(self.home.config, changes)
        with suppress(NotRunning):
            self.reload()

    @contextmanager
    def reading(self) -> Iterator["sqlite3.Connection"]:
        """The store as it is on disk. Ask any operation first, so that its writer saves."""
        from guardian.store.database import open_for_reading
        from guardian.store.faults import explained

        with explained(), closing(open_for_reading(self.home)) as connection:
            yield connection

    def _do_here(self, name: str, arguments: Json) -> Any:
        from guardian.app.handlers import execute
        from guardian.app.session import Session

        session = Session(self.home, self.load_settings(), time.time(), running=False)
        try:
            return execute(session, name, arguments, time.time())
        finally:
            session.close()
            for notice in session.notices:
                print(notice, file=sys.stderr)
