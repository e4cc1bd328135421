"""Comparing the names of apps and windows across their many spellings."""

import re
import unicodedata
from functools import lru_cache

_PROGRAM_SUFFIX = re.compile(r"\.(exe|app|desktop|appimage)$")
_INVISIBLE = re.compile(r"[\xad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_PASSING_MARKS = re.compile(
    r"[(\[]\d[\d,.]{0,6}\+?( new| unread)?[)\]]"  # (3) Inbox
    r"|[(\[](\+|modified|unsaved|edited)[)\]]"
    r"|\s[-–—]\s(edited|modified)\b"
    r"|\s\+(?=\s|$)"  # Vim
    r"|[*•●◐-◓✳\u2800-\u28ff]"  # unsaved marks and spinners
)


def fold(text: str) -> str:
    """For comparing only: no case, no invisible characters, one kind of space."""
    return " ".join(unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)).casefold().split())


@lru_cache(maxsize=512)
def app_names(app: str) -> frozenset[str]:
    """What a person might call this app: `org.gnome.Nautilus` is also `nautilus`."""
    name = _PROGRAM_SUFFIX.sub("", fold(app))
    spellings = {name, name.rpartition(".")[2]} if name.count(".") >= 2 else {name}
    return frozenset(re.sub(r"[ _-]", "", spelling) for spelling in spellings)


def app_key(app: str) -> str:
    """The fullest of `app_names`."""
    return max(app_names(app), key=len)


def bare_title(title: str) -> str:
    """The title without the counters, unsaved marks and spinners that come and go."""
    return " ".join(_PASSING_MARKS.sub("", fold(title)).split())
