"""Reads an ActivityWatch export: all buckets, one bucket, or the bare events of one."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import tzinfo
from math import inf
from typing import Any

from guardian.analysis.history.progress import Progress
from guardian.analysis.history.steps import (
    Recording,
    Span,
    moment_in,
    periods_of,
    steps_of,
    without,
)
from guardian.durations import DAY
from guardian.errors import Refusal
from guardian.store.periods import Period, Periods
from guardian.system.json_stream import JsonStream, too_deep
from guardian.system.spool import Spool
from monitor.events import IDLE_AFTER

WINDOWS, AFK = "currentwindow", "afkstatus"
_EXPORT_ALL = 'in ActivityWatch, open Raw Data and choose "Export all buckets as JSON"'


class _Events:
    """A bucket may give its type after its events, so they are read for either."""

    def __init__(self, events: Iterable[Any], zone: tzinfo) -> None:
        self.read = Spool[tuple[float, float, str, str, bool]]()  # a span, and whether it is afk
        self.likely_kind: str | None = None
        self.faults: dict[str, tuple[int, str]] = {}  # the first, for each type
        for number, event in enumerate(events, 1):
            if number == 1:
                self.likely_kind = _kind_of(event)
            try:
                self._take(event, number, zone)
            except ValueError as error:
                for kind in (WINDOWS, AFK):
                    self.faults.setdefault(kind, (number, str(error)))

    def _take(self, event: Any, number: int, zone: tzinfo) -> None:
        if not isinstance(event, dict) or not isinstance(data := event.get("data"), dict):
            raise ValueError('it has no "data"')
        start, end = _period(event, zone)
        app, title = data.get("app") or "", data.get("title") or ""
        if not (isinstance(app, str) and isinstance(title, str)):
            self.faults.setdefault(WINDOWS, (number, '"app" and "title" must be text'))
            app = title = ""
        elif data.get("incognito"):  # on macOS a private window is marked here, not in its title
            title = ""
        self.read.append((start, end, app, title, data.get("status") == "afk"))


@dataclass
class _Host:
    windows: list[_Events] = field(default_factory=list)
    verdicts: list[_Events] = field(default_factory=list)

    def attended(self) -> Iterator[Span]:
        """The window watcher goes on while nobody is there. Where two verdicts overlap, input wins.

        A shorter absence than our own watchers would notice is none.
        """
        afk, present = self._periods(afk=True), self._periods(afk=False)
        absences = Periods(part for period in afk for part in present.outside(*period))
        spans = (event[:4] for bucket in self.windows for event in bucket.read)
        return without(spans, Periods(p for p in absences if p[1] - p[0] > IDLE_AFTER))

    def _periods(self, *, afk: bool) -> Periods:
        return periods_of(e[:2] for bucket in self.verdicts for e in bucket.read if e[4] == afk)


def read_activitywatch(stream: JsonStream, zone: tzinfo, progress: Progress) -> Recording:
    """All buckets, or one."""
    try:
        export = _outline(stream, zone)
    except RecursionError:
        raise too_deep() from None
    stream.finish()
    return _recording(export, progress)


def read_bare_events(
    first: Any, events: Iterable[Any], zone: tzinfo, progress: Progress
) -> Recording:
    """`events` begin with `first`."""
    is_event = isinstance(first, dict) and "timestamp" in first
    return _recording(_Events(events, zone) if is_event else None, progress)


def _outline(stream: JsonStream, zone: tzinfo, name: str = "") -> Any:
    """The next value without its bulk: a list is read as events or as buckets, or else emptied."""
    match stream.next_mark():
        case "{":
            return {key: _outline(stream, zone, key) for key in stream.names()}
        case "[" if name == "events":
            return _Events(stream.values(), zone)
        case "[" if name == "buckets":
            return [_outline(stream, zone) for _ in stream.places()]
        case "[":
            deque(stream.values(), maxlen=0)
            return []
    return stream.value()


def _recording(export: Any, progress: Progress) -> Recording:
    """One person is at one computer at a time, so several hosts make one timeline."""
    hosts: defaultdict[str, _Host] = defaultdict(_Host)
    unused = []
    for name, bucket in _buckets(export):
        events: _Events = bucket["events"]
        kind = bucket.get("type") or events.likely_kind
        if kind not in (WINDOWS, AFK):
            unused.append(name)
        elif kind in events.faults:
            number, fault = events.faults[kind]
            raise Refusal(f"Event {number} of {name}: {fault}. Mend it, or export the file again.")
        elif events.read:
            host = hosts[str(bucket.get("hostname"))]
            (host.windows if kind == WINDOWS else host.verdicts).append(events)
    if not any(host.windows for host in hosts.values()):
        raise Refusal(f"This export holds no windows (aw-watcher-window): {_EXPORT_ALL}.")
    notes = [f"Not used: {', '.join(sorted(unused))}."] if unused else []
    if any(host.windows and not host.verdicts for host in hosts.values()):
        notes.append(
            f"With no aw-watcher-afk bucket, time away counts as work. To have it, {_EXPORT_ALL}."
        )
    spans = (span for host in hosts.values() for span in host.attended())
    return Recording("an ActivityWatch export", steps_of(spans, progress), notes)


def _buckets(export: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    match export:
        case {"buckets": dict(named)}:
            buckets = list(named.items())
        case {"buckets": list(listed)}:
            buckets = [(f"bucket {number}", each) for number, each in enumerate(listed, 1)]
        case {"events": _}:
            buckets = [("the bucket", export)]
        case _Events():
            buckets = [("the file", {"events": export})]
        case _:
            raise Refusal(
                "This JSON is neither a trace (one event on each line), Tockler's list of items "
                "with app, title, beginDate and endDate, nor an ActivityWatch export: "
                f"{_EXPORT_ALL}."
            )
    for name, bucket in buckets:
        if not isinstance(bucket, dict) or not isinstance(bucket.get("events"), _Events):
            raise Refusal(f"There is no list of events in {name[:80]}: {_EXPORT_ALL}.")
        yield str(bucket.get("id") or name)[:80], bucket


def _kind_of(event: Any) -> str | None:
    match event:
        case {"data": {"app": _}}:
            return WINDOWS
        case {"data": {"status": _}}:
            return AFK
    return None


def _period(event: dict[str, Any], zone: tzinfo) -> Period:
    start = moment_in(event, "timestamp", zone, "2027-03-10T09:00:00+00:00")
    try:
        seconds = float(event.get("duration") or 0)
    except (TypeError, ValueError, OverflowError):
        seconds = inf
    if not abs(seconds) <= 366 * DAY:
        raise ValueError('"duration" must be a number of seconds, a year at most')
    return start, start + max(seconds, 0)  # a clock set back leaves a negative one
