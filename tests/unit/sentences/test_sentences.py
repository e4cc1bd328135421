from datetime import UTC, datetime
from pathlib import Path

import pytest

from guardian.sentences.anchors import anchor_from_json
from guardian.sentences.understand import Unclear, understand

NOW = datetime(2027, 3, 10, 10, tzinfo=UTC).timestamp()
LINES = Path(__file__).with_name("sentences.txt").read_text(encoding="utf-8").splitlines()
CASES = [line.split(" | ") for line in LINES if line and not line.startswith("#")]


def written(moment):
    if moment is None:
        return "."
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%d %H:%M}".removeprefix("2027-")


def outcome(draft):
    if draft.next_at is None:
        return [f"@{draft.context}" if draft.context else "sometime"]
    if draft.repeat is None:
        return [written(draft.next_at)]
    second = draft.repeat.after(draft.next_at, UTC)
    third = second and draft.repeat.after(second, UTC)
    return [f"R {written(draft.next_at)}", written(second), written(third)]


@pytest.mark.parametrize("case", CASES, ids=[case[0] for case in CASES])
def test_a_sentence_is_read_as_it_was_meant(case):
    text, expected, title, priority = [*case, None, None][:4]
    if expected == "ask":
        with pytest.raises(Unclear):
            understand(text, NOW, UTC, "mdy")
        return
    reading = understand(text, NOW, UTC, "mdy")
    draft, anchor = reading.draft, reading.anchor
    wanted, got = expected.split(", "), outcome(draft)
    assert len(got) == len(wanted), got
    assert all(map(str.startswith, got, wanted)), got
    assert draft.title == (title or draft.title)
    assert draft.priority == priority
    if anchor is not None:
        assert anchor_from_json(anchor.to_json()) == anchor, "its JSON lacks something"
