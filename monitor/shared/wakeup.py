"""How one thread wakes another that is waiting on sockets."""

import select
import socket
from contextlib import suppress
from typing import Protocol


class Readable(Protocol):
    def fileno(self) -> int: ...


class Wakeup:
    """Like `threading.Event`, but a wait can watch files too, and a signal handler may `set` it."""

    def __init__(self) -> None:
        self._reader, self._writer = socket.socketpair()
        self._reader.setblocking(False)
        self._writer.setblocking(False)

    def fileno(self) -> int:
        """Readable while it is set, for waits that `wait` cannot make."""
        return self._reader.fileno()

    def set(self) -> None:
        with suppress(OSError):  # full, and so set already, or closed
            self._writer.send(b"!")

    def clear(self) -> bool:
        """Whether it was set."""
        try:
            return bool(self._reader.recv(4096))
        except BlockingIOError:
            return False

    def wait(self, *files: Readable, timeout: float | None = None) -> bool:
        """Sleep until it is set, the timeout or data in one of `files`. True if there is data."""
        # One call of the system, where a selector makes five. It runs for every key.
        ready, _, _ = select.select((self._reader, *files), (), (), timeout and max(timeout, 0))
        return any(file is not self._reader for file in ready)

    def close(self) -> None:
        self._reader.close()
        self._writer.close()
