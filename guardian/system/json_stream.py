"""Goes through JSON of any length, one value at a time. The standard library reads each value.

ijson and json-stream would refuse or change a title that ends in half an emoji, as JavaScript
writes it, and neither says on which line a file is broken.
"""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from guardian.errors import Refusal

_MARK = re.compile(r"[^ \t\n\r]")
_COMMA = re.compile(r"[ \t\n\r]*,[ \t\n\r]*(?=[^ \t\n\r])")
_MARGIN = 16  # a number or an escape that ends this near the end of a piece may go on in the next
_decode = json.JSONDecoder(strict=False).raw_decode


class JsonStream:
    def __init__(self, pieces: Iterable[str]) -> None:
        self._pieces, self._text, self._at = iter(pieces), "", 0
        self._lines, self._columns = 0, 0  # of what came before the text

    def next_mark(self) -> str:
        """The next character that is not blank, such as { or [. Empty at the end."""
        while not (found := _MARK.search(self._text, self._at)):
            self._at = len(self._text)
            if not self._read_on():
                return ""
        self._at = found.start()
        return found[0]

    def value(self) -> Any:
        """The next one, whole."""
        self.next_mark()
        return self._value()

    def values(self) -> Iterator[Any]:
        """Those of the list that comes next."""
        for _ in self.places():
            yield self.value()
            while comma := _COMMA.match(self._text, self._at):  # the usual case, quickly
                self._at = comma.end()
                yield self._value()

    def places(self) -> Iterator[None]:
        """Stops before each value of the list that comes next. The caller reads that."""
        return self._until("]")

    def names(self) -> Iterator[str]:
        """Those of the object that comes next. After each, the caller reads its value."""
        for _ in self._until("}"):
            if self.next_mark() != '"':
                raise self._broken("Expecting property name enclosed in double quotes", self._at)
            name = self._value()
            self._expect(":")
            yield name

    def finish(self) -> None:
        if self.next_mark():
            raise self._broken("Extra data", self._at)

    def _until(self, closing: str) -> Iterator[None]:
        self.next_mark()
        self._at += 1
        if self.next_mark() != closing:
            yield
            while self.next_mark() != closing:
                self._expect(",")
                yield
        self._at += 1

    def _expect(self, mark: str) -> None:
        if self.next_mark() != mark:
            raise self._broken(f"Expecting {mark!r} delimiter", self._at)
        self._at += 1

    def _value(self) -> Any:
        while True:
            try:
                value, end = _decode(self._text, self._at)
            except json.JSONDecodeError as error:
                is_cut = error.msg.startswith("Unterminated") or self._is_near_end(error.pos)
                if not (is_cut and self._read_on()):
                    raise self._broken(error.msg, error.pos) from None
            except (ValueError, RecursionError):
                raise too_deep() from None
            else:
                if not (self._is_near_end(end) and self._read_on()):
                    self._at = end
                    return value

    def _is_near_end(self, place: int) -> bool:
        return len(self._text) - place < _MARGIN

    def _read_on(self) -> bool:
        """At least as much again as is unread, so that a long value is not tried too often."""
        unread, more, length = self._text[self._at :], [], 0
        for piece in self._pieces:
            more.append(piece)
            if (length := length + len(piece)) > len(unread):
                break
        if length:
            self._lines, self._columns = self._before(self._at)
            self._text, self._at = "".join([unread, *more]), 0
        return length > 0

    def _before(self, place: int) -> tuple[int, int]:
        """How many lines the file has before this place in the text, and characters on its line."""
        if lines := self._text.count("\n", 0, place):
            return self._lines + lines, place - self._text.rfind("\n", 0, place) - 1
        return self._lines, self._columns + place

    def _broken(self, fault: str, place: int) -> Refusal:
        lines, columns = self._before(place)
        return _refusal(f"at line {lines + 1}, column {columns + 1}: {fault}")


def too_deep() -> Refusal:
    return _refusal("it is nested too deeply, or a number is too long")


def _refusal(fault: str) -> Refusal:
    return Refusal(f"The JSON is broken or cut short ({fault}): export the file again.")
