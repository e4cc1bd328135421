"""Short forms and slips of the words that the grammar knows."""

import re

_VARIANTS = {
    "tomorrow": "tmr tmrw tmw tmrrw tomoz tomm tmoro tmoz tmro 2moro 2morow 2morrow 2moz",
    "today": "tody todya toady tday tdy 2day",
    "tonight": "tonite tonigt 2nite 2night",
    "afternoon": "arvo",
    "weekend": "wknd wkend",
    "before": "b4",
    "about": "abt",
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


def respelled(word: str) -> str:
    if word in _SPELLINGS:
        return _SPELLINGS[word]
    if _TOMORROW.fullmatch(word):
        return "tomorrow"
    if 6 <= len(word) <= 10 and not word.endswith("s"):
        for near in (word, *sorted(_one_letter_less(word))):
            if near in _NEAR and _NEAR[near][0] == word[0]:
                return _NEAR[near]
    return word
