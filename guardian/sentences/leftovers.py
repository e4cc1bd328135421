"""Spots time words that no phrase took, so that none is dropped in silence."""

from collections.abc import Sequence, Set

from guardian.sentences import vocabulary
from guardian.sentences.framing import Frame
from guardian.sentences.tokens import Token, is_cut

_NUMBERS = frozenset(("#int", "#decimal", "#nth", "#clock", "#pair"))


def find_leftover(tokens: Sequence[Token], read: Set[int], used: Set[int]) -> range | None:
    """`read` holds the tokens of all phrases, `used` those that gave the time."""
    keys = [*("" if n in read else token.key for n, token in enumerate(tokens)), "", "", "", ""]
    for index, key in enumerate(keys):
        if key and (length := _suspect(tokens, keys, index, used)):
            return range(index, min(index + length, len(tokens)))
    return None


def _suspect(tokens: Sequence[Token], keys: list[str], index: int, used: Set[int]) -> int:
    """How many tokens from here look like a time."""
    key, second, third = keys[index : index + 3]
    before = keys[index - 1]
    if key in vocabulary.TIME_WORDS:
        in_a_name = not is_cut(tokens, index) and tokens[index - 2].key not in _NUMBERS
        named = before in vocabulary.NUMBERED or before in (
            "black",
            "cyber",
            "good",
            "easter",
            "ash",
            "palm",
        )
        return 0 if named or (in_a_name and key[0] == "#") else 1
    if key in _NUMBERS and second in ("am", "pm"):
        return 2
    if {key, second} & vocabulary.MONTH_WORDS - {"may", "march", "mar"} and {
        key,
        second,
    } & _NUMBERS:
        year = any(
            len(token.text) == 4 and token.key == "#int" for token in tokens[index : index + 2]
        )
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
    if (
        tokens[index - 1].key not in ("am", "pm", "#clock")
        or not key.isalpha()
        or key in vocabulary.NOT_ZONES
    ):
        return 0
    if second == "time":
        return 2
    return (
        3
        if third == "time" and all(token.text.istitle() for token in tokens[index : index + 2])
        else 0
    )


def find_unread_answer(tokens: Sequence[Token], frame: Frame) -> range | None:
    """In "remind me when I get home to", the person said when, though not as a time."""
    start = max(frame.addressed, default=len(tokens)) + 1
    asks = start < len(tokens) and tokens[start - 1].key in ("me", "us")
    if not asks or tokens[start].key not in vocabulary.OPENING_A_TIME:
        return None
    links = (n for n in range(start, len(tokens)) if tokens[n].key in ("to", "that", "about", ","))
    return range(start, next(links, len(tokens)))
