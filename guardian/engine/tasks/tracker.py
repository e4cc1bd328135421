"""The face of task tracking. Events and the time go in; offers of a nudge come out.

places     what a title shows         task_list  the tasks that were left
facts      what is known besides      states     what can become of them
activity   the current task           detector   which of them are forgotten
grouping   what belongs together      wording    what is said of them
situation  meetings, slides, absence  pacing     when that may be said
focus      what they said they do     listing    how all of it is shown
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime, tzinfo
from itertools import chain
from typing import Any

from guardian.engine.tasks import snapshot, wording
from guardian.engine.tasks.catalog import Catalog
from guardian.engine.tasks.clocks import WallTime
from guardian.engine.tasks.context import Context
from guardian.engine.tasks.corrections import Corrections
from guardian.engine.tasks.erasure import Erasure
from guardian.engine.tasks.event_loop import EventLoop
from guardian.engine.tasks.listing import Listing
from guardian.engine.tasks.places import Place
from guardian.engine.tasks.profile import Profile
from guardian.engine.tasks.records import Record
from guardian.engine.tasks.thresholds import LINK_LIFE, LONGEST_FOCUS
from guardian.engine.tasks.views import (
    Appointment,
    DeferredTask,
    Offer,
    Part,
    SuspendedTask,
    TaskAnswer,
)
from guardian.settings.schema import Settings


class Tracker(EventLoop):
    """The loop keeps those parts up to date. Here is what can be asked of them, or told."""

    def __init__(
        self,
        settings: Settings,
        zone: tzinfo,
        catalog: Catalog,
        profile: Profile,
        saved: Mapping[str, Any] | None = None,
    ) -> None:
        """Raises ValueError if `saved` is not a snapshot."""
        super().__init__(Context(settings, zone, catalog, profile))
        self.profile, self._returns = profile, self._activity.returns
        self.corrections = Corrections(
            self._context, self._activity, self._tasks, self.intent, self._coming_back
        )
        self._listing = Listing(
            self._context,
            self._activity,
            self._tasks,
            self._detector,
            self.intent,
            self._coming_back,
        )
        self._last_nudge: dict[str, Any] | None = None
        if saved:
            self._restore(saved)
        self._review()

    @property
    def watching_since(self) -> float | None:
        """When the stay began that is still going on, and so is in no record yet."""
        return self._activity.visit.began_at if self._activity.visit else None

    @property
    def revision(self) -> int:
        """Rises whenever the suspended tasks, or their states, change."""
        return self._tasks.revision

    @property
    def groups_revision(self) -> int:
        return self._activity.grouping.revision

    def configure(self, settings: Settings, zone: tzinfo) -> None:
        super().configure(settings, zone)
        if self.corrections.follow_settings():
            if self.current:
                self._see(self.current)
            self._review()

    def only_learn(self) -> None:
        """For a past in which nobody was nudged: no task is judged to be forgotten."""
        self._detector.judges = False

    def offer(self, now: float) -> Offer | None:
        self.advance(now)
        if not self._may_nudge() or self._hold():
            return None
        self._review()  # the signals may have faded since it fell due
        due = sorted(self._detector.due, key=self._listing.rank, reverse=True)
        if not due:
            return None
        if self._pacing.is_day_end():
            return Offer("note", tuple(self._listing.view(left, now) for left in due))
        return Offer("nudge", (self._listing.view(due[0], now),), due[0].has("after_meeting"))

    def offered(self, offer: Offer, now: float) -> None:
        self.advance(now)
        self._pacing.note_shown(offer.kind == "note")
        self.profile.count_nudge()
        shown = [left for task in offer.tasks if (left := self._tasks.find(task.id))]
        for left in reversed(shown):
            verdict = self._detector.verdict(left)
            self._detector.fix_features(left, verdict.signals)
            left.status.nudged_at = WallTime(now)
            self._tasks.apply(left, "nudge")
            when = f"{datetime.fromtimestamp(now, self._context.zone):%Y-%m-%d at %H:%M}"
            opening = f"The last nudge, on {when}, was about {left.main.place.name}."
            lines = [opening, self._listing.summary(left, now), *wording.the_sum(left, verdict)]
            self._last_nudge = {"id": left.id, "left_at": left.departure.at, "lines": lines}
        self._tasks.revision += 1
        self._review()

    def set_deferred_tasks(self, tasks: Callable[[], Mapping[str, DeferredTask]]) -> None:
        """Those with a reminder or a note. They keep their ids, and are known when unlisted."""
        self._returns.told = tasks

    def take_returns(self) -> list[str]:
        """The ids of the deferred tasks that the person has really gone back to."""
        returned, self._returns.returned = self._returns.returned, []
        return returned

    def to_go_back_to(self, now: float, last: bool) -> SuspendedTask | None:
        with self.changing(now):
            return self._listing.to_go_back_to(now, last)

    def in_hand(self, now: float) -> SuspendedTask | None:
        """What the person was doing before a long break or a meeting, until they are back at it."""
        self.advance(now)
        return self._listing.in_hand(now)

    @contextmanager
    def changing(self, now: float) -> Iterator[None]:
        """Around any direct use of `intent` or `arrivals`."""
        self.advance(now)
        yield
        self._review()
        self.keep_parts()

    @property
    def has_returns(self) -> bool:
        return bool(self._returns.returned) or self.is_back_at_desk

    def answer(self, task_id: str, answer: TaskAnswer, now: float) -> None:
        if (task := self.task(task_id, now)) is None:
            return
        left = self._tasks.find(task.id)
        if answer == "resume":
            self._returns.ask_way_back(task.id)
        elif answer == "not_a_task":
            place = left.main.place if left else self.read(task.app, task.title, task.site)
            self.profile.rule_out(place.key, place.context, now)
        if left:
            run = self.profile.dismissal_run
            self._tasks.answer(left, answer)
            if self.profile.dismissal_run != run:
                self._pacing.note_dismissals(self.profile.dismissal_run)
        elif answer in ("done", "not_a_task"):
            self._tasks.carried = [each for each in self._tasks.carried if each.id != task.id]
            self._tasks.revision += 1
        if answer in ("done", "dismiss", "not_a_task"):
            key = self.read(task.app, task.title, task.site).key
            self._coming_back.drop(lambda each: task.id == each.way_back.task_id or key == each.key)
            intention = self.intent.intention
            if answer != "dismiss" and intention and intention.task_id == task.id:
                self.intent.end(done=answer == "done")
        self._review()

    def task(self, task_id: str, now: float) -> SuspendedTask | None:
        """None once it has been resumed, completed or abandoned, unless it is deferred."""
        self.advance(now)
        self.keep_parts()
        return self._listing.find(task_id, now)

    def is_waiting(self, task_id: str) -> bool:
        """Whether it is still suspended or forgotten, and so worth a notification."""
        left = self._tasks.find(task_id)
        return left is not None and left.status.state != "postponed"

    def suspended(self, now: float) -> list[SuspendedTask]:
        self.advance(now)
        return self._listing.suspended(now)

    def reminder_named(self, title: str, now: float) -> None:
        self.advance(now)
        self._activity.triggers.new_reminder = (self._clock.elapsed, title)
        for left in self._tasks.open:
            if left.main.place.is_named_in(title):
                self._tasks.apply(left, "put_off")
        self._review()

    def urgent_reminder_shown(self, now: float) -> None:
        self.advance(now)
        self._activity.triggers.urgent_reminder = self._clock.elapsed

    def set_appointments(self, appointments: Sequence[Appointment]) -> None:
        self._activity.triggers.appointments = tuple(appointments)

    def carried_over(self, now: float) -> list[SuspendedTask]:
        self.advance(now)
        return [self._listing.view(left, now) for left in reversed(self._tasks.carried_over(now))]

    def agenda_shown(self, now: float) -> None:
        self.advance(now)
        if self._tasks.carried:
            self._tasks.carried = []
            self._tasks.revision += 1

    def explain(self, task_id: str | None, now: float) -> list[str] | None:
        """None if there has been no nudge yet, or there is no such task."""
        self.advance(now)
        if self._last_nudge and task_id in (None, self._last_nudge["id"]):
            return list(self._last_nudge["lines"])
        left = self._tasks.find(task_id) if task_id else None
        if left is None:
            task = self._listing.find(task_id or "", now)
            how = "as you asked" if task_id in self._returns.told() else "for you to come back to"
            return [f"{task.name} is kept {how}, with no nudge."] if task else None
        verdict = self._detector.verdict(left)
        opening = f"{left.main.place.name}: {self._listing.summary(left, now)}"
        why = wording.why_silent(left, verdict, self._detector.waited(left))
        if not self._context.settings.nudges.enabled:
            why = "Nudges are switched off (nudges.enabled)."
        elif why is None and self.intent.is_on:
            why = "Nudges wait until your focus has ended."
        elif self._detector.is_excluded(left):
            why = f"You asked for no nudges about {left.main.place.context} (nudges.never_for)."
        elif why is None and self._focus is None:
            why = "The nudge waits while watching is paused."
        hold = self._hold() if self._may_nudge() else None
        why = why or wording.why_held(self.situation, hold)
        return [opening, *wording.the_sum(left, verdict), why]

    def read(self, app: str, title: str, site: str = "") -> Place:
        return self._context.reader.read(app, title, site)

    def erasure(self, since: float, until: float, app: str | None) -> Erasure:
        """Of what was last seen in that time, in that app or site."""
        return Erasure(since, until, app, self._context, self._activity)

    def forget(self, erasure: Erasure) -> None:
        def takes(part: Part) -> bool:
            place = self.read(part.app, part.title, part.site)
            named = erasure.takes_window(part.app, part.title, part.site)
            return place.key in erasure.keys or (named and erasure.takes_time(part.seen_at))

        erasure.apply(self._tasks)
        intention = self.intent.intention
        self.intent.forget(
            erasure.takes_document, bool(intention and erasure.takes_time(intention.began_at))
        )
        self._coming_back.drop(lambda in_hand: any(map(takes, in_hand.parts)))
        self._returns.drop_parts(takes)
        self.keep_parts()
        nudge = self._last_nudge
        if nudge and erasure.may_be_named_in(nudge["left_at"], " ".join(nudge["lines"])):
            self._last_nudge = None
        if self._activity.front is None and self.current is not None:
            self._see(self.current)  # what is in front is watched on, from now
        self._review()

    def drop_stale(self, now: float, cutoff: float) -> None:
        """What has outlived its use, and every name that was last seen before `cutoff`."""
        self._activity.grouping.expire(max(cutoff, now - LINK_LIFE))
        self._tasks.expire(cutoff, now)
        self.profile.expire(cutoff, self._context.catalog.knows)
        if self._last_nudge and self._last_nudge["left_at"] < cutoff:
            self._last_nudge = None
            self._tasks.revision += 1
        self._tasks.revision += self._activity.expire(cutoff)
        self._tasks.revision += self._returns.drop_parts(
            lambda p: p.seen_at < cutoff, main_too=False
        )
        self._coming_back.drop(lambda in_hand: any(p.seen_at < cutoff for p in in_hand.parts))
        if (intention := self.intent.intention) and intention.began_at < cutoff - LONGEST_FOCUS:
            self.intent.adopt(None)
        self._review()

    def snapshot(self) -> dict[str, Any]:
        intention, in_hand = self.intent.intention, self._coming_back.in_hand
        return {
            "intention": intention and snapshot.write_intention(intention),
            "before_break": in_hand and snapshot.write_in_hand(in_hand),
            "clock": snapshot.CLOCK.write(self._clock),
            "spoken": snapshot.HISTORY.write(self._pacing.history),
            "last_nudge": self._last_nudge,
            **snapshot.write_tasks(self._activity, self._tasks),
        }

    def locations(self) -> set[str]:
        """The addresses and paths that a snapshot would hold."""
        work, in_hand = self.intent.work, self._coming_back.in_hand
        tasks = (self._activity.task, work and work.task, *(left.task for left in self._tasks.open))
        facts = (member.facts for task in tasks if task for member in task.members)
        parts = chain(*self._returns.parts.values(), in_hand.parts if in_hand else ())
        found = [(each.address, each.path) for each in facts]
        return set(filter(None, chain(*found, *((each.address, each.path) for each in parts))))

    def groups(self) -> list[list[Any]]:
        """No part of the snapshot, which is saved far more often."""
        return self._activity.grouping.rows()

    def adopt_groups(self, links: Iterable[Sequence[Any]]) -> None:
        """Add another tracker's `groups`. Doing it again changes nothing."""
        self._activity.grouping.adopt(links)

    def take_records(self) -> list[Record]:
        records = self._context.records[:]
        self._context.records.clear()
        return records

    def _restore(self, saved: Mapping[str, Any]) -> None:
        try:
            for name, field in snapshot.CLOCK.fields.items():
                setattr(self._clock, field, float(saved["clock"][name]))
            self._pacing.history = snapshot.HISTORY.read(saved["spoken"])
            self._last_nudge = saved["last_nudge"]
            snapshot.read_tasks(saved, self._activity, self._tasks)
            intention, in_hand = saved.get("intention"), saved.get("before_break")
            if intention:
                self.intent.adopt(snapshot.read_intention(intention, self._activity.documents))
            self._coming_back.adopt(snapshot.read_in_hand(in_hand) if in_hand else None)
            self._review()
        except (AttributeError, LookupError, TypeError) as error:
            raise ValueError(f"the saved tasks are damaged ({error!r:.80})") from error
