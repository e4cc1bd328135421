"""What an answer to a notification, or about a task, sets in motion."""

from collections.abc import Mapping
from dataclasses import replace

from guardian.engine.context import Context
from guardian.engine.data.notification import Action, Notification
from guardian.engine.data.reminder import Draft, Ending, Note, Reminder
from guardian.engine.delivery.compose import Composer, first_link
from guardian.engine.delivery.outbox import Outbox
from guardian.engine.delivery.receipts import still_open
from guardian.engine.delivery.warnings import still_ahead
from guardian.engine.effects import GoBack, OpenLink, OpenWindow, Reason
from guardian.engine.reminders.actions import Actions
from guardian.engine.reminders.collection import OpenReminders
from guardian.engine.reminders.links import link_of
from guardian.engine.tasks.tracker import Tracker
from guardian.engine.tasks.views import DeferredTask, SuspendedTask, TaskAnswer
from guardian.engine.wall_clock import spell_time
from guardian.errors import Refusal

LATER_TITLE = "Back to {}"

_SAID: dict[TaskAnswer, str] = {
    "resume": "Going back to {}",
    "done": "Done: {}",
    "dismiss": "Dismissed: {}",
    "not_a_task": "Not a task from now on: {}",
    "note": "Kept for the next workday's agenda: {}",
}


