"""The web page or file that a reminder opens."""

import re

from guardian.engine.data.reminder import Reminder
from guardian.errors import Refusal

LONGEST_LINK = 4000

_ADDRESS = re.compile(r"https?://[^\s/]\S*|mailto:\S+", re.IGNORECASE)
_WHOLE_PATH = re.compile(r"/|[a-z]:[\\/]|\\\\", re.IGNORECASE)
# Brackets count only in pairs, so that those around an address stay out of it.
_IN_TEXT = re.compile(r"\bhttps?://\w(?:[^\s<>\"()\[\]]|\([^\s()]*\))*", re.IGNORECASE)


def is_address(link: str) -> bool:
    return _ADDRESS.fullmatch(link) is not None


def checked_link(link: str) -> str:
    """Other kinds of address can start programs, and a link may come from someone else's file."""
    fits = len(link) <= LONGEST_LINK and not re.search(r"[\x00-\x1f\ud800-\udfff]", link)
    if not link or (fits and (is_address(link) or _WHOLE_PATH.match(link))):
        return link
    raise Refusal(
        f"{link[:60]!r} cannot be opened: give a file, or an address that starts with "
        "https://, http:// or mailto:."
    )


def link_of(reminder: Reminder) -> str:
    """Its own, or else the first web address in its words. Not in those taken from a window."""
    if reminder.link or reminder.way_back:
        return reminder.link
    found = _IN_TEXT.search(f"{reminder.title} {reminder.body}")
    return found[0].rstrip(".,;:!?'…") if found else ""


def link_label(link: str) -> str:
    return "Open link" if is_address(link) else "Open file"
