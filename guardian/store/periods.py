"""Sets of stretches of time, and the stored set of those that have been learned from."""

import sqlite3
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import chain
from math import inf

from guardian.durations import MINUTE
from guardian.store.state import load_state, save_state

Period = tuple[float, float]

# Trackers disagree about when someone is idle. A short hole in our record was watched all the same.
WATCHED_GAP = 10 * MINUTE
EDGE = 2 * MINUTE  # and some round their times to the minute
_STATE = "counted_periods"


class Periods:
    """In order and apart. A period includes its start and not its end."""

    def __init__(self, periods: Iterable[Period] = (), bridge: float = 0.0) -> None:
        """Gaps of up to `bridge` seconds are closed."""
        apart = joined(sorted(periods), bridge)
        self._starts, self._ends = [start for start, _ in apart], [end for _, end in apart]

    def __iter__(self) -> Iterator[Period]:
        return zip(self._starts, self._ends, strict=True)

    def __contains__(self, moment: float) -> bool:
        index = bisect_right(self._ends, moment)
        return index < len(self._ends) and self._starts[index] <= moment

    def outside(self, start: float, end: float) -> Iterator[Period]:
        """The parts of this stretch that no period covers."""
        index = bisect_right(self._ends, start)
        while index < len(self._ends) and self._starts[index] < end:
            if self._starts[index] > start:
                yield start, self._starts[index]
            start = self._ends[index]
            index += 1
        if start < end:
            yield start, end


def counted_periods(connection: sqlite3.Connection, also: Iterable[Period]) -> Periods:
    """The time that the profile has learned from, whether watched or imported, with a margin."""
    known = chain(_remembered(connection), in_stays(connection), also)
    return Periods(((start - EDGE, end + EDGE) for start, end in known), WATCHED_GAP - 2 * EDGE)


def add_periods(connection: sqlite3.Connection, periods: Iterable[Period]) -> None:
    save_state(connection, _STATE, list(Periods(chain(_remembered(connection), periods))))


def remember_periods(connection: sqlite3.Connection) -> None:
    """Call it before old stays are deleted: the profile goes on counting them."""
    add_periods(connection, in_stays(connection))


def forget_periods(connection: sqlite3.Connection, since: float | None) -> None:
    """What was erased may be imported again."""
    until = -inf if since is None else since
    kept = Periods((start, min(end, until)) for start, end in _remembered(connection))
    save_state(connection, _STATE, list(kept))


def joined(in_order: Iterable[Period], bridge: float) -> list[Period]:
    apart: list[Period] = []
    for start, end in in_order:
        if apart and start <= apart[-1][1] + bridge:
            apart[-1] = apart[-1][0], max(apart[-1][1], end)
        elif end > start:
            apart.append((start, end))
    return apart


def in_stays(connection: sqlite3.Connection) -> list[Period]:
    """Joined as they are read: the resident process has no room for all of them."""
    stays = connection.execute("SELECT start, end FROM stays ORDER BY start")
    return joined(stays, WATCHED_GAP)


def _remembered(connection: sqlite3.Connection) -> list[Period]:
    return [(start, end) for start, end in load_state(connection, _STATE) or ()]
