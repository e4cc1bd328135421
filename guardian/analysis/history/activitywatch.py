"""Reads an ActivityWatch export: all buckets, one bucket, or the bare events of one."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import tzinfo
from math import inf
from typing import Any

from guardian.analysis.history.steps import (
    Recording,
    Span,
    moment_in,
    steps_of,
    with_progress,
    without,
)
from guardian.durations import DAY
from guardian.errors import Refusal
from guardian.store.periods import Period, Periods
from monitor.events import IDLE_AFTER

WINDOWS, AFK = "currentwindow", "afkstatus"
_EXPORT_ALL = 'in ActivityWatch, open Raw Data and choose "Export all buckets as JSON"'


@dataclass
class _Host:
    windows: list[Span] = field(default_factory=list)
    afk: list[Period] = field(default_factory=list)
    present: list[Period] = field(default_factory=list)

    def attended(self) -> Iterator[Span]:
        """The window watcher goes on while nobody is there. Where two verdicts overlap, input wins.

        A shorter absence than our own watchers would notice is none.
        """
        present = Periods(self.present)
        absences = Periods(part for period in self.afk for part in present.outside(*period))
        return without(self.windows, Periods(p for p in absences if p[1] - p[0] > IDLE_AFTER))


def read_activitywatch(export: Any, zone: tzinfo) -> Recording:
    """One person is at one computer at a time, so several hosts make one timeline."""
    hosts: defaultdict[str, _Host] = defaultdict(_Host)
    unused = []
    for name, bucket in _buckets(export):
        kind, events = bucket.get("type") or _kind_of(bucket["events"]), bucket["events"]
        if kind not in (WINDOWS, AFK):
            unused.append(name)
            continue
        host = hosts[str(bucket.get("hostname"))]
        for number, event in enumerate(with_progress(events, "Reading"), 1):
            try:
                _take(event, kind, host, zone)
            except ValueError as error:
                raise Refusal(
                    f"Event {number} of {name}: {error}. Mend it, or export the file again."
                ) from None
    if not any(host.windows for host in hosts.values()):
        raise Refusal(f"This export holds no windows (aw-watcher-window): {_EXPORT_ALL}.")
    notes = [f"Not used: {', '.join(sorted(unused))}."] if unused else []
    if any(host.windows and not (host.afk or host.present) for host in hosts.values()):
        notes.append(
            f"With no aw-watcher-afk bucket, time away counts as work. To have it, {_EXPORT_ALL}."
        )
    spans = (span for host in hosts.values() for span in host.attended())
    return Recording("an ActivityWatch export", steps_of(spans), notes)


def _buckets(export: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    match export:
        case {"buckets": dict(named)}:
            buckets = list(named.items())
        case {"buckets": list(listed)}:
            buckets = [(f"bucket {number}", each) for number, each in enumerate(listed, 1)]
        case {"events": _}:
            buckets = [("the bucket", export)]
        case [{"timestamp": _}, *_]:
            buckets = [("the file", {"events": export})]
        case _:
            raise Refusal(
                "This JSON is neither a trace (one event on each line), Tockler's list of items "
                "with app, title, beginDate and endDate, nor an ActivityWatch export: "
                f"{_EXPORT_ALL}."
            )
    for name, bucket in buckets:
        if not isinstance(bucket, dict) or not isinstance(bucket.get("events"), list):
            raise Refusal(f"There is no list of events in {name[:80]}: {_EXPORT_ALL}.")
        yield str(bucket.get("id") or name)[:80], bucket


def _kind_of(events: list[Any]) -> str | None:
    match events:
        case [{"data": {"app": _}}, *_]:
            return WINDOWS
        case [{"data": {"status": _}}, *_]:
            return AFK
    return None


def _take(event: Any, kind: str, host: _Host, zone: tzinfo) -> None:
    if not isinstance(event, dict) or not isinstance(data := event.get("data"), dict):
        raise ValueError('it has no "data"')
    start, end = _period(event, zone)
    if kind == AFK:
        (host.afk if data.get("status") == "afk" else host.present).append((start, end))
        return
    app, title = data.get("app") or "", data.get("title") or ""
    if not (isinstance(app, str) and isinstance(title, str)):
        raise ValueError('"app" and "title" must be text')
    # On macOS a private window is marked here, and not in its title.
    host.windows.append(Span(start, end, app, "" if data.get("incognito") else title))


def _period(event: dict[str, Any], zone: tzinfo) -> Period:
    start = moment_in(event, "timestamp", zone, "2027-03-10T09:00:00+00:00")
    try:
        seconds = float(event.get("duration") or 0)
    except (TypeError, ValueError, OverflowError):
        seconds = inf
    if not abs(seconds) <= 366 * DAY:
        raise ValueError('"duration" must be a number of seconds, a year at most')
    return start, start + max(seconds, 0)  # a clock set back leaves a negative one
