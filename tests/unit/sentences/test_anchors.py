from contextlib import suppress
from datetime import UTC, datetime

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guardian.engine.data.repeat import AfterDone
from guardian.errors import Refusal
from guardian.sentences.anchor_schema import ANCHOR_SCHEMA
from guardian.sentences.anchors import anchor_from_json
from guardian.sentences.resolver import resolve

NOW = datetime(2027, 3, 10, 10, tzinfo=UTC).timestamp()


def anchor(kind, **fields):
    return {"type": kind, kind: fields, "confidence": 0.9, "originalPhrase": "as said"}


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (anchor("absolute", special="tomorrow"), "2027-03-11 09:00"),
        (anchor("relative", unit="hour", amount=2), "2027-03-10 12:00"),
        (anchor("recurring", frequency="weekly", daysOfWeek=[1], hour=9), "2027-03-15 09:00"),
        (anchor("absolute", dayOfWeek=0, hour=0), "2027-03-14 00:00"),
        (anchor("relative", unit="hour", amount=1.5), "2027-03-10 11:30"),
    ],
)
def test_an_anchor_resolves_and_is_written_back_as_it_came(data, expected):
    jsonschema.validate(data, ANCHOR_SCHEMA)
    read = anchor_from_json(data)
    assert read.to_json() == data
    assert (
        f"{datetime.fromtimestamp(resolve(read, NOW, UTC).next_at, UTC):%Y-%m-%d %H:%M}" == expected
    )


@pytest.mark.parametrize(
    ("kind", "quoted", "plain"),
    [
        ("absolute", {"day": "-1", "hour": "09"}, {"day": -1, "hour": 9}),
        ("absolute", {"afterToday": "false"}, {"afterToday": False}),
        ("absolute", {"twelveHour": "True"}, {"twelveHour": True}),
        ("relative", {"unit": "hour", "amount": "1.5"}, {"unit": "hour", "amount": 1.5}),
        (
            "recurring",
            {"frequency": "monthly", "daysOfMonth": ["15"], "months": "[1, 7]"},
            {"frequency": "monthly", "daysOfMonth": [15], "months": [1, 7]},
        ),
        ("context", {"place": "2048"}, {"place": "2048"}),
    ],
)
def test_a_value_sent_as_a_string_is_read_as_its_type(kind, quoted, plain):
    assert repr(anchor_from_json(anchor(kind, **quoted))) == repr(
        anchor_from_json(anchor(kind, **plain))
    )


def test_null_counts_as_left_out():
    full = anchor("absolute", hour=5, minute=None) | {"relative": None}
    assert anchor_from_json(full) == anchor_from_json(anchor("absolute", hour=5))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("tomorrow", "type object"),
        ({}, "'type'"),
        ({"type": "absolute"}, 'needs the field "absolute"'),
        (anchor("absolute", hour=5) | {"relative": {"unit": "day", "amount": 1}}, "no other"),
        (anchor("absolute", hour=24), "absolute.hour"),
        (anchor("absolute", hour=True), "absolute.hour"),
        (anchor("absolute", hour="5pm"), "absolute.hour"),
        (anchor("absolute", hour="5.5"), "absolute.hour"),
        (anchor("absolute", hour="24"), "absolute.hour"),
        (anchor("absolute", hour=5, afterToday="1"), "absolute.afterToday"),
        (anchor("absolute", day=0), "absolute.day"),
        (anchor("relative", unit="hour", amount="nan"), "amount"),
        (anchor("absolute", weekday=1), "dayOfWeek"),
        (anchor("absolute"), "neither a day nor an hour"),
        (anchor("absolute", month=4, day=31), "no such day"),
        (anchor("relative", unit="hour", amount=float("nan")), "amount"),
        (anchor("relative", unit="hour", amount=-1), "has passed"),
        (anchor("relative", unit="year", amount=10**8), "too far"),
        (anchor("recurring", frequency="weekly", daysOfWeek=[7]), r"daysOfWeek\[0\]"),
        (anchor("recurring", frequency="daily", interval=0), "interval"),
        (anchor("absolute", hour=5) | {"timezone": "Mars/Olympus"}, "not a time zone"),
        (anchor("recurring", frequency="daily", exceptions=[{}]), "give one of them"),
        (anchor("recurring", frequency="daily", afterDone=True, count=3), "leave the rest out"),
        (anchor("context", place=" "), "Name the app"),
    ],
)
def test_a_bad_anchor_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        resolve(anchor_from_json(data), NOW, UTC)


def any_value(schema, chance):
    """One that the schema allows, with few of its optional fields."""
    if "enum" in schema:
        return chance.choice(schema["enum"])
    if "minimum" in schema:
        least, most = int(schema["minimum"]), int(schema["maximum"])
        return chance.choice(
            [least, most, chance.randint(max(least, -3), min(most, max(least, 0) + 30))]
        )
    if schema["type"] == "array":
        return [any_value(schema["items"], chance) for _ in range(chance.randint(0, 2))]
    if schema["type"] == "boolean":
        return chance.random() < 0.5
    return {
        name: any_value(field, chance)
        for name, field in schema["properties"].items()
        if name in schema["required"] or chance.random() < 0.17
    }


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.sampled_from(["relative", "absolute", "recurring"]), st.randoms(use_true_random=True))
def test_any_valid_anchor_gives_a_future_time_or_a_refusal(kind, chance):
    read = anchor_from_json(anchor(kind, **any_value(ANCHOR_SCHEMA["properties"][kind], chance)))
    with suppress(Refusal):
        draft = resolve(read, NOW, UTC)
        assert draft.next_at > NOW
        if draft.repeat and not isinstance(draft.repeat, AfterDone):
            assert draft.repeat.after(draft.next_at - 1, UTC) == draft.next_at
