"""What may be opened again, and with what. Nothing here is ever run: it is handed to an app.

A window can make up its app's name and its title, and so a path. They only choose among the apps
that the system lists, and among the files that those would show.
"""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from urllib.parse import quote

from monitor.browser.messages import web_address
from monitor.text import app_key

Obstacle = Literal["no_file", "no_document", "no_app", "not_started"]

# Programs that run what they are given, whatever the system's list says of them.
_RUNNERS = re.compile(
    r"(ba|da|z|k|c|tc|fi|a|tcl|wi|pw)?sh|busybox|cmd|powershell(ise)?|wsl|wt|[cw]script|mshta"
    r"|(i?python|pypy|py|perl|ruby|php|lua|node|java)[\d.]*w?|mono|dotnet|osascript|autohotkey.*"
    r"|wine.*|sudo|pkexec|env|gio|(xdg|exo|kde)?open\d?|kioclient\d?|gapplication|gtklaunch"
    r"|explorer|finder|rundll32|msiexec|winget|automator|shortcuts|.*(terminal|launcher|install).*"
)
_PROGRAMS = re.compile(
    r"\.(desktop|lnk|url|webloc|exe|com|scr|pif|cpl|hta|app|appimage|run|jar|jnlp"
    r"|msi|msix|appx|deb|rpm|flatpak|flatpakref|snap|pkg|dmg|apk|oxt|xpi|crx|vsix)$"
)
_PROGRAM_STARTS = (b"\x7fELF", b"MZ\x90", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
_SCRIPTS = re.compile(r"\.((ba|z)?sh|command|pyw?|pl|rb|lua|js|vbs|wsf|ps1|bat|cmd|ahk|reg|scpt)$")


class CannotOpen(Exception):
    def __init__(self, obstacle: Obstacle) -> None:
        super().__init__(obstacle)
        self.obstacle = obstacle


@dataclass(frozen=True)
class Opener:
    """An installed app. A page or a document goes between the two parts of its command."""

    before: tuple[str, ...]
    after: tuple[str, ...] = ()
    takes: Literal["pages", "documents", "text"] = "documents"  # an editor takes scripts as text


def runs_things(program: str) -> bool:
    return _RUNNERS.fullmatch(app_key(program)) is not None


def page_command(openers: list[Opener], address: str | None) -> list[str]:
    """Without an address, the command only starts the browser."""
    if address is not None and web_address(address) != address:
        raise CannotOpen("no_document")
    browser = _first([opener for opener in openers if opener.takes == "pages"], "no_app")
    # Quotes, spaces and bars are encoded, which a browser's own start script might act on.
    page = [quote(address, safe="%/:?#[]@!$&'()*+,;=")] if address else []
    return [*browser.before, *page, *browser.after]


def document_command(openers: list[Opener], path: str) -> list[str]:
    fitting = [opener for opener in openers if opener.takes != "pages"]
    is_script = _is_script(Path(path))
    opener = _first(fitting, "no_app")
    if is_script:
        opener = _first([each for each in fitting if each.takes == "text"], "no_document")
    return [*opener.before, path, *opener.after]


def check_document(file: Path) -> None:
    """For the system's own choice of app, which may be one that runs it. A folder will do."""
    try:
        is_folder = file.is_dir() and not _PROGRAMS.search(file.resolve().name.lower())
    except OSError:
        raise CannotOpen("no_file") from None
    if not is_folder and _is_script(file):
        raise CannotOpen("no_document")


def _is_script(file: Path) -> bool:
    """Raises for what is no document at all. A whole path cannot be read as an option."""
    if not file.is_absolute() or re.search(r"[\x00-\x1f]", str(file)):
        raise CannotOpen("no_document")
    try:
        if not file.is_file():
            raise CannotOpen("no_document" if file.exists() else "no_file")
        names = file.name.lower(), file.resolve().name.lower()
    except OSError:
        raise CannotOpen("no_file") from None
    start = _start_of(file)
    if any(map(_PROGRAMS.search, names)) or start.startswith(_PROGRAM_STARTS):
        raise CannotOpen("no_document")
    return any(map(_SCRIPTS.search, names)) or start.startswith(b"#!")


def _start_of(file: Path) -> bytes:
    try:
        with file.open("rb") as content:
            return content.read(4)
    except OSError:  # macOS keeps us out of folders that the app may read
        return b""


def _first(openers: list[Opener], otherwise: Obstacle) -> Opener:
    if not openers:
        raise CannotOpen(otherwise)
    return openers[0]
