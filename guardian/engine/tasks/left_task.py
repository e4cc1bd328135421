"""A task that was left: how, the evidence gathered since, and the signals that it amounts to."""

import math
from dataclasses import dataclass, field
from typing import Literal

from guardian.durations import MINUTE
from guardian.engine.tasks.clocks import FreeTime, PresentTime, WallTime
from guardian.engine.tasks.confidence import Signals
from guardian.engine.tasks.document import Document
from guardian.engine.tasks.facts import FINISHED
from guardian.engine.tasks.grouping import Grouping
from guardian.engine.tasks.personal_model import Features
from guardian.engine.tasks.states import Status
from guardian.engine.tasks.task import Departure, Task
from guardian.engine.tasks.thresholds import MOST_CONTEXTS

Sign = Literal[
    "left_for_chat",
    "called_away",  # by an app, a call, unread messages or an urgent reminder
    "held_by_chat",
    "diverted",  # until then, what is opened most likely serves the task
    "worked_elsewhere",
    "after_meeting",  # it was left for one, which is over
]


@dataclass(slots=True)
class Evidence:
    """What has been seen since."""

    left_for: str = ""  # empty until the person has arrived somewhere
    chat_time: float = 0.0
    diverted_time: float = 0.0
    contexts: list[str] = field(default_factory=list)
    signs: set[Sign] = field(default_factory=set)


@dataclass(slots=True)
class Timers:
    wait_from: PresentTime  # time near the task moves it on
    lapse_from: FreeTime  # an appointment moves it on
    appointment_ends: WallTime | None = None


@dataclass(slots=True)
class Example:
    """What there is to learn from it, once the wait has passed."""

    features: Features | None = None
    default_confidence: float | None = None
    counted: bool = False  # in the profile


@dataclass(slots=True, eq=False)
class LeftTask:
    id: str
    task: Task
    main: Document
    departure: Departure
    timers: Timers
    evidence: Evidence = field(default_factory=Evidence)
    status: Status = field(default_factory=Status)
    example: Example = field(default_factory=Example)

    def has(self, sign: Sign) -> bool:
        return sign in self.evidence.signs

    def is_about(self, document: Document) -> bool:
        return document.place.key == self.main.place.key

    def is_taken_up_in(self, document: Document, grouping: Grouping) -> bool:
        is_filed = document.place.key in grouping.filed.by_key
        by_name = is_filed and self.task.given_name(grouping.filed) is not None
        return self.is_about(document) or (
            (by_name or not self.status.waits_long) and self.task.takes_in(document, grouping)
        )

    @property
    def is_presumed_unfinished(self) -> bool:
        """Where typing cannot be seen: torn from the work, and nothing else taken up since."""
        if self.departure.progress != "unseen" or self.departure.unsaved:
            return False
        torn = self.has("called_away") or (self.departure.sustained and self.has("diverted"))
        return torn and not self.has("worked_elsewhere")

    @property
    def deserves_a_nudge(self) -> bool:
        """Not after a mere look, nor for a mail that may only have been read, at leisure."""
        only_read = self.main.is_mail and not self.departure.unsaved and not self.has("called_away")
        settled = self.departure.fact in FINISHED or self.departure.fact == "running"
        return self.departure.fresh and not only_read and not settled

    @property
    def lacks_contexts(self) -> bool:
        return len(self.evidence.contexts) < MOST_CONTEXTS and not self.status.lapsed

    def signals(self, wandering: bool, deep_focus: bool) -> Signals:
        signs, progress = self.evidence.signs, self.departure.progress
        presumed = self.is_presumed_unfinished
        return Signals(
            external_trigger="called_away" in signs or "held_by_chat" in signs,
            low_completion=self.departure.unsaved or progress == "cut_short" or presumed,
            context_switches=max(len(self.evidence.contexts), 1),
            wandering=wandering and "worked_elsewhere" not in signs,  # else it is drift from that
            natural_stopping_point=progress in ("finished", "at_a_break"),
            explicit_close=self.task.has_a_closed_window(),
            deep_focus=deep_focus,
        )

    def features_with(self, signals: Signals, forget_rate: float) -> Features:
        flags = map(float, (*signals, self.has("after_meeting"), self.has("left_for_chat")))
        return Features._make((*flags, math.log1p(self.departure.work / MINUTE), forget_rate))
