"""Linux: a desktop entry in the autostart folder.

The .deb has one for all users. A person's own entry of the same name takes its place.
"""

import os
import re
import shutil
from pathlib import Path

from guardian.system.children import own_command
from guardian.system.text_files import make_folder, remove_file, write_atomically

_FILE = Path("autostart", "intent-guardian.desktop")
_HEAD = "[Desktop Entry]\nType=Application\nName=Intent Guardian\n"
# How the desktops' own settings switch an entry off.
_DISABLED = re.compile(r"^(Hidden ?= ?true|X-GNOME-Autostart-enabled ?= ?false)", re.MULTILINE)
_PROGRAM = re.compile(r"^TryExec ?= ?(.+)", re.MULTILINE)
_ESCAPES = {"n": "\n", "s": " "}


def is_on() -> bool:
    return _starts(_read(_own_path()) or _system_entry())


def turn_on() -> None:
    command = own_command("autostart", "launch")
    for_all = _system_entry()
    program = _program_of(for_all)
    if _starts(for_all) and program and Path(program).resolve() == Path(command[0]).resolve():
        remove_file(_own_path())  # so that nothing stays behind when the package goes
        return
    lines = (
        "Icon=intent-guardian",
        f"TryExec={_escaped(command[0])}",  # once the program is gone, the entry is ignored
        f"Exec={' '.join(_escaped(_quoted(word)) for word in command)}",
        "Terminal=false",
    )
    make_folder(_own_path().parent)
    write_atomically(_own_path(), _HEAD + "\n".join(lines) + "\n")


def turn_off() -> None:
    if _system_entry():
        make_folder(_own_path().parent)
        write_atomically(_own_path(), f"{_HEAD}Hidden=true\n")
    else:
        remove_file(_own_path())


def _own_path() -> Path:
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / _FILE


def _system_entry() -> str:
    folders = (os.environ.get("XDG_CONFIG_DIRS") or "/etc/xdg").split(":")
    return next(filter(None, (_read(folder / _FILE) for folder in folders if folder)), "")


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""


def _starts(entry: str) -> bool:
    if not entry or _DISABLED.search(entry):
        return False
    program = _program_of(entry)
    return not program or bool(shutil.which(program))


def _program_of(entry: str) -> str:
    named = _PROGRAM.search(entry)
    return re.sub(r"\\(.)", lambda sign: _ESCAPES.get(sign[1], sign[1]), named[1] if named else "")


def _quoted(word: str) -> str:
    if re.fullmatch(r"[\w./+-]+", word):
        return word
    return '"' + re.sub(r'(["`$\\])', r"\\\1", word).replace("%", "%%") + '"'


def _escaped(value: str) -> str:
    return value.replace("\\", "\\\\").replace("\n", "\\n")
