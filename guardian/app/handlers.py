"""The work behind each operation, for whoever holds the session."""

from dataclasses import replace
from datetime import time
from math import inf
from typing import Any

from guardian.app import reports
from guardian.app.brief import Brief
from guardian.app.corrections import Correcting
from guardian.app.operations import (
    LONGEST_FOCUS_TEXT,
    LONGEST_NOTE,
    Answer,
    Answered,
    Corrected,
    FocusAnswer,
    Id,
    Json,
    LiveOperations,
    Operations,
    perform,
)
from guardian.app.results import (
    NOT_RUNNING_NOTE,
    AddedAll,
    AgendaInfo,
    FocusChange,
    Forgotten,
    NoteChange,
    ReminderChange,
    ReminderInfo,
    Said,
    SavedReminder,
    Status,
    TaskChange,
    WorkInfo,
    copied,
)
from guardian.app.session import Session
from guardian.durations import counted, parse_duration
from guardian.engine.data.reminder import Changes, Draft, Note, Reminder
from guardian.engine.delivery.holds import held_for_quiet_until
from guardian.engine.delivery.warnings import why_no_warning
from guardian.engine.reminders.presets import PresetName, presets
from guardian.engine.reminders.undo import undo
from guardian.engine.tasks.personal_model import PersonalModel
from guardian.engine.wall_clock import next_time_of_day, spell_time, spell_time_in_full
from guardian.errors import Refusal
from guardian.store.imports import take_import
from guardian.store.reminders import gone_uids, last_change, load_reminders
from monitor.events import Dnd
from monitor.text import clean_text

_MOST_NAMED = 5


def execute(session: Session, name: str, arguments: Json, now: float) -> Any:
    with session.change(now):
        return perform(Handlers(session, now), name, arguments)


