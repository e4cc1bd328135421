"""Sends one request to the running instance. Every command imports this, so it stays light.

    server: "ready"
    client: {"command": "snooze", "arguments": {"id": 3}}
    server: {"result": ...}, {"refusal": "...", "code": "..."} or {"stopping": true}

The server speaks first so that a client of an instance that is frozen or on its way out has sent
nothing yet, and knows that nothing was done.
"""

import json
import sys
from contextlib import ExitStack, closing
from typing import Any

from guardian.errors import Refusal
from guardian.system.home import Home

if sys.platform == "win32":
    from guardian.system.control.named_pipe import Channel, connect
else:
    from guardian.system.control.unix_socket import Channel, connect

READY = b'"ready"'
LARGEST_REQUEST = 2**25  # an import sends all its reminders at once
LARGEST_REPLY = 2**26
GREETING_WAIT = 10.0
REPLY_WAIT = 60.0


class NotRunning(Refusal):
    """No instance took the request, so it certainly had no effect."""

    def __init__(self) -> None:
        super().__init__("Intent Guardian is not running: start it with `guardian`.", "not_running")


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
