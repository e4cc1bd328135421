"""A task that was left: the evidence gathered since, and the signals that it amounts to."""

import math
from dataclasses import dataclass, field

from guardian.durations import MINUTE
from guardian.engine.tasks.confidence import Signals
from guardian.engine.tasks.documents import Document
from guardian.engine.tasks.grouping import Grouping
from guardian.engine.tasks.personal_model import Features
from guardian.engine.tasks.task import Progress, Task
from guardian.engine.tasks.views import TaskAnswer, TaskState

MOST_CONTEXTS = 3


@dataclass(slots=True, eq=False)
class LeftTask:
    id: str
    task: Task
    main: Document
    left_at: float
    left_free: float  # by `Clock.free`, for the lapse
    left_desk: float  # by `Clock.desk`, for the wait
    work: float
    progress: Progress
    unsaved: bool
    fresh: bool
    sustained: bool
    state: TaskState = "suspended"
    left_for: str = ""  # empty until the person has arrived somewhere
    left_for_chat: bool = False
    chat_time: float = 0.0
    diverted_time: float = 0.0
    diverted: bool = False  # until then, what is opened most likely serves the task
    called_away: bool = False
    held_by_chat: bool = False
    contexts: list[str] = field(default_factory=list)
    worked_elsewhere: bool = False
    appointment_ends: float | None = None
    after_meeting: bool = False
    lapsed: bool = False
    nudged_at: float | None = None
    answer: TaskAnswer | None = None
    features: Features | None = None
    default_confidence: float | None = None
    counted: bool = False  # in the profile

    @property
    def is_undecided(self) -> bool:
        """Whether a nudge may still come."""
        silenced = self.lapsed or self.nudged_at is not None or self.answer is not None
        return not silenced and self.state != "postponed"

    @property
    def is_unfinished(self) -> bool:
        return self.unsaved or self.progress in ("cut_short", "unseen")

    @property
    def waits_long(self) -> bool:
        """Put off, left for the day or asked for. It is taken up in its main document only."""
        return self.lapsed or self.state == "postponed" or self.answer == "resume"

    def is_about(self, document: Document) -> bool:
        return document.place.key == self.main.place.key

    def is_taken_up_in(self, document: Document, grouping: Grouping) -> bool:
        return self.is_about(document) or (
            not self.waits_long and self.task.takes_in(document, grouping)
        )

    @property
    def is_presumed_unfinished(self) -> bool:
        """Where typing cannot be seen: torn from the work, and nothing else taken up since."""
        torn = self.called_away or (self.sustained and self.diverted)
        return self.progress == "unseen" and not self.unsaved and torn and not self.worked_elsewhere

    @property
    def deserves_a_nudge(self) -> bool:
        """Not after a mere look, nor for a mail that may only have been read, at leisure."""
        only_read = self.main.is_mail and not self.unsaved and not self.called_away
        return self.fresh and not only_read

    @property
    def lacks_contexts(self) -> bool:
        return len(self.contexts) < MOST_CONTEXTS and not self.lapsed

    def signals(self, wandering: bool, deep_focus: bool) -> Signals:
        presumed = self.is_presumed_unfinished
        return Signals(
            external_trigger=self.called_away or self.held_by_chat,
            low_completion=self.unsaved or self.progress == "cut_short" or presumed,
            context_switches=max(len(self.contexts), 1),
            wandering=wandering and not self.worked_elsewhere,  # else it is drift from that work
            natural_stopping_point=self.progress in ("finished", "at_a_break"),
            explicit_close=self.task.has_a_closed_window(),
            deep_focus=deep_focus,
        )

    def features_with(self, signals: Signals, forget_rate: float) -> Features:
        flags = (*signals, self.after_meeting, self.left_for_chat)
        return Features._make((*map(float, flags), math.log1p(self.work / MINUTE), forget_rate))
