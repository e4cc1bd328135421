"""Many more of the random days and planted words than the unit tests run, on other seeds."""

from collections import Counter
from functools import partial
from random import Random

import pytest

from tests.rig.computer import Computer
from tests.rig.planted_words import PlantedWords
from tests.rig.random_days import RandomDays

pytestmark = pytest.mark.timeout(3600)

RUNS, STEPS, PLANTINGS = 400, 100, 40


def test_nothing_ends_without_a_reason_or_stays_unshown(tmp_path):
    count = Counter()
    for seed in range(1000, 1000 + RUNS):
        with pytest.MonkeyPatch.context() as monkeypatch:
            make_computer = partial(Computer, tmp_path / str(seed), monkeypatch)
            count += RandomDays(make_computer, seed).run(STEPS)
    print(f"{RUNS} runs of {STEPS} steps: {dict(count)}")
    assert {"answer", "return", "rule", "expiry", "undone", "checked"} <= set(+count)
    assert {"moved and shown", "skip", "resume_repeat", "warned", "nagged"} <= set(+count)


@pytest.mark.parametrize("how", PlantedWords.WAYS)
def test_a_planted_word_is_in_no_file(tmp_path, how):
    for seed in range(1000, 1000 + PLANTINGS):
        with pytest.MonkeyPatch.context() as monkeypatch:
            pc = Computer(tmp_path / str(seed), monkeypatch)
            PlantedWords(pc, Random(seed)).run(how)
            pc.kill()
