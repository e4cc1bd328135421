"""What titles have in common, whatever the app: marks, counters, paths. Only for places.py."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from guardian.engine.tasks import phrases
from guardian.engine.tasks.catalog import Catalog, Kind
from guardian.engine.tasks.thresholds import LONGEST_TITLE, SHORT_WORD
from monitor.browser_titles import steady_title

_INVISIBLE = re.compile("[\x00-\x1f\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_SEPARATOR = re.compile(r" (?:[-–—|·]|::|•(?! [-–—(])) ")
_COUNTER = re.compile(r"^[(\[](\d{1,6})\+?[)\]] ?")
_COUNT_WITHIN = re.compile(
    r"(?:^| )[(\[](\d[\d,.]{0,6})\+?[)\]]|[ ,(]*\b(\d{1,6}) (?:unread|new)\b[\w ]*\)?", re.I
)
# "(4 ungelesen)", "(12 in all)", "- 3 nouveaux éléments"
_COUNT_IN_WORDS = re.compile(
    r" \(\d{1,6} ?[^\W\d][^()]{0,40}\)| - \d{1,3} [^\W\d](?:(?! - ).){0,40}$"
)
_COUNTED = re.compile(r"(\d+) ?(\D+)")
# Symbols, bars, braille, dingbats and emoji, but for the dot that says "unsaved".
_GLYPH = "\u2300-\u23ff\u2500-\u25ce\u25d0-\u27bf\u2800-\u28ff\u2b00-\u2bff\U0001f300-\U0001faff"
_SPINNER = re.compile(
    rf"^(?:[{_GLYPH}\ufe0f!] ?|[|/\\·∙-] )+"
    rf"|(?:^| )(?:[(\[]?[{_GLYPH}\ufe0f]+[)\]]?|[(\[][|/\\-][)\]]|\[[#=>. -]{{4,}}\])(?= |$)"
    r"| [|/\\-](?=$| [-–—|] )"
)
_AMOUNT = r"(?<![\d.,])\d+(?:[.,]\d+)*"
# These change wherever they stand: a percentage, a time with its seconds, a rate.
_PROGRESS = re.compile(
    rf"{_AMOUNT} ?(?:%|[^\W\d]{{1,5}}/[sс秒]\b|[kMG]bps\b|(?:fps|FPS)\b)|\b\d+:\d\d:\d\d\b"
    r"|\b\d+:\d\d ?/ ?\d[\d:]*:\d\d\b"
)
# These may also be part of a name ("John 3:16", "128 GB"), so they count only by themselves.
_MEASURE = re.compile(
    rf"\b\d+:\d\d\b(?: ?[AaPp][Mm]\b)?|{_AMOUNT} ?(?:[kKMGT]i?B|h|m|mins?|s|secs?)(?![^\W\d])"
)
_BESIDE_A_MEASURE = re.compile(r"\b[^\W\d]{1,2}: |\b(?:of|left|remaining|elapsed|ETA)\b")
DIGIT = re.compile(r"\d")
_BRACKETS = re.compile(r" ?[(\[（]([^()\[\]（）]{1,60})[)\]）]")
_UNSAVED = re.compile(
    r"^[*●•](?!\*) ?| ?(?<!\*)[*●•]$| [*●•+](?= \()|\*(?= \[)| \+$"
    r"| ?\[[+*]\]"
)
_UNSAVED_STATES = frozenset({"unsaved", "not saved", "unsaved changes"})
STATE_WORDS = 4  # a longer part of a title is no "Saved to this PC"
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


_State = Literal["unsaved", "read_only", "other"]


class TitleParts(NamedTuple):
    segments: list[str]
    marked: bool  # as unsaved or, in a chat, as unread
    counter: int  # of a leading "(3)"
    read_only: bool


@dataclass(slots=True)
class Reading:
    """A place while it is being worked out."""

    kind: Kind
    context: str
    segments: list[str]
    marked: bool
    unread: int
    project: str = ""
    passing: bool = False


def take_apart(title: str, catalog: Catalog) -> TitleParts:
    """What is left in the segments is the same however the title flickers."""
    if len(title) > LONGEST_TITLE:
        title = title[: LONGEST_TITLE // 2] + title[-LONGEST_TITLE // 2 :]
    title = steady_title(" ".join(_INVISIBLE.sub("", title).split()))
    title = _SPINNER.sub("", title).lstrip()
    counter = _COUNTER.match(title)
    title = catalog.without("view", title[counter.end() :] if counter else title)
    states: list[_State] = []

    def unless_a_state(brackets: re.Match[str]) -> str:
        state = _state_in(brackets[1], catalog)
        if state is None and _PROGRESS.search(brackets[1]) and not is_path(brackets[1]):
            state = "other"
        if state is None:
            return brackets[0]
        states.append(state)
        return ""

    segments: list[str] = []
    for segment in _SEPARATOR.split(_BRACKETS.sub(unless_a_state, title).strip()):
        segment, marks = _UNSAVED.subn("", segment)
        if marks:
            states.append("unsaved")
        if DIGIT.search(segment):
            segment = "" if _is_measure(segment) else " ".join(_PROGRESS.sub("", segment).split())
        if segments and (state := _state_in(segment, catalog)):  # the first is the name
            states.append(state)
        elif segment and not catalog.shows("status", segment):
            segments.append(segment)
    count = int(counter[1]) if counter else 0
    return TitleParts(segments, "unsaved" in states, count, "read_only" in states)


def _state_in(text: str, catalog: Catalog) -> _State | None:
    """What a part of a title says of the document, unless it is part of the name."""
    if DIGIT.search(text):
        return "other" if _is_measure(text) or _is_count(text) else None
    if phrases.means("modified", text) or text.casefold() in _UNSAVED_STATES:
        return "unsaved"
    if phrases.means("read_only", text) or catalog.shows("read_only", text):
        return "read_only"
    return "other" if phrases.means("saved", text) else None


def _is_measure(text: str) -> bool:
    """Such as "12:05", "3 MB of 70 MB" or "D: 5 KiB/s, U: 3 KiB/s"."""
    rest = _MEASURE.sub(" ", _PROGRESS.sub(" ", text))
    if rest == text:
        return False
    return not phrases.plain(_BESIDE_A_MEASURE.sub("", rest))


def _is_count(text: str) -> bool:
    """Such as "1,204 words, 7,310 characters" or "Wörter: 12"."""
    words = phrases.plain(text).split()
    return bool(words) and all(phrases.means("unit", word) for word in words)


def without_state(segments: list[str]) -> list[str]:
    """For apps that put nothing but its state after a document's name."""
    for index, segment in enumerate(segments[1:], 1):
        says_saved = len(segment.split()) <= STATE_WORDS and phrases.mentions("saved", segment)
        if is_file(segments[index - 1]) or (says_saved and not is_file(segment)):
            return segments[:index]
    return segments


def without_unread_count(text: str) -> tuple[str, int]:
    """For chats and inboxes only: elsewhere, "(2)" is part of a name."""
    if found := _COUNT_WITHIN.search(text):
        count = int(re.sub(r"\D", "", found[1] or found[2]))
    elif found := _COUNT_IN_WORDS.search(text):
        counts = _COUNTED.findall(found[0])
        count = next((int(n) for n, words in counts if phrases.mentions("unread", words)), 0)
    else:
        return text, 0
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
