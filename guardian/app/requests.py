"""Run an operation in the resident process or, where there is none, here."""

import sys
import time
from typing import Any

from guardian.errors import Refusal
from guardian.system.control.client import NotRunning, ask
from guardian.system.control.locks import Busy, writer_lock
from guardian.system.home import Home

PATIENCE = 20.0  # for an instance that is starting, or other commands that write


def request(home: Home, operation: str, **arguments: Any) -> Any:
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        try:
            return ask(home, operation, **arguments)
        except NotRunning:
            home.prepare()
        try:
            with writer_lock(home, wait=0.1):
                return _execute_here(home, operation, arguments)
        except Busy:
            continue
    raise Refusal("The store is held by another guardian process: end it, and try again.")


def request_running(home: Home, operation: str, **arguments: Any) -> Any:
    """For what makes sense only while the program runs."""
    try:
        return ask(home, operation, **arguments)
    except NotRunning:
        raise Refusal("Intent Guardian is not running: start it with `guardian`.") from None


def _execute_here(home: Home, operation: str, arguments: dict[str, Any]) -> Any:
    from guardian.app.session import Session
    from guardian.settings.file import load_settings

    session = Session(home, load_settings(home.config), time.time(), running=False)
    try:
        return session.execute(operation, arguments, time.time())
    finally:
        session.close()
        for notice in session.notices:
            print(notice, file=sys.stderr)
