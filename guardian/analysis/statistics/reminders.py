"""How well reminders work at each priority, from their audit trail."""

import sqlite3
from collections import Counter, defaultdict
from dataclasses import dataclass
from math import inf
from statistics import median
from typing import get_args

from guardian.engine.effects import Audit
from guardian.settings.schema import Priority
from guardian.store.reminders import load_audit

_ANSWERS = ("done", "dismissed", "snoozed", "skipped", "moved", "paused")


@dataclass(frozen=True)
class Effectiveness:
    """Each firing of a repeating reminder counts on its own."""

    completed: int
    dismissed: int
    expired: int
    snoozed: int  # firings that were put off at least once
    snoozes: int
    most_snoozes: int  # of one firing
    snooze_seconds: float | None  # the median


@dataclass
class _Firing:
    priority: Priority
    snoozes: list[float]
    ending: str | None = None


def effectiveness(
    connection: sqlite3.Connection, since: float, until: float
) -> dict[Priority, Effectiveness]:
    """A firing counts under the priority that it had last."""
    trails = defaultdict[int, list[Audit]](list)
    for entry in load_audit(connection, since, inf):  # an undo may come after the range
        if isinstance(entry.reminder_id, str):  # a note
            continue
        trail = trails[entry.reminder_id]
        if entry.event == "undone":
            _cancel(trail, entry.detail)
        else:
            trail.append(entry)
    firings = [firing for trail in trails.values() for firing in _firings(trail, until)]
    return {
        priority: _summary([firing for firing in firings if firing.priority == priority])
        for priority in get_args(Priority)
    }


def _cancel(trail: list[Audit], action: str) -> None:
    for index in reversed(range(len(trail))):
        if trail[index].event == action and action in _ANSWERS:
            del trail[index]
            return


def _firings(trail: list[Audit], until: float) -> list[_Firing]:
    """An expired reminder stays in the list, so an answer may still follow, and then counts."""
    firings: list[_Firing] = []
    for entry in trail:
        comes_back = entry.event == "dismissed" and entry.detail == "it comes back"
        if entry.t >= until or comes_back or entry.event not in (*_ANSWERS, "expired", "shown"):
            continue
        ending = firings[-1].ending if firings else "none yet"
        if not (ending is None or (ending == "expired" and entry.event in _ANSWERS)):
            firings.append(_Firing(entry.priority, []))
        firing = firings[-1]
        firing.priority = entry.priority
        if entry.event == "snoozed":
            firing.snoozes.append(entry.seconds or 0.0)
        firing.ending = None if entry.event in ("snoozed", "moved", "shown") else entry.event
    return firings


def _summary(firings: list[_Firing]) -> Effectiveness:
    endings = Counter(firing.ending for firing in firings)
    snoozes = [seconds for firing in firings for seconds in firing.snoozes]
    return Effectiveness(
        completed=endings["done"],
        dismissed=endings["dismissed"] + endings["skipped"],
        expired=endings["expired"],
        snoozed=sum(bool(firing.snoozes) for firing in firings),
        snoozes=len(snoozes),
        most_snoozes=max((len(firing.snoozes) for firing in firings), default=0),
        snooze_seconds=median(snoozes) if snoozes else None,
    )
