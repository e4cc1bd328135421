"""A progress bar for long files, where there is a terminal to draw it on."""

import sys
from collections.abc import Iterable, Sequence
from typing import TypeVar

LONG = 20_000  # about a second's work
Item = TypeVar("Item")


def with_progress(items: Sequence[Item], doing: str) -> Iterable[Item]:
    if len(items) < LONG or sys.stderr is None or not sys.stderr.isatty():
        return items
    from tqdm import tqdm

    return tqdm(items, desc=doing, unit="", unit_scale=True, leave=False)
