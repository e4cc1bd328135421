"""Text from other programs, made safe to store and show."""

import re

TITLE_LIMIT = 512

_LINE_BREAKS = re.compile(r"[\t\n\v\f\r\x85\u2028\u2029]+")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_SURROGATES = re.compile(r"[\ud800-\udfff]")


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
