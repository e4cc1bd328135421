"""A reminder's link: read from what the person typed, and opened."""

import re
from pathlib import Path
from urllib.parse import urlsplit

from guardian.engine.reminders.links import checked_link, is_address
from guardian.errors import Refusal
from monitor.openers import CannotOpen, Obstacle, check_document
from monitor.restore.default_app import open_address, open_path

_OBSTACLES: dict[Obstacle, str] = {
    "no_file": "There is no file {}: give the reminder its new place.",
    "no_document": "{} is a program or a script, so it is not opened for you: open it yourself.",
    "no_app": "No app would open {}: choose a default app for it, and on Linux install xdg-utils.",
}
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]+:", re.IGNORECASE)
_BARE_ADDRESS = re.compile(r"www\.\S+|[\w-]+(\.[\w-]+)+/\S*")


def read_link(text: str) -> str:
    """An address, or a file that exists, from this process's folder. Empty stays empty."""
    text = text.strip().strip('"')  # Windows copies a path in quotes
    if text.lower().startswith("file:"):
        from urllib.request import url2pathname

        text = url2pathname(urlsplit(text).path)
    if not text or _SCHEME.match(text):
        return checked_link(text)
    try:
        if (path := Path(text).expanduser()).exists():
            check_document(path.absolute())
            return checked_link(str(path.absolute()))
    except CannotOpen:
        raise Refusal(
            f"{text[:200]} is a program or a script, and those are never opened: "
            "link to its folder instead."
        ) from None
    except (OSError, RuntimeError, ValueError):  # too long, or no such user
        pass
    if _BARE_ADDRESS.fullmatch(text):
        return checked_link(f"https://{text}")
    raise Refusal(
        f"There is no file {text[:200]}: check its name, or give an address with https://."
    )


def open_link(link: str) -> None:
    """May wait two seconds to see whether it fails."""
    try:
        (open_address if is_address(checked_link(link)) else open_path)(link)
    except CannotOpen as cannot:
        raise Refusal(_OBSTACLES[cannot.obstacle].format(link[:200])) from None
