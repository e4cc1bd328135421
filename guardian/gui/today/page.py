"""The Today page, and what its buttons do."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any

from PySide6.QtGui import QKeySequence, QShortcut

from guardian.app.reports import Json
from guardian.app.requests import request_running
from guardian.durations import HOUR, MINUTE, counted
from guardian.engine.wall_clock import wall_of
from guardian.gui.backend import Backend
from guardian.gui.look.dialogs import inform
from guardian.gui.look.layout import Page, card, column, framed, order_tabs, row, section
from guardian.gui.look.text import Label, short_duration
from guardian.gui.look.toast import Toast
from guardian.gui.today.day import Day, load_day
from guardian.gui.today.edit import EditReminder
from guardian.gui.today.finder import Finder
from guardian.gui.today.rows import ReminderGroup, Rows, TaskCard
from guardian.gui.today.timeline import Timeline

_GROUPS = ("Missed", "Due", "Upcoming", "No set time")
_NO_TASKS = "Nothing left hanging. Work that you are pulled away from will wait for you here."
_NO_REMINDERS = "None yet. Choose New reminder and say it plainly: “call the vet tomorrow at 5pm”."
_NO_ACTIVITY = "Your day will be drawn here as you work, task by task."


class TodayPage(Page):
    def __init__(self, backend: Backend, toast: Toast) -> None:
        date, problem = Label(" ", "muted"), Label(role="danger")
        tasks, timeline = Rows(partial(TaskCard, self), gap=8), Timeline()
        groups = {name: ReminderGroup(self, name) for name in _GROUPS}
        finder = Finder(backend, self, self._show_body)
        no_tasks = card(Label(_NO_TASKS, "muted"))
        no_reminders, no_activity = Label(_NO_REMINDERS, "muted"), Label(_NO_ACTIVITY, "muted")
        body = framed(
            column(
                section("What was I doing?", tasks, no_tasks),
                section("Reminders", card(*groups.values(), no_reminders, gap=14)),
                section("Your day", card(timeline, no_activity)),
                gap=20,
            )
        )
        heading = column(Label("Today", "title"), date, problem, gap=2)
        super().__init__("Today", row(heading, finder.field, grow=0), finder, body)
        self._backend, self._toast = backend, toast
        self._date, self._problem, self._body = date, problem, body
        self._tasks, self._groups, self._finder, self._timeline = tasks, groups, finder, timeline
        self._no_tasks, self._no_reminders, self._no_activity = no_tasks, no_reminders, no_activity
        problem.hide()
        body.hide()
        QShortcut(QKeySequence.StandardKey.Undo, self, lambda: self._undo())
        QShortcut(QKeySequence.StandardKey.Find, self, finder.field.setFocus)

    def refresh(self) -> None:
        failed = partial(self._problem.say, role="danger")
        self._backend.run(partial(load_day, self._backend.home), self._show, failed)

    def answer(self, id: int | str, action: str, duration: str | None = None) -> None:
        if action != "resume":
            self._ask("answer", self._report_answer, id=id, action=action, duration=duration)
        elif self._backend.demo:
            self._toast.tell("Outside the demo, this brings that window back to the front.")
        else:
            work = partial(request_running, self._backend.home, "answer", id=id, action=action)
            self._backend.run(work, self._report, self._toast.complain)

    def note(self, id: str, text: str) -> None:
        self._ask("note", self._report, id=id, text=text)

    def why(self, id: str) -> None:
        self._ask("why", lambda lines: inform(self, "Why this task?", lines), id=id)

    def edit(self, id: int) -> None:
        self._ask("reminder", self._open_editor, id=id)

    def delete(self, id: int) -> None:
        self._ask("delete", self._report_with_undo, id=id)

    def _open_editor(self, reminder: Json) -> None:
        editor = EditReminder(self, self._backend, reminder)
        editor.saved.connect(self._report_with_undo)
        editor.show()

    def _undo(self, id: int | str | None = None) -> None:
        self._ask("undo", self._report, id=id)

    def _ask(self, operation: str, done: Callable[[Any], object], **arguments: Any) -> None:
        self._backend.ask(operation, done, self._toast.complain, **arguments)

    def _report(self, result: Json) -> None:
        self._toast.tell(result["message"])
        self.refresh()

    def _report_answer(self, result: Json) -> None:
        can_undo = isinstance(result["id"], int) or result["note_ended"]
        (self._report_with_undo if can_undo else self._report)(result)

    def _report_with_undo(self, result: Json) -> None:
        self._toast.tell(result["message"], partial(self._undo, result["id"]))
        self.refresh()

    def _show_body(self) -> None:
        self._body.setVisible(self._finder.isHidden())

    def _show(self, day: Day) -> None:
        self._problem.hide()
        self._date.setText(_subtitle(day))
        moved = self._tasks.show_items(day.tasks)
        for name, rows in self._groups.items():
            members = [each for each in day.reminders if group_of(each, day.now) == name]
            moved |= rows.show_items(members)
        self._finder.follow(day.reminders)
        worth_drawing = any(lane.is_task or lane.seconds >= MINUTE for lane in day.lanes)
        self._timeline.show_day(day)
        self._timeline.setVisible(worth_drawing)
        self._no_tasks.setVisible(not day.tasks)
        self._no_reminders.setVisible(not day.reminders)
        self._no_activity.setVisible(not worth_drawing)
        self._show_body()
        if moved:
            order_tabs(self.window())


def group_of(reminder: Json, now: float) -> str:
    """What has gone unanswered for an hour counts as missed."""
    when = reminder["due" if reminder["status"] in ("delivered", "expired") else "next"]
    if when is None:
        return "No set time"
    late = now - datetime.fromisoformat(when).timestamp()
    if late < 0:
        return "Upcoming"
    return "Missed" if late > HOUR and not reminder["held_by"] else "Due"


def _subtitle(day: Day) -> str:
    wall = wall_of(day.now, day.zone)
    focus = sum(lane.seconds for lane in day.lanes if lane.is_task)
    interruptions = sum(len(lane.interruptions) for lane in day.lanes)
    parts = (
        f"{wall:%A} {wall.day} {wall:%B}",
        focus and f"{short_duration(focus)} on tasks",
        interruptions and counted(interruptions, "interruption"),
    )
    return "  ·  ".join(part for part in parts if isinstance(part, str))
