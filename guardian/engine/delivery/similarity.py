"""Which low reminders say the same thing."""

import re
from collections.abc import Collection, Iterable

from guardian.engine.data.reminder import Reminder

SAME_FROM = 0.7

_FILLER = frozenset(("a", "an", "the", "my", "our", "some", "to", "of", "up", "please"))


def without_duplicates(
    reminders: Iterable[Reminder], alike: Collection[frozenset[str]] = ()
) -> list[Reminder]:
    """`alike` has the pairs of titles that an embedding model found to mean the same."""
    kept: list[Reminder] = []
    for reminder in reminders:
        if not any(
            similarity(reminder, earlier) >= SAME_FROM or {reminder.title, earlier.title} in alike
            for earlier in kept
        ):
            kept.append(reminder)
    return kept


def similarity(one: Reminder, other: Reminder) -> float:
    """The share of their words that both have: one word's difference in four is a difference."""
    ours, theirs = telling_words(one.title), telling_words(other.title)
    return len(ours & theirs) / len(ours | theirs)


def differ_in_a_detail(one: str, other: str) -> bool:
    """To a model, "call mom" and "call dad" are much the same. Hiding one would lose it."""
    ours, theirs = telling_words(one), telling_words(other)
    swapped = len(ours - theirs) == len(theirs - ours) == 1
    says_more = ours < theirs or theirs < ours  # "wash the car", "wash and sell the car"
    return swapped or says_more or any(each.isdigit() for word in ours ^ theirs for each in word)


def telling_words(title: str) -> set[str]:
    words = {word.removesuffix("s") for word in re.findall(r"\w+", title.casefold())}
    return words - _FILLER or {title}
