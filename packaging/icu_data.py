"""Blanks those parts of ICU's 32 MB of data that serve only functions which Qt never calls.

The library keeps its size and layout. ICU checks the header of each part that it opens, so a blank
one would give an error and no crash.
"""

import itertools
import re
import struct
import subprocess
from collections.abc import Iterable
from pathlib import Path

# Sorting, encodings, the names of time zones, and upper and lower case.
_CALLED = re.compile(r"(ucol|ucnv|ucal)_|u_strTo(Upper|Lower)_", re.IGNORECASE)
# Word breaks, the names of currencies, languages and units, numbers in words, transliteration.
_UNUSED = {b"brkitr", b"curr", b"lang", b"unit", b"rbnf", b"translit"}


def trim(libraries: list[Path]) -> None:
    """`libraries` are all those of the program."""
    for library in libraries:
        if library.name.startswith("libicudata."):
            callers = (each for each in libraries if not each.name.startswith("libicu"))
            called = _functions_called(callers, version=library.suffix[1:])
            if others := sorted(name for name in called if not _CALLED.match(name)):
                raise SystemExit(
                    f"The program now calls ICU's {', '.join(others)}: find out which data that "
                    f"needs, and update {Path(__file__).name}."
                )
            _blank(library)


def _functions_called(callers: Iterable[Path], version: str) -> set[str]:
    """ICU's names end in its version, and those in C++ have it in their namespace."""
    command = ("nm", "--dynamic", "--undefined-only", "--format=just-symbols", *callers)
    names = subprocess.check_output(command, text=True).split()
    return {name for name in names if name.endswith(f"_{version}") or f"icu_{version}" in name}


def _blank(library: Path) -> None:
    """After a header come a count, and for each part the offsets of its name and of its data."""
    data = bytearray(library.read_bytes())
    header = data.index(b"CmnD") - 12
    table = header + struct.unpack_from("<H", data, header)[0]
    (count,) = struct.unpack_from("<I", data, table)
    parts = struct.iter_unpack("<II", data[table + 4 : table + 4 + 8 * count])
    for (name, start), (_, end) in itertools.pairwise(parts):
        path = bytes(data[table + name : data.index(0, table + name)])  # icudt73l/unit/de.res
        if path.split(b"/")[1] in _UNUSED:
            data[table + start : table + end] = bytes(end - start)
    library.write_bytes(data)
