"""Makes any text safe to hand to a desktop. Window titles can hold anything."""

import re

TITLE_LIMIT = 200
BODY_LIMIT = 2000
LABEL_LIMIT = 80
WORD_JOINER = "\u2060"  # invisible; in front of a text, it keeps that from being read as syntax

# A NUL makes the bus drop our connection, and a lone surrogate cannot be encoded at all.
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_NO_CHARACTERS = re.compile(r"[\ud800-\udfff\ufffe\uffff]")


def printable(text: str, limit: int) -> str:
    """At most `limit` characters, all of which can be shown. Line breaks stay."""
    if len(text) > limit:
        text = text[: limit - 1].rstrip() + "…"
    return _NO_CHARACTERS.sub("\ufffd", _CONTROLS.sub(" ", text))


def one_line(text: str, limit: int) -> str:
    return printable(" ".join(text.split()), limit)


def within_utf16(text: str, units: int) -> str:
    """For the fixed arrays of Windows, where an emoji takes two places."""
    limit = units
    while len((fitted := printable(text, limit)).encode("utf-16-le")) > 2 * units:
        limit -= 1
    return fitted


def escape_markup(text: str) -> str:
    # Quotes stay as they are: some notification servers know only these three entities.
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
