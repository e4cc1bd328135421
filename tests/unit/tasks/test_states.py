import ast
from itertools import product
from pathlib import Path
from typing import get_args

import pytest

from guardian.engine.tasks import states
from guardian.engine.tasks.states import TRANSITIONS, End, State, Status, TaskEvent
from tests.rig.workday import Workday

STATES = get_args(State)


def test_the_table_has_a_cell_for_every_event_in_every_state():
    assert set(TRANSITIONS) == set(get_args(TaskEvent))
    assert {len(row) for row in TRANSITIONS.values()} == {len(STATES)}


@pytest.mark.parametrize("event", TRANSITIONS)
def test_a_task_moves_ends_or_refuses_as_its_cell_says(event):
    for state, cell in zip(STATES, TRANSITIONS[event], strict=True):
        status = Status(state)
        if cell is None:
            with pytest.raises(RuntimeError, match=f"{event}.*{state}"):
                status.apply(event)
        elif isinstance(cell, End):
            assert (status.apply(event), status.state) == (cell.outcome, state)
        else:
            assert (status.apply(event), status.state) == (None, cell)


def test_nothing_makes_a_decided_task_undecided_again():
    for row, state in product(TRANSITIONS.values(), ("nudged", "silenced", "postponed")):
        assert row[STATES.index(state)] not in ("suspended", "forgotten")


def test_the_table_drives_the_tracker(monkeypatch):
    monkeypatch.setitem(TRANSITIONS, "nudge", ("postponed",) * len(STATES))
    day = Workday()
    day.get_interrupted()
    assert [task.state for task in day.suspended()] == ["postponed"]


def test_no_other_module_sets_a_state():
    setters = {
        path.name
        for path in Path(states.__file__).parent.glob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        if node.attr == "state"
    }
    assert setters == {"states.py"}


@pytest.mark.parametrize(
    ("stored", "state"),
    [
        ({"state": "forgotten"}, "forgotten"),
        ({"state": "forgotten", "nudged_at": 1.0}, "nudged"),
        ({"state": "suspended", "answer": "dismiss"}, "silenced"),
        ({"state": "suspended", "lapsed": True}, "silenced"),
        ({"state": "postponed", "answer": "later"}, "postponed"),
    ],
)
def test_the_state_is_found_again_from_what_is_stored(stored, state):
    status = Status(**stored)
    assert (status.state, status.public_state) == (state, stored["state"])
