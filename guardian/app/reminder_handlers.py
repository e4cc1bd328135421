"""The work behind the operations on reminders, and the answers that tasks share with them."""

from dataclasses import replace
from math import inf

from guardian.app import reports
from guardian.app.operations import (
    Answer,
    Answered,
    Id,
    Operations,
)
from guardian.app.results import (
    NOT_RUNNING_NOTE,
    AddedAll,
    NoteChange,
    ReminderChange,
    ReminderInfo,
    SavedReminder,
    TaskChange,
    copied,
)
from guardian.app.session import Session
from guardian.durations import counted, parse_duration
from guardian.engine.data.reminder import Changes, Draft, Note, Reminder
from guardian.engine.delivery.holds import held_for_quiet_until
from guardian.engine.delivery.warnings import why_no_warning
from guardian.engine.reminders.presets import PresetName, presets
from guardian.engine.reminders.undo import undo
from guardian.engine.wall_clock import spell_time, spell_time_in_full
from guardian.errors import Refusal
from guardian.store.reminders import gone_uids, last_change, load_reminders

_MOST_NAMED = 5


class ReminderHandlers(Operations):
    def __init__(self, session: Session, now: float) -> None:
        self._session, self._engine, self._now = session, session.engine, now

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
