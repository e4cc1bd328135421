"""Other trackers record stretches of time. This turns them into the events of our watchers."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from guardian.analysis.history.steps import End, Step
from guardian.store.periods import Periods
from monitor.events import IDLE_AFTER, Away, Back, Focus

SHORTEST = 0.001  # so that a window with no duration is still seen


class Span(NamedTuple):
    start: float
    end: float
    app: str
    title: str


def without(spans: Iterable[Span], absences: Periods) -> Iterator[Span]:
    for span in spans:
        for start, end in absences.outside(span.start, max(span.end, span.start + SHORTEST)):
            yield Span(start, end, span.app, span.title)


def steps_of(spans: Iterable[Span]) -> list[Step]:
    """A gap is absence, noticed as late as it would have been live."""
    steps: list[Step] = []
    last: Span | None = None
    for span in _one_at_a_time(spans):
        returned = last is not None and span.start - last.end > IDLE_AFTER
        if last and returned:
            steps += Away(last.end + IDLE_AFTER, "idle"), Back(span.start)
        if last is None or returned or span[2:] != last[2:]:
            steps.append(Focus(span.start, span.app, span.title))
        last = span
    return [*steps, End(last.end)] if last else []


def _one_at_a_time(spans: Iterable[Span]) -> Iterator[Span]:
    """Where spans overlap, the one begun last is in front, and the other returns after it."""
    begun: list[Span] = []
    now = 0.0

    def until(moment: float) -> Iterator[Span]:
        nonlocal now
        while begun and now < moment:
            front = begun[-1]
            if (end := min(front.end, moment)) > now:
                yield Span(now, end, front.app, front.title)
                now = end
            if front.end <= moment:
                begun.pop()
        now = moment

    for span in sorted(spans, key=lambda span: (span.start, -span.end, span.app, span.title)):
        yield from until(span.start)
        begun.append(span)
    yield from until(float("inf"))
