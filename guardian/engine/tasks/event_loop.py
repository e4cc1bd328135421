"""Runs the parts of task tracking in step with events and time."""

from collections.abc import Callable, Iterator
from datetime import tzinfo
from math import inf

from guardian.engine.tasks.activity import Activity
from guardian.engine.tasks.clocks import NEVER, START, ElapsedTime, PresentTime
from guardian.engine.tasks.coming_back import ComingBack
from guardian.engine.tasks.context import Context
from guardian.engine.tasks.detector import Detector
from guardian.engine.tasks.document import Document
from guardian.engine.tasks.fact_events import FactEvents
from guardian.engine.tasks.focus import FocusWatch
from guardian.engine.tasks.note_arrivals import NoteArrivals
from guardian.engine.tasks.pacing import Hold, Pacing
from guardian.engine.tasks.situation import SituationWatch
from guardian.engine.tasks.task import Task
from guardian.engine.tasks.task_list import TaskList
from guardian.engine.tasks.thresholds import TICK
from guardian.engine.tasks.views import Situation
from guardian.settings.schema import Settings
from monitor import events
from monitor.addresses import site_of
from monitor.events import IDLE_AFTER, Event, Focus


class EventLoop:
    """Between events nothing changes but at deadlines, and `_review` finds the next of those."""

    def __init__(self, context: Context) -> None:
        self._context, self._clock, self._limits = context, context.clock, context.limits
        self._tasks = TaskList(context)
        self._activity = Activity(context, self._tasks)
        self._detector = Detector(context, self._activity, self._tasks)
        self._facts = FactEvents(context, self._activity, self._tasks)
        self._pacing, self._watch = Pacing(context), SituationWatch(context)
        self.intent = FocusWatch(context, self._activity, self._tasks)
        self._coming_back = ComingBack(context, self._activity, self._tasks, self.intent)
        self.arrivals = NoteArrivals(context, self._activity)
        self.situation = self._watch.now
        self.is_back_at_desk = False  # until the engine has acted on it
        self._off_the_desk_from: ElapsedTime = NEVER
        self._focus: Focus | None = None  # None while not watching
        self._has_started = False  # the person has been seen, if only before an empty desktop
        self._is_stopped = False
        self._focus_has_closed = False  # and nothing has come to the front since
        self._meeting_began: PresentTime = START
        self._closings_show = False  # only a live watcher tells of closed windows, or of input
        self._deadline = ElapsedTime(inf)

    @property
    def current(self) -> Focus | None:
        return None if self._focus_has_closed else self._focus

    @property
    def is_watching(self) -> bool:
        return self._focus is not None

    def configure(self, settings: Settings, zone: tzinfo) -> None:
        self._context.settings, self._context.zone = settings, zone
        self._limits.configure(settings.nudges)
        self._pacing.note_new_settings()
        self._review()

    def observe(self, event: Event) -> None:
        self.advance(event.t)
        if isinstance(event, events.Input):
            self._closings_show = True
            changed = self._activity.take_input(event.keys, event.clicks)
            if event.keys:
                self._pacing.last_key = self._clock.elapsed
            if self.situation.presenting and self._watch.see_keys(event.keys):
                changed = True
            if not changed:
                return
        elif isinstance(event, Focus):
            self._see(event)
        elif isinstance(event, events.Evidence):
            self._take_evidence(event)
        else:
            self._take(event)
        self._review()

    def advance(self, now: float) -> None:
        clock = self._clock
        if now != clock.wall:
            clock.notice_setback(now)
        while (due := self._deadline + clock.wall - clock.elapsed) <= now:
            clock.run_to(due, self._is_present(), self.situation.meeting)
            self._review()
        if now > clock.wall:  # often it is not, as each question after an event advances again
            clock.run_to(now, self._is_present(), self.situation.meeting)

    def wake_at(self) -> float | None:
        """The next moment at which anything may change, always later than the last one seen."""
        seconds = self._deadline - self._clock.elapsed
        if self._may_nudge() and (hold := self._hold()):
            seconds = min(seconds, hold.seconds + TICK)
        return None if seconds == inf else self._clock.wall + max(seconds, TICK)

    def stop_watching(self, now: float) -> None:
        """Until the next `Focus`. No interruption is inferred from the gap."""
        self.advance(now)
        self._activity.end_visit()
        self._activity.front, self._activity.unwatched, self._focus = None, True, None
        self._is_stopped = True
        self._watch.lose_sight()
        self._facts.drop_commands()
        self._review()

    def keep_parts(self, *more: tuple[str, Task, Document]) -> None:
        """Once the deferred tasks may have changed. An address goes with the end of its task."""
        self._tasks.revision += self._activity.returns.keep_parts((*more, *self._deferred_work()))

    def _deferred_work(self) -> Iterator[tuple[str, Task, Document]]:
        """Of two with one id, the later knows better."""
        task, returns = self._activity.task, self._activity.returns
        for left in self._tasks.open:
            yield left.id, left.task, left.main
        for member in task.members if task and returns.deferred() else ():
            task_id = returns.id_of(member)
            if task and task_id and (task_id not in returns.parts or self._activity.is_enough()):
                yield task_id, task, member
        if (intention := self.intent.intention) and intention.task_id and intention.main:
            yield intention.task_id, intention.task, intention.main

    def _see(self, focus: Focus) -> None:
        reader, app, site = self._context.reader, focus.app, site_of(focus.address)
        place = reader.private(app) if focus.private else reader.read(app, focus.title, site)
        if self._focus is None:
            self._pacing.settle(self._limits.settle)
        self._focus, self._focus_has_closed = focus, False
        self._has_started, self._is_stopped = True, False
        self._watch.see(focus, place, self._closings_show)
        if place.kind != "lock":
            self._activity.see(focus, place, present=self.situation.away is None)
            self._facts.see_page(focus)
            self._facts.notice_ends_seen()

    def _take(self, event: Event) -> None:
        match event:
            case events.Active():
                self._activity.take_activity(event.on)
            case events.Gesture():
                self._activity.take_gesture(event.kind)
                if event.kind == "close":
                    self._watch.see_closed(None)
            case events.Closed():
                self._closings_show = True
                if self._focus and self._focus.window == event.window:
                    self._focus_has_closed = True
                self._notice_unknown_call(event.window)
                self._watch.see_closed(event.window)
                self._note_closed(lambda document: document.window == event.window)
            case events.Attention():
                label = self._context.reader.label(event.app)
                self._activity.triggers.note_attention(label, self._clock.elapsed)
            case events.Away():
                self._watch.set_away(event.reason)
            case events.Back():
                self._has_started = True
                self._watch.set_away(None)
            case events.Call():
                self._watch.set_microphone(event.app, event.on)
            case events.Dnd():
                self._watch.dnd = event.on

    def _take_evidence(self, event: events.Evidence) -> None:
        match event:
            case events.TabClosed():
                if self._focus and self._focus.tab == event.tab:
                    self._watch.see_closed(None)
                self._note_closed(lambda document: document.facts.tab == event.tab)
            case events.Unsent():
                if self._facts.take_unsent(event) and self.current:
                    self._see(self.current)  # the tab may have moved on behind its draft
                    self._facts.take_unsent(event)
            case events.FileShown():
                self._facts.take_file(event)
            case events.FileWritten():
                self._facts.take_write(event)
            case events.Command():
                self._facts.take_command(event)

    def _note_closed(self, was_in_it: Callable[[Document], bool]) -> None:
        self.keep_parts()
        self._coming_back.note_closing(was_in_it)
        self._activity.note_closed(was_in_it)
        self._tasks.note_closed(was_in_it)

    def _review(self) -> None:
        self._watch.update()
        if self._watch.now is not self.situation:
            before, self.situation = self.situation, self._watch.now
            self._note_presence(before, self.situation)
            self._note_meeting(before, self.situation)
        present = self._is_present()
        by_wall = min(self._watch.seconds_to_change(), self._activity.leave_if_stale())
        by_presence = self._activity.review()
        if self._tasks.open:
            ended, next_ends = self._detector.release_appointments()
            if ended:
                self._note_meeting_over()
            by_wall = min(by_wall, next_ends, self._tasks.lapse(absent=not present))
        verdicts = self._detector.review()
        focus_by_wall, focus_by_presence = self.intent.review(self.situation, self._pacing.last_key)
        leading = self._coming_back.review(
            self.situation, self._has_started and not self._is_stopped
        )
        by_wall = min(by_wall, focus_by_wall)
        by_presence = min(by_presence, verdicts, focus_by_presence, leading, self.arrivals.review())
        if not self._may_nudge():
            self._pacing.stop_waiting()
        self._deadline = self._clock.elapsed + min(by_wall, by_presence if present else inf) + TICK

    def _note_presence(self, before: Situation, now: Situation) -> None:
        activity, clock = self._activity, self._clock
        self._note_desk(before, now)
        if now.away:
            listening = activity.front is not None and activity.front.place.kind == "meeting"
            if now.away == "idle" and listening and now.meeting:
                return  # the stay in the call goes on
            unattended = 0.0
            if now.away == "idle" and not before.away and activity.visit:
                unattended = min(IDLE_AFTER, clock.present - activity.visit.last_typing)
                clock.present -= unattended
            activity.end_visit(unattended)
            activity.concentration.note_absence()
        elif before.away:
            self._pacing.settle(self._limits.settle)
            if activity.visit is None:
                activity.begin_visit()

    def _note_desk(self, before: Situation, now: Situation) -> None:
        """Whoever reads, or listens to a meeting, is idle and there all the same."""
        elapsed, limits = self._clock.elapsed, self._limits
        if not now.away:
            self.is_back_at_desk |= bool(before.away) and elapsed >= self._off_the_desk_from
            return
        if now.away != "idle":
            seconds = limits.brief
        else:
            seconds = inf if now.meeting or now.presenting else limits.off_the_desk
        earlier = self._off_the_desk_from if before.away else elapsed + inf
        self._off_the_desk_from = min(earlier, elapsed + seconds)

    def _note_meeting(self, before: Situation, now: Situation) -> None:
        triggers, clock = self._activity.triggers, self._clock
        if now.meeting and not before.meeting:
            triggers.meeting_began, self._meeting_began = clock.elapsed, clock.present
        elif before.meeting and not now.meeting:
            unseen, began = self._watch.unseen_end, self._meeting_began
            real = clock.elapsed - unseen - triggers.meeting_began >= self._limits.real_meeting
            last_seen = max(clock.present - unseen, began)
            if real and self._detector.note_meeting_ended(began, last_seen):
                self._note_meeting_over()
        if before.presenting and not now.presenting:
            self._pacing.settle(self._limits.after_meeting)

    def _notice_unknown_call(self, closed: str) -> None:
        front, now = self._activity.front, self._clock.present
        in_front = front is not None and front.window == closed and not front.worked_in
        if in_front and self._watch.was_listening() and self._detector.note_meeting_ended(now, now):
            self._note_meeting_over()

    def _note_meeting_over(self) -> None:
        self._pacing.meeting_ended = self._clock.elapsed
        self._pacing.settle(self._limits.after_meeting)

    def _is_present(self) -> bool:
        return self._focus is not None and self.situation.away is None

    def _may_nudge(self) -> bool:
        if not self._detector.due or self.intent.is_on:
            return False
        now = self.situation
        return self._is_present() and not (now.meeting or now.presenting or now.dnd)

    def _hold(self) -> Hold | None:
        after_meeting = any(left.has("after_meeting") for left in self._detector.due)
        return self._pacing.hold(after_meeting, self._activity.hands.are_busy)
