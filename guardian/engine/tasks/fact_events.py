"""Takes in what pages, files and commands report, also of tasks that have been left."""

from collections.abc import Iterator

from guardian.engine.tasks.activity import Activity
from guardian.engine.tasks.catalog import DIVERSIONS, EDITORS, SHOWS_A_FILE
from guardian.engine.tasks.context import Context
from guardian.engine.tasks.document import Document
from guardian.engine.tasks.left_task import LeftTask
from guardian.engine.tasks.task_list import TaskList
from guardian.engine.tasks.thresholds import ENTER_LAG
from monitor.events import Command, FileShown, FileWritten, Focus, Unsent


class FactEvents:
    def __init__(self, context: Context, activity: Activity, tasks: TaskList) -> None:
        self._activity, self._tasks = activity, tasks
        self._clock, self._limits = context.clock, context.limits
        self._any_ended: bool | None = None  # ever; None until the restored tasks are looked at

    def see_page(self, focus: Focus) -> None:
        """A tab shows one document at a time."""
        if (front := self._activity.front) is None:
            return
        if focus.tab != front.facts.tab:
            if before := self._activity.documents.in_tab(focus.tab):
                before.facts.tab = None
            is_browsers_own = focus.tab and not focus.address  # where one types only addresses
            front.facts.tab, front.facts.unsent = focus.tab, False if is_browsers_own else None
        front.facts.address = focus.address

    def take_unsent(self, event: Unsent) -> bool:
        """Whether it ended the draft in front."""
        activity, document = self._activity, self._activity.documents.in_tab(event.tab)
        # What is written in a web editor stays in the page for good, and is saved as it goes.
        if document is None or document.place.kind in EDITORS or document.facts.unsent == event.on:
            return False
        ended = bool(document.facts.unsent)
        document.take_unsent(event.on, self._clock.elapsed)
        if document is activity.front:
            activity.follow_draft()
        self._reconsider(document)
        return ended and document is activity.front

    def take_file(self, event: FileShown) -> None:
        """Not for a terminal, whose title may name any file that a command was given."""
        front = self._activity.front
        if front is None or front.window != event.window:
            return
        if front.title and front.place.kind in SHOWS_A_FILE:
            front.facts.path = event.path

    def take_write(self, event: FileWritten) -> None:
        for document in self._activity.documents:
            if document.facts.path == event.path:
                in_front = document is self._activity.front
                document.take_write(event.asked, in_front, self._clock.elapsed, self._limits)
                self._reconsider(document)

    def take_command(self, event: Command) -> None:
        in_window = [each for each in self._activity.documents if each.window == event.window]
        for document in in_window:
            if document.facts.command == "running":
                self._stop(document, event)
        if event.state == "running" and in_window:
            self._start(max(in_window, key=self._recency), event)
        elif event.state == "idle" and in_window:
            self._rest(max(in_window, key=self._recency))

    def drop_commands(self) -> None:
        """Nobody will tell of their ends. They may still run, so they are no cause for a guess."""
        for document in self._activity.documents:
            if document.facts.command == "running":
                document.facts.command = ""
                self._finish(document)

    def notice_ends_seen(self) -> None:
        if self._any_ended is None:
            self._any_ended = any(d.facts.command == "ended" for d in self._activity.documents)
        for document in self._in_tasks() if self._any_ended else ():
            if document.facts.command == "ended" and self._is_in_view(document):
                self._watch_end(document)

    def _start(self, document: Document, event: Command) -> None:
        place, facts, activity = document.place, document.facts, self._activity
        hidden = place.kind == "private" or not document.title
        if hidden or place.kind in DIVERSIONS or activity.is_ruled_out(document):
            return
        came_with_it = event.program and event.seconds + 1 > self._age(document)
        if came_with_it and place.kind not in ("terminal", "unknown"):
            return  # the app's own helper, and none of the person's commands
        facts.command, facts.program, document.worked_in = "running", event.program, True
        facts.command_at = self._clock.elapsed - event.seconds
        if document is activity.front:
            activity.take_up_front()
        elif not (activity.task and document in activity.task.members):
            # It is found only once its window has been left, as a task or as too little for one.
            left = next(self._left_with(document), None)
            if left is None or not (left.status.is_undecided or left.status.state == "postponed"):
                activity.suspend_late(document, left)
        self._reconsider(document)

    def _stop(self, document: Document, event: Command) -> None:
        facts = document.facts
        typed_since = document.typed > facts.command_at + ENTER_LAG
        facts.command_at, facts.program = self._clock.elapsed, event.program or facts.program
        if event.state != "ended":
            facts.command = ""
            if not typed_since:
                self._rest(document)
        elif self._is_in_view(document) or event.seconds < self._limits.min_command:
            self._watch_end(document)
        else:
            facts.command, self._any_ended = "ended", True
        self._reconsider(document)

    def _watch_end(self, document: Document) -> None:
        document.facts.command = "watched"
        self._finish(document)

    def _rest(self, document: Document) -> None:
        """A few commands were an errand. Long work in a shell may be unfinished all the same."""
        if document.time < self._limits.sustained_work:
            self._finish(document)

    def _finish(self, document: Document) -> None:
        tasks = [self._activity.task, *(left.task for left in self._left_with(document))]
        tries_out = any(task and task.is_tried_out_in(document) for task in tasks)
        if document.place.kind == "terminal" and not tries_out:
            document.finish(self._clock.elapsed)
        self._reconsider(document)

    def _is_in_view(self, document: Document) -> bool:
        """A terminal's title changes with its folder and its command."""
        front = self._activity.front
        return front is document or bool(
            front and front.window == document.window and not front.place.in_browser
        )

    def _age(self, document: Document) -> float:
        """The time spent in it, and since."""
        if document is self._activity.front:
            return document.time + self._activity.stay()
        return document.time + (self._clock.elapsed - document.left)

    def _recency(self, document: Document) -> tuple[bool, float]:
        return document is self._activity.front, document.left - self._clock.elapsed

    def _in_tasks(self) -> Iterator[Document]:
        for task in (self._activity.task, *(left.task for left in self._tasks.open)):
            yield from task.members if task else ()

    def _left_with(self, document: Document) -> Iterator[LeftTask]:
        return (left for left in self._tasks.open[:] if document in left.task.members)

    def _reconsider(self, document: Document) -> None:
        for left in self._left_with(document):
            self._tasks.reconsider(left)
