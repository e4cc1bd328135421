"""A focus from its beginning to its end, and when there is something to say of it."""

from collections.abc import Callable
from math import ceil, inf
from typing import Literal

from guardian.durations import MINUTE, spell_duration
from guardian.engine.tasks.activity import Activity
from guardian.engine.tasks.catalog import MADE_IN
from guardian.engine.tasks.clocks import ElapsedTime
from guardian.engine.tasks.context import Context
from guardian.engine.tasks.document import Document
from guardian.engine.tasks.drift import Drift
from guardian.engine.tasks.intention import Intention
from guardian.engine.tasks.parts import way_back_to
from guardian.engine.tasks.task import Task
from guardian.engine.tasks.task_list import TaskList
from guardian.engine.tasks.thresholds import ANSWER_AWAITED, LAPSE, MORE_TIME, TYPING_A_COMMAND
from guardian.engine.tasks.views import DeferredTask, FocusView, Situation
from guardian.engine.tasks.work_in_front import Work, WorkInFront

Notice = Literal["drift", "focus_end"]


class FocusWatch:
    def __init__(self, context: Context, activity: Activity, tasks: TaskList) -> None:
        self.intention: Intention | None = None
        self.due: Notice | None = None
        self._context, self._activity, self._tasks = context, activity, tasks
        self._clock, self._limits = context.clock, context.limits
        self.in_front = WorkInFront(context, activity, tasks)
        self._drift: Drift | None = None
        self._looks: tuple[object, ...] = ()

    @property
    def is_on(self) -> bool:
        return self.intention is not None and self.intention.phase == "on"

    @property
    def work(self) -> Work | None:
        intention = self.intention
        return Work(intention.task, intention.main) if intention and intention.main else None

    def begin(self, text: str, seconds: float | None, in_quiet: bool, in_terminal: bool) -> bool:
        """False if there is neither a text, nor any work to name it after."""
        work, clock = self.in_front.find(text, in_terminal), self._clock
        name = self.in_front.name_of(work) if work else ""
        if not (text := text or name):
            return False
        ends = None if seconds is None else clock.elapsed + seconds
        self.end()
        self.adopt(
            Intention(
                text, clock.wall, clock.elapsed, ends, in_quiet, text == name, last_on=clock.free
            )
        )
        if work:
            self._be_about(work)
        return True

    def adopt(self, intention: Intention | None) -> None:
        """None drops it, with no record."""
        self.intention, self.due = intention, None
        self._drift = Drift(intention, self._context, self._activity) if intention else None
        self._tasks.revision += 1
        self._hold_task()

    def end(self, *, done: bool = False) -> None:
        """One that is stopped at once was a slip, and is not recorded."""
        if (intention := self.intention) is None:
            return
        self._count()
        past = intention.record(self._clock.elapsed, done)
        if past.outcome != "stopped" or past.end - past.start >= MINUTE:
            self._context.records.append(past)
        self.adopt(None)

    def extend(self, seconds: float | None) -> None:
        """From its end, or from now if it is over or has none."""
        intention = self.intention
        assert intention
        now, ends = self._clock.elapsed, intention.ends
        usual = MORE_TIME if ends is None else min(ends - intention.began, MORE_TIME)
        intention.ends = max(now, now if ends is None else ends) + (seconds or usual)
        if intention.phase != "on":
            intention.phase, intention.last_on = "on", self._clock.free
            self.adopt(intention)
        self._tasks.revision += 1

    def accept_drift(self) -> str | None:
        """The name of what is part of it from now on, if the person is away from it."""
        if self._drift is None or (document := self._drift.instead) is None:
            return None
        intention = self.intention
        if intention and self._is_guessed(intention) and document.place.kind != "private":
            self._be_about(Work(Task([document]), document))
        self._drift.accept_trip()
        self._tasks.revision += 1
        whole = intention and document.place.context in intention.topics
        return document.place.context if whole else document.place.name

    def note_told(self, notice: Notice) -> None:
        if (intention := self.intention) is None:
            return
        if notice == "focus_end" and intention.phase == "over":
            intention.phase, intention.told = "told", self._clock.present
        elif notice == "drift":
            intention.alarmed, intention.last_alarm = True, self._clock.present
            intention.ignored += 1  # until it is heeded
        # No nudge is to say the same again.
        if (left := self._tasks.find(intention.task_id or "")) and left.status.is_undecided:
            left.status.nudged_at = self._clock.wall
            self._tasks.apply(left, "nudge")
        self._tasks.revision += 1

    def review(self, situation: Situation, last_key: ElapsedTime) -> tuple[float, float]:
        """The seconds until anything may change: by the clock, and at the desk."""
        self.due, waits = None, (inf, inf)
        if self.intention is None and self._looks == (None, False, False):
            return waits
        if self.intention and self._drift:
            if self.intention.phase == "on":
                waits = self._review_on(self.intention, self._drift, situation)
            if self.intention and self.intention.phase != "on":
                waits = self._review_over(self.intention, last_key)
            self._hold_task()
        if (looks := (self.due, self._is_drifting(), self.is_on)) != self._looks:
            self._tasks.revision += bool(self._looks)
            self._looks = looks
        return waits

    def view(self) -> FocusView | None:
        if (intention := self.intention) is None:
            return None
        clock, main, ends = self._clock, intention.main, intention.ends
        instead = self._drift.instead if self._drift else None
        where = f", and are now in {instead.place.context}" if instead else ""
        return FocusView(
            text=intention.text,
            task_id=intention.task_id,
            name=self._activity.name_of(intention.task, main) if main else "",
            began_at=intention.began_at,
            ends_at=None if ends is None else clock.wall + (ends - clock.elapsed),
            drifting=self._is_drifting(),
            over=intention.phase != "on",
            summary=self._time_left(intention) if self.is_on else self.how_it_went(),
            drift=f"You left it {spell_duration(intention.away)} ago{where}.",
            in_quiet=intention.in_quiet,
            proposed=intention.proposed,
        )

    def how_it_went(self) -> str:
        intention = self.intention
        assert intention
        self._count()
        on, off = intention.seconds_on, intention.seconds_off
        if on + off < 1:
            return "You did not seem to work on it."
        if off < min(MINUTE, on / 10):
            return f"You stayed with it for {spell_duration(on + off)}."
        return f"You spent {spell_duration(on)} on it, and {spell_duration(off)} elsewhere."

    def forget(self, is_erased: Callable[[Document], bool], in_its_time: bool) -> None:
        """It ends with its main document, which it may be named after."""
        if (intention := self.intention) is None:
            return
        if is_erased(intention.main) if intention.main else in_its_time:
            self.adopt(None)
            return
        intention.task.remove(is_erased)
        intention.topics = [member.place.key for member in intention.task.members]
        self.adopt(intention)

    def _count(self) -> None:
        """Not once its time is up: where the person goes after that is not followed."""
        if self._drift and self.is_on:
            self._drift.count()

    def _review_on(
        self, intention: Intention, drift: Drift, situation: Situation
    ) -> tuple[float, float]:
        clock, finding = self._clock, self._find_work(intention)
        by_presence = min(finding, drift.review(situation))
        if intention.ends is None:
            by_wall = intention.last_on + LAPSE - clock.free
        elif (by_wall := intention.ends - clock.elapsed) <= 0:
            intention.phase = "over"
            return inf, inf
        if by_wall <= 0:  # one with no length would else go on for ever
            self.end()
            return inf, inf
        if drift.standing == "off" and intention.drift >= 1:
            pause = self._limits.between_alarms * 2 ** (intention.ignored - 1)
            remaining = intention.last_alarm + pause - clock.present if intention.ignored else 0
            self.due = None if remaining > 0 else "drift"
            by_presence = min(by_presence, remaining if remaining > 0 else inf)
        return by_wall, by_presence

    def _review_over(self, intention: Intention, last_key: ElapsedTime) -> tuple[float, float]:
        """The notice waits for a pause in typing. Hours later, it would be no news."""
        clock, limits = self._clock, self._limits
        since = clock.elapsed - (intention.ends or intention.began)
        unanswered = clock.present - intention.told if intention.phase == "told" else 0
        if since >= LAPSE or unanswered >= ANSWER_AWAITED:
            self.end()
            return inf, inf
        if intention.phase == "told":
            return LAPSE - since, ANSWER_AWAITED - unanswered
        typing = min(last_key + limits.typing_pause - clock.elapsed, limits.typing_wait - since)
        self.due = None if typing > 0 else "focus_end"
        return typing if typing > 0 else LAPSE - since, inf

    def _find_work(self, intention: Intention) -> float:
        """It may be stated before its document is opened. Returns the seconds until that shows."""
        visit, grouping, main = self._activity.visit, self._activity.grouping, intention.main
        if visit is None or visit.document is main or visit.is_aside:
            return inf
        document = visit.document
        if main and self._activity.saved_as == (main, document):
            intention.task.remove(lambda member: member is main)
            self._be_about(Work(intention.task, document))
            return inf
        if main is None:
            may_be_it = document.place.kind != "files"
        elif intention.seconds_on_main >= self._limits.min_stay:
            may_be_it = False
        else:
            by_guess = document.place.kind in MADE_IN and self._is_guessed(intention)
            is_named = intention.names(document.place, grouping)
            may_be_it = (by_guess or is_named) and not intention.names(main.place, grouping)
        if not may_be_it:
            return inf
        if (remaining := self._limits.return_after - self._activity.stay()) > 0:
            return remaining
        if work := self.in_front.find(document.place.name):
            self._be_about(work)
        return inf

    def _is_guessed(self, intention: Intention) -> bool:
        """Its work had been left a while before it was stated, and has not been seen since."""
        main = intention.main
        if main is None or main is self._activity.front:
            return main is None
        return main.seen_at < intention.began_at - TYPING_A_COMMAND

    def _be_about(self, work: Work) -> None:
        """What is in front as they say so serves it too: a terminal, for one."""
        intention = self.intention
        assert intention
        self._activity.returns.hold("focus", None)
        intention.task_id, intention.main = self.in_front.id_for(work), work.main
        members = work.task.members[:]
        intention.task.members, intention.topics, intention.seconds_on_main = [], [], 0.0
        front = self._activity.front
        typed_in = [front] if front and front.place.kind == "terminal" else []
        for document in (*members, work.main, *typed_in):
            intention.take_in(document)
        self._tasks.revision += 1
        self._hold_task()

    def _hold_task(self) -> None:
        intention, held = self.intention, None
        if intention and intention.task_id and (main := intention.main):
            held = DeferredTask(way_back_to(intention.task_id, main), main.seen_at, put_off=False)
        self._activity.returns.hold("focus", held)

    def _is_drifting(self) -> bool:
        return self.is_on and self.intention is not None and self.intention.drift >= 1

    def _time_left(self, intention: Intention) -> str:
        if intention.ends is None:
            minutes = (self._clock.elapsed - intention.began) // MINUTE
            return f"{spell_duration(minutes * MINUTE)} so far" if minutes else "just begun"
        minutes = ceil(round(intention.ends - self._clock.elapsed) / MINUTE)
        return f"{spell_duration(max(minutes, 1) * MINUTE)} left"
