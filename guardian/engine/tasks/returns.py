"""Recognises the tasks that the person deferred, with Later or a note, and their return to them.

The task list lets go of tasks in many ways. What the person said of one is held elsewhere, so none
of those can lose it.
"""

from collections.abc import Callable, Mapping
from math import inf

from guardian.engine.tasks.clocks import NEVER, ElapsedTime
from guardian.engine.tasks.context import Context
from guardian.engine.tasks.documents import Document
from guardian.engine.tasks.thresholds import WAY_BACK
from guardian.engine.tasks.views import KeptTask, WayBack
from guardian.engine.tasks.visit import Visit


class Returns:
    def __init__(self, context: Context) -> None:
        self.deferred: Callable[[], Mapping[str, KeptTask]] = dict
        self.returned: list[str] = []  # ids, until the engine takes them
        self._clock, self._limits, self._reader = context.clock, context.limits, context.reader
        self._asked: dict[str, ElapsedTime] = {}  # when the way back was asked for
        self._visit: Visit | None = None
        self._awaited: list[str] = []  # the ids of the tasks that this visit may be a return to

    def id_of(self, document: Document) -> str | None:
        """The deferred task that this is, if any."""
        found = (
            task_id
            for task_id, task in self.deferred().items()
            if self._has_the_name(task.way_back, document)
            and (_name_tells(document) or task.way_back.window == document.window)
        )
        return next(found, None)

    def ask_way_back(self, task_id: str) -> None:
        now = self._clock.elapsed
        self._asked = {id: at for id, at in self._asked.items() if now - at <= WAY_BACK}
        self._asked[task_id], self._visit = now, None

    def is_awaited(self, visit: Visit) -> bool:
        return self._visit is visit and bool(self._awaited)

    def review(self, visit: Visit, stay: float) -> float:
        """A glance is no return. Returns the seconds until this stay will be one."""
        if self._visit is not visit:
            self._visit, tasks = visit, self.deferred().items()
            self._awaited = [id for id, task in tasks if self._leads_to(task.way_back, visit)]
        if not self._awaited:
            return inf
        at_work = stay >= self._limits.min_work or visit.keys >= self._limits.min_keys
        if not at_work and not any(map(self._was_asked_for, self._awaited)):
            return self._limits.min_work - stay
        self.returned += self._awaited
        self._awaited = []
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
        return self._clock.elapsed - self._asked.get(task_id, NEVER) <= WAY_BACK

    def _has_the_name(self, target: WayBack, document: Document) -> bool:
        """All of the title counts, since tasks make no difference between like-named folders."""
        place = document.place
        if place.kind == "terminal" and (target.app, target.name) == (document.app, place.name):
            return True  # the title that was stored may be that of a passing command
        same_key = self._reader.read(target.app, target.title).key == place.key
        return same_key and self._reader.are_alike(target.title, document.title)


def _name_tells(document: Document) -> bool:
    """Every new file is "Untitled", and an app that is recorded by name only has one name."""
    return bool(document.title) and not document.place.may_be_new
