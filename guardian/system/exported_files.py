"""Reads what other programs export. Unlike a settings file, that may hold any byte."""

import json
from pathlib import Path

from guardian.errors import Refusal


def read_export(path: Path, limit: int, remedy: str) -> bytes:
    """`remedy` is for a file of over `limit` bytes."""
    try:
        with path.open("rb") as file:
            too_large = path.stat().st_size > limit
            raw = b"" if too_large else file.read(limit + 1)  # a pipe has no size
    except OSError as error:
        raise Refusal(f"Cannot read {path} ({error.strerror}): check the path.") from None
    if too_large or len(raw) > limit:
        raise Refusal(f"{path} is over the limit of {limit // 2**20} MB: {remedy}.")
    return raw


def text_of(raw: bytes) -> str:
    """With plain newlines, and without the marks of a file's start and end."""
    text = _decode(raw).replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\0", "").lstrip("\ufeff").rstrip("\x1a")


def _decode(raw: bytes) -> str:
    """A few broken titles do not make UTF-8 something else."""
    encoding = json.detect_encoding(raw)  # by the byte order mark, or the pattern of zeros
    text = raw.decode(encoding, "replace")
    if encoding == "utf-8" and "\ufffd" in text:
        broken = text.count("\ufffd") - raw.count("\ufffd".encode())
        sound = len(text) - len(text.encode("ascii", "ignore")) - broken
        if broken > sound:
            return raw.decode("cp1252", "replace")
    return text
