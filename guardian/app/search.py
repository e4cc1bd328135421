"""Ranks what matches a query: how well it matches, times the weight of its priority."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from guardian.app.search_candidates import Candidate, reminder_candidates, task_candidates
from guardian.errors import Refusal
from guardian.integrations.search.words import word_scores
from guardian.settings.schema import Settings
from guardian.settings.zones import effective_zone
from guardian.system.home import Home
from monitor.text import clean_text

LONGEST_QUERY = 300
MOST_RESULTS = 20
RELATED_FROM = 0.35  # the cosine at which something is found without the words
MOST_EMBEDDED = 500  # of each kind, the newest; they are embedded anew for each query


@dataclass(frozen=True, slots=True)
class Found:
    results: list[dict[str, Any]]
    total: int
    problem: str | None = None  # why meaning could not be used


def search(home: Home, settings: Settings, query: str, *, titles: bool = True) -> Found:
    """Without `titles`, nothing from a window is searched: even a hit would give it away."""
    if len(query) > LONGEST_QUERY:
        raise Refusal(f"A search can have {LONGEST_QUERY} characters: shorten it.")
    if not (query := clean_text(query).strip()):
        raise Refusal("Say what to search for, as in `guardian search dentist`.")
    reminders = [
        each for each in reminder_candidates(home, settings) if titles or not each.report["task"]
    ]
    tasks = task_candidates(home, time.time(), effective_zone(settings)) if titles else []
    candidates = reminders + tasks
    scores, problem = word_scores(query, candidates), None
    if settings.search.semantic:
        newest = [*range(len(reminders))[:MOST_EMBEDDED]]
        newest += range(len(reminders), len(candidates))[:MOST_EMBEDDED]
        try:
            scores = _with_meaning(settings.search.model, query, candidates, newest, scores)
        except Refusal as refusal:
            problem = f"Only words were searched. {refusal}"
    weighted = {n: round(score * candidates[n].weight, 3) for n, score in scores.items()}
    best = sorted(weighted, key=lambda n: (-weighted[n], n))[:MOST_RESULTS]
    return Found(
        [{**candidates[n].report, "score": weighted[n]} for n in best], len(scores), problem
    )


def _with_meaning(
    model: str,
    query: str,
    candidates: Sequence[Candidate],
    newest: list[int],
    by_words: dict[int, float],
) -> dict[int, float]:
    """Words and meaning count half each."""
    from guardian.integrations.search.embedding import Embedder

    matches = sorted(by_words, key=by_words.__getitem__, reverse=True)[:MOST_EMBEDDED]
    chosen = list({*newest, *matches})
    (cosines,) = Embedder(model).similarities([query], [candidates[n].title for n in chosen])
    scores = {n: score / 2 for n, score in by_words.items()}
    for n, cosine in zip(chosen, cosines, strict=True):
        if n in by_words or cosine >= RELATED_FROM:
            scores[n] = scores.get(n, 0) + max(cosine, 0) / 2
    return scores
