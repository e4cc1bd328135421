"""CSV, fresh from a program or after a trip through a spreadsheet."""

import csv
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from guardian.errors import Refusal

SEPARATORS = ";,\t|"
LINES_ABOVE_HEADER = 30
HEAD = 100_000  # characters in which the header is looked for
_LONGEST_CELL = 2**24  # a quote that stays open would take in all the rest of a file


class Header(NamedTuple):
    line: int
    separator: str
    names: list[str]
    missing: list[str]  # of those that are needed


def column_name(cell: str) -> str:
    return "".join(filter(str.isalnum, cell)).casefold()


def likeliest_header(
    text: str, needed: Sequence[str], name_of: Callable[[str], str] = column_name
) -> Header:
    """The first line near the top that names the most of the needed columns."""
    candidates = []
    for number, line in enumerate(text[:HEAD].split("\n")[:LINES_ABOVE_HEADER], 1):
        for separator in SEPARATORS:
            names = [name_of(cell) for cell in line.split(separator)]
            missing = [name for name in needed if name not in names]
            candidates.append(Header(number, separator, names, missing))
    return min(candidates, key=lambda header: len(header.missing))


def rows_below(
    lines: Iterable[str], header: Header, last_needed: int, *, strict: bool = False
) -> Iterator[tuple[int, list[str]]]:
    """Each with its line, and at least as long as the header. Blank ones are left out."""
    reader = csv.reader(
        islice(lines, header.line, None),
        delimiter=header.separator,
        skipinitialspace=True,
        strict=strict,
    )
    width, line = len(header.names), header.line + 1
    # Lines and files have limits of their own. This one is the whole process's: never lower it.
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                if any(map(str.strip, cells[width:])):
                    raise Refusal(
                        f"Line {line} has more columns than the header: put quotes around a title "
                        f"that holds {header.separator!r}."
                    )
                if len(cells) <= last_needed and reader.line_num + header.line > line:
                    raise _open_quote(line)
                yield line, [*map(str.strip, cells), *[""] * (width - len(cells))]
            line = header.line + reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error):
            raise _open_quote(line) from None
        raise Refusal(f"Line {line} is not CSV ({error}): mend or remove it.") from None


def _open_quote(line: int) -> Refusal:
    return Refusal(f"Line {line} opens a quote and never closes it: mend the line.")
