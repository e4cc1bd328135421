"""Judges the tasks that were left: which of them are forgotten now, and when to look again."""

from math import inf

from guardian.engine.tasks import confidence
from guardian.engine.tasks.activity import Activity
from guardian.engine.tasks.clocks import PresentTime
from guardian.engine.tasks.confidence import THRESHOLD, Adjustment, Signals, Verdict
from guardian.engine.tasks.context import Context
from guardian.engine.tasks.left_task import LeftTask
from guardian.engine.tasks.task_list import TaskList
from guardian.engine.tasks.thresholds import SHORTEST_WAIT


class Detector:
    def __init__(self, context: Context, activity: Activity, tasks: TaskList) -> None:
        self.due: list[LeftTask] = []  # for a nudge
        self.judges = True  # else it only gathers what there is to learn from
        self._context, self._activity, self._tasks = context, activity, tasks
        self._clock, self._limits, self._profile = context.clock, context.limits, context.profile
        self._verdicts: dict[tuple[object, ...], Verdict] = {}  # by all that tells them apart
        self._judged_on: tuple[object, ...] = ()

    def waited(self, left: LeftTask) -> float:
        return self._clock.present - left.timers.wait_from

    def is_excluded(self, left: LeftTask) -> bool:
        if not (never_for := self._context.settings.nudges.never_for):
            return False
        main, reader = left.main, self._context.reader
        own = [main.app, main.place.context]
        if main.place.site:  # the site may have been excluded under the name in its titles
            own += [main.place.site, reader.read(main.app, main.title).context]
        return any(reader.is_one_of(name, *own) for name in never_for)

    def verdict(self, left: LeftTask) -> Verdict:
        self._drop_old_verdicts()
        wandering, deep = self._concentration()
        return self._verdict(left, wandering, deep and self.waited(left) >= self._limits.deep_focus)

    def review(self) -> float:
        """Bring states and `due` up to date. Returns the seconds until they may change."""
        self._drop_old_verdicts()
        soonest, concentration, activity, self.due = inf, None, self._activity, []
        present, shortest = self._clock.present, SHORTEST_WAIT * self._limits.wait
        for left in self._tasks.open:
            if not left.status.is_undecided:
                continue
            signs, waited = left.evidence.signs, present - left.timers.wait_from
            if "diverted" not in signs:
                soonest = min(soonest, self._check_diverted(left, waited))
            too_early = waited < shortest and "after_meeting" not in signs
            if too_early or left.timers.appointment_ends is not None:
                waits: tuple[float, ...] = (shortest - waited,)
            else:
                concentration = concentration or self._concentration()
                waits = self._review_one(left, waited, *concentration)
            for seconds in waits:
                if 0 < seconds < soonest:
                    soonest = seconds
        if concentration and concentration[1] and not activity.is_at_work():
            soonest = min(soonest, activity.concentration.seconds_until_lost(activity.stay()))
        return soonest

    def note_meeting_ended(self, began: PresentTime, last_seen: PresentTime) -> bool:
        """Whether it left any work waiting."""
        found = False
        for left in self._tasks.open:
            for_it = began - self._limits.wait <= left.timers.wait_from <= last_seen
            waiting = left.status.is_undecided and left.departure.is_unfinished
            if waiting and (for_it or left.timers.appointment_ends is not None):
                _release(left)
                found = True
        return found

    def release_appointments(self) -> tuple[bool, float]:
        """Whether one has just ended, and the seconds until the next does."""
        found, soonest = False, inf
        for left in self._tasks.open:
            if (ends := left.timers.appointment_ends) is None:
                continue
            if ends > self._clock.wall:
                soonest = min(soonest, ends - self._clock.wall)
            else:
                _release(left)
                found = True
        return found, soonest

    def fix_features(self, left: LeftTask, signals: Signals) -> None:
        """Only once: later evidence would give away how long the person stayed away."""
        if left.example.features is None:
            left.example.features = left.features_with(signals, self._forget_rate(left))
            left.example.default_confidence = confidence.judge(signals, Adjustment(), 0).confidence

    def _forget_rate(self, left: LeftTask) -> float:
        return self._profile.forget_rate(left.main.place.context, left.evidence.left_for)

    def _concentration(self) -> tuple[bool, bool]:
        """Whether the person is wandering, and whether deep in work."""
        meter, stay = self._activity.concentration, self._activity.stay()
        return meter.is_wandering(stay), meter.is_deep(stay, self._activity.is_at_work)

    def _review_one(
        self, left: LeftTask, waited: float, wandering: bool, deep: bool
    ) -> tuple[float, ...]:
        wait, signs = self._limits.wait, left.evidence.signs
        until_held = self._check_held_by_chat(left) if "left_for_chat" in signs else 0.0
        if deep := deep and waited >= self._limits.deep_focus:
            signs.add("worked_elsewhere")
        if left.example.features is None and waited >= wait and left.departure.fact != "running":
            self.fix_features(left, left.signals(wandering, deep))
        if not self.judges:
            return wait - waited, until_held
        verdict = self._verdict(left, wandering, deep)
        waited_out = waited >= verdict.wait or "after_meeting" in signs
        due = waited_out and verdict.score > THRESHOLD and left.deserves_a_nudge
        if due != (left.status.state == "forgotten"):
            self._tasks.apply(left, "due" if due else "not_due")
        if due and self._context.settings.nudges.enabled:
            near = (visit := self._activity.visit) is not None and left in visit.returns_to
            if not near and not self.is_excluded(left):
                self.due.append(left)
        return wait - waited, verdict.wait - waited, until_held

    def _check_diverted(self, left: LeftTask, waited: float) -> float:
        """Returns the seconds until the present stay will have been a diversion."""
        visit = self._activity.visit
        diverting = visit is not None and visit.is_diversion and left not in visit.returns_to
        stay = self._activity.stay() if diverting else 0
        remaining = self._limits.diversion - left.evidence.diverted_time - stay
        absent = self._clock.free - left.timers.lapse_from - waited
        if remaining <= 0 or absent >= self._limits.excursion:
            left.evidence.signs.add("diverted")
            return inf
        return remaining if diverting else inf

    def _check_held_by_chat(self, left: LeftTask) -> float:
        """Many desktops hide calls for attention; a chat that holds the person long was one."""
        visit, evidence = self._activity.visit, left.evidence
        if visit is None or visit.document.place.context != evidence.left_for:
            return 0.0
        remaining = self._limits.held_by_chat - evidence.chat_time - self._activity.stay()
        if remaining <= 0:
            evidence.signs.add("held_by_chat")
        return remaining

    def _drop_old_verdicts(self) -> None:
        now = self._tasks.revision, self._profile.revision, self._context.settings
        if now != self._judged_on:
            self._judged_on, self._verdicts = now, {}

    def _verdict(self, left: LeftTask, wandering: bool, deep: bool) -> Verdict:
        """Most switches change nothing that a task is judged by."""
        evidence, closed = left.evidence, left.task.has_a_closed_window()
        seen = evidence.left_for, len(evidence.contexts), *evidence.signs
        grounds = left, left.main.place.context, wandering, deep, closed, seen
        if (verdict := self._verdicts.get(grounds)) is None:
            verdict = self._verdicts[grounds] = self._judge(left, left.signals(wandering, deep))
        return verdict

    def _judge(self, left: LeftTask, signals: Signals) -> Verdict:
        profile, sensitivity = self._profile, self._context.settings.nudges.sensitivity
        rate = self._forget_rate(left)
        if profile.model and profile.model.beats_default:
            rate = profile.model.chance_forgotten(left.features_with(signals, rate))
        refusals = profile.refusals(left.main.place.context)
        adjustment = confidence.adjust(rate, refusals, profile.dismissal_run, sensitivity)
        how, wait = left.departure, self._limits.wait
        researching = how.fact == "unwritten" and not left.evidence.contexts
        known = 0 if researching else confidence.KNOWN.get(how.fact, 0)
        return confidence.judge(signals, adjustment, wait, how.is_a_guess, known)


def _release(left: LeftTask) -> None:
    """The meeting or appointment that it was left for is over."""
    left.timers.appointment_ends = None
    left.evidence.signs.update(("after_meeting", "called_away", "diverted"))
    left.evidence.signs.discard("worked_elsewhere")
