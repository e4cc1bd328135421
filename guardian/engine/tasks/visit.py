"""The stay that is going on, and what it tells of the tasks that were left."""

from dataclasses import dataclass, field

from guardian.engine.tasks.catalog import DIVERSIONS, ON_THE_WAY, Kind
from guardian.engine.tasks.documents import Document
from guardian.engine.tasks.left_task import LeftTask
from guardian.engine.tasks.records import Stay, StayKind
from guardian.engine.tasks.task import Task
from guardian.engine.tasks.timing import Thresholds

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
    began_at: float  # by the wall clock
    began_total: float
    began: float  # this and the next by `Clock.desk`
    last_typing: float
    called: bool  # something from outside led here
    acts_as_chat: bool  # an unknown app that asked for attention
    keys: int = 0
    finishing: bool = False
    counted: bool = False  # as a context of the tasks that were left
    returns_to: list[LeftTask] = field(default_factory=list)  # unless it is only a glance

    @property
    def is_chat(self) -> bool:
        return self.acts_as_chat or self.document.place.kind == "chat"

    @property
    def is_diversion(self) -> bool:
        return self.acts_as_chat or self.document.place.kind in DIVERSIONS

    @property
    def topic(self) -> str:
        """Moving within one site, chat or inbox is no switch of context."""
        place = self.document.place
        if self.document.errand:
            return self.document.errand
        if place.kind in DIVERSIONS or place.kind in ("files", "tool"):
            return place.context
        return place.context if place.kind == "page" and place.on_a_site else place.key

    def count_as_destination(self, left: LeftTask, limits: Thresholds) -> None:
        """The first real place counts, or a call that is followed just after leaving."""
        just_left = self.began - left.left_desk <= limits.return_after
        first = not left.left_for or (just_left and self.called and not left.called_away)
        if first and not left.lapsed and left not in self.returns_to:
            left.left_for, left.left_for_chat = self.document.place.context, self.is_chat
            if self.called:
                left.called_away = left.diverted = True

    def count_as_context(self, shelved: list[LeftTask], task: Task | None) -> None:
        """All of another `task` is one context. Before a diversion, research is none."""
        self.counted, document = True, self.document
        if document.place.kind in ON_THE_WAY:
            return
        main = task.main() if task else None
        topic = main.place.key if main else self.topic
        research = document.errand or document.worked_in or document.place.kind == "reader"
        for left in shelved:
            new = left.lacks_contexts and topic not in left.contexts and left not in self.returns_to
            if new and (left.diverted or not research):
                left.contexts.append(topic)

    def count_against(self, left: LeftTask, seconds: float) -> None:
        if left in self.returns_to:
            left.left_desk += seconds  # time near the task is not time away from it
        elif self.is_diversion:
            left.diverted_time += seconds
            if self.is_chat and left.left_for == self.document.place.context:
                left.chat_time += seconds

    def record(self, seconds: float, task_name: str) -> Stay:
        document, place = self.document, self.document.place
        kind = "work" if task_name else _STAY_KINDS.get(place.kind, "other")
        name = "" if place.kind == "private" else place.name
        start = self.began_at
        return Stay(start, start + seconds, document.app, document.title, name, task_name, kind)