class Answers:
    def __init__(
        self,
        context: Context,
        reminders: OpenReminders,
        actions: Actions,
        tracker: Tracker,
        outbox: Outbox,
    ) -> None:
        self._context, self._reminders, self._actions = context, reminders, actions
        self._tracker, self._outbox = tracker, outbox
        self._deferred: tuple[int, dict[str, DeferredTask]] = (-1, {})
        tracker.set_deferred_tasks(self._deferred_tasks)

    def require_task(self, task_id: str, now: float) -> SuspendedTask:
        if task := self._tracker.task(task_id, now):
            return task
        raise Refusal(
            f"No suspended task has the id {task_id}: `guardian status` shows them.", "no_such_task"
        )

    def to_task(
        self, task_id: str, answer: TaskAnswer, now: float, seconds: float | None = None
    ) -> str:
        task = self.require_task(task_id, now)
        with self._reminders.one_change():
            if answer == "later":  # first, since it may be refused
                said = self._put_off(task, seconds or self._context.settings.nudges.later, now)
            self._tracker.answer(task_id, answer, now)
            if answer != "later":
                said = _SAID[answer].format(task.name)
                self._settle(task, answer, now)
        if answer == "dismiss" and task.note:
            said += f". Its note stays until `guardian done {task_id}`."
        self._outbox.withdraw_settled(lambda shown: not _is_only_about(shown, task_id))
        return said

    def write_note(self, task_id: str, text: str, now: float) -> str:
        """An empty text removes it."""
        task = self.require_task(task_id, now)
        if text != task.note:
            with self._reminders.one_change():
                for later in self._laters(task_id):  # it shows the note too
                    self._actions.edit(later.id, {"body": text}, now)
                self._replace_note(task, text or None, now)
        return f"Noted for {task.name}." if text else f"{task.name} has no note now."

    def add_note(self, note: Note, now: float) -> None:
        self._reminders.put_note(note)
        self._reminders.remember("added", note, now)

    def to_reminder(
        self, reminder_id: int, action: Action, now: float, seconds: float | None = None
    ) -> tuple[Reminder, str]:
        reminder = self._reminders.require(reminder_id)
        task_id = reminder.way_back and reminder.way_back.task_id
        if action == "resume":
            if not task_id:
                raise Refusal(
                    f"Reminder {reminder_id} leads to no task: give a task's id, like t3."
                )
            return reminder, self.to_task(task_id, "resume", now)
        if action == "open_link":
            self._context.effects.append(OpenLink(link_of(reminder)))
            return reminder, f"Opening {link_of(reminder)}"
        if action == "skip":
            outcome = self._actions.skip(reminder_id, now)
        elif action == "snooze":
            outcome = self._actions.snooze(reminder_id, seconds, now)
        elif action == "dismiss":
            outcome = self._actions.dismiss(reminder_id, now)
        else:
            is_later = task_id and reminder in self._laters(task_id)
            with self._reminders.one_change():
                outcome = self._actions.done(reminder_id, now)
                if task_id and is_later and self._tracker.task(task_id, now):
                    self.to_task(task_id, "done", now)
        return outcome.reminder, outcome.message

    def to_notification(self, notification: Notification, action: Action, now: float) -> None:
        is_warning, compose = notification.kind == "warning", Composer(self._context, now)
        reminders = (still_ahead if is_warning else still_open)(self._reminders, notification)
        if action == "open":
            self._context.effects.append(OpenWindow("today"))
        elif action == "open_link":
            self._context.effects += map(OpenLink, filter(None, [first_link(reminders)]))
        elif notification.offer:
            self._to_offer(notification, action, now)
        elif action == "reveal" and reminders:
            plain = compose.warning(reminders) if is_warning else compose.batch(reminders)
            self._outbox.send(replace(plain, key=notification.key, channels=("banner",)))
        else:
            for reminder in reminders:
                if action == "snooze" or not self._only_seems_listed(reminder, notification):
                    self.to_reminder(reminder.id, action, now)

    def take_returns(self, now: float) -> None:
        """Whoever is back at a task needs no reminder of it. What they wrote themselves stays."""
        for task_id in self._tracker.take_returns():
            self._end_pointers(task_id, "done", "return", now)
        self._tracker.keep_parts()

    def _put_off(self, task: SuspendedTask, seconds: float, now: float) -> str:
        earlier, title = self._laters(task.id), LATER_TITLE.format(task.name)
        draft = Draft(title, now + seconds, priority="normal", body=task.note)
        self._actions.add(draft, now, task.way_back)
        for reminder in earlier:
            self._reminders.end(reminder, "dismissed", "answer", now)
        when = spell_time(now + seconds, now, self._context.zone)
        return f"You will be reminded {when}: {task.name}"

    def _settle(self, task: SuspendedTask, answer: TaskAnswer, now: float) -> None:
        """Take me back ends nothing, as it may not get there. Arriving does."""
        if answer == "resume":
            self._context.effects.append(GoBack(task.way_back, task.parts))
        elif answer == "note":
            if task.id not in self._reminders.notes:
                self._replace_note(task, "", now)
        else:
            how: Ending = "done" if answer == "done" else "dismissed"
            self._end_pointers(task.id, how, "answer", now)
            if answer != "dismiss" and (note := self._reminders.notes.get(task.id)):
                self._reminders.end(note, how, "answer", now)

    def _replace_note(self, task: SuspendedTask, text: str | None, now: float) -> None:
        if old := self._reminders.notes.get(task.id):
            self._reminders.end(old, "deleted", "answer", now)
        if text is not None:
            note = Note(task.way_back, text, task.left_at, now)
            if old:
                self._reminders.put_note(note)
            else:
                self.add_note(note, now)

    def _end_pointers(self, task_id: str, how: Ending, reason: Reason, now: float) -> None:
        """What only points back at the task: its Laters, and a note with no words."""
        with self._reminders.one_change():
            for later in self._laters(task_id):
                self._reminders.end(later, how, reason, now)
            if (note := self._reminders.notes.get(task_id)) and not note.text:
                self._reminders.end(note, how, reason, now)

    def _laters(self, task_id: str) -> list[Reminder]:
        """Not one that the person has put into their own words, or made to repeat."""
        note = self._reminders.notes.get(task_id)
        return [
            each
            for each in self._reminders
            if each.way_back and each.way_back.task_id == task_id and not each.repeat
            if each.title == LATER_TITLE.format(each.way_back.name).strip()
            and each.body in ("", note.text if note else "")
        ]

    def _only_seems_listed(self, reminder: Reminder, notification: Notification) -> bool:
        """Left out because a model found it alike. The model may be wrong, so it stays open."""
        title, listed = reminder.title, notification.items
        return title not in listed and any({title, each} in self._context.alike for each in listed)

    def _to_offer(self, notification: Notification, action: Action, now: float) -> None:
        assert notification.offer
        tasks = [each for each in notification.offer.tasks if self._tracker.task(each.id, now)]
        answer = task_answer(action)
        for task in tasks[:1] if answer == "resume" else tasks:
            self.to_task(task.id, answer, now)
        self._outbox.withdraw_settled(lambda shown: shown is not notification)

    def _deferred_tasks(self) -> Mapping[str, DeferredTask]:
        if self._deferred[0] != self._reminders.revision:
            deferred = {
                each.way_back.task_id: DeferredTask(each.way_back, each.created_at, put_off=True)
                for each in self._reminders
                if each.way_back
            }
            for id, note in self._reminders.notes.items():
                deferred[id] = DeferredTask(note.way_back, note.left_at, id in deferred, note.text)
            self._deferred = self._reminders.revision, deferred
        return self._deferred[1]


def task_answer(action: Action) -> TaskAnswer:
    match action:
        case "resume" | "later" | "done" | "note" | "dismiss" | "not_a_task":
            return action
    return "later"


def _is_only_about(notification: Notification, task_id: str) -> bool:
    return bool(notification.offer and all(task.id == task_id for task in notification.offer.tasks))
