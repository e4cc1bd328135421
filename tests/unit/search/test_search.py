"""`guardian search` by words."""

import sys

import pytest

from guardian.app.api import Api
from guardian.engine.data.reminder import Draft
from guardian.integrations.search.words import word_scores
from tests.rig.past_work import leave_unfinished

TITLES = (
    "Call the dentist",
    "Überweisung für Søren",
    "明日の会議資料を送る",
    'C++ AND "quotes" (NEAR) a*b',
    "🎂 for Ann",
    "позвонить Маме",
)


def add(cli, title, **fields):
    return Api(cli.home).add(Draft(title, **fields)).id


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("DENT", [0]),
        ("dentists calling", [0]),
        ("dentist vet", []),
        ("uberweisung soren", [1]),
        ("U\u0308berweisung", [1]),
        ("会議", [2]),
        ("議会", []),
        ('"quotes AND (NEAR', [3]),
        ("title:dentist OR", []),
        ('* " -', []),
        ("🎂", [4]),
        ("маме", [5]),
    ],
)
def test_words_match_as_people_type_them_and_are_never_syntax(query, found):
    assert list(word_scores(query, [(title, "") for title in TITLES])) == found


def test_priority_weighs_one_and_a_half_one_and_seven_tenths(cli):
    for priority in ("normal", "urgent", "low"):
        add(cli, "renew passport", priority=priority)
    ranked = [(each["priority"], each["score"]) for each in cli.json("search", "passport")]
    assert ranked == [("urgent", 1.5), ("normal", 1.0), ("low", 0.7)]
    cli("config", "set", "priority.low.relevance", "2")
    assert cli.json("search", "passport")[0]["priority"] == "low"


def test_ended_reminders_and_bodies_are_found_and_deleted_ones_are_not(cli):
    cli("done", str(add(cli, "tax return")))
    cli("delete", str(add(cli, "tax refund")))
    add(cli, "call Ann", body="about tax")
    assert [each["title"] for each in cli.json("search", "tax")] == ["tax return", "call Ann"]


def test_a_past_task_is_found_until_it_is_forgotten(cli):
    task = leave_unfinished(cli.home, "Mousepad", "*thesis.txt - Mousepad")
    (found,) = cli.json("search", "thesis")
    assert (found["kind"], found["id"], found["seconds"]) == ("task", task, 600)
    cli("done", task)
    assert cli("search", "thesis").out.endswith("thesis.txt (Mousepad)\n")
    assert cli("forget", "--app", "Mousepad", "--yes").status == 0
    assert cli.json("search", "thesis") == []


def test_an_empty_or_endless_query_is_refused(cli):
    assert "Say what to search for" in cli.refusal("search")
    assert "300 characters" in cli.refusal("search", "a" * 301)


def test_without_the_extra_words_are_still_searched_and_the_remedy_is_given(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy", None)
    monkeypatch.delitem(sys.modules, "guardian.integrations.search.embedding", raising=False)
    add(cli, "dentist")
    cli("config", "set", "search.semantic", "true")
    ran = cli("search", "dentist")
    assert (ran.status, "dentist" in ran.out) == (0, True)
    assert "onnxruntime" in ran.err
