"""When the resident process should start a fitting. Light, because that process imports it."""

import sqlite3

from guardian.analysis.learning.evidence import FEWEST_EARLIER, FEWEST_LATER, USABLE
from guardian.durations import HOUR
from guardian.errors import Refusal
from guardian.store.database import transaction
from guardian.store.faults import explained
from guardian.store.state import load_state, save_state

REST = 20 * HOUR  # under a day, so that it fits into each working day
_STATE = "last_fitting"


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
