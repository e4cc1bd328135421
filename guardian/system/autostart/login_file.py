"""The file that makes a session start us."""

from pathlib import Path

from guardian.system.text_files import write_atomically, write_refusal


def write_login_file(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise write_refusal(path, error) from error
    write_atomically(path, text)


def remove_login_file(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise write_refusal(path, error) from error
