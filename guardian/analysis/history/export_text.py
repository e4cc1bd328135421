"""The text of an export. Unlike a settings file, it may hold any byte that a window's title did."""

import json
from pathlib import Path

from guardian.errors import Refusal

LARGEST_FILE = 256 * 2**20

_PACKED = {
    b"PK\3\4": "a spreadsheet or a zip archive: save it as CSV, or unpack it",
    b"\xd0\xcf\x11\xe0": "a spreadsheet: save it as CSV",
    b"\x1f\x8b": "compressed: unpack it",
    b"SQLite format": "a database: export its contents from the program that keeps it",
}


def read_export(path: Path) -> str:
    """With plain newlines, and without the marks of a file's start and end."""
    try:
        with path.open("rb") as file:
            too_large = path.stat().st_size > LARGEST_FILE
            raw = b"" if too_large else file.read(LARGEST_FILE + 1)  # a pipe has no size
    except OSError as error:
        raise Refusal(f"Cannot read {path} ({error.strerror}): check the path.") from None
    if too_large or len(raw) > LARGEST_FILE:
        raise Refusal(
            f"{path} is over the limit of {LARGEST_FILE // 2**20} MB: "
            "export a shorter period at a time."
        )
    for mark, what in _PACKED.items():
        if raw.startswith(mark):
            raise Refusal(f"{path} is {what}.")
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