class Handlers(Operations, LiveOperations):
    def __init__(self, session: Session, now: float) -> None:
        self._session, self._engine, self._now = session, session.engine, now

    def status(self) -> Status:
        status = reports.status(self._engine, self._now, running=self._session.running)
        return self._session.with_problems(status)

    def agenda(self) -> AgendaInfo:
        return reports.agenda(self._engine, self._now)

    def brief(self, share_titles: bool) -> str:
        return Brief(self._engine, self._now, share_titles).text()

    def reminders(self, ended_too: bool = False) -> list[ReminderInfo]:
        found = sorted(self._engine.reminders, key=_by_time)
        if ended_too:
            found += load_reminders(self._session.connection, ended=True)
        return [self._info(reminder) for reminder in found]

    def reminder(self, id: Id) -> ReminderInfo:
        return self._info(self._engine.reminders.require(_number(id)))

    def add(self, draft: Draft) -> SavedReminder:
        reminder = self._engine.remind(draft, self._now)
        return self._saved(reminder, f"Added: {reminder.title}")

    def add_all(self, drafts: list[Draft]) -> AddedAll:
        """All or none. One whose `uid` is here already, or has been, is left out."""
        known = gone_uids(self._session.connection)
        known.update(reminder.known_as for reminder in self._engine.reminders)
        new = []
        for draft in drafts:
            if not (draft.uid and draft.uid in known):
                new.append(draft)
                known.add(draft.uid)
        ids = [reminder.id for reminder in self._engine.actions.add_all(new, self._now)]
        said = f"Added {counted(len(ids), 'reminder')}"
        return AddedAll(message=said, ids=ids, known=len(drafts) - len(new))

    def move(self, id: Id, to: float | PresetName) -> SavedReminder:
        if isinstance(to, str):
            offered = {each.name: each.at for each in presets(self._now, self._engine.context.zone)}
            if to not in offered:
                raise Refusal("That time is too near or has passed: choose another.")
            to = offered[to]
        return self._saved(*self._engine.rescheduling.move(_number(id), to, self._now), at=to)

    def pause_repeat(self, id: Id, until: float | None = None) -> ReminderChange:
        return self._change(*self._engine.rescheduling.pause(_number(id), until, self._now))

    def resume_repeat(self, id: Id) -> ReminderChange:
        return self._change(*self._engine.rescheduling.resume(_number(id), self._now))

    def edit(self, id: Id, changes: Changes) -> SavedReminder:
        return self._saved(*self._engine.actions.edit(_number(id), changes, self._now))

    def answer(self, id: Id, action: Answer, duration: str | None = None) -> Answered:
        answers, notes = self._engine.answers, self._engine.reminders.notes
        seconds = None if duration is None else parse_duration(duration)
        if _is_task(id) and action != "skip" and action != "open_link":
            had_note = id in notes
            to_task = "later" if action == "snooze" else action
            said = answers.to_task(str(id), to_task, self._now, seconds)
            return TaskChange(id=str(id), message=said, note_ended=had_note and id not in notes)
        if action == "not_a_task" or action == "note":
            raise Refusal(
                "That cannot be done with a reminder: `guardian status` shows the tasks' ids."
            )
        to_reminder = "snooze" if action == "later" else action
        return self._change(*answers.to_reminder(_number(id), to_reminder, self._now, seconds))

    def delete(self, id: Id) -> Answered:
        if _is_task(id):
            return self.answer(id, "done")
        change = self._change(*self._engine.actions.delete(_number(id), self._now))
        return replace(change, status="deleted", next=None)

    def undo(self, id: Id | None = None) -> ReminderChange | NoteChange:
        """The last change to this reminder or note, or else to any."""
        wanted = None if id is None else str(id) if _is_task(id) else _number(id)
        if not (steps := last_change(self._session.connection, wanted)):
            where = "" if id is None else f" for {str(id)[:40]}: `guardian log --all` shows the ids"
            raise Refusal(f"There is nothing to undo{where}.")
        restored = undo(self._engine.context, self._engine.reminders, steps, self._now)
        item, message = restored[-1][0], "; ".join(said for _, said in restored)
        if len(restored) > _MOST_NAMED:
            message = f"{restored[0][1].partition(':')[0]}: {len(restored)} reminders"
        if isinstance(item, Note):
            return NoteChange(id=item.id, message=message)
        return self._change(item, message)

    def note(self, id: str, text: str) -> NoteChange:
        said = self._engine.answers.write_note(
            id, _one_line(text, LONGEST_NOTE, "A note"), self._now
        )
        return NoteChange(id=id, message=said)

    def why(self, id: str | None = None) -> list[str]:
        if lines := self._engine.tracker.explain(id, self._now):
            return [*lines, *self._held_nudges()] if id else lines
        if id:
            self._engine.answers.require_task(id, self._now)
        return ["There has been no nudge yet. `guardian why ID` explains a suspended task."]

    def pause(self, duration: str | None = None) -> Said:
        """For a duration, until "tomorrow", or with neither until resumed."""
        until = None if duration is None else self._end_of(duration)
        self._engine.pause(until, self._now)
        span = f"until {self._spelled(until)}" if until else "until `guardian resume`"
        return Said(message=f"Paused {span}. Reminders still come.")

    def quiet(self, duration: str = "1h") -> Said:
        self._engine.keep_quiet(until := self._end_of(duration), self._now)
        return Said(message=f"Quiet until {self._spelled(until)}. Urgent reminders still come.")

    def resume(self) -> Said:
        """Also ends a quiet spell, and overrides do-not-disturb until the desktop next sets it."""
        self._engine.resume()
        self._engine.watch_anyway(self._now)
        self._engine.context.memory.quiet_until = None
        if self._engine.tracker.situation.dnd:
            self._engine.observe(Dnd(self._now, on=False))
        return Said(message="Watching again.")

    def focus(
        self, text: str = "", duration: str | None = None, in_terminal: bool = False
    ) -> FocusChange:
        seconds = None if duration is None else parse_duration(duration)
        text = _one_line(text, LONGEST_FOCUS_TEXT, "What you mean to do")
        said = self._engine.intentions.begin(text, seconds, self._now, in_terminal)
        if not self._engine.is_watching(self._now):
            said += " Nothing is being watched, so drift goes unseen until `guardian resume`."
        self._session.try_to_save(self._now)
        focus = reports.focus_info(
            self._engine, self._engine.intentions.require(self._now), self._now
        )
        return copied(FocusChange, focus, message=said)

    def answer_focus(self, action: FocusAnswer, duration: str | None = None) -> Said:
        seconds = None if duration is None else parse_duration(duration)
        said = self._engine.intentions.answer(action, self._now, seconds)
        if self._session.running:
            self._session.try_to_save(self._now)
        return Said(message=said)

    def work_in_front(self) -> WorkInfo | None:
        intentions = self._engine.intentions
        if (work := intentions.work_in_front(self._now)) is None:
            return None
        name = self._engine.tracker.intent.in_front.name_of(work)
        return WorkInfo(name=name, app=work.main.app, note=intentions.note_on(work))

    def park(self, text: str, add: bool = False, in_terminal: bool = False) -> NoteChange:
        text = _one_line(text, LONGEST_NOTE, "A note")
        task_id, said = self._engine.intentions.park(
            text, self._now, LONGEST_NOTE if add else 0, in_terminal
        )
        return NoteChange(id=task_id, message=said)

    def task_to_go_back_to(self, last: bool) -> str:
        if task := self._engine.tracker.to_go_back_to(self._now, last):
            return task.id
        raise Refusal("Nothing was left open, so there is nothing to go back to.")

    def forget(
        self,
        last: str | None = None,
        day: str | None = None,
        app: str | None = None,
        everything: bool = False,
    ) -> Forgotten:
        from guardian.app.erasure import forget, read_scope

        scope = read_scope(self._now, self._engine.context.zone, last, day, app, everything)
        self._session.keep_whatever_follows()
        return forget(self._session, scope, self._now)

    def rename_task(self, task: str, name: str) -> Corrected:
        return Correcting(self._session, self._now).rename(task, name)

    def merge_tasks(self, task: str, into: str) -> Corrected:
        return Correcting(self._session, self._now).merge(task, into)

    def split_task(self, task: str, documents: list[str], name: str = "") -> Corrected:
        return Correcting(self._session, self._now).split(task, documents, name)

    def watching_since(self) -> float | None:
        return self._engine.tracker.watching_since

    def take_import(self) -> None:
        take_import(self._session.home, self._session.connection, self._engine.tracker)

    def set_model(self, model: PersonalModel | None) -> None:
        checked = model and PersonalModel.from_json(model.to_json())  # a NaN would spoil the file
        self._engine.tracker.profile.set_model(checked)

    def _end_of(self, duration: str) -> float:
        if duration == "tomorrow":
            context = self._engine.context
            midnight = next_time_of_day(time.min, self._now, context.zone)
            return next_time_of_day(context.settings.day.wake, midnight - 1, context.zone)
        return self._now + parse_duration(duration)

    def _held_nudges(self) -> list[str]:
        if not self._engine.is_watching(self._now):
            return ["Watching is paused, so no nudge is shown."]
        return ["It is quiet time, so no nudge is shown."] if self._engine.quiet else []

    def _info(self, reminder: Reminder) -> ReminderInfo:
        return reports.reminder_info(self._engine, reminder, self._now)

    def _change(self, reminder: Reminder, message: str) -> ReminderChange:
        return copied(ReminderChange, self._info(reminder), message=message)

    def _saved(self, reminder: Reminder, message: str, at: float | None = None) -> SavedReminder:
        """`at` is the time that was set, if that may not be its next."""
        at = at or reminder.coming
        context, notes = self._engine.context, []
        level = context.settings.priority.of(reminder.priority)
        if released_at := held_for_quiet_until(context, reminder, at):
            notes.append(
                f"That is in quiet hours, so it will wait until {self._spelled(released_at)}. "
                f"To have it on time: guardian edit {reminder.id} --quiet-exempt"
            )
        notes += filter(None, [why_no_warning(reminder, context.zone)])
        if level.digest_time and at:
            notes.append(f"It will come with the digest at {level.digest_time:%H:%M}.")
        if context.settings.timezone is None and context.memory.zone_noted != str(context.zone):
            context.memory.zone_noted = str(context.zone)
            notes.append(
                f"Times are in {context.zone}, this computer's timezone. "
                "If that is wrong: guardian config set timezone Area/City"
            )
        if not self._session.running:
            notes.append(NOT_RUNNING_NOTE)
        spelled = at and spell_time_in_full(at, context.zone)
        return copied(SavedReminder, self._change(reminder, message), spelled=spelled, notes=notes)

    def _spelled(self, moment: float) -> str:
        return spell_time(moment, self._now, self._engine.context.zone)


def _one_line(text: str, longest: int, what: str) -> str:
    if len(text) > longest:
        raise Refusal(f"{what} is one line of at most {longest} characters: shorten it.")
    return clean_text(text).strip()


def _is_task(id: Id) -> bool:
    return str(id).startswith("t")


def _number(id: Id) -> int:
    text = str(id).removeprefix("#")
    if text.isdecimal() and len(text) < 16:
        return int(text)
    raise Refusal(f"{text[:40]!r} is not a reminder's id: `guardian list` shows them.")


def _by_time(reminder: Reminder) -> tuple[float, int]:
    waiting = reminder.occurrence.due if reminder.unanswered and reminder.occurrence else None
    return waiting or reminder.fires_at or inf, reminder.id
