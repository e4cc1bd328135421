"""What the command line, the tray and the windows can ask of the engine. JSON in, JSON out."""

import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from datetime import time
from math import inf
from typing import Any, cast, get_args

from guardian.app import reports
from guardian.app.brief import Brief
from guardian.app.reports import Json
from guardian.durations import parse_duration
from guardian.engine.core import Engine
from guardian.engine.delivery.holds import held_for_quiet_until
from guardian.engine.delivery.notification import Action
from guardian.engine.reminders.reminder import Draft, Note, Reminder, with_parts_restored
from guardian.engine.reminders.undo import undo
from guardian.engine.tasks.personal_model import PersonalModel
from guardian.engine.tasks.views import TaskAnswer
from guardian.engine.wall_clock import next_time_of_day, spell_time, spell_time_in_full
from guardian.errors import Refusal
from guardian.store.imports import take_import
from guardian.store.reminders import last_change, load_reminders
from guardian.system.home import Home
from monitor.events import Dnd
from monitor.text import clean_text

LONGEST_NOTE = 300
_REMINDER_ANSWERS = ("done", "dismiss", "snooze", "resume")


@dataclass(frozen=True)
class Operations:
    """Each public method is one operation. A `message` in the result is for the person."""

    home: Home
    engine: Engine
    connection: sqlite3.Connection
    now: float
    running: bool

    def named(self, name: str) -> Callable[..., Any]:
        if name.startswith("_") or name == "named" or name not in vars(Operations):
            raise Refusal(f"This instance has no operation {name[:40]!r}: restart it to update it.")
        return cast(Callable[..., Any], getattr(self, name))

    def status(self) -> Json:
        return reports.status_report(self.engine, self.now, running=self.running)

    def agenda(self) -> Json:
        return reports.agenda_report(self.engine, self.now)

    def brief(self, share_titles: bool) -> str:
        return Brief(self.engine, self.now, share_titles).text()

    def reminders(self, ended_too: bool = False) -> list[Json]:
        found = sorted(self.engine.reminders, key=_by_time)
        if ended_too:
            found += load_reminders(self.connection, ended=True)
        return [reports.reminder_report(self.engine, reminder, self.now) for reminder in found]

    def reminder(self, id: int | str) -> Json:
        return reports.reminder_report(
            self.engine, self.engine.reminders.require(_number(id)), self.now
        )

    def add(self, draft: Json) -> Json:
        reminder = self.engine.remind(Draft.from_json(draft), self.now)
        return self._confirmation(reminder, f"Added: {reminder.title}")

    def edit(self, id: int | str, changes: Json) -> Json:
        outcome = self.engine.actions.edit(_number(id), with_parts_restored(changes), self.now)
        return self._confirmation(outcome.reminder, outcome.message)

    def answer(self, id: int | str, action: str, duration: str | None = None) -> Json:
        """To a reminder (a number) or a task (t and a number)."""
        seconds = None if duration is None else parse_duration(duration)
        if _is_task(id):
            action = "later" if action == "snooze" else action
            _require(action, get_args(TaskAnswer), "a task")
            notes = self.engine.reminders.notes
            had_note = id in notes
            said = self.engine.answers.to_task(str(id), cast(TaskAnswer, action), self.now, seconds)
            return {"id": id, "message": said, "note_ended": had_note and id not in notes}
        action = "snooze" if action == "later" else action
        _require(action, _REMINDER_ANSWERS, "a reminder")
        return self._about(
            *self.engine.answers.to_reminder(_number(id), cast(Action, action), self.now, seconds)
        )

    def delete(self, id: int | str) -> Json:
        if _is_task(id):
            return self.answer(id, "done")
        outcome = self.engine.actions.delete(_number(id), self.now)
        gone = {"status": "deleted", "next": None}
        return {**self._about(outcome.reminder, outcome.message), **gone}

    def undo(self, id: int | str | None = None) -> Json:
        """The last change to this reminder or note, or else to any."""
        wanted = None if id is None else str(id) if _is_task(id) else _number(id)
        if not (steps := last_change(self.connection, wanted)):
            where = "" if id is None else f" for {str(id)[:40]}: `guardian log --all` shows the ids"
            raise Refusal(f"There is nothing to undo{where}.")
        restored = undo(self.engine.context, self.engine.reminders, steps, self.now)
        item, message = restored[-1].item, "; ".join(each.message for each in restored)
        if isinstance(item, Note):
            return {"id": item.id, "message": message}
        return self._about(item, message)

    def note(self, id: str, text: str) -> Json:
        if len(text) > LONGEST_NOTE:
            raise Refusal(f"A note is one line of at most {LONGEST_NOTE} characters: shorten it.")
        said = self.engine.answers.write_note(id, clean_text(text).strip(), self.now)
        return {"id": id, "message": said}

    def why(self, id: str | None = None) -> list[str]:
        if lines := self.engine.tracker.explain(id, self.now):
            return [*lines, *self._held_nudges()] if id else lines
        if id:
            self.engine.answers.require_task(id, self.now)
        return ["There has been no nudge yet. `guardian why ID` explains a suspended task."]

    def pause(self, duration: str | None = None) -> Json:
        """For a duration, until "tomorrow", or with neither until resumed."""
        until = None if duration is None else self._end_of(duration)
        self.engine.pause(until, self.now)
        span = f"until {self._spelled(until)}" if until else "until `guardian resume`"
        return {"message": f"Paused {span}. Reminders still come."}

    def quiet(self, duration: str = "1h") -> Json:
        self.engine.keep_quiet(until := self._end_of(duration), self.now)
        return {"message": f"Quiet until {self._spelled(until)}. Urgent reminders still come."}

    def resume(self) -> Json:
        """Also ends a quiet spell, and overrides do-not-disturb until the desktop next sets it."""
        self.engine.resume()
        self.engine.context.memory.quiet_until = None
        if self.engine.tracker.situation.dnd:
            self.engine.observe(Dnd(self.now, on=False))
        return {"message": "Watching again."}

    def watching_since(self) -> float | None:
        return self.engine.tracker.watching_since

    def take_import(self) -> None:
        take_import(self.home, self.connection, self.engine.tracker)

    def set_model(self, model: Json | None) -> None:
        self.engine.tracker.profile.set_model(PersonalModel.from_json(model) if model else None)

    def _end_of(self, duration: str) -> float:
        if duration == "tomorrow":
            context = self.engine.context
            midnight = next_time_of_day(time.min, self.now, context.zone)
            return next_time_of_day(context.settings.day.wake, midnight - 1, context.zone)
        return self.now + parse_duration(duration)

    def _held_nudges(self) -> list[str]:
        if self.engine.context.memory.paused:
            return ["Watching is paused, so no nudge is shown."]
        return ["It is quiet time, so no nudge is shown."] if self.engine.quiet else []

    def _about(self, reminder: Reminder, message: str) -> Json:
        return {**reports.reminder_report(self.engine, reminder, self.now), "message": message}

    def _confirmation(self, reminder: Reminder, message: str) -> Json:
        """With all that the person should know about when it will really come."""
        context, notes = self.engine.context, []
        level = context.settings.priority.of(reminder.priority)
        if released_at := held_for_quiet_until(context, reminder):
            notes.append(
                f"That is in quiet hours, so it will wait until {self._spelled(released_at)}. "
                f"To have it on time: guardian edit {reminder.id} --quiet-exempt"
            )
        if level.digest_time and reminder.next_at:
            notes.append(f"It will come with the digest at {level.digest_time:%H:%M}.")
        if context.settings.timezone is None and context.memory.zone_noted != str(context.zone):
            context.memory.zone_noted = str(context.zone)
            notes.append(
                f"Times are in {context.zone}, this computer's timezone. "
                "If that is wrong: guardian config set timezone Area/City"
            )
        if not self.running:
            notes.append("Intent Guardian is not running: nothing will fire until it starts.")
        spelled = reminder.next_at and spell_time_in_full(reminder.next_at, context.zone)
        return {**self._about(reminder, message), "spelled": spelled, "notes": notes}

    def _spelled(self, moment: float) -> str:
        return spell_time(moment, self.now, self.engine.context.zone)


def _is_task(id: int | str) -> bool:
    return str(id).startswith("t")


def _number(id: int | str) -> int:
    text = str(id).removeprefix("#")
    if text.isdecimal() and len(text) < 16:
        return int(text)
    raise Refusal(f"{text[:40]!r} is not a reminder's id: `guardian list` shows them.")


def _require(action: str, allowed: tuple[str, ...], what: str) -> None:
    if action not in allowed:
        raise Refusal(f"That cannot be done with {what}: `guardian status` shows the tasks' ids.")


def _by_time(reminder: Reminder) -> tuple[float, int]:
    waiting = reminder.occurrence.due if reminder.unanswered and reminder.occurrence else None
    return waiting or reminder.fires_at or inf, reminder.id
