"""Alerts about files, by inotify. It watches no folder, so their neighbours never wake us."""

import ctypes
import os
from collections.abc import Sequence
from contextlib import suppress

from monitor.shared.probe import Unavailable

# A file that is replaced loses a link, which counts as a change of its attributes.
_ATTRIB, _DELETE_SELF, _MOVE_SELF = 0x4, 0x400, 0x800
MODIFY, CLOSE_WRITE = 0x2, 0x8  # at each write, or once the writer has closed the file
_NONBLOCK, _CLOEXEC = 0o4000, 0o2000000


class Inotify:
    def __init__(self, writes: int = MODIFY) -> None:
        self._changes = writes | _ATTRIB | _DELETE_SELF | _MOVE_SELF
        self._libc = ctypes.CDLL(None, use_errno=True)
        self._descriptor: int = self._libc.inotify_init1(_NONBLOCK | _CLOEXEC)
        if self._descriptor < 0:
            raise Unavailable(f"inotify: {os.strerror(ctypes.get_errno())}.")
        self._watches: set[int] = set()

    def fileno(self) -> int:
        return self._descriptor

    def watch(self, paths: Sequence[str]) -> None:
        add, changes = self._libc.inotify_add_watch, self._changes
        wanted = {add(self._descriptor, os.fsencode(path), changes) for path in paths} - {-1}
        for watch in self._watches - wanted:
            self._libc.inotify_rm_watch(self._descriptor, watch)
        self._watches = wanted

    def clear(self) -> None:
        with suppress(BlockingIOError):
            os.read(self._descriptor, 2**16)

    def close(self) -> None:
        os.close(self._descriptor)
