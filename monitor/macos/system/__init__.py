"""Thin wrappers of Apple's frameworks: plain values in and out, and no decisions.

Callbacks come on the main thread, once the tray runs its loop. Nothing here waits for that
thread, because watching starts before the loop does and stops after it.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import objc


@contextmanager
def pooled() -> Iterator[None]:
    """Frees what Cocoa autoreleases. On a Python thread that never ends, nothing else would."""
    with objc.autorelease_pool():
        yield
