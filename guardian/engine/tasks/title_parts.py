"""What titles have in common, whatever the app: marks, counters, paths. Only for places.py."""

import re
from typing import NamedTuple

from guardian.engine.tasks.catalog import Catalog
from guardian.engine.tasks.thresholds import LONGEST_TITLE, SHORT_WORD

_INVISIBLE = re.compile("[\x00-\x1f\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_SEPARATOR = re.compile(r" (?:[-–—|·]|::|•(?! [-–—(])) ")
_COUNTER = re.compile(r"^[(\[](\d{1,6})\+?[)\]] ?")
_COUNT_WITHIN = re.compile(
    r"(?:^| )[(\[](\d[\d,.]{0,6})\+?[)\]]|[ ,(]*\b(\d{1,6}) (?:unread|new)\b[\w ]*\)?", re.I
)
_SPINNER = re.compile(r"^(?:[\u2800-\u28ff◐-◓◴-◷✢-✽⏳⌛▶⏸🔊🔴!] ?|[|/\\-] )+")
_PROGRESS = re.compile(r"[(\[]?\b\d{1,3}(?:[.,]\d+)? ?%[)\]]?|[(\[]?\b\d+:\d\d:\d\d\b[)\]]?")
_UNSAVED = re.compile(
    r"^[*●•](?!\*) ?| ?(?<!\*)[*●•]$| [*●•+](?= \()|\*(?= \[)| \+$"
    r"| ?\[(?:\+|\*|modified)\]| \((?:modified|edited)\)",
    re.I,
)
_UNSAVED_SEGMENTS = frozenset({"edited", "modified", "unsaved", "not saved", "unsaved changes"})
_READ_ONLY = re.compile(r"(?: [-–—] | ?[(\[])(?:read.only|protected view)[)\]]?", re.I)
_FILE = re.compile(r"[^/\\]*[^\s/\\]\.[A-Za-z][A-Za-z0-9+]{0,7}")
_EXTENSION = re.compile(r"\.[a-z][a-z0-9]{0,4}\b")
_WORD = re.compile(r"[^\W_]+")
_EVERYDAY = frozenset(
    """about after also been before could does from have here into just more most only other over
    should some than that their them then there these they this using very were what when where
    which while will with without would your the and for you how why new untitled document book
    presentation sheet file folder copy draft final version note page home main index readme test
    download desktop user temp project work edit view search result online free official site
    documentation doc guide meeting message subject""".split()  # noqa: SIM905
)


class TitleParts(NamedTuple):
    segments: list[str]
    marked: bool  # as unsaved or, in a chat, as unread
    counter: int  # of a leading "(3)"
    read_only: bool


def take_apart(title: str, catalog: Catalog) -> TitleParts:
    """What is left in the segments is the same however the title flickers."""
    if len(title) > LONGEST_TITLE:
        title = title[: LONGEST_TITLE // 2] + title[-LONGEST_TITLE // 2 :]
    title = _SPINNER.sub("", " ".join(_INVISIBLE.sub("", title).split()))
    title, read_only = _READ_ONLY.subn("", title)
    counter = _COUNTER.match(title)
    title = catalog.without("view", title[counter.end() :] if counter else title)
    segments, marked = [], False
    for segment in _SEPARATOR.split(title):
        segment, marks = _UNSAVED.subn("", segment)
        segment = _PROGRESS.sub("", segment).strip()
        is_mark = segment.casefold() in _UNSAVED_SEGMENTS
        marked = marked or is_mark or marks > 0
        if segment and not is_mark and not catalog.shows("status", segment):
            segments.append(segment)
    return TitleParts(segments, marked, int(counter[1]) if counter else 0, read_only > 0)


def without_unread_count(text: str) -> tuple[str, int]:
    """For chats and inboxes only: elsewhere, "(2)" is part of a name."""
    found = _COUNT_WITHIN.search(text)
    if found is None:
        return text, 0
    count = int(re.sub(r"\D", "", found[1] or found[2]))
    return (text[: found.start()] + text[found.end() :]).strip(" -"), count


def split_path(text: str) -> tuple[str, str]:
    """The name and its folder, from "~/a/b.txt", "b.txt (~/a)" or "b.txt [C:\\a]"."""
    if text.endswith((")", "]")):
        name, bracket, folder = text[:-1].rpartition(" (" if text[-1] == ")" else " [")
        if bracket == " [" and is_path(folder) and is_file(last_part(folder)) and not is_file(name):
            return split_path(folder)  # "Blender [/a/b.blend]"
        if bracket and (is_path(folder) or is_path(name)):
            return last_part(name), last_part(folder)
    if not is_path(text):
        return text, ""
    name = last_part(text)
    return name, last_part(text.rstrip("/\\").removesuffix(name))


def is_path(text: str) -> bool:
    return text.startswith(("/", "~", "…/", ".../", "\\\\")) or text[1:3] in (":\\", ":/")


def last_part(path: str) -> str:
    return path.replace("\\", "/").rstrip("/").rpartition("/")[2] or path


def is_file(name: str) -> bool:
    return _FILE.fullmatch(name) is not None


def telling_words(text: str) -> frozenset[str]:
    """The words by which two titles can be seen to be about one thing."""
    words = set()
    for word in _WORD.findall(_EXTENSION.sub(" ", text)):
        long_enough = len(word) > SHORT_WORD or (len(word) == SHORT_WORD and word.isupper())
        if long_enough and not word.isdigit():
            folded = word.casefold()
            stem = folded.removesuffix("s")
            if folded not in _EVERYDAY and stem not in _EVERYDAY:
                words.add(stem)
    return frozenset(words)
