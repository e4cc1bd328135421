"""Runs the parts of task tracking in step with events and time."""

from datetime import tzinfo
from math import inf

from guardian.engine.tasks.desk import Desk
from guardian.engine.tasks.detector import Detector
from guardian.engine.tasks.pacing import Hold, Pacing
from guardian.engine.tasks.places import PlaceReader, WindowInfo
from guardian.engine.tasks.profile import Profile
from guardian.engine.tasks.records import Record
from guardian.engine.tasks.shelf import Shelf
from guardian.engine.tasks.situation import SituationWatch
from guardian.engine.tasks.timing import Clock, Thresholds
from guardian.engine.tasks.views import Situation
from guardian.settings.schema import Settings
from monitor import events
from monitor.events import IDLE_AFTER, Event, Focus

_TICK = 0.001  # past a deadline, so that rounding never leaves it just ahead


class Follower:
    """Between events nothing changes but at deadlines, and `review` finds the next of those."""

    def __init__(
        self, settings: Settings, zone: tzinfo, reader: PlaceReader, profile: Profile
    ) -> None:
        limits = Thresholds(settings.nudges)
        self.current: Focus | None = None
        self.current_has_closed = False  # and nothing has come to the front since
        self.records: list[Record] = []
        self.clock = clock = Clock()
        self.shelf = shelf = Shelf(clock, limits, profile, self.records)
        self.desk = desk = Desk(clock, shelf, reader, profile, self.records, zone)
        self.detector = Detector(settings.nudges, clock, desk, shelf, profile, reader)
        self.pacing = Pacing(clock, settings, zone, limits)
        self._reader = reader
        self._watch = SituationWatch(clock, limits)
        self.situation = self._watch.now
        self._meeting_began_desk = 0.0
        self._closings_show = False  # only a live watcher tells of closed windows, or of input
        self._due = inf  # by `Clock.total`

    def configure(self, settings: Settings, zone: tzinfo) -> None:
        limits = self._watch.limits = Thresholds(settings.nudges)
        self.shelf.limits = self.desk.rhythm.limits = limits
        self.pacing.configure(settings, zone, limits)
        self.detector.nudges, self.desk.zone = settings.nudges, zone
        self._watch.respect_dnd = settings.delivery.respect_do_not_disturb
        self.review()

    def observe(self, event: Event) -> None:
        self.advance(event.t)
        if isinstance(event, events.Input):
            self._closings_show = True
            changed = self.desk.take_input(event.keys, event.clicks)
            if event.keys:
                self.pacing.last_key = self.clock.total
            if self.situation.presenting and self._watch.see_keys(event.keys):
                changed = True
            if not changed:
                return
        elif isinstance(event, Focus):
            self.see(event)
        else:
            self._take(event)
        self.review()

    def advance(self, now: float) -> None:
        clock = self.clock
        clock.notice_setback(now)
        while (due := clock.wall + self._due - clock.total) <= now:
            clock.run_to(due, self._is_at_desk(), self.situation.meeting)
            self.review()
        clock.run_to(now, self._is_at_desk(), self.situation.meeting)

    def wake_at(self) -> float | None:
        seconds = self._due - self.clock.total
        if self.may_speak() and (hold := self.hold()):
            seconds = min(seconds, hold.seconds + _TICK)
        return None if seconds == inf else self.clock.wall + max(seconds, _TICK)

    def stop_watching(self, now: float) -> None:
        self.advance(now)
        self.desk.end_visit()
        self.desk.front, self.desk.unwatched, self.current = None, True, None
        self._watch.lose_sight()
        self.review()

    def see(self, focus: Focus) -> None:
        reader, window = self._reader, WindowInfo(focus.app, focus.title)
        place = reader.private(focus.app) if focus.private else reader.place_of(window)
        if self.current is None:
            self.pacing.settle(self.shelf.limits.settle)
        self.current, self.current_has_closed = focus, False
        self._watch.see(focus, place, self._closings_show)
        if place.kind != "lock":
            self.desk.see(focus, place, present=self.situation.away is None)

    def _take(self, event: Event) -> None:
        match event:
            case events.Gesture():
                self.desk.take_gesture(event.kind)
                if event.kind == "close":
                    self._watch.see_closed(None)
            case events.Closed():
                self._closings_show = True
                if self.current and self.current.window == event.window:
                    self.current_has_closed = True
                self._notice_unknown_call(event.window)
                self._watch.see_closed(event.window)
                self.desk.note_closed(event.window)
                self.shelf.note_closed(event.window)
            case events.Attention():
                label = self._reader.label(event.app)
                self.desk.triggers.note_attention(label, self.clock.total)
            case events.Away():
                self._watch.set_away(event.reason)
            case events.Back():
                self._watch.set_away(None)
            case events.Call():
                self._watch.set_microphone(event.app, event.on)
            case events.Dnd():
                self._watch.set_dnd(event.on)

    def review(self) -> None:
        self._watch.update()
        if self._watch.now is not self.situation:
            before, self.situation = self.situation, self._watch.now
            self._follow_presence(before, self.situation)
            self._follow_meeting(before, self.situation)
        at_desk = self._is_at_desk()
        by_wall = min(self._watch.seconds_to_change() or inf, self.desk.shelve_if_stale())
        by_desk = self.desk.review()
        self.detector.ripe = []
        if self.shelf.open:
            ended, next_ends = self.detector.release_appointments()
            if ended:
                self._note_meeting_over()
            by_wall = min(by_wall, next_ends, self.shelf.lapse(absent=not at_desk))
            by_desk = min(by_desk, self.detector.review())
        if not self.may_speak():
            self.pacing.stop_waiting()
        self._due = self.clock.total + min(by_wall, by_desk if at_desk else inf) + _TICK

    def _follow_presence(self, before: Situation, now: Situation) -> None:
        desk, clock = self.desk, self.clock
        if now.away:
            listening = desk.front is not None and desk.front.place.kind == "meeting"
            if now.away == "idle" and listening and now.meeting:
                return  # the stay in the call goes on
            unattended = 0.0
            if now.away == "idle" and not before.away and desk.visit:
                unattended = min(IDLE_AFTER, clock.desk - desk.visit.last_typing)
                clock.desk -= unattended
            desk.end_visit(unattended)
            desk.rhythm.note_absence()
        elif before.away:
            self.pacing.settle(self.shelf.limits.settle)
            if desk.visit is None:
                desk.begin_visit()

    def _follow_meeting(self, before: Situation, now: Situation) -> None:
        triggers, clock = self.desk.triggers, self.clock
        if now.meeting and not before.meeting:
            triggers.meeting_began, self._meeting_began_desk = clock.total, clock.desk
        elif before.meeting and not now.meeting:
            unseen = self._watch.unseen_end
            real = clock.total - unseen - triggers.meeting_began >= self.shelf.limits.real_meeting
            last_seen = max(clock.desk - unseen, self._meeting_began_desk)
            if real and self.detector.note_meeting_ended(self._meeting_began_desk, last_seen):
                self._note_meeting_over()
        if before.presenting and not now.presenting:
            self.pacing.settle(self.shelf.limits.after_meeting)

    def _notice_unknown_call(self, closed: str) -> None:
        front, now = self.desk.front, self.clock.desk
        in_front = front is not None and front.window == closed and not front.worked_in
        if in_front and self._watch.was_listening() and self.detector.note_meeting_ended(now, now):
            self._note_meeting_over()

    def _note_meeting_over(self) -> None:
        self.pacing.meeting_ended = self.clock.total
        self.pacing.settle(self.shelf.limits.after_meeting)

    def _is_at_desk(self) -> bool:
        return self.current is not None and self.situation.away is None

    def may_speak(self) -> bool:
        now = self.situation
        held = now.meeting or now.presenting or now.dnd
        return bool(self.detector.ripe) and not held and self._is_at_desk()

    def hold(self) -> Hold | None:
        return self.pacing.hold(any(left.after_meeting for left in self.detector.ripe))
