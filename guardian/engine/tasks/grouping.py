"""Which documents belong together: by their project, by shared words, and by use."""

from collections import Counter, deque
from collections.abc import Callable, Mapping
from typing import NamedTuple

from guardian.durations import DAY
from guardian.engine.tasks.catalog import LINKABLE, ON_THE_WAY
from guardian.engine.tasks.places import Place
from guardian.engine.tasks.timing import LAPSE

ROUND_TRIPS = 2  # make two documents one task
MOST_LINKS = 1500
LINK_LIFE = 14 * DAY
COMMON_WORD = 8  # in more documents than this, a word alone tells nothing


class Link(NamedTuple):
    trips: int
    at: float


class Grouping:
    def __init__(self) -> None:
        self.links: dict[tuple[str, str], Link] = {}  # the stalest first
        self.revision = 0
        self._now = 0.0
        self._documents_with = Counter[str]()
        self._trail = deque[tuple[str, float]](maxlen=6)  # keys, and when each was left

    def count_words(self, place: Place) -> None:
        self._documents_with.update(place.words)

    def discount_words(self, place: Place) -> None:
        for word in place.words:
            self._documents_with[word] -= 1
            if self._documents_with[word] <= 0:
                del self._documents_with[word]

    def related(self, one: Place, other: Place) -> bool:
        if one.project and one.project == other.project:
            return True
        if shared := one.words & other.words:
            shorter = min(len(one.words), len(other.words))
            rare = sum(self._documents_with[word] <= COMMON_WORD for word in shared)
            if rare >= 2 or (2 * len(shared) >= shorter and (rare or len(shared) >= 2)):
                return True
        link = self.links.get(_pair(one.key, other.key))
        if link is None or link.trips < ROUND_TRIPS:
            return False
        return self._now - link.at < (LAPSE if one.is_unnamed or other.is_unnamed else LINK_LIFE)

    def note_stay(self, place: Place, ended: float) -> None:
        """A chat or any other diversion breaks the trail: what follows it serves no task."""
        self._now = ended
        if place.kind in LINKABLE:
            self._trail.append((place.key, ended))
        elif place.kind not in ON_THE_WAY:
            self._trail.clear()

    def note_return(self, place: Place, now: float, excursion: float) -> None:
        """Back in a document that is worked in: link it with what was visited meanwhile."""
        visited: set[str] = set()
        for key, left in reversed(self._trail):
            if key == place.key:
                if now - left <= excursion:
                    for other in sorted(visited):
                        self._count_trip(_pair(key, other), now)
                return
            visited.add(key)

    def adopt(self, links: Mapping[tuple[str, str], Link]) -> None:
        merged = dict(self.links)
        for pair, link in links.items():
            own = merged.get(pair, link)
            merged[pair] = Link(max(own.trips, link.trips), max(own.at, link.at))
        self.links = dict(sorted(merged.items(), key=lambda item: item[1].at)[-MOST_LINKS:])
        self.revision += 1

    def forget(self, doomed: Callable[[str, float], bool]) -> None:
        """`doomed` is asked with a document's key and when it was last linked."""
        self._trail.clear()
        self.links = {
            pair: link
            for pair, link in self.links.items()
            if not any(doomed(key, link.at) for key in pair)
        }
        self.revision += 1

    def expire(self, before: float) -> None:
        fresh = {pair: link for pair, link in self.links.items() if link.at >= before}
        if len(fresh) < len(self.links):
            self.links = fresh
            self.revision += 1

    def _count_trip(self, pair: tuple[str, str], now: float) -> None:
        link = self.links.pop(pair, None)
        trips = link.trips if link and now - link.at < LINK_LIFE else 0
        self.links[pair] = Link(trips + 1, now)
        self.revision += 1
        if len(self.links) > MOST_LINKS:
            del self.links[next(iter(self.links))]


def _pair(one: str, other: str) -> tuple[str, str]:
    return (one, other) if one < other else (other, one)
