"""Tasks that the person asked us to keep, with Later or a note, and their return to them.

The shelf lets go of tasks in many ways. What the person said of one is held elsewhere, so none of
those can lose it. Here it is only recognised again.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import inf

from guardian.durations import MINUTE
from guardian.engine.tasks.documents import Document
from guardian.engine.tasks.places import PlaceReader
from guardian.engine.tasks.timing import NEVER, Clock, Thresholds
from guardian.engine.tasks.views import KeptTask, WayBack
from guardian.engine.tasks.visit import Visit

ON_THE_WAY_FOR = 5 * MINUTE  # after Take me back, time enough to pick a tab or open the file


@dataclass(slots=True)
class _Watch:
    visit: Visit
    task_ids: list[str]


class Kept:
    def __init__(self, clock: Clock, reader: PlaceReader) -> None:
        self.tasks: Callable[[], Mapping[str, KeptTask]] = dict
        self.returned: list[str] = []  # ids, until the engine takes them
        self._clock, self._reader = clock, reader
        self._asked: dict[str, float] = {}  # when the way back was asked for, by `Clock.total`
        self._watch: _Watch | None = None

    def id_of(self, document: Document) -> str | None:
        """The kept task that this is, if any."""
        found = (
            task_id
            for task_id, task in self.tasks().items()
            if self._has_the_name(task.way_back, document)
            and (_name_tells(document) or task.way_back.window == document.window)
        )
        return next(found, None)

    def ask_way_back(self, task_id: str) -> None:
        now = self._clock.total
        self._asked = {id: at for id, at in self._asked.items() if now - at <= ON_THE_WAY_FOR}
        self._asked[task_id], self._watch = now, None

    def is_awaited(self, visit: Visit | None) -> bool:
        return bool(self._watch and self._watch.visit is visit and self._watch.task_ids)

    def review(self, visit: Visit | None, stay: float, limits: Thresholds) -> float:
        """A glance is no return. Returns the seconds until this stay will be one."""
        if visit is None:
            return inf
        if self._watch is None or self._watch.visit is not visit:
            ids = [id for id, task in self.tasks().items() if self._leads_to(task.way_back, visit)]
            self._watch = _Watch(visit, ids)
        awaited = self._watch.task_ids
        if not awaited:
            return inf
        at_work = stay >= limits.min_work or visit.keys >= limits.min_keys
        if not at_work and not any(map(self._was_asked_for, awaited)):
            return limits.min_work - stay
        self.returned += awaited
        self._watch.task_ids = []
        return inf

    def _leads_to(self, target: WayBack, visit: Visit) -> bool:
        document = visit.document
        if not self._has_the_name(target, document):
            return False
        if _name_tells(document) or self._was_asked_for(target.task_id):
            return True
        never_closed = any(left.id == target.task_id for left in visit.returns_to)
        own_window = document.window == target.window and not document.place.in_browser
        return bool(document.title) and never_closed and own_window

    def _was_asked_for(self, task_id: str) -> bool:
        return self._clock.total - self._asked.get(task_id, NEVER) <= ON_THE_WAY_FOR

    def _has_the_name(self, target: WayBack, document: Document) -> bool:
        """All of the title counts, since tasks make no difference between like-named folders."""
        place = document.place
        if place.kind == "terminal" and (target.app, target.name) == (document.app, place.name):
            return True  # the title that was kept may be that of a passing command
        same_key = self._reader.read(target.app, target.title).key == place.key
        return same_key and self._reader.are_alike(target.title, document.title)


def _name_tells(document: Document) -> bool:
    """Every new file is "Untitled", and an app that is recorded by name only has one name."""
    return bool(document.title) and not document.place.may_be_new
