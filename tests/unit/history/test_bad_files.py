"""Whatever a file holds, reading it gives sound steps or a refusal."""

import json
import os
from contextlib import suppress
from zoneinfo import ZoneInfo

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from guardian.analysis.history import recording
from guardian.analysis.history.progress import unseen
from guardian.analysis.history.recording import LARGEST_FILE, open_recording
from guardian.analysis.history.steps import EARLIEST, steps_of
from guardian.errors import Refusal
from monitor.events import Focus
from tests.rig.recordings import read_whole

ZONE = ZoneInfo("America/New_York")
FUZZ = int(os.environ.get("FUZZ_EXAMPLES", 0))
seeded = settings(
    max_examples=FUZZ or 60,
    derandomize=not FUZZ,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)

TIME = "2025-04-22T09:00:00+02:00"
EDGES = ["0001-01-01T00:00:00", "9999-12-31T23:59:59-23:00", "2025-03-09 02:30", "1e999 0:00"]
times = st.sampled_from([TIME, "22-4-2025 9:00", *EDGES]) | st.lists(
    st.sampled_from([*"0139 -/.:,TZ+٣²", "2025", "12", "May", " 10:30", "pm", "9" * 20]), max_size=9
).map("".join)
values = st.one_of(
    st.none(), st.booleans(), st.integers(), st.floats(), st.text(max_size=5), times
) | st.sampled_from([[], {}, [[1]], 10**400, "\ud800"])


def damaged(**sound):
    """The sound object, with up to two of its fields replaced."""
    changes = st.dictionaries(st.sampled_from(list(sound)), values, max_size=2)
    return st.builds(dict.__or__, st.fixed_dictionaries(sound), changes)


kinds = "focus input gesture closed attention away back call dnd remind respond end".split()  # noqa: SIM905
fields = {"app": "a", "title": "b", "window": "1", "keys": 1, "kind": "save", "reason": "idle"}
fields |= {"t": TIME, "on": True, "text": "c", "to": "d", "action": "done", "minutes": 5}
lines = damaged(type=st.sampled_from(kinds), **{k: st.just(v) for k, v in fields.items()})
data = damaged(app=st.just("a"), title=st.just("b"), status=st.just("afk"))
events = damaged(timestamp=st.just(TIME), duration=st.floats(0, 999), data=data)
buckets = damaged(
    id=st.just("a"),
    hostname=st.just("b"),
    type=st.sampled_from(["currentwindow", "afkstatus", None]),
    events=st.lists(events, max_size=3),
)
rows = st.tuples(st.text(max_size=3), st.text('a;"\n', max_size=3), times, times).map(";".join)
items = damaged(
    app=st.just("a"), title=st.just("b"), taskName=st.none(), beginDate=times, endDate=times
)
FILES = {
    "trace": st.lists(lines.map(json.dumps), max_size=3).map("\n".join),
    "activitywatch": damaged(buckets=st.lists(buckets, max_size=2)).map(json.dumps),
    "tockler": st.lists(rows, max_size=3).map(lambda r: "\n".join(["App;Title;Begin;End", *r])),
    "tockler json": st.lists(items | values, max_size=3).map(json.dumps),
    "anything": st.text(),
}


@pytest.mark.parametrize("kind", FILES)
@seeded
@given(data=st.data())
def test_a_reader_raises_nothing_but_a_refusal(kind, data):
    with suppress(Refusal):
        steps = read_whole(data.draw(FILES[kind]), ZONE).steps
        assert all(EARLIEST <= step.t < 2**36 for step in steps)


@seeded
@given(st.lists(st.tuples(st.integers(0, 500), st.integers(1, 200), st.sampled_from("abc"))))
def test_any_spans_give_steps_in_order_and_show_only_windows_that_were_open(drawn):
    spans = [(start, start + length, "app", title) for start, length, title in drawn]
    steps = list(steps_of(spans, unseen))
    assert steps == list(steps_of(spans[::-1], unseen))
    assert [step.t for step in steps] == sorted(step.t for step in steps)
    for step in (step for step in steps if isinstance(step, Focus)):
        assert any(title == step.title and start <= step.t < end for start, end, _, title in spans)


def back(time):
    return json.dumps({"t": time, "type": "back"}) + "\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (back(TIME) + "x" * (recording.LONGEST_LINE + 1), "Line 2 is over 1,000,000 characters"),
        (back(TIME) + back("2205-04-22T09:00:00"), "more than 20 years"),
        (back(TIME) + '{"t": 5}', "Line 2 of the trace"),
        ("[" * 100_000, "nested too deeply"),
        ("Name,Price\nTea,3", "columns App, Title, Begin and End"),
        ("PK\3\4\0\0", "save it as CSV"),
        ("App;Begin;End", "no column Title"),
        ("\n", "is empty"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(content, cause, tmp_path):
    (tmp_path / "file").write_text(content)
    with pytest.raises(Refusal, match=cause):
        open_recording(tmp_path / "file", ZONE, None)


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(LARGEST_FILE + 1)
    with pytest.raises(Refusal, match="256 MB: export a shorter period"):
        open_recording(tmp_path / "huge", ZONE, None)
