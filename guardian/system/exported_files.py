"""Reads what other programs export. Unlike a settings file, that may hold any byte."""

import codecs
import io
import json
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from guardian.errors import Refusal

PIECE = 2**18  # bytes


def read_export(path: Path, limit: int, remedy: str) -> bytes:
    return b"".join(read_in_pieces(path, limit, remedy))


def read_in_pieces(path: Path, limit: int, remedy: str) -> Iterator[bytes]:
    """`remedy` is for a file of over `limit` bytes."""
    try:
        with path.open("rb") as file:
            size, read = path.stat().st_size, 0  # a pipe has no size
            while size <= limit and (piece := file.read(PIECE)):
                read += len(piece)
                size = max(size, read)
                yield piece
    except OSError as error:
        raise Refusal(f"Cannot read {path} ({error.strerror}): check the path.") from None
    if size > limit:
        raise Refusal(f"{path} is over the limit of {limit // 2**20} MB: {remedy}.")


def text_of(raw: bytes) -> str:
    return "".join(text_in_pieces([raw], encoding_of([raw])))


def encoding_of(pieces: Iterable[bytes]) -> str:
    """A few broken titles do not make UTF-8 something else."""
    coming = iter(pieces)
    first = next(coming, b"")
    encoding = json.detect_encoding(first)  # by the byte order mark, or the pattern of zeros
    if encoding != "utf-8":
        return encoding
    marking, dropping = map(codecs.getincrementaldecoder(encoding), ("replace", "ignore"))
    broken = sound = 0
    for piece in chain([first], coming, [b""]):
        text = dropping.decode(piece, final=not piece)
        broken += len(marking.decode(piece, final=not piece)) - len(text)
        sound += len(text) - len(text.encode("ascii", "ignore"))
    return "cp1252" if broken > sound else encoding


def text_in_pieces(pieces: Iterable[bytes], encoding: str) -> Iterator[str]:
    """With plain newlines, and without the marks of a file's start and end."""
    decoder = codecs.getincrementaldecoder(encoding)("replace")
    newlines = io.IncrementalNewlineDecoder(decoder, translate=True)
    has_begun, end_marks = False, ""
    for piece in chain(pieces, [b""]):
        text = end_marks + newlines.decode(piece, final=not piece).replace("\0", "")
        if not has_begun:
            text = text.lstrip("\ufeff")
            has_begun = bool(text)
        kept = text.rstrip("\x1a")
        end_marks = text[len(kept) :]
        yield kept
