"""Which documents belong together: as filed, or else by project, shared words and use."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from guardian.engine.tasks import thresholds
from guardian.engine.tasks.catalog import LINKABLE, ON_THE_WAY
from guardian.engine.tasks.clocks import START, WallTime
from guardian.engine.tasks.filings import Filings
from guardian.engine.tasks.places import Place


class Link(NamedTuple):
    trips: int
    at: float


class Grouping:
    def __init__(self) -> None:
        self.links: dict[tuple[str, str], Link] = {}  # the stalest first
        self.filed = Filings()  # the profile's, once there is one
        self.revision = 0
        self._now: WallTime = START
        self._documents_with = Counter[str]()
        self._trail = deque[tuple[str, WallTime]](maxlen=thresholds.LONGEST_TRIP)  # keys, when left

    def count_words(self, place: Place) -> None:
        self._documents_with.update(place.words)

    def discount_words(self, place: Place) -> None:
        for word in place.words:
            self._documents_with[word] -= 1
            if self._documents_with[word] <= 0:
                del self._documents_with[word]

    def related(self, one: Place, other: Place) -> bool:
        filed = self.filed.by_key
        if one.key in filed and other.key in filed:
            return filed[one.key].task == filed[other.key].task
        if one.project and one.project == other.project:
            return True
        if not one.words.isdisjoint(other.words) and self._share_enough(one.words, other.words):
            return True
        link = self.links.get(_pair(one.key, other.key))
        if link is None or link.trips < thresholds.ROUND_TRIPS:
            return False
        if (age := self._now - link.at) < thresholds.LAPSE:
            return True
        return age < thresholds.LINK_LIFE and not (one.is_unnamed or other.is_unnamed)

    def share_a_rare_word(self, words: frozenset[str], place: Place) -> bool:
        shared = words & place.words
        return any(self._documents_with[word] <= thresholds.COMMON_WORD for word in shared)

    def note_stay(self, place: Place, ended: WallTime) -> None:
        """A chat or any other diversion breaks the trail: what follows it serves no task."""
        self._now = ended
        self.filed.note_use(place, ended)
        if place.kind in LINKABLE:
            self._trail.append((place.key, ended))
        elif place.kind not in ON_THE_WAY:
            self._trail.clear()

    def note_return(self, place: Place, now: WallTime, excursion: float) -> set[str]:
        """Back in a document that is worked in: link it with what was visited meanwhile.

        Returns the keys of those.
        """
        visited: set[str] = set()
        for key, left in reversed(self._trail):
            if key == place.key:
                if now - left > excursion:
                    break
                for other in sorted(visited):
                    self._count_trip(_pair(key, other), now)
                return visited
            visited.add(key)
        return set()

    def rows(self) -> list[list[Any]]:
        """The links, as they are stored."""
        return [[*pair, link.trips, link.at] for pair, link in self.links.items()]

    def adopt(self, rows: Iterable[Sequence[Any]]) -> None:
        merged = dict(self.links)
        for one, other, trips, at in rows:
            pair, link = (str(one), str(other)), Link(int(trips), float(at))
            own = merged.get(pair, link)
            merged[pair] = Link(max(own.trips, link.trips), max(own.at, link.at))
        by_age = sorted(merged.items(), key=lambda item: item[1].at)
        self.links = dict(by_age[-thresholds.MOST_LINKS :])
        self.revision += 1

    def forget(self, is_erased: Callable[[str, float], bool]) -> None:
        """`is_erased` is asked with a document's key and when it was last linked."""
        self._trail.clear()
        self.links = {
            pair: link
            for pair, link in self.links.items()
            if not any(is_erased(key, link.at) for key in pair)
        }
        self.revision += 1

    def expire(self, before: float) -> None:
        fresh = {pair: link for pair, link in self.links.items() if link.at >= before}
        if len(fresh) < len(self.links):
            self.links = fresh
            self.revision += 1

    def _share_enough(self, one: frozenset[str], other: frozenset[str]) -> bool:
        shared, rare = one & other, 0
        for word in shared:
            rare += self._documents_with[word] <= thresholds.COMMON_WORD
        half = 2 * len(shared) >= len(one) or 2 * len(shared) >= len(other)
        enough = thresholds.SHARED_WORDS
        return rare >= enough or (half and (rare > 0 or len(shared) >= enough))

    def _count_trip(self, pair: tuple[str, str], now: WallTime) -> None:
        link = self.links.pop(pair, None)
        trips = link.trips if link and now - link.at < thresholds.LINK_LIFE else 0
        self.links[pair] = Link(trips + 1, now)
        self.revision += 1
        if len(self.links) > thresholds.MOST_LINKS:
            del self.links[next(iter(self.links))]


def _pair(one: str, other: str) -> tuple[str, str]:
    return (one, other) if one < other else (other, one)
