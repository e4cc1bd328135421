"""Text from other programs: made safe to store and show, and compared across its spellings."""

import re
import unicodedata
from functools import lru_cache

TITLE_LIMIT = 512

_LINE_BREAKS = re.compile(r"[\t\n\v\f\r\x85\u2028\u2029]+")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_SURROGATES = re.compile(r"[\ud800-\udfff]")
_PROGRAM_SUFFIX = re.compile(r"\.(exe|app|desktop|appimage)$")
_INVISIBLE = re.compile(r"[\xad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_PASSING_MARKS = re.compile(
    r"[(\[]\d[\d,.]{0,6}\+?( new| unread)?[)\]]"  # (3) Inbox
    r"|[(\[](\+|modified|unsaved|edited)[)\]]"
    r"|\s[-–—]\s(edited|modified)\b"
    r"|\s\+(?=\s|$)"  # Vim
    r"|[*•●◐-◓✳\u2800-\u28ff]"  # unsaved marks and spinners
)


def clean_text(text: str | bytes, limit: int = TITLE_LIMIT) -> str:
    """One line of valid Unicode, `limit` characters at most. Clean text comes back unchanged.

    Long text loses its middle, because a title's end names the app and marks a private window.
    """
    if isinstance(text, bytes):
        text = text.decode("utf-8", "replace")
    if len(text) > limit:
        tail = limit // 4
        text = f"{text[: limit - tail - 1]}…{text[len(text) - tail :]}"
    if text.isprintable():
        return text
    return _SURROGATES.sub("\ufffd", _CONTROLS.sub("", _LINE_BREAKS.sub(" ", text)))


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
