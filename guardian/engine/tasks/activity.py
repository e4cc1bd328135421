"""Follows the person from window to window: which task is current, left, or taken up again."""

from collections.abc import Callable, Set
from datetime import datetime
from math import inf

from guardian.engine.tasks.attention import Concentration, Triggers
from guardian.engine.tasks.clocks import NEVER, ElapsedTime, PresentTime, WallTime
from guardian.engine.tasks.context import Context
from guardian.engine.tasks.document import Document
from guardian.engine.tasks.documents import Documents
from guardian.engine.tasks.grouping import Grouping
from guardian.engine.tasks.hands import Hands
from guardian.engine.tasks.leaving import Leaving
from guardian.engine.tasks.left_task import LeftTask
from guardian.engine.tasks.places import Place
from guardian.engine.tasks.returns import Returns
from guardian.engine.tasks.task import Task
from guardian.engine.tasks.task_list import TaskList
from guardian.engine.tasks.thresholds import INPUT_TRUSTED, LAPSE, WORK_GAP
from guardian.engine.tasks.visit import Visit
from monitor.events import Focus, GestureKind


class Activity:
    def __init__(self, context: Context, tasks: TaskList) -> None:
        self.grouping, self.triggers, self.returns = Grouping(), Triggers(), Returns(context)
        self.documents = Documents(self.grouping)
        self.concentration = Concentration(context.limits)
        self.hands = Hands(context.clock)
        self.task: Task | None = None
        self.visit: Visit | None = None
        self.front: Document | None = None
        self.saved_as: tuple[Document, Document] | None = None  # if that led to `front`
        self.unwatched = True  # whatever happened since `task` was last seen, we missed it
        self._context, self._tasks = context, tasks
        self._clock, self._limits, self._profile = context.clock, context.limits, context.profile
        self._leaving = Leaving(context, tasks, self.triggers, self.returns)
        self._last_input: PresentTime = NEVER
        self._topic = ""

    def main(self) -> Document | None:
        return self.task.main() if self.task else None

    def is_ruled_out(self, document: Document) -> bool:
        """A page may have been called "not a task" before the browser told its site."""
        place, is_ruled_out = document.place, self._profile.is_ruled_out
        if place.mark == "distraction":  # even with a draft in it
            return True
        by_title = self._context.reader.read(document.app, document.title) if place.site else None
        return is_ruled_out(place.key) or (by_title is not None and is_ruled_out(by_title.key))

    def name_of(self, task: Task, main: Document) -> str:
        return self._profile.task_name(task.places(main)) or main.place.name

    def stay(self) -> float:
        visit, now = self.visit, self._clock.present
        return now - visit.began if visit and now > visit.began else 0.0

    def is_at_work(self) -> bool:
        visit = self.visit
        if visit is None or visit.is_aside:
            return False
        is_reading = visit.document.place.kind == "reader"
        return is_reading or self.main() is not None or self._shows_work(visit, self.stay())

    def see(self, focus: Focus, place: Place, present: bool) -> None:
        place = self.documents.apart_from_draft(place, focus)
        document = behind = self.documents.behind(place, focus)
        if document is None:
            document = self.documents.shown_by(place, focus)
        unread_before, moved = document.place.unread, document is not self.front
        if moved:
            self._notice_saved_as(document, focus)
            self.end_visit()
            self._notice_sent(document)
            self.documents.set_origin(document)
            unread_before = unread_before if document.left > NEVER else 0
        if behind is None:
            document.show(place, focus, self._clock.elapsed)
        elif place.in_terminal:
            document.title = focus.title
        self.front, document.seen_at = document, self._clock.wall
        if present and self.visit is None:
            self.begin_visit(unread_before)
        finishing = place.finishing and (place.in_terminal or behind is not None)
        if self.visit and (finishing or self.visit.finishing):
            self.visit.finishing = finishing  # a message or a file name is typed meanwhile
            self.visit.offered_to_save = True
            if place.in_terminal or not document.facts.path:  # else the file will tell
                document.finish(self._clock.elapsed)

    def take_input(self, keys: int, clicks: int) -> bool:
        """Whether it may have been the return to a task."""
        self._last_input, visit = self._clock.present, self.visit
        if visit is None:
            return False
        visit.keys += keys
        if visit.finishing and visit.document.facts.path:
            return False
        if not visit.document.take_input(keys, clicks, self._clock.elapsed):
            return False
        visit.last_typing, visit.offered_to_save = self._clock.present, False
        if visit.returns_to and visit.document.worked_in:
            self._resume(visit)
            return True
        return self.returns.is_awaited(visit)

    def take_activity(self, on: bool) -> None:
        if on:
            self.hands.start()
        else:
            self._take_steady_input(*self.hands.stop())

    def take_gesture(self, kind: GestureKind) -> None:
        if self.visit is None:
            return
        document = self.visit.document
        if self.visit.returns_to and document.worked_in:
            self._resume(self.visit)
        if kind != "submit" or not (self.task and self.task.is_tried_out_in(document)):
            document.take_gesture(kind, self._clock.elapsed)

    def follow_draft(self) -> None:
        """A chat, or the like, is a task for as long as it holds unsent text."""
        if self.visit is None or not self.visit.is_aside:
            return
        if self.visit.document.facts.unsent:
            self.take_up_front()
        else:
            self.visit.document.begin_afresh()
            self.task = None

    def taken_up_in(self, document: Document) -> list[LeftTask]:
        """A document that would serve two tasks does not join them if they are filed apart."""
        filed = self.grouping.filed
        found = [left for left in self._tasks.open if left.is_taken_up_in(document, self.grouping)]
        if not filed.by_key:
            return found
        tasks = (self.task, *(left.task for left in reversed(found)))
        name = next(filter(None, (task.given_name(filed) for task in tasks if task)), None)
        return [left for left in found if left.task.given_name(filed) in (None, name)]

    def take_up_front(self) -> None:
        if self.visit:
            self._resume(self.visit)

    def suspend_late(self, document: Document, left: LeftTask | None) -> None:
        """For what turns out to be a task, or a new spell of one, only after it was left."""
        task = left.task if left else Task([document])
        task.seen_at, task.seen_free = document.seen_at, self._clock.free
        if left:
            self._tasks.apply(left, "return")
        if (late := self._leaving.suspend(task)) and self.visit:
            self.visit.count_as_destination([late], self._limits)

    def count_front(self) -> None:
        """So that the stay so far counts, as it otherwise does only at its end."""
        if visit := self.visit:
            self._take_steady_input(*self.hands.count())
            visit.document.worked_in = self._shows_work(visit, self.stay())

    def is_enough(self) -> bool:
        """Whether what is in hand can be called a task, the stay so far included."""
        task, visit = self.task, self.visit
        if task is None:
            return False
        stay = self.stay() if visit and visit.document.worked_in else 0.0
        return task.is_enough(self._limits) or task.work() + stay >= self._limits.min_work

    def note_closed(self, was_in_it: Callable[[Document], bool]) -> None:
        if self.task:
            self.task.note_closed(was_in_it, self._clock.elapsed)
        if self.front and was_in_it(self.front):
            self.front.closed = self._clock.elapsed
            self.end_visit()
            self.front = None
        self._end_if_closed()

    def begin_visit(self, unread_before: int | None = None) -> None:
        """`unread_before` is None if the window was in front all along."""
        document, clock = self.front, self._clock
        if document is None:
            return
        place, label = document.place, self._context.reader.label(document.app)
        since = clock.elapsed - self._limits.trigger
        called = unread_before is not None and (
            self.triggers.calls_to(place, label, unread_before, since)
        )
        may_be_chat = place.kind == "unknown" or (place.kind == "page" and place.unread > 0)
        as_chat = called and may_be_chat and not document.worked_in
        now = clock.present
        self.visit = visit = Visit(document, clock.wall, clock.elapsed, now, now, called, as_chat)
        if unread_before is not None:
            document.closed = NEVER
        excursion = self._limits.excursion
        trip = document.worked_in and self.grouping.note_return(place, clock.wall, excursion)
        self._arrive(visit)
        if trip:
            self._take_in_what_was_read(visit, trip)

    def end_visit(self, unattended: float = 0.0) -> None:
        """The last `unattended` seconds were absence."""
        visit, clock = self.visit, self._clock
        if visit is None:
            return
        self._take_steady_input(*self.hands.count())
        self.review()
        document, seconds, at_work = visit.document, self.stay(), self.is_at_work()
        document.worked_in = self._shows_work(visit, seconds)
        quiet = max(clock.present - visit.last_typing, 0.0)
        document.count_stay(seconds, quiet, clock.elapsed, self._limits, self.hands.are_seen)
        document.left, document.left_present = clock.elapsed, clock.present
        document.seen_at, self.visit = clock.wall, None
        if document.place.kind != "system":
            self.concentration.note_stay(seconds, at_work)
        if seconds >= self._limits.glance:
            self.grouping.note_stay(document.place, clock.wall)
        visit.count_against(self._tasks.open, seconds)
        if self.task and (seconds >= self._limits.glance or not self.task.seen_at):
            self.task.seen_at = WallTime(clock.wall - unattended)
            self.task.seen_free = clock.free - unattended
        self._record(visit, seconds, clock.elapsed - visit.began_elapsed - unattended)
        self._end_if_closed()

    def review(self) -> float:
        """Act on how long the visit has lasted. Returns the seconds until that matters again."""
        visit, stay, limits = self.visit, self.stay(), self._limits
        soonest = self.returns.review(visit, stay) if visit else inf
        if visit is None or not self._tasks.open:
            return soonest
        if visit.returns_to:
            needed = limits.return_after if visit.document.worked_in else limits.settle
            if stay >= needed or any(left.status.answer == "resume" for left in visit.returns_to):
                self._resume(visit)
            else:
                soonest = min(soonest, needed - stay)
        if visit.counted:
            return soonest
        if stay >= limits.glance:
            visit.count_as_context(self._tasks.open, self.task)
        elif any(left.lacks_contexts for left in self._tasks.open):
            soonest = min(soonest, limits.glance - stay)
        return soonest

    def leave_if_stale(self) -> float:
        """The current task, when nobody is there. Returns the seconds until it will be stale."""
        if self.task is None or self.visit is not None:
            return inf
        remaining = self.task.seen_free + LAPSE - self._clock.free
        if remaining > 0:
            return remaining
        self._leave()
        return inf

    def forget(self, is_erased: Callable[[Document], bool]) -> list[Document]:
        if self.front and is_erased(self.front):
            self.front = self.visit = None
        if self.task:
            self.task.remove(is_erased)
            self.task = self.task if self.task.members else None
        self._topic = ""
        return self.documents.forget(is_erased)

    def expire(self, cutoff: float) -> bool:
        """Whether the current task lost a document that was last seen before `cutoff`."""
        dropped = self.task is not None and self.task.drop_older(cutoff, self.front)
        self.task = self.task if self.task and self.task.members else None
        return dropped

    def _arrive(self, visit: Visit) -> None:
        document, kind = visit.document, visit.document.place.kind
        may_serve = not visit.is_aside or bool(document.facts.unsent)
        stays = may_serve and self.task is not None and self.task.takes_in(document, self.grouping)
        if not stays:
            if self.unwatched:
                self.task = None
            self._leave()
            if document.topic != self._topic and kind != "system":
                self.concentration.note_switch()
        self.unwatched = False
        self._topic = self._topic if kind == "system" else document.topic
        if may_serve:
            visit.returns_to = self.taken_up_in(document)
            self._take_up(visit, stays)
        if kind != "system":
            visit.count_as_destination(self._tasks.open, self._limits)

    def _take_in_what_was_read(self, visit: Visit, trip: Set[str]) -> None:
        """With the round trip that links it, and not only at the next visit, which may not come."""
        tasks = (self.task, *(left.task for left in visit.returns_to))
        if task := next((each for each in tasks if each and visit.document in each.members), None):
            for each in self.documents.among(trip):
                is_new = each not in task.members
                if is_new and not each.worked_in and task.takes_in(each, self.grouping):
                    task.add(each)
            task.add(visit.document)

    def _take_up(self, visit: Visit, stays: bool) -> None:
        document = visit.document
        if document.left > NEVER and self._clock.elapsed - document.left > WORK_GAP:
            tasks = [self.task, *(left.task for left in visit.returns_to)]
            if not any(task and document in task.members for task in tasks):
                document.begin_afresh()
        if not stays and not visit.returns_to:
            self.task = Task()
        if self.task:
            self.task.add(document)

    def _leave(self) -> None:
        task, self.task = self.task, None
        if task:
            self._leaving.suspend(task)

    def _resume(self, visit: Visit) -> None:
        resumed = [left for left in visit.returns_to if left in self._tasks.open]
        visit.returns_to = []
        task = self.task = self.task or Task()
        for left in resumed:
            self._tasks.apply(left, "return")
            for member in left.task.members:
                task.add(member)
        task.add(visit.document)

    def _end_if_closed(self) -> None:
        if self.task and (main := self.task.main()) and main.is_closed:
            self._tasks.stop_carrying(main)
            self.task.end()
            self.task = Task([self.visit.document]) if self.visit else None

    def _notice_saved_as(self, new: Document, following: Focus) -> None:
        """The old file stays as it was, but its window goes on under the new name."""
        self.saved_as = None
        if (visit := self.visit) and visit.offered_to_save:
            document = visit.document
            if document.facts.path and document.window == following.window:
                document.finish(self._clock.elapsed)
                self.saved_as = document, new

    def _notice_sent(self, following: Document) -> None:
        """A draft whose window goes back to the inbox has been sent or thrown away."""
        draft = self.front
        if draft is None or not draft.is_mail or following.place.kind != "mail":
            return
        if (draft.window, draft.place.context) == (following.window, following.place.context):
            draft.closed = self._clock.elapsed
            self._end_if_closed()

    def _take_steady_input(self, seconds: float, until: ElapsedTime) -> None:
        if seconds and (visit := self.visit) and not visit.finishing:
            seconds = min(seconds, until - visit.began_elapsed)
            if seconds > 0 and visit.document.take_steady_input(seconds, until, self._limits):
                visit.last_typing = self._clock.present - (self._clock.elapsed - until)

    def _shows_work(self, visit: Visit, stay: float) -> bool:
        document = visit.document
        only_chat = visit.acts_as_chat and not document.facts.unsent
        heard = self._clock.present - self._last_input < INPUT_TRUSTED
        shows = document.worked_in or document.shows_work(
            self._limits, heard, self.hands.are_seen, stay
        )
        return shows and not only_chat and not self.is_ruled_out(document)

    def _record(self, visit: Visit, present: float, seconds: float) -> None:
        main = self.main()
        if seconds > 0 and visit.document.place.kind != "lock":
            name = self.name_of(self.task, main) if self.task and main else ""
            self._context.records.append(visit.record(seconds, name))
        if main and present >= self._limits.glance:
            hour = datetime.fromtimestamp(visit.began_at, self._context.zone).hour
            context = visit.document.place.context
            self._profile.count_focus(context, present, hour, self._clock.wall)
