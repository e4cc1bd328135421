"""One job in a short-lived child. It travels by pipe, because anyone can read arguments."""

import json
import logging
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from guardian.errors import Refusal
from guardian.system.launch import own_command

Result = TypeVar("Result")


def ask_worker(group: str, job: dict[str, Any], limit: float) -> Any:
    """What `guardian GROUP worker` makes of the job. Waits `limit` seconds at most."""
    try:
        done = subprocess.run(
            own_command(group, "worker", console=False),
            input=json.dumps({"job": job, "limit": limit}).encode(),
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # libraries quote addresses in their complaints
            timeout=limit,
        )
        answer = json.loads(done.stdout)
    except subprocess.TimeoutExpired:
        raise Refusal(f"It was given up after {limit:g} seconds: try again later.") from None
    except (OSError, ValueError):
        raise Refusal("Its process ended without an answer: try again later.") from None
    if "refusal" in answer:
        raise Refusal(answer["refusal"])
    return answer["result"]


def serve(work: Callable[..., object], extra: str) -> None:
    """The child's side. `extra` is the one that brings the libraries of `work`."""
    order = json.load(sys.stdin)
    deadline = threading.Timer(order["limit"] + 1, os._exit, [1])  # the parent may be gone by then
    deadline.daemon = True
    deadline.start()
    logging.getLogger().addHandler(logging.NullHandler())
    answer: dict[str, object]
    try:
        answer = {"result": work(**order["job"])}
    except Refusal as refusal:
        answer = {"refusal": str(refusal)}
    except ImportError:
        from guardian.system.extras import how_to_get

        answer = {"refusal": how_to_get(extra)}
    except Exception as error:  # its text may hold a secret
        answer = {"refusal": f"It failed with {type(error).__name__}: please report that."}
    print(json.dumps(answer), flush=True)
    os._exit(0)  # a library's thread that still waits for a server would hold up the parent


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
