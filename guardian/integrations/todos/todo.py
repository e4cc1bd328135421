"""A to-do while it is being read, and how it is made to fit a reminder."""

import hashlib
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import time, tzinfo
from typing import Any

from guardian.durations import DAY, MINUTE
from guardian.engine.data.reminder import Draft
from guardian.engine.reminders import checks
from guardian.engine.reminders.links import checked_link
from guardian.engine.wall_clock import wall_of
from guardian.errors import Refusal
from guardian.sentences.moments import HOURS_OF
from monitor.text import clean_text

MOST_TODOS = 10_000
USUAL_TIME = time(HOURS_OF[None][0])  # of a day without one
YEARS = range(1971, 2200)

_ON_ANOTHER_HOST = re.compile(r"[\\/]{2}")  # opening it would log in there


@dataclass
class Todo:
    line: int
    title: str
    draft: Draft = field(default_factory=lambda: Draft(""))  # all but the words
    file: str = ""  # within a zip
    text: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    chosen: list[str] = field(default_factory=list)  # where the file left something open
    _kept: list[str] = field(default_factory=list)

    def plan(self, **fields: Any) -> None:
        self.draft = replace(self.draft, **fields)

    def warn_at(self, lead: float) -> bool:
        """Whether it has room for a warning so many seconds before its time."""
        leads = {*self.draft.warn_before, lead}
        if fits := MINUTE <= lead <= checks.LONGEST_WARNING and len(leads) <= checks.MOST_WARNINGS:
            self.plan(warn_before=tuple(sorted(leads, reverse=True)))
        return fits or abs(lead) < MINUTE

    def set_aside(self, what: str, words: str, outcome: str) -> None:
        """The words go into the body, and the listing names them."""
        self._kept.append(f"Unread {what}: {words}")
        self.unread.append(f'Cannot read the {what} "{clean_text(words, 100)}", so {outcome}.')

    def fitted(self) -> Draft:
        """One that `tidy` accepts. What has no room elsewhere goes into the body."""
        title, rest = self._split_title()
        (tags, other_tags), (link, other_links) = self._split_tags(), self._split_links()
        more_tags = f"Tags: {', '.join(other_tags)}" if other_tags else ""
        parts = (rest, *self.text, more_tags, *other_links)
        kept = "\n".join(clean_text(line, 500) for line in self._kept[:10])
        body = "\n".join(filter(None, map(str.strip, parts)))
        if len(body) > (room := checks.LONGEST_BODY - len(kept) - bool(kept)):
            self.unread.append(
                f"Its text is too long: the last {len(body) - room + 1:,} characters are only in "
                "the file."
            )
            body = f"{body[: room - 1]}…"
        timed = self.draft.next_at or self.draft.context or self.draft.repeat
        return replace(
            self.draft,
            title=title,
            body=f"{body}\n{kept}".strip(),
            tags=tags,
            link=link,
            # Never the default of the settings, which may be urgent.
            priority=self.draft.priority or ("normal" if timed else "low"),
        )

    def _split_title(self) -> tuple[str, str]:
        title, most = clean_text(self.title, len(self.title)).strip(), checks.LONGEST_TITLE
        if len(title) <= most:
            return title or "Untitled", ""
        end = space if (space := title.rfind(" ", most // 2, most)) > 0 else most - 1
        return f"{title[:end]}…", f"…{title[end:].lstrip()}"

    def _split_tags(self) -> tuple[tuple[str, ...], list[str]]:
        tags, others = tuple[str, ...](), []
        for tag in self.tags:
            try:
                tags = checks.tidy_tags((*tags, tag))
            except Refusal:
                others.append(tag)
        return tags, others

    def _split_links(self) -> tuple[str, list[str]]:
        links = list(dict.fromkeys(filter(None, self.links)))
        link = next(filter(may_open, links), "")
        return link, [other for other in links if other != link]


@dataclass
class Contents:
    format: str  # as the JSON names it
    todos: list[Todo] = field(default_factory=list)
    finished: int = 0  # completed or cancelled, and so left out
    notes: list[str] = field(default_factory=list)  # on the file as a whole


class Names:
    """UIDs for to-dos that have none. Those that are alike are numbered."""

    def __init__(self, source: str) -> None:
        self._source, self._seen = source, Counter[str]()

    def next_for(self, *marks: str) -> str:
        digest = hashlib.sha256("\0".join(marks).encode(errors="replace")).hexdigest()[:24]
        self._seen[digest] += 1
        return f"{digest}-{self._seen[digest]}@{self._source}"


def spell_line(file: str | None, line: int) -> str:
    return f"{file}, line {line}" if file else f"Line {line}"


def may_open(link: str) -> bool:
    try:
        return not _ON_ANOTHER_HOST.match(checked_link(link))
    except Refusal:
        return False


def check_count(count: int) -> None:
    if count > MOST_TODOS:
        raise Refusal(f"The file has over {MOST_TODOS:,} to-dos: export one list at a time.")


def same_clocks(one: tzinfo, other: tzinfo, now: float) -> bool:
    """On each day of the coming year."""
    moments = (now + days * DAY for days in range(367))
    return one is other or all(wall_of(each, one) == wall_of(each, other) for each in moments)
