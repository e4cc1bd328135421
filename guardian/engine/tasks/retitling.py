"""Tells a title that changes by itself from a move to another document, by watching it change."""

import re
from dataclasses import replace

from guardian.engine.tasks.catalog import EDITORS
from guardian.engine.tasks.places import Place
from guardian.engine.tasks.title_parts import DIGIT, STATE_WORDS, is_file

TICKS = 3  # quick changes of a number in a row, that nobody makes by going from page to page
TICK_GAP = 12  # seconds between them, at most
CLOCK_GAP = 70  # a clock may show only minutes, and its first change is enough

# Not "#12", "v2", "IMG_0042" or the parts of a date.
_NUMBER = re.compile(r"(?<![\da-zA-Z#_./-])(?!\d+([-./])\d+\1\d)-?\d+(?:[:.,/]\d+)*(?![\d_-])")
_YEAR_AFTER_DAY = re.compile(r"\b\d\d?\D{1,12}\b20\d\d\b")
_AMOUNT = re.compile(r"\0 ?[^\W\d]|: ?\0")  # "12 files" and "Score: 12", unlike "Issue 12"
_LAST_BRACKETS = re.compile(r" [(\[]([^()\[\]]+)[)\]]$")
_BRACKETED_NUMBER = re.compile(r" ?[(\[][^()\[\]]*\0[^()\[\]]*[)\]]")
_JOINT = " - "
_SHOW_STATES = EDITORS | {"reader", "unknown"}


class Retitling:
    """Follows the titles of one window."""

    def __init__(self, place: Place, at: float) -> None:
        self.shown, self._since = place, at
        self._ticks = 0
        self.steady: Place | None = None

    def follow(self, place: Place, at: float, *, is_known: bool) -> Place | None:
        """If it is still the same document, the place without what changes.

        `is_known` says that this very title has been a document's, as a passing count has not.
        """
        before = self.shown
        if place.key != before.key:
            steady = None
            if _is_beside(before, place):
                steady = self._without_state(place) or self._without_ticks(place, at, is_known)
            else:
                self._ticks = 0
            self.shown, self._since, self.steady = place, at, steady
        return self.steady and _named(place, self.steady.name)

    def _without_state(self, place: Place) -> Place | None:
        """An editor adds a word or two to the name, or takes them away."""
        if place.in_browser or place.in_terminal or place.kind not in _SHOW_STATES:
            return None
        old = (self.steady or self.shown).name
        short, long = (old, place.name) if len(old) <= len(place.name) else (place.name, old)
        if not long.startswith(short.partition(_JOINT)[0]):
            return None
        is_same = short == long or (short in _without_a_state(long) and short != place.context)
        return _named(place, short) if is_same else None

    def _without_ticks(self, place: Place, at: float, is_known: bool) -> Place | None:
        old, new, gap = self.shown.name, place.name, at - self._since
        ticks, self._ticks = self._ticks, 0
        if not DIGIT.search(new):
            return None
        pairs = zip(_NUMBER.finditer(old), _NUMBER.finditer(new), strict=False)
        changed = [now for then, now in pairs if then[0] != now[0]]
        if not changed or _NUMBER.sub("\0", old) != _NUMBER.sub("\0", new):
            return None
        masked = new
        for number in reversed(changed):
            masked = f"{masked[: number.start()]}\0{masked[number.end() :]}"
        segments = _BRACKETED_NUMBER.sub("", masked).strip().split(_JOINT)
        is_clock = all(":" in number[0] for number in changed)
        if not is_clock and any("\0" in each and is_file(each) for each in segments):
            return None
        if ticks >= TICKS and (is_clock or gap <= TICK_GAP or _AMOUNT.search(masked)):
            self._ticks = ticks
            return self.steady
        if gap > (CLOCK_GAP if is_clock else TICK_GAP):
            return None
        if not is_clock and (is_known or _YEAR_AFTER_DAY.search(new)):
            return None
        self._ticks = TICKS if is_clock else ticks + 1
        if self._ticks < TICKS:
            return None
        return _named(place, _steady_name(segments) or place.context)


def _is_beside(one: Place, other: Place) -> bool:
    same = one.kind == other.kind and _key_before_name(one) == _key_before_name(other)
    return same and not (one.passing or other.passing or other.finishing)


def _without_a_state(name: str) -> list[str]:
    """Each name that this may be, with a state after it."""
    first, *others = name.split(_JOINT)
    names = [
        _JOINT.join([first, *others[:index], *others[index + 1 :]])
        for index, segment in enumerate(others)
        if _may_be_state(segment)
    ]
    brackets = _LAST_BRACKETS.search(name)
    return [*names, name[: brackets.start()]] if brackets and _may_be_state(brackets[1]) else names


def _may_be_state(text: str) -> bool:
    return len(text.split()) <= STATE_WORDS and not is_file(text) and not _NUMBER.search(text)


def _steady_name(segments: list[str]) -> str:
    """Without the parts that hold a changing number or, if all do, without the numbers."""
    kept = [each for each in segments if each and "\0" not in each]
    bare = _JOINT.join(segments).replace("\0", " ")
    return _JOINT.join(kept) or " ".join(bare.split()).strip(" :-")


def _key_before_name(place: Place) -> str:
    """Its app, its site and its project."""
    return place.key.removesuffix(place.name.casefold())


def _named(place: Place, name: str) -> Place:
    if name == place.name:
        return place
    key = _key_before_name(place) + name.casefold()
    return replace(place, key=key, name=name, words=place.words_if_named(name))
