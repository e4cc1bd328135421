"""Nothing is overwritten without a copy: damaged and replaced files are kept beside the new."""

import shutil
from itertools import count
from pathlib import Path

from guardian.store.formats import size_of, write_ahead_log
from guardian.system.home import Home
from guardian.system.text_files import put_in_place

_MARK = ".kept-"


def keep_copy(path: Path) -> Path:
    """Copy a file, with its write-ahead log if it has one, to the next free numbered name."""
    names = (path.with_name(f"{path.name}{_MARK}{number}") for number in count(1))
    kept = next(name for name in names if not name.exists())
    try:
        copy_with_log(path, kept)
    except OSError:
        kept.unlink(missing_ok=True)
        write_ahead_log(kept).unlink(missing_ok=True)
        raise
    return kept


def kept_copies(home: Home) -> list[Path]:
    """With those in an old format, and the drafts that a crash may have left."""
    names = (home.database.name, home.profile.name)
    patterns = [pattern for name in names for pattern in (f"{name}{_MARK}*", f".{name}.*draft")]
    patterns += [f"{home.database.name}.format-*", "import.db"]
    return [path for pattern in patterns for path in home.data.glob(pattern)]


def draft_for(path: Path) -> Path:
    """Where its replacement is made. `kept_copies` finds one that a crash has left."""
    return path.with_name(f".{path.name}.draft")


def copy_with_log(source: Path, target: Path) -> None:
    copy_privately(source, target)
    if size_of(write_ahead_log(source)):
        copy_privately(write_ahead_log(source), write_ahead_log(target))


def copy_privately(source: Path, target: Path) -> None:
    target.touch(mode=0o600)
    shutil.copyfile(source, target)


def replace_database(home: Home, draft: Path) -> None:
    """The old log goes first: SQLite would play it into the new file."""
    for suffix in ("-wal", "-shm", "-journal"):
        home.database.with_name(home.database.name + suffix).unlink(missing_ok=True)
    put_in_place(draft, home.database)
