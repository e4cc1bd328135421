"""The API answers alike whether the program runs or not, and carries types between processes."""

import json
from contextlib import contextmanager
from dataclasses import fields, replace
from datetime import UTC, datetime
from inspect import signature
from pathlib import Path

import pytest

from guardian.app.api import Api
from guardian.app.handlers import Handlers
from guardian.app.operations import Controls, LiveOperations, Operations, names_in
from guardian.app.results import ReminderInfo, SavedReminder
from guardian.daemon.resident import Resident
from guardian.engine.data.reminder import Changes, Draft, Reminder
from guardian.errors import Refusal
from guardian.sentences.understand import understand
from guardian.system.control.server import ControlServer
from guardian.system.home import Home
from guardian.system.typed_json import from_json, to_json

FAR_AHEAD = 4e9


@contextmanager
def serving(home, handle):
    server = ControlServer(home, handle)
    server.start()
    yield
    server.stop()


@pytest.fixture(params=["running", "not running"])
def api(request, tmp_path):
    if request.param == "running":
        pc = request.getfixturevalue("pc")
        with serving(pc.home, lambda name, arguments: pc.ask(name, **arguments)):
            yield Api(pc.home)
    else:
        yield Api(Home.at(tmp_path))


@pytest.mark.parametrize("sentence", ["mop every 2 hours", "mop every other monday at 9"])
def test_a_draft_goes_in_and_typed_results_come_out(api, sentence):
    draft = understand(sentence, FAR_AHEAD, UTC, "dmy").draft
    saved = api.add(draft)
    assert type(saved) is SavedReminder
    assert (saved.next.timestamp(), saved.repeat) == (int(draft.next_at), draft.repeat.words)
    api.edit(saved.id, {"title": "sweep", "repeat": draft.repeat})
    (listed,) = api.reminders()
    assert (type(listed), listed.title, listed.repeat) == (ReminderInfo, "sweep", saved.repeat)


@pytest.mark.parametrize(("id", "code"), [(9, "no_such_reminder"), ("t9", "no_such_task")])
def test_a_refusal_keeps_its_code(api, id, code):
    with pytest.raises(Refusal) as refused:
        api.answer(id, "done")
    assert refused.value.code == code


def test_what_needs_the_program_is_refused_without_touching_the_store(tmp_path):
    api = Api(Home.at(tmp_path))
    with pytest.raises(Refusal) as refused:
        api.pause()
    assert (refused.value.code, api.status_if_running()) == ("not_running", None)
    assert not api.home.database.exists()


@pytest.mark.parametrize(
    ("declared", "doer"), [(Operations, Handlers), (LiveOperations, Handlers), (Controls, Resident)]
)
def test_every_operation_has_a_handler_with_the_same_defaults(declared, doer):
    def defaults(kind):
        methods = {name: getattr(kind, name) for name in names_in(declared)}
        return {
            name: [(each.name, each.default) for each in signature(method).parameters.values()]
            for name, method in methods.items()
        }

    assert all(getattr(doer, name) is not getattr(declared, name) for name in names_in(declared))
    assert defaults(doer) == defaults(declared)


def test_a_field_of_a_draft_is_kept_shown_and_can_be_changed():
    draft = {field.name for field in fields(Draft)}
    assert draft <= {field.name for field in fields(Reminder)}
    assert draft - {field.name for field in fields(ReminderInfo)} == {"next_at", "moved", "uid"}
    assert draft - Changes.__annotations__.keys() == {"uid", "moved", "paused", "paused_until"}


def test_an_instance_of_the_first_release_is_understood(tmp_path):
    answers = Path(__file__).parents[1] / "store/format_1/two_days.json"
    said, home = json.loads(answers.read_bytes()), Home.at(tmp_path)
    with serving(home, lambda name, _: said[name]):
        status, agenda = Api(home).status(), Api(home).agenda()
    assert [task.id for task in status.suspended] == [t["id"] for t in said["status"]["suspended"]]
    assert agenda.reminders[0].next == datetime.fromisoformat(
        said["agenda"]["reminders"][0]["next"]
    )


def test_the_way_back_takes_only_operations_that_the_first_release_had(pc):
    task, asked = pc.leave(("gedit", "*letter.txt - gedit", "w1")), []
    api = Api(pc.home, lambda name, arguments: asked.append(name) or pc.ask(name, **arguments))
    assert (api.back().id, asked) == (task, ["status", "answer"])
    assert [target.task_id for target in pc.ways_back] == [task]


@pytest.mark.parametrize("wrong", [{"title": 3}, {"repeat": {"words": "never"}}, {"next_at": "5"}])
def test_json_of_another_shape_is_not_taken_for_a_value(wrong):
    draft = Draft("mop", FAR_AHEAD)
    assert from_json(Draft, to_json(draft) | {"body": "x", "new": 1}) == replace(draft, body="x")
    with pytest.raises(TypeError):
        from_json(Draft, to_json(draft) | wrong)


def test_a_child_imports_into_the_callers_home_and_hands_back_a_refusal(tmp_path):
    api, trace = Api(Home.at(tmp_path / "home")), tmp_path / "day.jsonl"
    with pytest.raises(Refusal, match="check the path"):
        api.history.take_in_apart(trace)
    lines = [
        {"t": "2025-03-10T09:00:00+00:00", "type": "focus", "app": "gedit", "title": "*a.txt"},
        {"t": "2025-03-10T09:00:50+00:00", "type": "end"},
    ]
    trace.write_text("\n".join(map(json.dumps, lines)))
    told = []
    imported = api.history.take_in_apart(trace, lambda *news: told.append(news))
    assert imported.totals.added_seconds == 50
    assert told == [("Reading", 0), ("Learning", 0), ("Learning", 0.5), ("Saving", 0)]
    assert api.history.take_in(trace).totals.added_seconds == 0
