"""Takes symbols and debugging data out of Linux libraries, where that provably changes nothing."""

import struct
import subprocess
from pathlib import Path


def strip(library: Path) -> None:
    """`strip` breaks some libraries that were rewritten to fit into a wheel. Those stay whole."""
    stripped = library.with_name(f"{library.name}.stripped")
    command = ("strip", "--strip-unneeded", "-o", stripped, library)
    done = subprocess.run(command, stderr=subprocess.DEVNULL)
    if done.returncode == 0 and _as_loaded(stripped) == _as_loaded(library):
        stripped.replace(library)
    stripped.unlink(missing_ok=True)


def _as_loaded(library: Path) -> list[tuple[bytes, bytes]]:
    """The header and the bytes of each segment: all that the loader reads of a 64-bit ELF file."""
    data = bytearray(library.read_bytes())
    table, size, count = struct.unpack_from("<32xQ14xHH", data)
    data[40:48], data[58:64] = bytes(8), bytes(6)  # they locate the sections, which it ignores
    headers = [bytes(data[at : at + size]) for at in range(table, table + size * count, size)]
    return [
        (header, bytes(data[start : start + length]))
        for header in headers
        for start, length in [struct.unpack_from("<8xQ16xQ", header)]
    ]
