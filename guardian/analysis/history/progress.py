"""How long work tells how far it has come. Showing that is up to the front end."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

Progress = Callable[[str, float], None]  # what is being done, and the share of it that is done
Item = TypeVar("Item")


def unseen(doing: str, share: float) -> None:
    """For a caller that shows nothing."""


def with_progress(
    items: Iterable[Item], total: int, doing: str, progress: Progress
) -> Iterator[Item]:
    """It tells of each hundredth. `total` may be a guess."""
    coming, stride, done = iter(items), total // 100 + 1, 0
    for first in coming:
        progress(doing, min(done / max(total, 1), 1))
        yield first
        yield from islice(coming, stride - 1)
        done += stride
