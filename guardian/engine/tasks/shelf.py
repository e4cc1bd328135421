"""The tasks that were left, from leaving to their end.

    suspended <-> forgotten      by the confidence; a nudge fixes "forgotten"
    either -> postponed          Later, a note, a reminder, or saved for something urgent
    any -> (resumed)             the person went back, which Take me back alone does not show
    any -> completed, abandoned  Done, not a task, its main window closed, or two hours passed

Work that is unfinished when its two hours run out in the person's absence is carried over instead.
"""

from collections.abc import Callable, Container
from math import inf

from guardian.durations import DAY
from guardian.engine.tasks.documents import Document
from guardian.engine.tasks.left_task import LeftTask
from guardian.engine.tasks.profile import REFUSALS, Profile
from guardian.engine.tasks.records import Outcome, Record, Suspension
from guardian.engine.tasks.task import Task
from guardian.engine.tasks.timing import LAPSE, Clock, Thresholds
from guardian.engine.tasks.views import TaskAnswer, TaskState

MOST_OPEN = 12
KEEP_POSTPONED = 7 * DAY
KEEP_CARRIED = 30 * DAY  # over a holiday


class Shelf:
    def __init__(
        self, clock: Clock, limits: Thresholds, profile: Profile, records: list[Record]
    ) -> None:
        self.limits = limits
        self.open: list[LeftTask] = []  # the oldest first
        self.carried: list[LeftTask] = []  # for the next agenda, whether still open or not
        self.last_number = 0
        self.revision = 0
        self._lapse_revision, self._next_lapse = -1, inf
        self._clock, self._profile, self._records = clock, profile, records

    def find(self, task_id: str) -> LeftTask | None:
        return next((left for left in self.open if left.id == task_id), None)

    def next_id(self, taken: Container[str]) -> str:
        self.last_number += 1
        while f"t{self.last_number}" in taken:  # the shelf may have been lost, or be a backup's
            self.last_number += 1
        return f"t{self.last_number}"

    def put(self, task_id: str, task: Task, main: Document) -> LeftTask:
        left = LeftTask(
            id=task_id,
            task=task,
            main=main,
            left_at=task.seen_at,
            left_free=task.seen_free,
            left_desk=self._clock.desk,
            work=task.work(),
            sustained=task.work() >= self.limits.sustained_work,
            progress=task.progress(self.limits),
            unsaved=task.is_unsaved(),
            fresh=task.has_fresh_work(self.limits),
        )
        for older in [older for older in self.open if older.is_about(main) or older.id == task_id]:
            self.end(older, "resumed")
        if left.progress == "finished":
            self.stop_carrying(main)
        self.open.append(left)
        if len(self.open) > MOST_OPEN:
            self.retire(min(self.open[:-1], key=_worth_keeping))
        self.revision += 1
        return left

    def set_state(self, left: LeftTask, state: TaskState) -> None:
        if left.state != state:
            left.state = state
            self.revision += 1

    def answer(self, left: LeftTask, answer: TaskAnswer) -> None:
        # One offer of a note covers several tasks, and is answered once.
        alike = (other for other in self.open if other.nudged_at == left.nudged_at)
        if left.nudged_at is not None and all(other.answer != answer for other in alike):
            self._profile.count_answer(answer)
        left.answer = answer
        self.revision += 1
        if answer in ("done", "not_a_task"):
            self.carried = [other for other in self.carried if not other.is_about(left.main)]
            self.end(left, "completed" if answer == "done" else "abandoned")
        else:
            put_off = left.state == "postponed" if answer == "resume" else answer != "dismiss"
            left.state = "postponed" if put_off else "suspended"
            if answer == "note":
                self._carry(left)
            self._count(left, self._was_forgotten(left, "postponed"))  # takes effect at once

    def postpone_named(self, title: str) -> None:
        for left in self.open:
            if left.main.place.is_named_in(title):
                self.set_state(left, "postponed")

    def end(self, left: LeftTask, outcome: Outcome) -> None:
        self.open.remove(left)
        self.revision += 1
        forgotten = self._was_forgotten(left, outcome)
        self._count(left, forgotten)
        noticed = left.features is not None or left.answer is not None or left.lapsed
        if outcome != "resumed" or left.lapsed:
            left.task.end()
        elif noticed:
            for member in left.task.members:
                member.old_time = member.time
        if noticed or self._clock.desk - left.left_desk >= self.limits.settle:
            self._records.append(self._record(left, outcome, forgotten))

    def retire(self, left: LeftTask) -> None:
        """Nobody said what became of it."""
        if left.state == "postponed":
            self.end(left, "postponed")
        else:
            done = left.progress == "finished" or (left.main.is_mail and left.main.is_closed)
            self.end(left, "completed" if done else "abandoned")

    def note_closed(self, window: str) -> None:
        for left in self.open[:]:
            for member in left.task.members:
                if member.window == window:
                    member.closed = self._clock.total
            if left.main.window == window and left.answer != "note":
                self.stop_carrying(left.main)
                self.retire(left)

    def stop_carrying(self, main: Document) -> None:
        if self.carried:
            self.carried = [c for c in self.carried if not c.is_about(main) or c.answer == "note"]

    def lapse(self, absent: bool) -> float:
        """End what has run out. Returns the seconds until the next does."""
        if self._lapse_revision == self.revision and self._clock.free < self._next_lapse:
            return self._next_lapse - self._clock.free
        soonest = inf
        for left in self.open[:]:
            if self._life_left(left) <= 0:
                wanted = left.is_unfinished and left.answer is None and left.state != "postponed"
                if absent and wanted and not left.lapsed:
                    left.lapsed, left.state = True, "suspended"
                    self._carry(left)
                if self._life_left(left) <= 0:
                    self.retire(left)
                    continue
            soonest = min(soonest, self._life_left(left))
        self._lapse_revision, self._next_lapse = self.revision, self._clock.free + soonest
        return soonest

    def carried_over(self, now: float) -> list[LeftTask]:
        return [left for left in self.carried if now - left.left_at < KEEP_CARRIED]

    def forget(
        self, doomed: Callable[[Document], bool], left_for_doomed: Callable[[LeftTask], bool]
    ) -> None:
        """Without a record. The tasks that stay lose the names of the places visited since."""
        self.open = [left for left in self.open if not doomed(left.main)]
        self.carried = [left for left in self.carried if not doomed(left.main)]
        for left in (*self.open, *self.carried):
            left.task.members = [member for member in left.task.members if not doomed(member)]
            for member in left.task.members:
                member.errand = ""
            left.contexts = [f"forgotten {index}" for index, _ in enumerate(left.contexts)]
            if left.left_for and left_for_doomed(left):
                left.left_for, left.counted = "something else", True
        self.revision += 1

    def expire(self, cutoff: float, now: float) -> None:
        """Without a record, which would be as old."""
        counts = len(self.open), len(self.carried)
        self.open = [left for left in self.open if left.left_at >= cutoff]
        self.carried = [left for left in self.carried_over(now) if left.left_at >= cutoff]
        dropped = [left.task.drop_older(cutoff, left.main) for left in (*self.open, *self.carried)]
        if any(dropped) or counts != (len(self.open), len(self.carried)):
            self.revision += 1

    def _life_left(self, left: LeftTask) -> float:
        life = KEEP_POSTPONED if left.waits_long else LAPSE
        return left.left_free + life - self._clock.free

    def _carry(self, left: LeftTask) -> None:
        earlier = [other for other in self.carried if other.is_about(left.main)]
        if left.answer == "note" or not any(other.answer == "note" for other in earlier):
            others = [other for other in self.carried if other not in earlier]
            self.carried = [*others, left][-MOST_OPEN:]
        self.revision += 1

    def _was_forgotten(self, left: LeftTask, outcome: Outcome) -> bool:
        if left.answer is not None:
            by_choice = left.nudged_at is None and left.answer != "resume"
            return left.answer in ("resume", "later", "note") and not by_choice
        if left.state == "postponed" or not left.left_for:
            return False
        if outcome == "resumed":
            late = self._clock.desk - left.left_desk >= self.limits.late
            return late and left.is_unfinished and not left.worked_elsewhere
        return left.unsaved and not left.main.is_closed

    def _count(self, left: LeftTask, forgotten: bool) -> None:
        if left.features is not None and left.left_for and not left.counted:
            left.counted = True
            refused = left.nudged_at is not None and left.answer in REFUSALS
            self._profile.count_suspension(
                left.main.place.context, left.left_for, forgotten, refused, self._clock.wall
            )

    def _record(self, left: LeftTask, outcome: Outcome, forgotten: bool) -> Suspension:
        return Suspension(
            task_id=left.id,
            task=left.main.place.name,
            app=left.main.app,
            context=left.main.place.context,
            left_for=left.left_for,
            left_at=left.left_at,
            ended_at=max(self._clock.wall, left.left_at),
            outcome=outcome,
            forgotten=forgotten,
            nudged_at=left.nudged_at,
            answer=left.answer,
            features=left.features,
            default_confidence=left.default_confidence,
        )


def _worth_keeping(left: LeftTask) -> tuple[bool, bool]:
    return left.state == "postponed" or left.answer == "resume", left.is_unfinished
