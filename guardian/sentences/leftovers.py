"""Spots time words that no phrase took, so that none is dropped in silence."""

from collections.abc import Sequence, Set

from guardian.sentences import vocabulary
from guardian.sentences.facts import Phrase, day_of, indexes_of, is_manner
from guardian.sentences.grammar import Facts
from guardian.sentences.request import Request
from guardian.sentences.tokens import Token, is_boundary, key_at
from guardian.sentences.vocabulary import CHOOSING, DAY_NOUNS, DETERMINERS, HOUR_NOUNS, word_set

_NUMBERS = frozenset(("#int", "#decimal", "#nth", "#clock", "#pair"))
_LONGEST_TIME = 6  # tokens
_OPENERS = vocabulary.PREPOSITIONS - {"of"} | word_set("every within around come towards")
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
_WORKED_ON = word_set("week month year season term vacation")  # "reflect on the week"
_LONG_CLAUSES = ("as soon as", "by the time")
_CLAUSES = word_set("when whenever once while during until after before")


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
    if "place" in facts or ("sometime" in facts and not timed):
        return None
    found = [
        *(_rest_of_a_time(tokens, keys, phrase) for phrase in timed),
        *(_start_of_a_time(tokens, keys, phrase) for phrase in timed),
        *(_passed_over(tokens, phrase, timed, facts, n > 0) for n, phrase in enumerate(times)),
        *(_unknown_time(tokens, keys, n, facts) for n, key in enumerate(keys) if key in _OPENERS),
        None if timed else _event(tokens, keys),
    ]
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
    return range(phrase.start - 1, phrase.start) if dangles and not describes else None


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
    beside = phrase.start - 1 - (second == ",") in ends
    bounds = "repeats" in facts and first in ("from", "to") and phrase not in timed
    further = first == "or" or (first == "and" and "lead" in facts)
    return range(phrase.start - 1, phrase.end) if beside and (further or bounds) else None


def _unknown_time(
    tokens: Sequence[Token], keys: list[str], start: int, facts: Facts
) -> range | None:
    """As in "at first light", "on payday" and "in odd weeks"."""
    for last in range(start + 1, min(start + _LONGEST_TIME, len(tokens))):
        key, following = keys[last], keys[last + 1]
        parted = tokens[last].is_mark and not (
            key == "-" and tokens[last].start == tokens[last - 1].end
        )
        if not key or parted or key in vocabulary.JOINING - DETERMINERS - CHOOSING:
            return None
        closes = not following.isalpha() or following in vocabulary.JOINING | {"of", "only"}
        closes = closes and following != "'s" and is_boundary(tokens, last + 1)
        if closes and _bears_on(facts, keys[start], keys[start + 1 : last], key):
            return range(start, last + 1)
    return None


def _bears_on(facts: Facts, opener: str, between: list[str], noun: str) -> bool:
    """Whether it says something of the time that the facts leave open, or that they say too."""
    described = [key for key in between if key not in DETERMINERS]
    if noun in HOUR_NOUNS:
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
    sorts = opener == "by" and noun in vocabulary.UNIT_WORDS  # "sort them by year"
    if not described and (sorts or (noun == "day" and opener in ("on", "in", "during"))):
        return False
    chosen = not CHOOSING.isdisjoint(between) and noun in vocabulary.UNIT_WORDS
    narrows = "repeats" in facts and not (opener == "on" and "day" in facts)
    return chosen or narrows or not (day_of(facts) or "delay" in facts)


def _event(tokens: Sequence[Token], keys: list[str]) -> range | None:
    """With no time at all, "after the meeting" is when. Not so in "ask when it opens"."""
    for index, key in enumerate(keys[:-1]):
        if key in ("shortly", "momentarily"):
            return range(index, index + 1)
        numbered = key in ("week", "q") and keys[index + 1] == "#int" and not keys[index + 2]
        if (
            numbered
            and keys[index - 1] not in vocabulary.TOPIC_MARKERS | DETERMINERS
            and (key == "week" or keys[index - 1] in _OPENERS)
        ):
            return range(index, index + 2)
        if not keys[index + 1] or (key == "when" and vocabulary.ASKING.intersection(keys[:index])):
            continue
        opens = key in _CLAUSES or " ".join(keys[index : index + 3]) in _LONG_CLAUSES
        whole = is_boundary(tokens, index) and is_boundary(tokens, index + 1)
        tied = keys[index - 1] in ("look", "looking", "named", "and", *DETERMINERS)
        named = index == 1 and keys[3].isalpha() and keys[2] not in vocabulary.JOINING | DETERMINERS
        if opens and whole and not (tied or named) and keys[index + 1] not in ("and", "more"):
            marks = (n for n in range(index, len(tokens)) if tokens[n].is_mark)
            return None if "possible" in keys else range(index, next(marks, len(tokens)))
    return None
