"""Spots a whole time for which there is no rule: "on payday", "next dry day", "after the game".

In `keys`, the words that a phrase took are empty, and one more empty key ends the list.
"""

from collections.abc import Sequence

from guardian.sentences import vocabulary
from guardian.sentences.facts import Phrase, day_of
from guardian.sentences.grammar import Facts
from guardian.sentences.tokens import Token, is_boundary
from guardian.sentences.vocabulary import CHOOSING, DAY_NOUNS, DETERMINERS, HOUR_NOUNS, word_set

OPENERS = vocabulary.PREPOSITIONS - {"of"} | word_set("every within around come towards")

_LONGEST_TIME = 6  # tokens
# "Reflect on the week", "the chapter on winter"
_WORKED_ON = word_set("week month year season term vacation spring summer autumn winter")
_CLAUSES = word_set("when whenever once while during until after before")
_LONG_CLAUSES = (
    *("as soon as", "by the time", "in time for", "in good time"),
    *(f"next time {who}" for who in ("i", "im", "we", "you", "he", "she", "they", "it", "its")),
)
_NO_CLAUSES = (
    *("look after", "looking after", "named after", "once upon", "once more"),
    *(f"{verb} up after" for verb in ("clean", "tidy", "clear", "pick")),
    *(f"after {noun}" for noun in ("party", "sun", "shave", "eight", "effects")),
)
_DONE_LATE = word_set(
    "be is are am im 's work works working stay staying up in out home open opens start starts "
    "leave arrive sleep run running back"
)
_BEING = word_set("is are 's was will")
_STRETCHES = word_set("day week weekend morning afternoon evening night")
_FIT_FOR_IT = word_set(
    "sunny dry warm hot fine nice clear calm mild rainy wet cold frosty snowy windy free quiet "
    "spare available"
)


def is_a_name(tokens: Sequence[Token], index: int) -> bool:
    """Capitals amid small letters show it: "watch Before Sunrise"."""
    pair = tokens[index : index + 2]
    amid = index > 0 and tokens[index - 1].text.islower()
    return amid and len(pair) == 2 and all(token.text.istitle() for token in pair)


def unknown_time(
    tokens: Sequence[Token], keys: list[str], start: int, facts: Facts, *, leads: bool
) -> range | None:
    """As in "at first light" and "in odd weeks". If it `leads`, the subject may follow at once."""
    for last in range(start + 1, min(start + _LONGEST_TIME, len(tokens))):
        key, following = keys[last], keys[last + 1]
        parted = tokens[last].is_mark and not (
            key == "-" and tokens[last].start == tokens[last - 1].end
        )
        if not key or parted or key in vocabulary.JOINING - DETERMINERS - CHOOSING:
            return None
        between = keys[start + 1 : last]
        closes = not following.isalpha() or following in vocabulary.JOINING | {"of", "only"}
        # Further on, the noun is the subject's: "in town buy day tickets".
        described = [word for word in between if word not in DETERMINERS]
        near = len(described) == 1 and _describes(tokens[last - 1], key)
        near = near or not (described or key in vocabulary.UNIT_WORDS)
        closes = closes or (leads and near and following not in DAY_NOUNS | HOUR_NOUNS)
        closes = closes and following != "'s" and is_boundary(tokens, last + 1)
        if closes and _bears_on(facts, keys[start], between, key):
            return None if is_a_name(tokens, start) else range(start, last + 1)
    return None


def _describes(token: Token, noun: str) -> bool:
    known = token.key in _FIT_FOR_IT | CHOOSING | DAY_NOUNS
    return known or noun in ("holidays", "vacation", "season")


def _bears_on(facts: Facts, opener: str, between: list[str], noun: str) -> bool:
    """Whether it says something of the time that the facts leave open, or that they say too."""
    described = [key for key in between if key not in DETERMINERS]
    if noun in HOUR_NOUNS:
        if described == ["term"] and "repeats" in facts:
            return True
        if facts.keys() & {"clocks", "usual", "delay"} and not noun.endswith("s"):
            return False
        if noun == "light":
            return described in (["first"], ["last"])
        if noun in ("time", "hours"):  # not "on time" or "fill in the hours"
            placed = opener in ("at", "by", "before", "after", "during", "around", "come")
            early = not {"small", "wee", "early", "term"}.isdisjoint(described)
            return bool(described) and (placed or early)
        return opener != "on" or noun.endswith("s")
    if noun not in DAY_NOUNS or (opener == "from" and "repeats" not in facts):
        return False
    if opener == "on" and (noun in _WORKED_ON or (noun == "holiday" and not described)):
        return False
    if noun == "eve":
        return not day_of(facts)
    # "Sort them by year", "notes from the week"
    sorts = opener in ("by", "from") and noun in vocabulary.UNIT_WORDS
    if not described and (sorts or (noun == "day" and opener in ("on", "in", "during"))):
        return False
    chosen = not CHOOSING.isdisjoint(between) and noun in vocabulary.UNIT_WORDS
    narrows = "repeats" in facts and not (opener == "on" and "day" in facts)
    return chosen or narrows or not (day_of(facts) or "delay" in facts)


