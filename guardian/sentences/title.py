"""What is left of a sentence without its request and its times, in the person's own spelling."""

import re
from collections.abc import Sequence, Set
from itertools import groupby, pairwise

from guardian.sentences.tokens import Token

UNTITLED = "Reminder"

_LOOSE_MARKS = frozenset(",;:-.?!…")
_QUOTED = re.compile(r"""["“'‘]([^"“”'‘’]+)["”'’]""")


def title_of(text: str, tokens: Sequence[Token], removed: Set[int]) -> str:
    removed = removed | _emptied_brackets(tokens, removed)
    title, last = "", 0
    for gone, group in groupby(range(len(tokens)), removed.__contains__):
        if not gone and (kept := _trimmed(tokens, list(group))):
            # Of the marks around what was removed, one stays to part the clauses.
            gap = (
                tokens[n].key
                for n in range(last, kept[0])
                if n in (last, kept[0] - 1) or tokens[n].key == ";"
            )
            mark = next((key for key in gap if key in ",;"), "") if title else ""
            title += f"{mark} {text[tokens[kept[0]].start : tokens[kept[-1]].end]}"
            last = kept[-1] + 1
    title = " ".join(title.split())
    if quoted := _QUOTED.fullmatch(title):
        title = quoted[1].strip()
    return title or UNTITLED


def _emptied_brackets(tokens: Sequence[Token], removed: Set[int]) -> set[int]:
    kept = [index for index in range(len(tokens)) if index not in removed]
    return {
        index
        for left, right in pairwise(kept)
        if right > left + 1 and tokens[left].key + tokens[right].key in ("()", "[]")
        for index in (left, right)
    }


def _trimmed(tokens: Sequence[Token], piece: list[int]) -> list[int]:
    """Without the marks and small words that tied it to what was removed."""
    first, last = piece[0], piece[-1]
    if first > 0:
        while (
            first <= last and tokens[first].key in _LOOSE_MARKS and not _opens_a_word(tokens, first)
        ):
            first += 1
        first += first < last and tokens[first].key in ("but", "um", "uh")
    cut_short = last < len(tokens) - 1
    while first <= last and tokens[last].key in (_LOOSE_MARKS if cut_short else ".?"):
        last -= 1
    dangles = cut_short and first < last and tokens[last].key in ("and", "is", "are", "starting")
    return list(range(first, last + 1 - dangles))


def _opens_a_word(tokens: Sequence[Token], index: int) -> bool:
    """The dot of ".bashrc", the hyphen of "-v"."""
    token, after = tokens[index], tokens[index + 1 : index + 2]
    return tokens[index - 1].end < token.start and any(other.start == token.end for other in after)
