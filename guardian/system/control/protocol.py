"""What a command and the running instance say to each other, one JSON message at a time.

    server: "ready"
    client: {"command": "snooze", "arguments": {"id": 3}}
    server: {"result": ...}, {"refusal": "...", "code": "..."} or {"stopping": true}

The server speaks first so that a client of an instance that is frozen or on its way out has sent
nothing yet, and knows that nothing was done.
"""

import sys

from guardian.errors import Refusal

if sys.platform == "win32":
    from guardian.system.control.named_pipe import Channel, Listener, connect
else:
    from guardian.system.control.unix_socket import Channel, Listener, connect

__all__ = ["Channel", "Listener", "connect"]

READY = b'"ready"'
LARGEST_REQUEST = 2**20
LARGEST_REPLY = 2**26


class NotRunning(Refusal):
    """No instance took the request, so it certainly had no effect."""

    def __init__(self) -> None:
        super().__init__("Intent Guardian is not running: start it with `guardian`.", "not_running")