def fitting_day(keys: list[str]) -> range | None:
    """As in "next sunny day" and "the first free evening"."""
    for index in range(len(keys) - 3):
        which, kind, noun = keys[index : index + 3]
        if which in ("next", "first", "any") and kind in _FIT_FOR_IT and noun in _STRETCHES:
            return range(index, index + 3)
    return None


def on_and_off(tokens: Sequence[Token]) -> range | None:
    """As in "3 weeks on, 1 week off"."""
    keys = [token.key for token in tokens]
    for index in range(1, len(keys) - 3):
        if keys[index] in vocabulary.UNIT_WORDS and keys[index + 1] == "on":
            for last in range(index + 3, min(index + 7, len(keys))):
                if keys[last] == "off" and keys[last - 1] in vocabulary.UNIT_WORDS | {"#int"}:
                    return range(index - 1, last + 1)
    return None


def event(tokens: Sequence[Token], keys: list[str]) -> range | None:
    """With no time at all, "after the meeting" is when. Not so in "ask when it opens"."""
    for index, key in enumerate(keys[:-1]):
        if key in ("shortly", "momentarily"):
            return range(index, index + 1)
        # "Week 14 book the van", but not "week 3 quiz"
        heads = index == 0 and not DETERMINERS.isdisjoint(keys[3:4])
        numbered = key in ("week", "wk", "q") and keys[index + 1] == "#int"
        numbered = numbered and (heads or not keys[index + 2])
        if (
            numbered
            and keys[index - 1] not in vocabulary.TOPIC_MARKERS | DETERMINERS
            and (key != "q" or keys[index - 1] in OPENERS)
        ):
            return range(index, index + 2)
        if not keys[index + 1] or (key == "when" and vocabulary.ASKING.intersection(keys[:index])):
            continue
        if _opens_a_clause(tokens, keys, index):
            return _clause_from(tokens, keys, index)
    return None


def hour_in_words(tokens: Sequence[Token], keys: list[str], day: Phrase) -> range | None:
    """What may be the hour of a `day` that has none: "late tomorrow", "Friday after the game"."""
    if keys[day.start - 1] == "late" and keys[day.start - 2] not in _DONE_LATE:
        return range(day.start - 1, day.start)
    for index, key in enumerate(keys[:-1]):
        # "Before the game" leaves the morning open, and "for after the game" is the subject's.
        if key in ("before", "until") or keys[index - 1] == "for" or not keys[index + 1]:
            continue
        between = keys[day.end : index] + keys[index : day.start]
        apart = not {"to", "that", "about"}.isdisjoint(between)
        # "Ask when it opens", "when is the party", "that is when it starts"
        is_the_subject = vocabulary.ASKING.intersection(keys[:index]) or (
            key == "when" and not _BEING.isdisjoint((keys[index - 1], keys[index + 1]))
        )
        if not (apart or is_the_subject) and _opens_a_clause(tokens, keys, index):
            return _clause_from(tokens, keys, index)
    return None


def _clause_from(tokens: Sequence[Token], keys: list[str], start: int) -> range | None:
    ends = (n for n in range(start, len(tokens)) if tokens[n].is_mark or not keys[n])
    return None if "possible" in keys else range(start, next(ends, len(tokens)))


def _opens_a_clause(tokens: Sequence[Token], keys: list[str], index: int) -> bool:
    before, key, after = keys[index - 1], keys[index], keys[index + 1]
    if " ".join(keys[index : index + 3]) in _LONG_CLAUSES:
        return True
    if key not in _CLAUSES or not (is_boundary(tokens, index) and is_boundary(tokens, index + 1)):
        return False
    words = " ".join(["", keys[index - 2], before, key, after, ""])
    fixed = any(f" {idiom} " in words for idiom in _NO_CLAUSES if key in idiom.split())
    tied = before in DETERMINERS or "and" in (before, after)
    named = index == 1 and keys[3].isalpha() and keys[2] not in vocabulary.JOINING | DETERMINERS
    return not (fixed or tied or named or is_a_name(tokens, index))
