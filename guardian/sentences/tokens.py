"""Cuts a sentence into words, numbers and marks, and mends the spelling of time words."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from guardian.sentences.vocabulary import JOINING, TIME_WORDS

_OPAQUE = "#opaque"  # belongs to the title, whatever it looks like

_SHAPES = re.compile(
    r"""
      (?P<opaque> [a-z][a-z+]{1,9}://\S+ | www\.\S+ | [\w.+-]{1,64}@[\w-]+\.[a-z][\w.]+
        | (?<![^\s(<])(?:~|\.{1,2}|[a-z]:|\\|[$%]\w+%?)?[/\\]\.?\w\S*
        | (?<![^\s(<])(?:[\w-]{1,64}\.){1,6}
          (?!(?:[ap]m|mon|tue|wed|thu|fri|sat|sun)/)[a-z]{2,12}(?::[0-9]{2,5})?/\S*
        | (?<![^\s(<])localhost[:/]\S+ | (?:mailto|tel):\S+
        | (?<![^\s(<])[\w.-]{1,64}[/\\][\w./\\-]{0,200}\w\.(?![ap]m\b)[a-z][a-z0-9]{1,4}\b
        | (?:[\w-]{1,64}\.){1,6}
          (?:com|org|net|io|pdf|txt|md|py|docx?|xlsx?|pptx?|csv|png|jpg|zip)\b(?:[/?\#]\S+)?
        | [$€£¥\#][0-9][0-9.,]*(?<![.,]) | [0-9][0-9.,]{0,12}\s?%
        | "[^"]+" | “[^”]+” | `[^`]+` | (?<![\w'])'[^']+'(?!\w) | ‘[^’]+’(?!\w)
        | [0-9]{3}[-.][0-9]{3}[-.][0-9]{4} | [0-9]{1,3}(?:\.[0-9]{1,3}){3} | 24/7(?![/0-9])
        | [0-9]{10,} | (?-i:[23]D)\b | 7-11(?!\ ?[ap]\.?m|[-/:0-9])
        | 1(?::|-2-|[-\ ]?on[-\ ]?)1(?![-/:0-9]|st) )
    | (?P<tag> (?<![^\s(\[,;])\#[^\W\d_](?:[\w\u0300-\u036f\u0900-\u0eff]|[-/](?=\w))* )
    | (?P<texted> (?<!in\ )2(?:mor+ow?|moz|nite|night|day)\b | b4\b | w/[co]\b )
    | (?P<date> (?:[0-9]{4}|[0-9]{1,2})(?P<mark>[-/.\\])[0-9]{1,2}(?P=mark)(?:[0-9]{4}|[0-9]{1,2})
        (?![0-9:])
        | [0-9]{1,4}\ ?/\ ?[0-9]{1,2}\ ?/\ ?[0-9]{2,4}(?![0-9:])
        | 20[2-9][0-9](?:0[1-9]|1[0-2])[0-3][0-9](?![0-9]) )
    | (?P<pair> [0-9]{1,2}/[0-9]{1,2}(?![0-9]) )
    | (?P<clock> [0-9]{1,2}(?::|\ :\ |;)[0-9]{2}(?::[0-9]{2}(?:\.[0-9]+)?)?(?![0-9]) )
    | (?P<decimal> [0-9]{1,6}\.[0-9]{1,6}(?![0-9]) )
    | (?P<nth> [0-9]{1,2}(?:st|nd|rd|th|\ th)(?![a-z]) )
    | (?P<int> [0-9]+ )
    | (?P<meridiem> [ap]\ ?\.\ ?m\b(?:\ ?\.)? | (?<=[0-9])(?:\ ?[ap]\ m|[ap]n)\b )
    | (?P<letter> (?<=[0-9])[ap]\b )
    | (?P<oclock> o\ ?['’]?\ ?clock\b )
    | (?P<owner> (?<=\w)['’]s\b )
    | (?P<word> [^\W\d_]+(?:['’](?!s\b)[a-z]{1,2}\b)? )
    | (?P<other> \S )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NUMERIC = ("date", "pair", "clock", "decimal", "nth", "int")
_FROM_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_SAME_MARK = {"–": "-", "—": "-", "−": "-", "&": "and", "@": "at"}


class Token(NamedTuple):
    key: str  # what patterns match: a lower-case word, a mark, or a shape such as "#clock"
    text: str
    start: int
    end: int

    @property
    def is_mark(self) -> bool:
        return len(self.key) == 1 and not self.key.isalnum()


def tokenize(text: str, literal: Sequence[tuple[int, int]] = ()) -> list[Token]:
    tokens = []
    for found in _SHAPES.finditer(text.translate(_FROM_FULL_WIDTH)):
        start, end = found.span()
        taken_back = any(start < last and first < end for first, last in literal)
        key = _OPAQUE if taken_back else _key(found.lastgroup or "", found[0].lower().strip())
        tokens.append(Token(key, found[0], start, end))
    return list(_with_owners(tokens))


def _with_owners(tokens: list[Token]) -> Iterator[Token]:
    """Supplies the apostrophe of "tomorrows test" and "about Fridays test"."""
    keys = ["", *(token.key for token in tokens), "."]
    for before, token, after in zip(keys, tokens, keys[2:], strict=False):
        day = token.key.removesuffix("s")
        weekday = day.endswith("day") and before in ("about", "for", "of") and after.isalpha()
        owns = day in ("today", "tomorrow", "tonight") or (weekday and after not in JOINING)
        if day != token.key and day in TIME_WORDS and owns:
            yield Token(day, token.text[:-1], token.start, token.end - 1)
            yield Token("'s", token.text[-1], token.end - 1, token.end)
        else:
            yield token


def _key(shape: str, text: str) -> str:
    if shape in _NUMERIC or shape in ("opaque", "tag"):
        return f"#{shape}"
    if shape in ("word", "texted"):
        return _respelled(text.replace("'", "").replace("’", ""))
    special = {"meridiem": f"{text[:1]}m", "letter": f"~{text}", "oclock": "oclock", "owner": "'s"}
    return special.get(shape) or _SAME_MARK.get(text, text)


def key_at(tokens: Sequence[Token], index: int) -> str:
    """Empty beyond either end."""
    return tokens[index].key if 0 <= index < len(tokens) else ""


def is_boundary(tokens: Sequence[Token], index: int) -> bool:
    """Whether a phrase may begin or end before this token: not inside "B12" or "sun-dried"."""

    def touching(left: int) -> bool:
        return 0 <= left < len(tokens) - 1 and tokens[left].end == tokens[left + 1].start

    if not touching(index - 1) or tokens[index].key == "'s":
        return True
    before, after = tokens[index - 1].text, tokens[index].text
    if before in "-_/":
        return not (touching(index - 2) and tokens[index - 2].text[-1].isalnum())
    if after in "-_/":
        return not (touching(index) and tokens[index + 1].text[0].isalnum())
    return not (before[-1].isalnum() and after[0].isalnum())


# Short forms and slips of the words that the grammar knows
_VARIANTS = {
    "tomorrow": "tmr tmrw tmw tmrrw tomoz tomm tmoro tmoz tmro 2moro 2morow 2morrow 2moz",
    "today": "tody todya toady tday tdy 2day",
    "tonight": "tonite tonigt 2nite 2night",
    "afternoon": "arvo",
    "weekend": "wknd wkend",
    "before": "b4",
    "about": "abt",
    "except": "exept excpet execpt exceot ecxept xcept",
    "excluding": "excl",
    "without": "w/o",
    "weekday": "wkday",
    "weekdays": "wkdays",
    "week": "wek",
    "night": "nite",
    "monday": "mondy mondya monady munday moday",
    "tuesday": "tues tue teusday",
    "wednesday": "weds wensday wendsday wendesday wednsday",
    "thursday": "thu thur thurs",
    "friday": "fri firday fridy fryday fridya",
    "sunday": "sundy sundya",
    "morning": "morn mornin moring mornign",
    "evening": "evenin evning",
    "every": "each evry evey",
    "minutes": "minuts minuets mintues mintes minuites",
    "through": "thru",
    "until": "till til untill",
    "next": "nxt",
    "please": "pls plz",
    "remind": "remaind remid remnd reming rmd rmnd remidn reimnd",
    "forty": "fourty",
    "twelfth": "twelth",
    "ninth": "nineth",
}
_SPELLINGS = {variant: word for word, variants in _VARIANTS.items() for variant in variants.split()}
# No ordinary word is one slip away from these.
_DISTINCTIVE = (
    "tomorrow tonight tuesday wednesday thursday saturday afternoon midnight "  # noqa: SIM905
    "january february september october november december everyday".split()
)
# These have ordinary neighbours ("sundry", "mooring"), so only two kinds of slip are mended.
_COMMON = "monday friday sunday morning evening august minutes tomorrow weekend".split()  # noqa: SIM905
_SHORT = "march april july every hours days weeks months night".split()  # noqa: SIM905
_TOMORROW = re.compile("tom+[oa]?r+ow?")


def _one_letter_less(word: str) -> set[str]:
    return {word[:n] + word[n + 1 :] for n in range(len(word))}


_NEAR = {near: word for word in _DISTINCTIVE for near in {word, *_one_letter_less(word)}}
_SWAPPED = {
    word[:n] + word[n + 1] + word[n] + word[n + 2 :]: word
    for word in _COMMON + _SHORT
    for n in range(1, len(word) - 1)
}
_DROPPED = {word[:n] + word[n + 1 :]: word for word in _COMMON for n in range(1, len(word) - 1)}
_SPELLINGS = _SWAPPED | _DROPPED | _SPELLINGS


def _respelled(word: str) -> str:
    if word in _SPELLINGS:
        return _SPELLINGS[word]
    if _TOMORROW.fullmatch(word):
        return "tomorrow"
    if 6 <= len(word) <= 10 and not word.endswith("s"):
        for near in (word, *sorted(_one_letter_less(word))):
            if near in _NEAR and _NEAR[near][0] == word[0]:
                return _NEAR[near]
    return word
