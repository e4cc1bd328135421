"""The suspensions that the model learns from, and their division into earlier and later days."""

import json
import sqlite3
from collections.abc import Sequence
from datetime import date, datetime, tzinfo
from typing import NamedTuple

from guardian.durations import HOUR
from guardian.engine.tasks.personal_model import FEATURES, Features
from guardian.errors import Refusal
from guardian.store.faults import explained, transaction
from guardian.store.state import load_state, save_state

MOST_EXAMPLES = 3000  # the newest; habits change
FEWEST_EARLIER, FEWEST_LATER = 60, 30
FEWEST_OF_EACH = 8  # forgotten and not, in both parts
FEWEST_LATER_DAYS, MOST_LATER_DAYS = 3, 15
DOUBTFUL = 0.3  # the weight of an example whose outcome may mean something else

# Leaving the desk is not forgetting, and a task taken up at once was never judged.
USABLE = "features IS NOT NULL AND default_confidence IS NOT NULL AND left_for != ''"
REST = 20 * HOUR  # under a day, so that it fits into each working day
_STATE = "last_fitting"


class Example(NamedTuple):
    day: date
    features: Features
    default_confidence: float
    forgotten: bool
    weight: float


class Split(NamedTuple):
    earlier: Sequence[Example]
    later: Sequence[Example]


def load_examples(connection: sqlite3.Connection, zone: tzinfo) -> list[Example]:
    """Oldest first."""
    rows = connection.execute(
        "SELECT left_at, features, default_confidence, forgotten, nudged_at, answer "
        f"FROM suspensions WHERE {USABLE} ORDER BY left_at DESC LIMIT {MOST_EXAMPLES}"
    )
    examples = []
    for left_at, stored, confidence, forgotten, nudged_at, answer in rows:
        by_name = json.loads(stored)
        features = FEATURES.read(dict.fromkeys(FEATURES.fields, 0.0) | by_name)
        # Some desktops report a click on a banner as closing it, and whoever returns after an
        # unanswered nudge may have needed it.
        doubtful = nudged_at is not None and not forgotten and answer in (None, "dismiss")
        day = datetime.fromtimestamp(left_at, zone).date()
        weight = DOUBTFUL if doubtful else 1.0
        examples.append(Example(day, features, confidence, bool(forgotten), weight))
    return examples[::-1]


def split_by_day(examples: Sequence[Example]) -> Split | None:
    """The last third of the days is held out. None while there is too little to judge by."""
    days = sorted({example.day for example in examples})
    held_out = min(len(days) // 3, MOST_LATER_DAYS)
    if held_out < FEWEST_LATER_DAYS:
        return None
    earlier = [example for example in examples if example.day < days[-held_out]]
    later = [example for example in examples if example.day >= days[-held_out]]
    enough = _is_enough(earlier, FEWEST_EARLIER) and _is_enough(later, FEWEST_LATER)
    return Split(earlier, later) if enough else None


def _is_enough(examples: Sequence[Example], fewest: int) -> bool:
    forgotten = sum(example.forgotten for example in examples)
    return len(examples) >= fewest and min(forgotten, len(examples) - forgotten) >= FEWEST_OF_EACH


def claim_fitting(connection: sqlite3.Connection, now: float) -> bool:
    """True once a day at most, and only on new evidence. A failed fitting waits its turn too."""
    try:
        with explained():
            last = load_state(connection, _STATE)
            if last and 0 <= now - last["at"] < REST:
                return False
            query = f"SELECT count(*), max(ended_at) FROM suspensions WHERE {USABLE}"
            evidence = list(connection.execute(query).fetchone())
        is_new = (
            evidence != last["evidence"] if last else evidence[0] >= FEWEST_EARLIER + FEWEST_LATER
        )
        if is_new:
            with transaction(connection):
                save_state(connection, _STATE, {"at": now, "evidence": evidence})
    except Refusal:  # a full or damaged disk is reported where reminders are saved
        return False
    return bool(is_new)
