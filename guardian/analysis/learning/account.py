"""The model's contest with the default, and what it learned, in figures and in plain words."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import pstdev
from typing import NamedTuple

from guardian.analysis.learning import evidence
from guardian.analysis.learning.evidence import Example
from guardian.durations import counted
from guardian.engine.tasks.personal_model import FEATURES, PersonalModel

WORTH_SAYING = 0.3  # in log odds for one standard deviation
MOST_HABITS = 4

CIRCUMSTANCES = {
    "external_trigger": "something called you away",
    "low_completion": "you left it unsaved or in mid-sentence",
    "context_switches": "you went on to several other things",
    "wandering": "you drifted from window to window",
    "natural_stopping_point": "you had saved, sent or paused",
    "explicit_close": "you closed one of its windows",
    "deep_focus": "you got absorbed in other work",
    "after_meeting": "a meeting came between",
    "left_for_chat": "you left it for a chat",
    "log_work_minutes": "you had worked on it for long",
    "forget_rate": "the same switch made you forget before",
}


@dataclass(frozen=True)
class ModelFigures:
    in_use: bool
    examples: int
    held_out: int
    score: float | None
    default_score: float | None
    habits: list[str]


class ModelAccount(NamedTuple):
    figures: ModelFigures
    lines: list[str]


def habits(model: PersonalModel | None, examples: Sequence[Example]) -> list[str]:
    """The strongest first. A model that has not won may have learned only noise."""
    if not (model and model.beats_default and examples):
        return []
    columns = zip(*(example.features for example in examples), strict=True)
    effects = {
        name: model.coefficients.get(name, 0.0) * pstdev(column)
        for name, column in zip(FEATURES.fields, columns, strict=True)
    }
    strongest = sorted(effects.items(), key=lambda each: -abs(each[1]))[:MOST_HABITS]
    return [
        f"You forget a task {'more' if effect > 0 else 'less'} often when {CIRCUMSTANCES[name]}."
        for name, effect in strongest
        if abs(effect) >= WORTH_SAYING
    ]


def account_of(model: PersonalModel | None, examples: Sequence[Example]) -> ModelAccount:
    figures = ModelFigures(
        in_use=bool(model and model.beats_default),
        examples=model.examples if model else len(examples),
        held_out=model.held_out if model else 0,
        score=round(model.score, 3) if model else None,
        default_score=round(model.default_score, 3) if model else None,
        habits=habits(model, examples),
    )
    return ModelAccount(figures, _lines(model, examples))


def _lines(model: PersonalModel | None, examples: Sequence[Example]) -> list[str]:
    if model is None:
        return _why_none(examples)
    if model.beats_default:
        verdict = "Your personal model is in use: it beat the default on your later days."
    elif model.score > model.default_score:
        verdict = "The default is in use: your personal model's lead could still be luck."
    else:
        verdict = "The default is in use: your personal model did no better on your later days."
    return [
        verdict,
        f"It learned from {model.examples - model.held_out} tasks that you left, "
        f"and was tested on the {model.held_out} after them.",
        f"It tells a forgotten task from another {model.score:.0%} of the time, "
        f"the default {model.default_score:.0%}; guessing gets 50%.",
        *habits(model, examples),
    ]


def _why_none(examples: Sequence[Example]) -> list[str]:
    if evidence.split_by_day(examples):
        return ["The default is in use. There is enough to try a personal model: `guardian learn`."]
    days = counted(len({example.day for example in examples}), "day")
    forgotten = sum(example.forgotten for example in examples)
    return [
        "The default is in use: there is too little to test a personal model on.",
        f"So far: {counted(len(examples), 'task')} left for a while on {days}, "
        f"{forgotten} of them forgotten.",
        f"It takes {3 * evidence.FEWEST_LATER_DAYS} days and about "
        f"{evidence.FEWEST_EARLIER + evidence.FEWEST_LATER} such tasks, with "
        f"{evidence.FEWEST_OF_EACH} forgotten and as many not, in both earlier and later days.",
    ]
