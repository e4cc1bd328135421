"""The lines of an iCalendar file, whatever its encoding."""

import json
import re
from collections.abc import Iterator


def unfolded(raw: bytes) -> Iterator[tuple[int, str]]:
    """Each with its number. Joining comes before decoding: some programs fold inside a letter."""
    if not (encoding := json.detect_encoding(raw)).startswith("utf-8"):
        raw = raw.decode(encoding, "replace").encode()
    start, parts = 1, list[bytes]()
    lines = re.split(rb"\r{0,2}\n|\r", raw)
    for number, line in enumerate(lines, 1):
        if parts and line.startswith((b" ", b"\t")):
            parts.append(line[1:])
        elif line or number == len(lines):
            if parts:
                yield start, _decoded(b"".join(parts))
            start, parts = number, [line]
    if parts:
        yield start, _decoded(b"".join(parts))


def _decoded(line: bytes) -> str:
    try:
        return line.decode().removeprefix("\ufeff")
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")
