"""A task: the documents that are used together, and how far the work in them has got."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, get_args

from guardian.engine.tasks.catalog import LINKABLE
from guardian.engine.tasks.clocks import NEVER, START, ElapsedTime, FreeTime, WallTime
from guardian.engine.tasks.document import Document
from guardian.engine.tasks.facts import FINISHED, OPEN_ENDS, WAITING, Fact
from guardian.engine.tasks.filings import Filings
from guardian.engine.tasks.grouping import Grouping
from guardian.engine.tasks.places import Place
from guardian.engine.tasks.thresholds import ENTER_LAG, MOST_MEMBERS, STRAY_KEYS, Thresholds

# "unseen": with no input and no mark in the title, there is no telling.
Progress = Literal["finished", "at_a_break", "cut_short", "unseen"]
_FACTS = get_args(Fact)


@dataclass(frozen=True, slots=True)
class Departure:
    """How a task stood when it was left."""

    at: WallTime
    work: float
    progress: Progress
    unsaved: bool
    fresh: bool  # more than a look at a task that was left long ago
    sustained: bool
    fact: Fact = ""

    @property
    def is_unfinished(self) -> bool:
        return self.unsaved or self.progress in ("cut_short", "unseen")

    @property
    def is_a_guess(self) -> bool:
        """Nothing but typing and time says that it is unfinished."""
        return not self.unsaved and self.fact not in WAITING


@dataclass(slots=True, eq=False)
class Task:
    members: list[Document] = field(default_factory=list)  # the last visited last
    seen_at: WallTime = START  # when the person was last in it
    seen_free: FreeTime = START

    def add(self, document: Document) -> None:
        if document in self.members:
            self.members.remove(document)
        self.members.append(document)
        if len(self.members) > MOST_MEMBERS:
            self.members.remove(min(self.members[:-1], key=lambda d: (d.worked_in, d.time)))

    def take_over(self, other: "Task") -> None:
        """Its own documents stay the last visited."""
        for member in (*other.members, *self.members):
            self.add(member)

    def remove(self, unwanted: Callable[[Document], bool]) -> bool:
        """Whether any member was."""
        count = len(self.members)
        self.members = [member for member in self.members if not unwanted(member)]
        return len(self.members) < count

    def drop_older(self, cutoff: float, but: Document | None) -> bool:
        return self.remove(lambda member: member is not but and member.seen_at < cutoff)

    def note_closed(self, was_in_it: Callable[[Document], bool], now: ElapsedTime) -> None:
        for member in self.members:
            if was_in_it(member):
                member.closed = now

    def takes_in(self, document: Document, grouping: Grouping) -> bool:
        """Only documents that are worked in draw others in, or chains would join everything.

        A draft draws in none: it is as forgotten on the next page of its site as anywhere else.
        """
        place, filed = document.place, grouping.filed
        filing = filed.by_key.get(place.key)
        if filing and (own := self.given_name(filed)):
            return filing.task == own
        if document in self.members:
            return True
        if place.kind not in LINKABLE:
            return False
        terminal = document.window if place.in_terminal else None
        for member in self.members:
            if member.worked_in and not member.facts.unsent:
                in_it = terminal is not None and member.window == terminal
                if (in_it and member.place.in_terminal) or grouping.related(member.place, place):
                    return True
        return False

    def main(self) -> Document | None:
        """The one worked in most."""
        best = None
        for member in self.members:
            if member.worked_in and (best is None or member.time > best.time):
                best = member
        return best

    def places(self, main: Document) -> list[Place]:
        """Those that may give it its name: the main one, and then the others that are worked in."""
        others = (m.place for m in self.members if m.worked_in and m is not main)
        return [main.place, *others]

    def given_name(self, filed: Filings) -> str | None:
        main = self.main() if filed.by_key else None
        return filed.name_of(self.places(main) if main else (m.place for m in self.members))

    def work(self) -> float:
        return sum(member.time for member in self.members if member.worked_in)

    def is_enough(self, limits: Thresholds) -> bool:
        """To be called a task."""
        in_earnest = sum(m.time for m in self.members if m.worked_in and m.place.kind in LINKABLE)
        return in_earnest >= limits.min_work or self.open_end(limits) is not None

    def departure(self, limits: Thresholds) -> Departure:
        work, progress, unsaved = self.work(), self._progress(limits), self._is_unsaved()
        fact, fresh = self._fact(limits), self._has_fresh_work(limits)
        if fact in OPEN_ENDS:
            progress, fresh = "cut_short", fact in WAITING or self._has_a_fresh_draft()
        elif fact in FINISHED and (unsaved or progress != "finished"):
            fact = ""
        sustained = work >= limits.sustained_work
        return Departure(self.seen_at, work, progress, unsaved, fresh, sustained, fact)

    def open_end(self, limits: Thresholds) -> Document | None:
        """The document with a command or a draft that the person has to come back to."""
        typed = max((member.typed for member in self.members), default=NEVER)
        ended = draft = None
        for member in self.members:
            facts = member.facts
            # Whoever works on meanwhile is not waiting: it may well run all day.
            # In a terminal, early keys may be a password.
            began = facts.command_at
            typed_on = member.typed > began + ENTER_LAG and not member.place.in_terminal
            if facts.command == "running" and not typed_on and typed < began + limits.natural_break:
                return member
            if facts.command == "ended":
                ended = member
            elif facts.unsent and member.worked_in and not member.is_closed:
                draft = member
        return ended or draft

    def is_tried_out_in(self, document: Document) -> bool:
        """A command tries out the work in another window; it does not finish it."""
        terminal = document.place.kind == "terminal" and document in self.members
        return terminal and self.main() not in (None, document)

    def has_a_closed_window(self) -> bool:
        """Since the last typing: a page closed an hour ago says nothing of how the task ended."""
        for member in self.members:
            if member.closed > NEVER and all(m.typed <= member.closed for m in self.members):
                return True
        return False

    def end(self) -> None:
        for member in self.members:
            member.begin_afresh()

    def _fact(self, limits: Thresholds) -> Fact:
        if member := self.open_end(limits):
            command = member.facts.command
            return command if command == "running" or command == "ended" else "unsent"
        facts = {member.fact() for member in self.members if member.worked_in} - {"unsent"}
        return min(facts, key=_FACTS.index, default="")

    def _has_a_fresh_draft(self) -> bool:
        """One that they have come back to, and left as it was, is kept there on purpose."""
        drafts = (member for member in self.members if member.facts.unsent)
        return any(not d.old_time or d.keys - d.facts.keys_before > STRAY_KEYS for d in drafts)

    def _has_fresh_work(self, limits: Thresholds) -> bool:
        fresh = sum(member.time - member.old_time for member in self.members if member.worked_in)
        typed = any(each.typed > NEVER and each.time > each.old_time for each in self.members)
        return fresh >= (limits.min_fresh_work if typed else limits.min_work)

    def _is_unsaved(self) -> bool:
        """A side document counts only if it was changed in this spell of work."""
        main = self.main()
        changed = (m for m in self.members if m is main or (m.worked_in and m.typed > NEVER))
        return any(member.holds_changes for member in changed)

    def _progress(self, limits: Thresholds) -> Progress:
        worked = [member for member in self.members if member.worked_in]
        last_typed = max(worked, key=lambda member: member.typed)
        finished = max(member.finished for member in self.members)
        if finished > NEVER and finished >= last_typed.typed:
            return "finished"
        if last_typed.keys == last_typed.clicks == 0 and not last_typed.seems_typed_in:
            return "unseen"
        return "at_a_break" if last_typed.quiet >= limits.natural_break else "cut_short"
