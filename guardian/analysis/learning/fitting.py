"""Fits the model on earlier days, and lets it compete with the default on the later ones.

The default's confidence is no probability, and any model would beat it by learning only how seldom
this person forgets. So the rival is the default at its best: its confidence and the profile's
forget rate, calibrated on the same earlier days.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import date
from statistics import fmean, stdev
from typing import Any

from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from guardian.analysis.learning.evidence import Example, Split
from guardian.engine.tasks.personal_model import FEATURES, PersonalModel

# In standard errors. The contest is repeated every day, so luck gets many tries at the first.
LEAD_TO_WIN, LEAD_TO_STAY = 3.0, 1.0

Inputs = Callable[[Example], Sequence[float]]


def fit_model(split: Split, in_use: bool, now: float) -> PersonalModel:
    """The coefficients come from all days; the scores from a fit that never saw the later ones."""
    earlier, later = split
    ours, default = (_chances(earlier, later, inputs) for inputs in (_features, _default_inputs))
    score, default_score = _ranking_score(later, ours), _ranking_score(later, default)
    gains = [
        example.weight * (_surprise(example, theirs) - _surprise(example, own))
        for example, own, theirs in zip(later, ours, default, strict=True)
    ]
    wins = (
        score > max(default_score, 0.5)
        and _lead(gains) >= (LEAD_TO_STAY if in_use else LEAD_TO_WIN)
        and _wins_most_days(later, gains)
    )
    scaler, regression = _fit([*earlier, *later], _features)
    weights = regression.coef_[0] / scaler.scale_
    return PersonalModel(
        intercept=float(regression.intercept_[0] - weights @ scaler.mean_),
        coefficients=dict(zip(FEATURES.fields, map(float, weights), strict=True)),
        beats_default=wins,
        fitted_at=now,
        examples=len(earlier) + len(later),
        held_out=len(later),
        score=score,
        default_score=default_score,
    )


def _features(example: Example) -> Sequence[float]:
    return example.features


def _default_inputs(example: Example) -> Sequence[float]:
    return example.default_confidence, example.features.forget_rate


def _fit(examples: Sequence[Example], inputs: Inputs) -> Any:
    regression = LogisticRegression(max_iter=1000)
    # scikit-learn 1.10 replaced C with its inverse.
    penalty = {"alpha": 1 / 0.3} if "alpha" in regression.get_params() else {"C": 0.3}
    return make_pipeline(StandardScaler(), regression.set_params(**penalty)).fit(
        [inputs(example) for example in examples],
        [example.forgotten for example in examples],
        logisticregression__sample_weight=[example.weight for example in examples],
    )


def _chances(earlier: Sequence[Example], later: Sequence[Example], inputs: Inputs) -> list[float]:
    both = _fit(earlier, inputs).predict_proba([inputs(example) for example in later])
    return [float(forgotten) for _, forgotten in both]


def _ranking_score(examples: Sequence[Example], chances: list[float]) -> float:
    """How often a forgotten task is rated above one that was not: the area under the ROC curve."""
    outcomes, weights = [e.forgotten for e in examples], [e.weight for e in examples]
    return float(roc_auc_score(outcomes, chances, sample_weight=weights))


def _surprise(example: Example, chance: float) -> float:
    """The log loss."""
    return -math.log(max(chance if example.forgotten else 1 - chance, 1e-6))


def _lead(gains: list[float]) -> float:
    spread = stdev(gains)
    return fmean(gains) * math.sqrt(len(gains)) / spread if spread else 0.0


def _wins_most_days(examples: Sequence[Example], gains: list[float]) -> bool:
    """One odd day yields many examples that are all alike."""
    by_day = defaultdict[date, float](float)
    for example, gain in zip(examples, gains, strict=True):
        by_day[example.day] += gain
    return 2 * sum(gain > 0 for gain in by_day.values()) > len(by_day)
