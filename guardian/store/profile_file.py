"""Reads and writes focus_profile.json."""

import json
from contextlib import suppress
from pathlib import Path

from guardian.engine.tasks.profile import VERSION, Profile
from guardian.errors import Refusal
from guardian.store.formats import NewerFormat
from guardian.system.home import Home
from guardian.system.text_files import MissingFile, read_text, write_atomically, writing

_LARGEST_FILE = 16 * 2**20


def load_profile(home: Home) -> tuple[Profile, str | None]:
    """The profile and, if the file had to be mended, what to tell the person."""
    try:
        return read_profile(home.profile), None
    except MissingFile:
        return Profile(), None
    except ValueError:
        return _mend(home)


def save_profile(home: Home, profile: Profile) -> None:
    text = json.dumps(profile.to_json(), indent=1, ensure_ascii=False)
    # A lone surrogate in a name becomes the JSON escape that stands for it.
    write_atomically(home.profile, text.encode(errors="backslashreplace").decode() + "\n")


def read_profile(path: Path) -> Profile:
    """Raises ValueError for a fault in the content, and a refusal if it cannot be opened."""
    try:
        data = json.loads(read_text(path, _LARGEST_FILE))
    except RecursionError as error:
        raise ValueError from error
    except Refusal as refusal:
        if isinstance(refusal.__cause__, OSError):
            raise
        raise ValueError from refusal
    match data:
        case {"version": int(version)} if version > VERSION:
            raise NewerFormat(path)
    return Profile.from_json(data)


def _mend(home: Home) -> tuple[Profile, str]:
    from guardian.store.backups import list_backups
    from guardian.store.kept_files import keep_copy

    profile, outcome = Profile(), "There was no backup, so your habits will be learned anew."
    for backup in list_backups(home):
        with suppress(Refusal, ValueError):
            profile, outcome = (
                read_profile(backup.profile),
                f"The backup of {backup.day} was restored.",
            )
            break
    with writing(home.profile):
        kept = keep_copy(home.profile)
    save_profile(home, profile)
    return profile, f"The focus profile was damaged. {outcome} The damaged file is kept as {kept}."
