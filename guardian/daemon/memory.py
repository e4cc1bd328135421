"""Keeps the resident process small. Call it before any thread starts."""

import ctypes
import importlib
import sys

_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8
_LARGE_BLOCK = 128 * 1024


def keep_small() -> None:
    _use_one_heap()
    _leave_out_tls()


def _use_one_heap() -> None:
    """glibc gives each thread a heap that never shrinks, which adds 8 MB over a month."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_ARENA_MAX, 1)
        mallopt(_M_MMAP_THRESHOLD, _LARGE_BLOCK)  # once fixed, these always go back to the system


def _leave_out_tls() -> None:
    """APScheduler imports asyncio, and that 4 MB of OpenSSL. Only our children use the network."""
    if "ssl" not in sys.modules:
        sys.modules["ssl"] = None  # type: ignore[assignment]
        try:
            importlib.import_module("asyncio")
        finally:
            del sys.modules["ssl"]
