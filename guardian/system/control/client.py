"""Sends one request to the running instance. Every command imports this, so it stays light."""

import json
from contextlib import ExitStack, closing
from typing import Any

from guardian.errors import Refusal
from guardian.system.control.protocol import (
    LARGEST_REPLY,
    LARGEST_REQUEST,
    READY,
    Channel,
    NotRunning,
    connect,
)
from guardian.system.home import Home

__all__ = ["NotRunning", "ask", "tell_if_running"]

GREETING_WAIT = 10.0
REPLY_WAIT = 60.0


def ask(home: Home, command: str, /, **arguments: Any) -> Any:
    """The instance's answer. After NotRunning, and only then, it is safe to do the job here."""
    request = json.dumps({"command": command, "arguments": arguments}).encode()
    if len(request) > LARGEST_REQUEST:
        raise Refusal(f"That is over the limit of {LARGEST_REQUEST // 2**20} MB: shorten it.")
    with closing(_reach(home)) as channel:
        try:
            channel.send(request, REPLY_WAIT)
            reply = json.loads(channel.receive(LARGEST_REPLY, REPLY_WAIT))
        except (OSError, ValueError) as error:
            raise Refusal(
                "Intent Guardian did not answer, so it is unknown whether that was done: "
                "check with `guardian status` or `guardian list` before you try again."
            ) from error
    if "stopping" in reply:
        raise NotRunning
    if "refusal" in reply:
        raise Refusal(reply["refusal"], reply.get("code", "refused"))
    return reply["result"]


def tell_if_running(home: Home, command: str, /, **arguments: Any) -> bool:
    """Whether there was an instance to tell."""
    try:
        ask(home, command, **arguments)
    except NotRunning:
        return False
    return True


def _reach(home: Home) -> Channel:
    with ExitStack() as on_failure:
        try:
            channel = on_failure.enter_context(closing(connect(home, GREETING_WAIT)))
            channel.check_peer(GREETING_WAIT)
            channel.receive(len(READY), GREETING_WAIT)
        except (TimeoutError, BlockingIOError) as error:
            raise Refusal(
                "Intent Guardian is running but does not respond, and nothing was done: "
                "try again, or end its process and start it anew."
            ) from error
        except PermissionError as error:
            raise Refusal(
                f"{home.data} is in use by another user: "
                "run the command as that user, or set GUARDIAN_HOME to a folder of yours."
            ) from error
        except OSError as error:
            raise NotRunning from error
        on_failure.pop_all()
    return channel
