"""How to get an optional library into this very install."""

import os
import shlex
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from guardian.errors import Refusal
from guardian.system.children import FROZEN


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Around the import of what only that extra brings."""
    try:
        yield
    except ImportError as error:
        raise Refusal(how_to_get(extra)) from error


def how_to_get(extra: str) -> str:
    """A sentence that ends with the command, so that no full stop is copied with it.

    It names the libraries, not this program: that came from a clone, and a registry's package of
    the same name would be someone else's. A bare `pip` would belong to another Python.
    """
    if FROZEN:
        return f"The installers leave out the {extra} extra: it takes an install with pip."
    words = [*_installer(), *_libraries(extra)]
    command = shlex.join(words) if os.name == "posix" else " ".join(map(_for_windows, words))
    return f"This needs the {extra} extra. To install it, run: {command}"


def _installer() -> list[str]:
    """An environment that uv made has no pip. from_source.py keeps its uv beside it."""
    private = Path(sys.prefix).with_name(".uv")
    folders = [str(private / "bin"), str(private / "Scripts"), *os.get_exec_path()]
    if not find_spec("pip") and (uv := shutil.which("uv", path=os.pathsep.join(folders))):
        return [uv, "pip", "install", "--python", sys.executable]
    return [sys.executable, "-m", "pip", "install"]


def _libraries(extra: str) -> list[str]:
    from importlib import metadata

    needs = (line.partition(";") for line in metadata.requires("intent-guardian") or ())
    return [name.strip() for name, _, when in needs if f"'{extra}'" in when.replace('"', "'")]


def _for_windows(word: str) -> str:
    return f'"{word}"' if set(word) & set(" <>,") else word
