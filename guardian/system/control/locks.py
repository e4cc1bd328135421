"""Locks that the operating system holds for us, so that a killed process leaves none behind."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from guardian.errors import Refusal
from guardian.system.home import Home
from guardian.system.text_files import write_refusal

_RETRY_AFTER = 0.01  # neither system can wait for a file lock with a deadline


class Busy(Refusal):
    """Another process holds the lock."""


def instance_lock(home: Home) -> AbstractContextManager[None]:
    """Held by the resident process for as long as it lives."""
    home.prepare()
    busy = "Intent Guardian is already running: see `guardian status`, or `guardian quit` it."
    return file_lock(home.instance_lock, 0, busy)


def writer_lock(home: Home, wait: float) -> AbstractContextManager[None]:
    """Held by whoever writes the store: the resident process, or a command when none runs."""
    home.prepare()
    busy = "Another Intent Guardian process is using the store: try again in a moment."
    return file_lock(home.data / "writer.lock", wait, busy)


@contextmanager
def file_lock(path: Path, wait: float, busy: str) -> Iterator[None]:
    """The file is never removed: two processes could then each lock a file of that name."""
    deadline = time.monotonic() + wait
    if (descriptor := _open(path)) is None:
        yield
        return
    try:
        while not _take(descriptor, path):
            if time.monotonic() >= deadline:
                raise Busy(busy)
            time.sleep(_RETRY_AFTER)
        try:
            yield
        finally:
            _release(descriptor)
    finally:
        os.close(descriptor)


def _open(path: Path) -> int | None:
    """So that a full or read-only disk can still be read. None if no lock can be made there."""
    for flags in (os.O_RDWR | os.O_CREAT, os.O_RDONLY):
        try:
            return os.open(path, flags, 0o600)
        except OSError as error:
            failure = error
    if isinstance(failure, FileNotFoundError):
        return None
    raise write_refusal(path, failure) from failure


def _take(descriptor: int, path: Path) -> bool:
    try:
        _lock(descriptor)
    except (BlockingIOError, PermissionError):
        return False
    except OSError as error:
        raise Refusal(
            f"Cannot lock {path} ({error.strerror}): set GUARDIAN_HOME to a folder on a local disk."
        ) from error
    return True


if sys.platform == "win32":
    import msvcrt

    def _lock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

    def _release(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_UNLCK, 1)

else:
    import fcntl

    def _lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _release(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_UN)
