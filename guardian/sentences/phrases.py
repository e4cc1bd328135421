"""Finds the phrases of a sentence: the matches that fit their neighbours and cover the most."""

from collections.abc import Sequence

from guardian.sentences import vocabulary
from guardian.sentences.facts import Phrase
from guardian.sentences.grammar import Matcher
from guardian.sentences.rules import GRAMMAR
from guardian.sentences.rules.zones import zone_of_city
from guardian.sentences.surroundings import TESTS, Surroundings
from guardian.sentences.tokens import Token, is_boundary

_CERTAIN = ("sure", "exception", "warning", "nagging")
_LONGEST_NAME = 6  # tokens


def find_phrases(tokens: Sequence[Token]) -> list[Phrase]:
    matcher = Matcher(GRAMMAR, tokens)
    cuts = [is_boundary(tokens, index) for index in range(len(tokens) + 1)]
    found = [
        Phrase(start, end, symbol, facts)
        for start in range(len(tokens))
        if cuts[start]
        for symbol in TESTS
        for end, facts in matcher.matches(symbol, start)
        if cuts[end]
    ]
    if not any(phrase.facts.keys() & {"repeats", "ongoing"} for phrase in found):
        # "It starts at 3" names no start of a repeat.
        found = [phrase for phrase in found if phrase.facts.keys() != {"start"}]
    found += _cities(tokens, {phrase.end for phrase in found if "clocks" in phrase.facts})
    surroundings = Surroundings(tokens, found)
    fitting = [phrase for phrase in found if TESTS[phrase.symbol](surroundings, phrase)]
    return _best_cover(fitting, len(tokens))


def _cities(tokens: Sequence[Token], clock_ends: set[int]) -> list[Phrase]:
    """As in "Tokyo time" or "Asia/Tokyo", soon after a time of day."""
    found = []
    for start in range(min(clock_ends, default=len(tokens)), len(tokens)):
        for end in range(start + 2, min(start + 5, len(tokens)) + 1):
            names = [token.text for token in tokens[start:end]]
            if tokens[end - 1].key == "time":
                zone = zone_of_city(" ".join(names[:-1]))
            else:
                zone = zone_of_city("".join(names)) if names[1] == "/" else None
            if zone:
                found.append(Phrase(start, end, "sure", {"timezone": zone}))
    return found


def _best_cover(phrases: Sequence[Phrase], length: int) -> list[Phrase]:
    """The most tokens in the fewest phrases. A doubtful phrase counts for a little less."""
    starting: dict[int, list[Phrase]] = {}
    for phrase in phrases:
        starting.setdefault(phrase.start, []).append(phrase)
    best: list[tuple[int, list[Phrase]]] = [(0, [])] * (length + 1)
    for start in reversed(range(length)):
        best[start] = best[start + 1]
        for phrase in starting.get(start, ()):
            score, rest = best[phrase.end]
            score += 10 * (phrase.end - start) - (3 if phrase.symbol in _CERTAIN else 4)
            if score > best[start][0] or (
                score == best[start][0] and best[start] is best[start + 1]
            ):
                best[start] = (score, [phrase, *rest])
    return best[0][1]


def find_context(text: str, tokens: Sequence[Token], phrases: Sequence[Phrase]) -> Phrase | None:
    """As in "when I open Inkscape" and "next time I'm in the budget sheet"."""
    matcher = Matcher(GRAMMAR, tokens)
    stops = {phrase.start for phrase in phrases if phrase.symbol in ("sure", "label")}
    for start in range(len(tokens)):
        if found := matcher.matches("context", start):
            first = max(end for end, _ in found)
            end = end_of_name(tokens, first, stops, leads=start == 0)
            last = tokens[end - 1].key
            if end > first and last not in vocabulary.REAL_PLACES | vocabulary.DETERMINERS:
                place = text[tokens[first].start : tokens[end - 1].end].strip("\"“”'‘’`")
                return Phrase(start, end, "sure", {"place": place})
    return None


def end_of_name(tokens: Sequence[Token], first: int, stops: set[int], *, leads: bool) -> int:
    if first == len(tokens):
        return first
    shortest = min(len(tokens), first + 1 + (tokens[first].key in vocabulary.DETERMINERS))
    for end in range(shortest, min(len(tokens), first + _LONGEST_NAME)):
        token = tokens[end]
        inside_a_word = end + 1 < len(tokens) and tokens[end + 1].start == token.end
        closed = token.key in ("remind", "please", "(") or (
            token.key in ",;:.!?-" and not inside_a_word
        )
        if closed or (not leads and (token.key in vocabulary.ENDS_A_NAME or end in stops)):
            return end
    if not leads:
        return min(len(tokens), first + _LONGEST_NAME)
    # "When I open Visual Studio check the tests": nothing but capitals shows where the name ends.
    for end, token in enumerate(tokens[shortest:], shortest):
        if not (token.text[0].isupper() or token.key in vocabulary.KINDS_OF_WINDOW):
            return end
    return len(tokens)
