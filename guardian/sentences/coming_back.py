"""Finds "when I'm back", which waits for the desk unless the words beside it say otherwise."""

from collections.abc import Sequence
from typing import NamedTuple

from guardian.engine.data.reminder import AT_THE_DESK
from guardian.sentences import vocabulary
from guardian.sentences.facts import TIME_OF_DAY, Phrase, is_manner
from guardian.sentences.grammar import Facts, Matcher, merged
from guardian.sentences.phrases import end_of_name
from guardian.sentences.rules import GRAMMAR
from guardian.sentences.tokens import Token, is_boundary, key_at

_NO_LATER_THAN_THE_RETURN: tuple[Facts, ...] = ({}, {"special": "today"})
_LONGEST_MEETING_NAME = 5  # tokens


class Return(NamedTuple):
    phrase: Phrase
    unseen: bool = False  # from a holiday, or to a place that the desk knows nothing of


def find_return(
    tokens: Sequence[Token], phrases: Sequence[Phrase], window: Phrase | None
) -> Return | None:
    """`window` is what the sentence would otherwise wait for, as in "when I'm back in Slack"."""
    matcher = Matcher(GRAMMAR, tokens)
    times = [p for p in phrases if not is_manner(p.facts) and key_at(tokens, p.end) != "'s"]
    for start in range(len(tokens)):
        found = matcher.matches("return", start)
        if not found:
            continue
        opened, facts = max(found, key=lambda match: match[0])
        end = _end_of_details(matcher, tokens, opened)
        errand = any(token.key in ("from", "after") for token in tokens[opened:end])
        if not is_boundary(tokens, end) or (end == opened and _has_object(tokens, end, facts)):
            continue
        unseen = False
        timed = any(time.start <= end < time.end for time in times)
        if not (timed or (end == opened and _is_link(tokens, start, end, window))):
            if end == opened and window and window.start == start:
                return None
            elsewhere = _end_of_elsewhere(tokens, start, end, times)
            end, unseen = elsewhere, elsewhere > end
        return _with_its_time(tokens, start, end, times, errand, unseen)
    return None


def _end_of_details(matcher: Matcher, tokens: Sequence[Token], end: int) -> int:
    """Past "at my desk", "from lunch with Sam" and "from the budget meeting"."""
    keys = [token.key for token in tokens[end : end + _LONGEST_MEETING_NAME]]
    ends = [after for after, _ in matcher.matches("return_detail", end)]
    if keys[:1] == ["from"] and vocabulary.DETERMINERS.intersection(keys[1:2]):
        for count, key in enumerate(keys[2:], 3):
            if key in vocabulary.JOINING or tokens[end + count - 1].is_mark:
                break
            if key in ("meeting", "appointment"):
                ends.append(end + count)
    if not ends:
        return end
    end = max(ends)
    if key_at(tokens, end) == "with" and end + 1 < len(tokens):
        end = end_of_name(tokens, end + 1, set(), leads=True)
    return _end_of_details(matcher, tokens, end)


def _has_object(tokens: Sequence[Token], end: int, facts: Facts) -> bool:
    """As in "when I return the books" and "on my return flight"."""
    key = key_at(tokens, end)
    if "noun" in facts:
        return key in vocabulary.AFTER_RETURN
    plural = key.endswith("s") and not key.endswith(("ss", "us", "this"))
    thing = key in vocabulary.DETERMINERS - {"that"} or key in ("it", "them")
    return "verb" in facts and (thing or plural or key_at(tokens, end + 1) == "'s")


def _is_link(tokens: Sequence[Token], start: int, end: int, window: Phrase | None) -> bool:
    """The "to" of "remind me when I get back to call Ana", unlike "back to Slack to ask"."""
    if key_at(tokens, end) != "to" or key_at(tokens, start - 1) not in vocabulary.ANNOUNCING:
        return False
    key = key_at(tokens, end + 1)
    if key in vocabulary.DETERMINERS or (
        key in vocabulary.REAL_PLACES and key_at(tokens, end + 2) in ("to", "about", "that", ",")
    ):
        return False
    if window is None or window.start != start or window.end == len(tokens):
        return True
    one_word = window.end == end + 2 and key not in vocabulary.VERBS_BEFORE_A_LINK
    return not (one_word or tokens[end + 1].text[0].isupper())


def _end_of_elsewhere(tokens: Sequence[Token], start: int, end: int, times: list[Phrase]) -> int:
    """Past "home", "from holiday" or "in the office"."""
    key, stops = key_at(tokens, end), {time.start for time in times}
    if key in ("home", "online", "there"):
        return end + 1
    leads_somewhere = key == "to" and key_at(tokens, end - 1) in ("back", "return")
    if leads_somewhere or key in ("from", "at", "in", "on"):
        return end_of_name(tokens, end + 1, stops, leads=start == 0)
    return end


def _with_its_time(
    tokens: Sequence[Token], start: int, end: int, times: list[Phrase], errand: bool, unseen: bool
) -> Return:
    """In "when I'm back on Monday", the words only lead up to the time."""
    first, last, beside = start, end, []
    for time in times:
        if time.start <= last < time.end:
            beside.append(time)
            last = time.end
    for time in reversed(times):
        if time.end == first - (key_at(tokens, first - 1) == ","):
            beside.append(time)
            first = time.start
    facts = merged(*(time.facts for time in beside))
    if facts in _NO_LATER_THAN_THE_RETURN:
        return Return(Phrase(first, last, "sure", {"place": AT_THE_DESK}), unseen)
    # A day alone would mean 09:00, which is not when anyone is back from lunch.
    if (errand or "repeats" in facts) and not facts.keys() & (TIME_OF_DAY | {"delay"}):
        return Return(Phrase(start, end, "sure", {"place": AT_THE_DESK}), unseen)
    nearest = beside[0]
    return Return(Phrase(min(start, nearest.start), max(end, nearest.end), "sure", nearest.facts))
