"""What the subject tells of an hour without a.m. or p.m.: dinner at 7 is in the evening."""

from collections.abc import Sequence, Set
from itertools import pairwise

from guardian.sentences import vocabulary
from guardian.sentences.facts import day_of
from guardian.sentences.grammar import Facts
from guardian.sentences.tokens import Token


def hint_of(tokens: Sequence[Token], read: Set[int], facts: Facts) -> Facts:
    """`read` holds the tokens of phrases."""
    keys = {token.key for token in tokens}
    # "Dinner at 7" and "dinner with Sam at 7" tell; "book a dinner table at 9" does not.
    heads = {
        token.key
        for n, (token, following) in enumerate(pairwise(tokens), 1)
        if n in read or following.key == "with"
    }
    alarm_ahead = "alarm" in keys and ("repeats" in facts or day_of(facts))
    morning = keys & vocabulary.MORNING_THINGS or alarm_ahead
    heads |= {token.key for token in tokens[:1]} & {"dinner", "supper"}
    evening = (heads & vocabulary.EVENING_THINGS) | (keys & {"afternoon", "evening"})
    return {} if bool(morning) == bool(evening) else {"hint": "morning" if morning else "evening"}
