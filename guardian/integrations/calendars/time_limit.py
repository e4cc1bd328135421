"""Ends a library's search through a calendar's rules."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager


class Overtime(Exception):
    """Raised in the middle of a library's work."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """A rule that never matches, such as each 30 February, yields nothing that could be counted.

    The profiler's hook is a way into that loop on every platform; Windows has no alarm signal.
    """
    deadline, calls, before = time.process_time() + seconds, 0, sys.getprofile()

    def check(*_: object) -> None:
        nonlocal calls
        calls += 1
        if calls % 1000 == 0 and time.process_time() > deadline:
            raise Overtime

    sys.setprofile(check)
    try:
        yield
    finally:
        sys.setprofile(before)
