"""This program started again: for a window, and for work too heavy or too risky to do here."""

import json
import logging
import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import nullcontext
from dataclasses import dataclass
from functools import wraps
from importlib import import_module
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from guardian.errors import Refusal
from guardian.system.typed_json import arguments_to_json, call_with_json, from_json, to_json

FROZEN = getattr(sys, "frozen", False)
KEYS_HELD = "GUARDIAN_KEYS_HELD"  # set for a prompt for which typed keys are being held
_REFUSAL = "guardian: "
# Ctrl+C and the end of a session reach the children too.
_NO_FAILURE = (0, -signal.SIGINT, -signal.SIGTERM, -getattr(signal, "SIGHUP", signal.SIGTERM))
_STARTF_FORCEOFFFEEDBACK = 0x80
_NO_ANSWER = "Its process ended without an answer: try again later."

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def own_command(*arguments: str, console: bool = True) -> list[str]:
    """Windows has a second program for when no console window should open."""
    program = sys.executable
    if sys.platform == "win32" and not console:
        windowless = Path(program).with_name("IntentGuardian.exe" if FROZEN else "pythonw.exe")
        program = str(windowless) if windowless.exists() else program
    # -P: a folder named `guardian` in the working directory must not stand in for us.
    return [program, *arguments] if FROZEN else [program, "-P", "-m", "guardian", *arguments]


def _no_busy_cursor() -> Any:
    """Windows would show one for seconds, each time that a calendar is read."""
    if sys.platform == "win32":
        return subprocess.STARTUPINFO(dwFlags=_STARTF_FORCEOFFFEEDBACK)
    return None


@dataclass
class Child:
    process: "subprocess.Popen[bytes]"
    was_ended: bool = False

    def end(self) -> None:
        """That is then no failure."""
        self.was_ended = True
        self.process.terminate()


def start_child(
    *arguments: str,
    env: Mapping[str, str] | None = None,
    on_failure: Callable[[str], None] | None = None,
) -> Child | None:
    """Returns at once. `on_failure` gets the reason, on any thread; else it is a refusal."""
    command, nothing = own_command(*arguments, console=False), subprocess.DEVNULL
    errors = None
    try:
        # Not a pipe: the child may outlive us.
        errors = tempfile.TemporaryFile() if on_failure else None  # noqa: SIM115
        streams: dict[str, Any] = {"stdin": nothing, "stdout": nothing, "stderr": errors}
        env = {**os.environ, **(env or {})}
        child = Child(subprocess.Popen(command, env=env, startupinfo=_no_busy_cursor(), **streams))
    except OSError as error:
        if errors:
            errors.close()
        reason = f"Cannot start {command[0]} ({error.strerror}): free some memory or disk space, "
        reason += "or install Intent Guardian again."
        if on_failure is None:
            raise Refusal(reason) from error
        on_failure(reason)
        return None

    def reap() -> None:
        with errors or nullcontext():
            status = child.process.wait()
            if status not in _NO_FAILURE and not child.was_ended and errors and on_failure:
                errors.seek(0)
                said = errors.read().decode(errors="replace").strip()
                on_failure(said if said and status > 0 else f"{said}\nIt crashed.".lstrip())

    threading.Thread(target=reap, name="reaper", daemon=True).start()
    return child


def refusal_in(said: str) -> str:
    """The refusal with which a failed child ended, or nothing if it ended otherwise."""
    last = said.rpartition("\n")[2]
    return last.removeprefix(_REFUSAL) if last.startswith(_REFUSAL) else ""


def reason_in(said: str) -> str:
    """Of all that a failed child printed, the line that is meant for the person."""
    return refusal_in(said) or said.rpartition("\n")[2]


def in_child(job: Callable[Arguments, Result], limit: float | None) -> Callable[Arguments, Result]:
    """The same function, run by `guardian worker` for `limit` seconds at most.

    It must stand at the top of its module, and take and return what `typed_json` can carry.
    """
    return _done_by(job, lambda order: _ask_worker(order, limit))


def in_telling_child(
    job: Callable[Arguments, Result], on_news: Callable[..., None]
) -> Callable[Arguments, Result]:
    """Likewise, with no limit. `on_news` is called with what the job gives to `tell_parent`."""
    return _done_by(job, lambda order: _follow_worker(order, on_news))


def tell_parent(*news: object) -> None:
    """If the parent has gone, this fails, and that ends the job."""
    print(json.dumps(news), flush=True)


def _done_by(
    job: Callable[Arguments, Result], ask: Callable[[dict[str, Any]], Any]
) -> Callable[Arguments, Result]:
    @wraps(job)
    def call(*values: Arguments.args, **named: Arguments.kwargs) -> Result:
        arguments = arguments_to_json(job, values, named)
        answer = ask({"job": [job.__module__, job.__name__], "arguments": arguments})
        if "refusal" in answer:
            raise Refusal(answer["refusal"], answer["code"])
        result: Result = from_json(job.__annotations__["return"], answer["result"])
        return result

    return call


def _worker() -> dict[str, Any]:
    return {
        "args": own_command("worker", console=False),
        "stdout": subprocess.PIPE,
        "stderr": subprocess.DEVNULL,  # libraries quote addresses in their complaints
        "startupinfo": _no_busy_cursor(),
    }


def _ask_worker(order: dict[str, Any], limit: float | None) -> Any:
    sent = json.dumps({**order, "limit": limit}).encode()  # by pipe: anyone can read arguments
    try:
        return json.loads(subprocess.run(**_worker(), input=sent, timeout=limit).stdout)
    except subprocess.TimeoutExpired:
        raise Refusal(f"It was given up after {limit:g} seconds: try again later.") from None
    except (OSError, ValueError):
        raise Refusal(_NO_ANSWER) from None


def _follow_worker(order: dict[str, Any], on_news: Callable[..., None]) -> Any:
    try:
        with subprocess.Popen(**_worker(), stdin=subprocess.PIPE) as worker:
            assert worker.stdin and worker.stdout
            with worker.stdin:
                worker.stdin.write(json.dumps({**order, "limit": None}).encode())
            while isinstance(said := json.loads(worker.stdout.readline()), list):
                on_news(*said)
            return said
    except (OSError, ValueError):
        raise Refusal(_NO_ANSWER) from None


def work() -> None:
    """All that `guardian worker` does."""
    order = json.load(sys.stdin)
    if order["limit"]:  # the parent may be gone by then
        deadline = threading.Timer(order["limit"] + 1, os._exit, [1])
        deadline.daemon = True
        deadline.start()
    logging.getLogger().addHandler(logging.NullHandler())
    print(json.dumps(carry_out(order)), flush=True)
    os._exit(0)  # a library's thread that still waits for a server would hold up the parent


def carry_out(order: dict[str, Any]) -> dict[str, Any]:
    module, name = order["job"]
    try:
        job = getattr(import_module(module), name)
        return {"result": to_json(call_with_json(job, order["arguments"]))}
    except Refusal as refusal:
        return {"refusal": str(refusal), "code": refusal.code}
    except Exception as error:  # its text may hold a secret
        failure = f"It failed with {type(error).__name__}: please report that."
        return {"refusal": failure, "code": "refused"}


def in_background(work: Callable[[], Result]) -> "Future[Result]":
    """For a wait with a deadline. Unlike a pool's, this thread does not hold up the exit."""
    outcome: Future[Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return outcome
