"""From a pasted list to one reminder for each line."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from guardian.app.client import Client
from guardian.app.results import AddedAll
from guardian.errors import Refusal
from monitor.text import clean_text

if TYPE_CHECKING:  # splitting must not wait for the sentence reader to load
    from guardian.app.drafts import Drafts, Option, Preview

MOST_LINES = 200
_LONGEST_TEXT = 1_000_000
_LONGEST_LINE = 5000  # well past what the reader refuses, so that it is the one to say so
_MARKER = re.compile(
    r"(?:(?:[-*+–—]|\d{1,3}[.)]|\(\d{1,3}\)|[a-z]\))(?:\s+|$)|[•◦▪‣·●○・]\s*)?"
    r"(?:(?:\[\s?\]|☐|(?P<ticked>\[[xX]\]|[☑☒✓✔✅]))\s*)?"
)


@dataclass(frozen=True)
class Line:
    text: str
    was_ticked: bool  # in the list that it comes from, so it is probably not wanted


def is_list(text: str) -> bool:
    return len(text[:_LONGEST_TEXT].strip().splitlines()) > 1


def lines_of(text: str) -> list[Line]:
    """Without bullets, numbers, boxes and blank lines."""
    too_long = Refusal(f"A pasted list can have {MOST_LINES} lines: paste it in parts.")
    if len(text) > _LONGEST_TEXT:
        raise too_long
    lines = []
    for raw in filter(None, map(str.strip, text.replace("\ufeff", "").splitlines())):
        marker = _MARKER.match(raw)
        assert marker, "all of it is optional"
        if words := clean_text(raw[marker.end() :], _LONGEST_LINE).strip():
            lines.append(Line(words, bool(marker["ticked"])))
        if len(lines) > MOST_LINES:
            raise too_long
    if not lines:
        raise Refusal("There is nothing to add: copy a list with one reminder on each line.")
    return lines


def read_line(drafts: "Drafts", text: str) -> "Preview":
    """What is refused is a question too, so that one line does not stop the others."""
    from guardian.app.drafts import Preview

    try:
        return drafts.read(text)
    except Refusal as refusal:
        return Preview(question=str(refusal))


def add_lines(client: Client, options: "Iterable[Option]", *, in_quiet_hours: bool) -> AddedAll:
    """At the times that were shown. With `in_quiet_hours`, those times are kept even then."""
    drafts = [
        replace(each.draft, quiet_exempt=True) if each.held_until and in_quiet_hours else each.draft
        for each in options
    ]
    return client.add_all(drafts)


def make_room(client: Client, count: int) -> None:
    """Raises the limit on open reminders, for so many more."""
    from guardian.engine.reminders.actions import room_for

    client.change_settings({"reminders.max_active": room_for(len(client.reminders()) + count)})
