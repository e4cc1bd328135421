"""Finds "when I open Inkscape" and "next time I'm in the budget sheet"."""

from collections.abc import Sequence

from guardian.sentences.grammar import Grammar, Matcher, rule
from guardian.sentences.phrases import Phrase
from guardian.sentences.tokens import Token
from guardian.sentences.vocabulary import DETERMINERS

_GRAMMAR = Grammar(
    [
        rule("when", "when|whenever|once|as_soon_as|next_time|the_next_time|when_next"),
        rule("opening", "<when> i next? open|launch|use|reopen|switch_to|switch_back_to up|next?"),
        rule("opening", "<when> im|i_am next|back? using|editing|working_in|working_on"),
        rule("being", "<when> im|i_am next|back? in|on"),
        rule("being", "next_time in"),
        rule("being", "<when> i go|get|come back to|into"),
        rule("being", "<when> i next? go|log on|onto|into|on_to|in_to"),
    ]
)
_ENDS_A_NAME = frozenset(("to", "that", "about", "again", "next", "i"))
# No window shows that the person is in one of these.
_REAL_PLACES = frozenset(
    "car office kitchen town city store shop supermarket work home school bed bus train plane way "  # noqa: SIM905
    "road garage garden gym house door fridge holiday vacation break area mall bank".split()
)
_KINDS_OF_WINDOW = frozenset(("sheet", "spreadsheet", "doc", "document", "app", "tab", "deck"))
_LONGEST_NAME = 6


def find_context(text: str, tokens: Sequence[Token], phrases: Sequence[Phrase]) -> Phrase | None:
    matcher = Matcher(_GRAMMAR, tokens)
    stops = {phrase.start for phrase in phrases if phrase.symbol in ("sure", "label")}
    for start in range(len(tokens)):
        if found := matcher.matches("opening", start) + matcher.matches("being", start):
            first = max(end for end, _ in found)
            end = _end_of_name(tokens, first, stops, leads=start == 0)
            if end > first and tokens[end - 1].key not in _REAL_PLACES | DETERMINERS:
                place = text[tokens[first].start : tokens[end - 1].end].strip("\"“”'‘’`")
                return Phrase(start, end, "sure", {"place": place})
    return None


def _end_of_name(tokens: Sequence[Token], first: int, stops: set[int], *, leads: bool) -> int:
    if first == len(tokens):
        return first
    shortest = min(len(tokens), first + 1 + (tokens[first].key in DETERMINERS))
    for end in range(shortest, min(len(tokens), first + _LONGEST_NAME)):
        token = tokens[end]
        inside_a_word = end + 1 < len(tokens) and tokens[end + 1].start == token.end
        closed = token.key in ("remind", "please", "(") or (
            token.key in ",;:.!?-" and not inside_a_word
        )
        if closed or (not leads and (token.key in _ENDS_A_NAME or end in stops)):
            return end
    if not leads:
        return min(len(tokens), first + _LONGEST_NAME)
    # "When I open Visual Studio check the tests": nothing but capitals shows where the name ends.
    end = shortest
    while end < len(tokens) and (
        tokens[end].text[0].isupper() or tokens[end].key in _KINDS_OF_WINDOW
    ):
        end += 1
    return end
