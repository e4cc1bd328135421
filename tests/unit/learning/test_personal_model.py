import json
import subprocess
import sys
from contextlib import closing
from datetime import UTC

import pytest

from guardian.analysis.learning.evidence import DOUBTFUL, claim_fitting, load_examples, split_by_day
from guardian.analysis.learning.fitting import fit_model
from guardian.cli.main import main
from guardian.engine.tasks.profile import Profile
from guardian.engine.tasks.tracker import Tracker
from guardian.settings.schema import Settings
from guardian.store.activity import add_records
from guardian.store.catalog_file import load_catalog
from guardian.store.database import open_database
from guardian.store.faults import transaction
from guardian.store.profile_file import load_profile
from guardian.system.home import Home
from monitor.events import Focus
from tests.rig import people
from tests.rig.people import FIRST_MORNING, history, suspension

DAY = 86400


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("GUARDIAN_HOME", str(tmp_path))
    (tmp_path / "config.toml").write_text('timezone = "UTC"')
    return Home.at(tmp_path)


@pytest.fixture
def connection(home):
    with closing(open_database(home)[0]) as connection:
        yield connection


@pytest.fixture
def live(connection):
    def add(suspensions):
        with transaction(connection):
            add_records(connection, suspensions)

    return add


@pytest.fixture
def learn(capsys):
    def run():
        assert main(["learn", "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def minutes_to_a_nudge(profile):
    """After leaving unsaved work for a chat, uncalled."""
    tracker = Tracker(Settings(), UTC, load_catalog(None), profile)
    tracker.observe(Focus(FIRST_MORNING, "kate", "*plan.md - Kate"))
    left = FIRST_MORNING + 900
    tracker.observe(Focus(left, "Slack", "general - Slack"))
    return next((minute for minute in range(60) if tracker.offer(left + 60 * minute)), 60)


def test_a_habit_is_learned_put_into_words_and_brings_the_nudge_forward(home, live, learn):
    live(history(people.lost_in_chats, range(20)))
    report = learn()
    assert report["in_use"]
    assert report["score"] > 0.8 > report["default_score"]
    assert report["habits"][0] == "You forget a task more often when you left it for a chat."
    assert minutes_to_a_nudge(load_profile(home)[0]) < minutes_to_a_nudge(Profile())


@pytest.mark.parametrize("person", [people.at_random, people.as_the_default_expects])
def test_a_model_with_nothing_to_add_is_not_used(home, live, learn, person):
    live(history(person, range(30)))
    report = learn()
    assert (report["in_use"], report["held_out"], report["habits"]) == (False, 120, [])
    assert minutes_to_a_nudge(load_profile(home)[0]) == minutes_to_a_nudge(Profile())


def test_noise_does_not_win_however_often_it_tries(connection, live):
    live(history(people.at_random, range(45), seed=1))
    examples = load_examples(connection, UTC)
    splits = [split_by_day(examples[: 12 * days]) for days in range(24, 45, 3)]
    assert not any(fit_model(split, in_use=False, now=0).beats_default for split in splits)


def test_the_model_is_dropped_when_the_habit_ends(home, live, learn):
    live(history(people.lost_in_chats, range(20)))
    assert learn()["in_use"]
    live(history(people.at_random, range(20, 30), seed=1))
    assert not learn()["in_use"]
    assert not load_profile(home)[0].model.beats_default


def test_the_model_goes_with_its_evidence(home, connection, live, learn):
    live(history(people.lost_in_chats, range(20)))
    learn()
    connection.execute("DELETE FROM suspensions")
    assert learn()["score"] is None
    assert load_profile(home)[0].model is None


def test_the_coefficients_give_the_chances_that_the_person_really_has(connection, live):
    live(history(people.lost_in_chats, range(60)))
    examples = load_examples(connection, UTC)
    model = fit_model(split_by_day(examples), in_use=False, now=0)
    for chat, expected in ((1.0, 0.85), (0.0, 0.08)):
        chances = [
            model.chance_forgotten(each.features._replace(left_for_chat=chat)) for each in examples
        ]
        assert sum(chances) / len(chances) == pytest.approx(expected, abs=0.05)


def test_many_examples_from_a_few_days_are_not_enough(connection, live):
    live(history(people.lost_in_chats, range(8), a_day=25))
    assert split_by_day(load_examples(connection, UTC)) is None


def test_a_closed_banner_is_weak_evidence_and_leaving_the_desk_is_none(connection, live):
    live(
        [
            suspension(FIRST_MORNING, nudged_at=1.0, answer="dismiss"),
            suspension(FIRST_MORNING + 1, nudged_at=1.0, answer="not_a_task"),
            suspension(FIRST_MORNING + 2, left_for=""),
            suspension(FIRST_MORNING + 3, features=None),
        ]
    )
    assert [each.weight for each in load_examples(connection, UTC)] == [DOUBTFUL, 1.0]


def test_a_fitting_is_started_once_a_day_and_only_on_new_evidence(connection, live):
    live(history(people.at_random, range(2)))
    assert not claim_fitting(connection, 10 * DAY)
    live(history(people.at_random, range(2, 10)))
    assert claim_fitting(connection, 10 * DAY)
    assert not claim_fitting(connection, 12 * DAY)
    live(history(people.at_random, [10]))
    assert not claim_fitting(connection, 10.5 * DAY)
    assert claim_fitting(connection, 11 * DAY)


def test_what_the_resident_process_imports_leaves_scikit_learn_out():
    imports = "import sys, guardian.analysis.learning.evidence, guardian.store.imports"
    subprocess.run(
        [sys.executable, "-c", f"{imports}; sys.exit('numpy' in sys.modules)"], check=True
    )
