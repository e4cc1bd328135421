"""What every format is read into: the watchers' events, and what the person did about ours."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from datetime import datetime, tzinfo
from itertools import chain
from math import inf
from operator import attrgetter
from typing import Any, get_args

from guardian.analysis.history.progress import Progress, with_progress
from guardian.store.periods import Period, Periods, joined
from guardian.system.spool import Sorted, Spool
from monitor.events import IDLE_AFTER, Away, Back, Event, Focus

# The engine computes with dates a little to either side, and Windows has none before 1970.
EARLIEST, LATEST = 31_536_000, 32_503_680_000
YEARS = "between the years 1971 and 2999"
SHORTEST = 0.001  # so that a window with no duration is still seen
_MOST_BEGUN = 100


@dataclass(frozen=True, slots=True)
class Remind:
    t: float
    text: str


@dataclass(frozen=True, slots=True)
class Intend:
    t: float
    text: str
    minutes: float | None


@dataclass(frozen=True, slots=True)
class Respond:
    t: float
    to: str
    action: str
    minutes: float | None


@dataclass(frozen=True, slots=True)
class End:
    t: float


Step = Event | Remind | Intend | Respond | End
_Packed = tuple[Any, ...]  # a step's class, and then its fields
_PACKERS = {
    kind: attrgetter("__class__", *(field.name for field in fields(kind)))
    for kind in get_args(Step)
}
# Other trackers record stretches of time, where our watchers report events.
Span = tuple[float, float, str, str]  # start, end, app and title


class Steps:
    """Any number of them, in little memory."""

    def __init__(self, packed: Iterable[_Packed]) -> None:
        self._packed = Spool(packed)

    @classmethod
    def of(cls, steps: Iterable[Step]) -> "Steps":
        return cls(_PACKERS[type(step)](step) for step in steps)

    def __len__(self) -> int:
        return len(self._packed)

    def __iter__(self) -> Iterator[Step]:
        return (each[0](*each[1:]) for each in self._packed)

    def times(self) -> Iterator[float]:
        return (each[1] for each in self._packed)

    def first_and_last(self) -> tuple[float, float]:
        return next(self.times()), next(reversed(self._packed))[1]


@dataclass(frozen=True)
class Recording:
    kind: str  # such as "a Tockler export"
    steps: Steps
    notes: Sequence[str] = ()  # what was left out, for the person


def moment_in(record: dict[str, Any], name: str, zone: tzinfo, example: str) -> float:
    """Of a field in ISO 8601, which is in `zone` unless it has an offset."""
    try:
        moment = datetime.fromisoformat(record[name])
    except (KeyError, TypeError, ValueError):
        raise ValueError(f'"{name}" must be a time such as {example}') from None
    seconds = (moment if moment.tzinfo else moment.replace(tzinfo=zone)).timestamp()
    if not EARLIEST <= seconds < LATEST:
        raise ValueError(f'"{name}" must be {YEARS}')
    return seconds


def periods_of(stretches: Iterable[Period]) -> Periods:
    """They are joined before they are in memory together."""
    return Periods(joined(Sorted(stretches), 0.0))


def without(spans: Iterable[Span], absences: Periods) -> Iterator[Span]:
    for begun, ended, app, title in spans:
        for start, end in absences.outside(begun, max(ended, begun + SHORTEST)):
            yield start, end, app, title


def steps_of(spans: Iterable[Span], progress: Progress) -> Steps:
    # Of two that begin together, the shorter comes last, and so to the front.
    in_order = Sorted((start, -end, app, title) for start, end, app, title in spans)
    sorting = with_progress(in_order, len(in_order), "Sorting", progress)
    in_front = _one_at_a_time((start, -end, app, title) for start, end, app, title in sorting)
    return Steps(_changes(in_front))


def _changes(spans: Iterable[Span]) -> Iterator[_Packed]:
    """A gap is absence, noticed as late as it would have been live."""
    last_end, last_window = inf, None
    for start, end, app, title in spans:
        if returned := start - last_end > IDLE_AFTER:
            yield Away, last_end + IDLE_AFTER, "idle"
            yield Back, start
        if returned or (app, title) != last_window:
            yield Focus, start, app, title
        last_end, last_window = end, (app, title)
    if last_window:
        yield End, last_end


def _one_at_a_time(in_order: Iterable[Span]) -> Iterator[Span]:
    """Where spans overlap, the one begun last is in front, and the other returns after it."""
    begun: list[Span] = []
    now, most = 0.0, _MOST_BEGUN
    for span in chain(in_order, [(inf, inf, "", "")]):
        moment = span[0]
        while begun and now < moment:
            _, ends, app, title = begun[-1]
            if (end := min(ends, moment)) > now:
                yield now, end, app, title
                now = end
            if ends <= moment:
                begun.pop()
        now = moment
        if len(begun) > most:  # where each overlaps the next, none would ever be dropped
            begun = [each for each in begun if each[1] > now]
            most = 2 * len(begun) + _MOST_BEGUN
        begun.append(span)
