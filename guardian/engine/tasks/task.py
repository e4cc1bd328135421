"""A task: the documents that are used together, and how far the work in them has got."""

from dataclasses import dataclass, field
from typing import Literal

from guardian.engine.tasks.catalog import LINKABLE
from guardian.engine.tasks.documents import Document
from guardian.engine.tasks.grouping import Grouping
from guardian.engine.tasks.timing import NEVER, Thresholds

MOST_MEMBERS = 12

# "unseen": with no input and no mark in the title, there is no telling.
Progress = Literal["finished", "at_a_break", "cut_short", "unseen"]


@dataclass(slots=True, eq=False)
class Task:
    members: list[Document] = field(default_factory=list)  # the last visited last
    # When the person was last in it, by the wall clock and by `Clock.free`:
    seen_at: float = 0.0
    seen_free: float = 0.0

    def add(self, document: Document) -> None:
        if document in self.members:
            self.members.remove(document)
        self.members.append(document)
        if len(self.members) > MOST_MEMBERS:
            self.members.remove(min(self.members[:-1], key=lambda d: (d.worked_in, d.time)))

    def drop_older(self, cutoff: float, but: Document | None) -> bool:
        """Whether any member was last seen before `cutoff`."""
        count = len(self.members)
        self.members = [each for each in self.members if each is but or each.seen_at >= cutoff]
        return len(self.members) < count

    def takes_in(self, document: Document, grouping: Grouping) -> bool:
        """Only documents that are worked in draw others in, or chains would join everything."""
        if document in self.members:
            return True
        place = document.place
        if place.kind in LINKABLE:
            for member in self.members:
                if member.worked_in and (
                    grouping.related(member.place, place) or _one_terminal(member, document)
                ):
                    return True
        return False

    def main(self) -> Document | None:
        """The one worked in most."""
        best = None
        for member in self.members:
            if member.worked_in and (best is None or member.time > best.time):
                best = member
        return best

    def work(self) -> float:
        return sum(member.time for member in self.members if member.worked_in)

    def has_fresh_work(self, limits: Thresholds) -> bool:
        """A look at a task that was left long ago does not make it the task in hand again."""
        fresh = sum(member.time - member.old_time for member in self.members if member.worked_in)
        typed = any(
            member.typed > NEVER and member.time > member.old_time for member in self.members
        )
        return fresh >= limits.min_work / (4 if typed else 1)

    def is_unsaved(self) -> bool:
        """A side document counts only if it was changed in this spell of work."""
        main = self.main()
        changed = (m for m in self.members if m is main or (m.worked_in and m.typed > NEVER))
        return any(member.holds_changes for member in changed)

    def has_a_closed_window(self) -> bool:
        """Since the last typing: a page closed an hour ago says nothing of how the task ended."""
        for member in self.members:
            if member.closed > NEVER and all(m.typed <= member.closed for m in self.members):
                return True
        return False

    def progress(self, limits: Thresholds) -> Progress:
        worked = [member for member in self.members if member.worked_in]
        last_typed = max(worked, key=lambda member: member.typed)
        finished = max(member.finished for member in self.members)
        if finished > NEVER and finished >= last_typed.typed:
            return "finished"
        if last_typed.keys == last_typed.clicks == 0:
            return "unseen"
        return "at_a_break" if last_typed.quiet >= limits.natural_break else "cut_short"

    def end(self) -> None:
        for member in self.members:
            member.begin_afresh()


def _one_terminal(one: Document, other: Document) -> bool:
    terminals = one.place.in_terminal and other.place.in_terminal
    return terminals and one.window is not None and one.window == other.window
