"""Spots time words that no phrase took, so that none is dropped in silence."""

from collections.abc import Sequence, Set

from guardian.sentences import vocabulary
from guardian.sentences.facts import TIME_OF_DAY, Phrase, day_of, indexes_of, is_manner
from guardian.sentences.grammar import Facts
from guardian.sentences.request import Request
from guardian.sentences.tokens import Token, is_boundary, key_at
from guardian.sentences.unknown_times import (
    OPENERS,
    event,
    fitting_day,
    hour_in_words,
    is_a_name,
    on_and_off,
    unknown_time,
)
from guardian.sentences.vocabulary import CHOOSING, DETERMINERS, word_set

_NUMBERS = frozenset(("#int", "#decimal", "#nth", "#clock", "#pair"))
# Words that change the time beside them, and the small words that may lead up to one
_CHANGING = (
    CHOOSING - word_set("first last second same #nth")
    | vocabulary.UNIT_WORDS - {"second"}
    | vocabulary.MONTH_WORDS - {"may"}
    | word_set(
        "after before onwards onward forward thereafter half quarter past twice earlier weekday "
        "weekend cw kw wk"
    )
)
_SMALL = (
    vocabulary.PREPOSITIONS
    | CHOOSING
    | _NUMBERS
    | word_set("the a an this that one two three and or but then again later working business : (")
)
_DANGLING = word_set("every other alternate most before after since until past towards toward")
_KINDS_OF_DAY = CHOOSING | word_set("working business work school trading banking")


def find_leftover(tokens: Sequence[Token], read: Set[int], used: Set[int]) -> range | None:
    """`read` holds the tokens of all phrases, `used` those that gave the time."""
    keys = [*("" if n in read else token.key for n, token in enumerate(tokens)), "", "", "", ""]
    for index, key in enumerate(keys):
        if key and (length := _time_like_length(tokens, keys, index, used)):
            return range(index, min(index + length, len(tokens)))
    return None


def _time_like_length(tokens: Sequence[Token], keys: list[str], index: int, used: Set[int]) -> int:
    """How many tokens from here look like a time."""
    key, second, third = keys[index : index + 3]
    before = keys[index - 1]
    if key in vocabulary.TIME_WORDS:
        in_a_name = not is_boundary(tokens, index) and tokens[index - 2].key not in _NUMBERS
        named = before in vocabulary.NUMBERED | vocabulary.HOLIDAY_ADJECTIVES
        return 0 if named or (in_a_name and key[0] == "#") else 1
    if key in _NUMBERS and second in ("am", "pm"):
        return 2
    pair = {key, second}
    if pair & vocabulary.MONTH_WORDS - {"may", "march", "mar"} and pair & _NUMBERS:
        year = any(len(t.text) == 4 and t.key == "#int" for t in tokens[index : index + 2])
        return 0 if year else 2
    if key in ("every", "in", "within") and third in vocabulary.UNIT_WORDS:
        return 0 if second in vocabulary.DETERMINERS or not second else 3
    if key in ("at", "before", "after", "by") and second in vocabulary.SUN_TIMES:
        return 0 if is_a_name(tokens, index) else 2
    if (before, key, second) == ("and", "every", "#nth") and index - 2 in used:
        return 2
    if (key in ("on", "by") and second == "#pair") or (key == "every" and second.endswith("day")):
        return 2
    if (key, second, third) == ("on", "the", "#nth"):
        return 0 if keys[index + 3] in vocabulary.COUNTED | vocabulary.STREETS else 3
    following = tokens[index + 1].key if index + 1 in used else ""
    if key == "in" and following == "#clock" and before in ("", "me"):  # hours or minutes?
        return 2
    if key in ("second", "next", "#nth") and following == "to" and tokens[index + 2].key == "last":
        return 3
    return _after_a_time(tokens, keys, index) if index - 1 in used else 0


def _after_a_time(tokens: Sequence[Token], keys: list[str], index: int) -> int:
    """A second choice, as in "at 3 or 4", or a zone that is not known."""
    key, second, third = keys[index : index + 3]
    if key == "or" and second in _NUMBERS:
        return 2
    after_a_clock = tokens[index - 1].key in ("am", "pm", "#clock")
    if not after_a_clock or not key.isalpha() or key in vocabulary.NOT_ZONES:
        return 0
    if second == "time":
        return 2
    is_a_name = all(token.text.istitle() for token in tokens[index : index + 2])
    return 3 if third == "time" and is_a_name else 0


def find_unread_answer(tokens: Sequence[Token], request: Request) -> range | None:
    """In "remind me when I get home to", the person said when, though not as a time."""
    start = max(request.addressed, default=len(tokens)) + 1
    asks = start < len(tokens) and tokens[start - 1].key in ("me", "us")
    if not asks or tokens[start].key not in vocabulary.OPENING_A_TIME:
        return None
    links = (n for n in range(start, len(tokens)) if tokens[n].key in ("to", "that", "about", ","))
    return range(start, next(links, len(tokens)))


