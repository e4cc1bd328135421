"""The stay that is going on, and what it tells of the tasks that were left."""

from dataclasses import dataclass, field

from guardian.engine.tasks.catalog import DIVERSIONS, LINKABLE, ON_THE_WAY, Kind
from guardian.engine.tasks.clocks import ElapsedTime, PresentTime, WallTime
from guardian.engine.tasks.document import Document
from guardian.engine.tasks.left_task import LeftTask
from guardian.engine.tasks.records import Stay, StayKind
from guardian.engine.tasks.task import Task
from guardian.engine.tasks.thresholds import Thresholds

_STAY_KINDS: dict[Kind, StayKind] = {
    "page": "browsing",
    "leisure": "browsing",
    "reader": "browsing",
    "chat": "chat",
    "mail": "mail",
    "message": "mail",
    "meeting": "meeting",
    "slideshow": "meeting",
    "player": "media",
    "private": "private",
}


@dataclass(slots=True)
class Visit:
    document: Document
    began_at: WallTime
    began_elapsed: ElapsedTime
    began: PresentTime
    last_typing: PresentTime
    called: bool  # something from outside led here
    acts_as_chat: bool  # an unknown app that asked for attention
    keys: int = 0
    finishing: bool = False
    offered_to_save: bool = False  # by a dialog, with no typing since
    counted: bool = False  # as a context of the tasks that were left
    returns_to: list[LeftTask] = field(default_factory=list)  # unless it is only a glance

    @property
    def is_chat(self) -> bool:
        return self.acts_as_chat or self.document.place.kind == "chat"

    @property
    def is_aside(self) -> bool:
        """No part of any task, by its kind."""
        return self.acts_as_chat or self.document.place.kind not in LINKABLE

    @property
    def is_diversion(self) -> bool:
        return self.acts_as_chat or self.document.place.kind in DIVERSIONS

    def count_as_destination(self, left_tasks: list[LeftTask], limits: Thresholds) -> None:
        """The first real place counts, or a call that is followed before any unrelated one."""
        for left in left_tasks:
            evidence = left.evidence
            first = not evidence.left_for or (self.called and self._is_first_call(left, limits))
            if first and not left.status.lapsed and left not in self.returns_to:
                evidence.left_for = self.document.place.context
                evidence.signs.discard("left_for_chat")
                if self.is_chat:
                    evidence.signs.add("left_for_chat")
                if self.called:
                    evidence.signs.update(("called_away", "diverted"))

    def _is_first_call(self, left: LeftTask, limits: Thresholds) -> bool:
        away = self.began - left.timers.wait_from
        on_errand = away <= limits.errand and not (left.evidence.contexts or left.has("diverted"))
        return (away <= limits.return_after or on_errand) and not left.has("called_away")

    def count_as_context(self, left_tasks: list[LeftTask], task: Task | None) -> None:
        """All of another `task` is one context. Before a diversion, research is none."""
        self.counted, document = True, self.document
        lacking = [left for left in left_tasks if left.lacks_contexts]
        if not lacking or document.place.kind in ON_THE_WAY:
            return
        main = task.main() if task else None
        topic = main.place.key if main else document.topic
        research = document.origin or document.worked_in or document.place.kind == "reader"
        for left in lacking:
            new = topic not in left.evidence.contexts
            if new and left not in self.returns_to and (left.has("diverted") or not research):
                left.evidence.contexts.append(topic)

    def count_against(self, left_tasks: list[LeftTask], seconds: float) -> None:
        is_diversion = self.is_diversion
        for left in left_tasks:
            if left in self.returns_to:
                left.timers.wait_from += seconds  # time near the task is not time away from it
            elif is_diversion:
                left.evidence.diverted_time += seconds
                if left.evidence.left_for == self.document.place.context and self.is_chat:
                    left.evidence.chat_time += seconds

    def record(self, seconds: float, task_name: str) -> Stay:
        document, place = self.document, self.document.place
        kind = "work" if task_name else _STAY_KINDS.get(place.kind, "other")
        name = "" if place.kind == "private" else place.name
        start = self.began_at
        return Stay(
            start, start + seconds, document.app, document.title, name, task_name, kind, place.site
        )
