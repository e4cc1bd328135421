"""Keeps what was in hand when the person went, to lead with it after a long break or a meeting."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from math import inf

from guardian.engine.tasks.activity import Activity
from guardian.engine.tasks.clocks import NEVER, ElapsedTime, PresentTime
from guardian.engine.tasks.context import Context
from guardian.engine.tasks.document import Document
from guardian.engine.tasks.focus import FocusWatch
from guardian.engine.tasks.parts import last_steps, parts_of, way_back_to
from guardian.engine.tasks.task import Task
from guardian.engine.tasks.task_list import TaskList
from guardian.engine.tasks.thresholds import ANSWER_AWAITED, LATELY, PACKING_UP
from guardian.engine.tasks.views import DeferredTask, Part, Situation, WayBack


@dataclass(frozen=True, slots=True)
class InHand:
    key: str  # of its main document
    way_back: WayBack  # it may have no id until it leads
    left_at: float
    parts: tuple[Part, ...]
    steps: tuple[str, ...]
    leads_until: PresentTime = NEVER


class ComingBack:
    def __init__(
        self, context: Context, activity: Activity, tasks: TaskList, focus: FocusWatch
    ) -> None:
        self.in_hand: InHand | None = None
        self._clock, self._limits = context.clock, context.limits
        self._activity, self._tasks, self._focus = activity, tasks, focus
        self._closed: InHand | None = None  # never stored, unless the person then goes
        self._closed_at: PresentTime = NEVER
        # It starts in a break, and a restart counts as a long one: its windows may be gone.
        self._is_gone = self._was_long = True
        self._long_from = ElapsedTime(inf)  # when the absence that is going on will have been long

    @property
    def leading(self) -> InHand | None:
        in_hand = self.in_hand
        return in_hand if in_hand and in_hand.leads_until > NEVER else None

    def adopt(self, in_hand: InHand | None) -> None:
        """From a snapshot. After a crash, nothing was put aside."""
        self.in_hand = in_hand or self._latest()
        self._hold_task()

    def review(self, situation: Situation, is_watching: bool) -> float:
        """Returns the seconds at the desk until it stops leading."""
        clock, limits = self._clock, self._limits
        is_gone = bool(situation.away or situation.meeting or not is_watching)
        if not (is_gone or self._is_gone or self.in_hand):
            return inf
        self._was_long |= clock.elapsed >= self._long_from
        if situation.away or situation.meeting:
            long = limits.real_meeting if situation.meeting else limits.long_break
            self._long_from = min(self._long_from, clock.elapsed + long)
        else:
            self._long_from = clock.elapsed + inf
        if is_gone and not self._is_gone:
            self._put_aside()
        elif self._is_gone and not is_gone:
            if self._was_long:
                self.lead_with(self.in_hand)
            elif not self.leading:
                self._set(None)
        self._is_gone, self._was_long = is_gone, self._was_long and is_gone
        if is_gone or (leading := self.leading) is None:
            return inf
        remaining = leading.leads_until - clock.present
        if remaining > 0 and leading.way_back.task_id not in self._activity.returns.returned:
            return remaining
        self._set(None)
        return inf

    def lead_with(self, in_hand: InHand | None) -> None:
        if in_hand:
            listed = (left.id for left in self._tasks.open if left.main.place.key == in_hand.key)
            task_id = next(listed, in_hand.way_back.task_id)
            task_id = task_id or self._tasks.next_id(self._activity.returns.deferred())
            way_back = replace(in_hand.way_back, task_id=task_id)
            until = self._clock.present + ANSWER_AWAITED
            self._set(replace(in_hand, way_back=way_back, leads_until=until))

    def note_closing(self, was_in_it: Callable[[Document], bool]) -> None:
        """Before the tasks hear of it. What was sent off is not wanted back."""
        latest = max(self._candidates(), key=lambda c: c[2], default=None)
        if latest and was_in_it(main := latest[1]):
            earlier = self.just_closed()
            if not (
                main.is_mail or main.fact() == "sent" or (earlier and earlier.left_at > latest[2])
            ):
                self._closed, self._closed_at = self._describe(*latest), self._clock.present

    def just_closed(self) -> InHand | None:
        if self._clock.present - self._closed_at > PACKING_UP:
            self._closed = None
        return self._closed

    def drop(self, is_unwanted: Callable[[InHand], bool]) -> None:
        if self._closed and is_unwanted(self._closed):
            self._closed = None
        if self.in_hand and is_unwanted(self.in_hand):
            self._tasks.revision += 1
            self._set(None)

    def _put_aside(self) -> None:
        known, leading = (self._latest(), self.just_closed(), self.in_hand), self.leading
        latest = max(filter(None, known), key=lambda each: each.left_at, default=None)
        if latest and leading and latest.key == leading.key:
            latest = replace(latest, way_back=leading.way_back, leads_until=leading.leads_until)
        self._set(latest)

    def _set(self, in_hand: InHand | None) -> None:
        before, self.in_hand = self.leading, in_hand
        is_only_here = in_hand is not None and in_hand is self._closed
        self._tasks.revision += before != self.leading or is_only_here
        self._hold_task()

    def _hold_task(self) -> None:
        returns, held = self._activity.returns, None
        if leading := self.leading:
            held = DeferredTask(leading.way_back, leading.left_at, put_off=False)
            returns.parts.setdefault(leading.way_back.task_id, leading.parts)
        returns.hold("in_hand", held)

    def _latest(self) -> InHand | None:
        latest = max(self._candidates(), key=lambda each: each[2], default=None)
        return self._describe(*latest) if latest else None

    def _candidates(self) -> Iterator[tuple[Task, Document, float]]:
        """Each with its main document, and when it was last seen. The first wins a draw."""
        activity = self._activity
        if (work := self._focus.work) and self._focus.is_on:
            yield (
                work.task,
                work.main,
                max(each.seen_at for each in (work.main, *work.task.members)),
            )
        activity.count_front()
        if activity.task and (main := activity.main()) and activity.is_enough():
            yield activity.task, main, self._clock.wall if activity.visit else activity.task.seen_at
        for left in self._tasks.open:
            set_aside = left.status.lapsed or left.status.answer in ("later", "dismiss")
            if self._clock.present - left.timers.wait_from <= LATELY and not set_aside:
                yield left.task, left.main, left.departure.at

    def _describe(self, task: Task, main: Document, left_at: float) -> InHand:
        way_back = way_back_to(self._activity.returns.id_of(main) or "", main)
        return InHand(main.place.key, way_back, left_at, parts_of(task, main), last_steps(task))