def find_unread_time(
    tokens: Sequence[Token], phrases: Sequence[Phrase], used: Sequence[Phrase], facts: Facts
) -> range | None:
    """A time in words that the grammar lacks, if it bears on the `facts` that were read."""
    read = indexes_of(phrases)
    keys = [*("" if n in read else token.key for n, token in enumerate(tokens)), ""]
    timed = [phrase for phrase in used if not is_manner(phrase.facts)]
    times = [phrase for phrase in phrases if not is_manner(phrase.facts)]
    # "Sometime over the holidays" says more than "sometime".
    open_ended = any("sometime" in p.facts and keys[p.end] not in OPENERS for p in used)
    if "place" in facts or (open_ended and not timed):
        return None
    leading = {0, *(p.end for p in used if "sometime" in p.facts or "repeats" in facts)}
    found = [
        *(_rest_of_a_time(tokens, keys, phrase) for phrase in timed),
        *(_start_of_a_time(tokens, keys, phrase) for phrase in timed),
        *(_passed_over(tokens, phrase, timed, facts, n > 0) for n, phrase in enumerate(times)),
        *(
            unknown_time(tokens, keys, n, facts, leads=n in leading)
            for n, key in enumerate(keys)
            if key in OPENERS
        ),
        None if day_of(facts) or facts.keys() & {"delay", "repeats"} else fitting_day(keys),
        on_and_off(tokens),
        None if timed else event(tokens, keys),
    ]
    if day_of(facts) and not facts.keys() & {*TIME_OF_DAY, "delay", "repeats"}:
        found += [hour_in_words(tokens, keys, phrase) for phrase in timed]
    return next(filter(None, found), None)


def _rest_of_a_time(tokens: Sequence[Token], keys: list[str], phrase: Phrase) -> range | None:
    """Nothing but time words follow: "and a half", "but the one after", "at :45"."""
    start = end = phrase.end + (keys[phrase.end] in (",", "-"))
    while keys[end] in _SMALL or keys[end] in _CHANGING:
        end += 1
    words = keys[start:end]
    closes = not keys[end] or tokens[end].is_mark or keys[end] in ("to", "about", "please")
    is_the_title = not any(key.isalpha() for key in keys[:start] + keys[end:])
    numbered = "#int" in words and not {":", "again"}.isdisjoint(words[:-1]) and words[0] != ":"
    changes = numbered or words[:2] == ["or", "later"] or not _CHANGING.isdisjoint(words)
    if words == [] and keys[start : start + 2] == ["to", ""] and start + 1 == len(tokens):
        return range(start, start + 1)  # "at ten to"
    if not (changes and closes and is_boundary(tokens, end)):
        return None
    return None if is_the_title and words[0] not in vocabulary.JOINING else range(start, end)


def _start_of_a_time(tokens: Sequence[Token], keys: list[str], phrase: Phrase) -> range | None:
    """The "before" of "before next week", or the "week 30" of "week 30, Thursday"."""
    start = phrase.start - (keys[phrase.start - 1] == ",")
    if keys[start - 2 : start] == ["week", "#int"] and phrase.facts.keys() == {"day_of_week"}:
        owned = key_at(tokens, start - 3) in DETERMINERS | vocabulary.TOPIC_MARKERS
        return None if owned else range(start - 2, start)
    opened = tokens[phrase.start].key in ("at", "on", "in", "by", "every")
    counted = tokens[phrase.start].key in ("day", "week")  # "the 2nd school day after the 20th"
    before = keys[phrase.start - 1]
    dangles = (before in _DANGLING and not opened) or (counted and before in _KINDS_OF_DAY)
    # "My next day off" is not "the next day".
    dangles = dangles or (
        before in ("my", "our")
        and tokens[phrase.start].key == "next"
        and key_at(tokens, phrase.end) == "off"
    )
    describes = key_at(tokens, phrase.end) == "'s"
    return range(phrase.start - 1, phrase.end) if dangles and not describes else None


def _passed_over(
    tokens: Sequence[Token],
    phrase: Phrase,
    timed: Sequence[Phrase],
    facts: Facts,
    follows_a_time: bool,
) -> range | None:
    """A season beside a time, or a further time that is asked for: "and again on Friday"."""
    if not timed or key_at(tokens, phrase.end) == "'s":
        return None
    following = key_at(tokens, phrase.end)
    if following.isalpha() and following not in vocabulary.JOINING:
        return None
    if "vague" in phrase.facts and phrase.symbol == "mention":
        beside = any(other.end == phrase.start for other in timed) and not day_of(facts)
        bears = beside or ("repeats" in facts and tokens[phrase.start].key == "in")
        return range(phrase.start, phrase.end) if bears else None
    ends = {other.end for other in timed if other.end <= phrase.start}
    third, second, first = (key_at(tokens, phrase.start - n) for n in (3, 2, 1))
    if second in ("and", "then") and first == "again" and (ends or third == "#int"):
        return range(phrase.start - 2, phrase.end)
    if first == "me" and third == "also" and follows_a_time:  # "at 3, also remind me at noon"
        return range(phrase.start - 3, phrase.end)
    if (second, first) == ("or", "the") and phrase.start - 2 - (third == ",") in ends:
        return range(phrase.start - 2, phrase.end + (following in ("before", "after")))
    beside = phrase.start - 1 - (second == ",") in ends
    bounds = "repeats" in facts and first in ("from", "to") and phrase not in timed
    further = first == "or" or (first == "and" and "lead" in facts)
    return range(phrase.start - 1, phrase.end) if beside and (further or bounds) else None
