"""The states of a task that was left, and the one table by which they change.

A task is *suspended* when the person leaves it. While the evidence says that it slipped their mind
it is *forgotten*, and a nudge is due; evidence can fade, so it may go back and forth. Anything else
that happens takes it out of the detector's hands for good, which is why no task gets two nudges:

    nudged     a nudge was shown; outside, it is still called forgotten
    silenced   dismissed, asked for, or lapsed; outside, it is still called suspended
    postponed  put off by the person

It ends when the person is back in it (Take me back alone does not show that), says Done or Not a
task, or when it is dropped: its main window closed, its time ran out, or the list is full. Work
that is unfinished when its time runs out in the person's absence lapses instead, and stays listed.

An end is an outcome, not a state: a task that is carried over to the next agenda is shown there in
the state that it last had.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from guardian.engine.tasks.clocks import WallTime
from guardian.engine.tasks.records import Outcome
from guardian.engine.tasks.views import TaskAnswer, TaskState

State = Literal["suspended", "forgotten", "nudged", "silenced", "postponed"]
TaskEvent = Literal[
    TaskAnswer, "due", "not_due", "nudge", "put_off", "lapse", "return", "drop", "drop_finished"
]


class End(NamedTuple):
    outcome: Outcome


RESUMED, COMPLETED = End("resumed"), End("completed")
ABANDONED, STILL_PUT_OFF = End("abandoned"), End("postponed")

# None cannot happen. An answer can overtake a nudge on its way to the screen, so that row is full.
TRANSITIONS: dict[TaskEvent, tuple[State | End | None, ...]] = {
    # From:           suspended    forgotten    nudged       silenced     postponed
    "due":           ("forgotten", "forgotten", None,        None,        None),
    "not_due":       ("suspended", "suspended", None,        None,        None),
    "nudge":         ("nudged",    "nudged",    "nudged",    "nudged",    "nudged"),
    "lapse":         ("silenced",  "silenced",  "silenced",  None,        None),
    # A reminder names it, or it was saved and left for an appointment or an urgent reminder.
    "put_off":       ("postponed", "postponed", "postponed", "postponed", "postponed"),
    # The person's answers. "resume" is Take me back.
    "later":         ("postponed", "postponed", "postponed", "postponed", "postponed"),
    "note":          ("postponed", "postponed", "postponed", "postponed", "postponed"),
    "resume":        ("silenced",  "silenced",  "silenced",  "silenced",  "postponed"),
    "dismiss":       ("silenced",  "silenced",  "silenced",  "silenced",  "silenced"),
    "done":          (COMPLETED,   COMPLETED,   COMPLETED,   COMPLETED,   COMPLETED),
    "not_a_task":    (ABANDONED,   ABANDONED,   ABANDONED,   ABANDONED,   ABANDONED),
    # Ends that nobody tells us of.
    "return":        (RESUMED,     RESUMED,     RESUMED,     RESUMED,     RESUMED),
    "drop":          (ABANDONED,   ABANDONED,   ABANDONED,   ABANDONED,   STILL_PUT_OFF),
    "drop_finished": (COMPLETED,   COMPLETED,   COMPLETED,   COMPLETED,   STILL_PUT_OFF),
}  # fmt: skip
_COLUMNS: tuple[State, ...] = get_args(State)


@dataclass(slots=True)
class Status:
    """Where a task stands, and what was offered and answered."""

    state: State = "suspended"
    lapsed: bool = False
    nudged_at: WallTime | None = None
    answer: TaskAnswer | None = None

    def __post_init__(self) -> None:
        """What is stored is the `public_state`; the other fields tell the rest."""
        decided = self.lapsed or self.nudged_at is not None or self.answer is not None
        if decided and self.state != "postponed":
            self.state = "nudged" if self.state == "forgotten" else "silenced"

    def apply(self, event: TaskEvent) -> Outcome | None:
        """The outcome, if that ends the task."""
        target = TRANSITIONS[event][_COLUMNS.index(self.state)]
        if target is None:
            raise RuntimeError(f"{event!r} cannot happen to a task that is {self.state}")
        if isinstance(target, End):
            return target.outcome
        self.state = target
        return None

    @property
    def public_state(self) -> TaskState:
        if self.state == "nudged":
            return "forgotten"
        return "suspended" if self.state == "silenced" else self.state

    @property
    def is_undecided(self) -> bool:
        """Whether a nudge may still come."""
        return self.state in ("suspended", "forgotten")

    @property
    def waits_long(self) -> bool:
        """Put off, left for the day or asked for. It is taken up in its main document only."""
        return self.lapsed or self.state == "postponed" or self.answer == "resume"
