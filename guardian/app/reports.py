"""The engine's objects as JSON. These fields are public: add to them, and never change them."""

from typing import Any

from guardian.engine.core import Engine
from guardian.engine.delivery.agenda import HORIZON
from guardian.engine.delivery.compose import done_label
from guardian.engine.delivery.holds import quiet_ends_at
from guardian.engine.delivery.notification import Notification
from guardian.engine.reminders.reminder import Reminder, insistence
from guardian.engine.tasks.views import SuspendedTask
from guardian.engine.wall_clock import iso_time, spell_time

Json = dict[str, Any]


def reminder_report(engine: Engine, reminder: Reminder, now: float) -> Json:
    occurrence = reminder.occurrence
    held = None
    if occurrence and occurrence.show_at is not None and occurrence.show_at <= now:
        held = engine.holds(now).on(reminder, occurrence.show_at)
        held = None if held == "sleep" else held
    return {
        "id": reminder.id,
        "title": reminder.title,
        "priority": reminder.current_priority,
        "status": reminder.status,
        "next": _time(engine, reminder.fires_at),
        "due": _time(engine, occurrence.due if occurrence else reminder.next_at),
        "when": _when(engine, reminder, now),
        "repeat": reminder.repeat.words if reminder.repeat else None,
        "context": reminder.context,
        "body": reminder.body,
        "until_done": reminder.until_done,
        "nag": reminder.nag,
        "insistence": insistence(reminder),
        "done_label": done_label(reminder),
        "quiet_exempt": reminder.quiet_exempt,
        "held_by": held,
        "task": reminder.way_back and reminder.way_back.task_id,
    }


def task_report(engine: Engine, task: SuspendedTask) -> Json:
    return {
        "id": task.id,
        "name": task.name,
        "app": task.app,
        "title": task.title,
        "state": task.state,
        "confidence": task.confidence,
        "signals": list(task.signals),
        "left": _time(engine, task.left_at),
        "summary": task.summary,
        "note": task.note,
    }


def status_report(engine: Engine, now: float, *, running: bool) -> Json:
    memory, current, holds = engine.context.memory, engine.tracker.current, engine.holds(now)
    watching = running and not memory.paused
    return {
        "running": running,
        "current": {"app": current.app, "title": current.title} if current and watching else None,
        "suspended": [task_report(engine, task) for task in engine.tracker.suspended(now)],
        "unanswered": [reminder_report(engine, r, now) for r in engine.reminders if r.unanswered],
        "paused": memory.paused,
        "paused_until": _time(engine, memory.paused_until),
        "quiet_until": _time(engine, quiet_ends_at(engine.context, now)),
        "do_not_disturb": running and holds.dnd,
        "meeting": running and holds.in_company,
        "can_show": running,
        "problems": [*filter(None, [clock_problem(engine)])],
    }


def clock_problem(engine: Engine) -> str | None:
    """Only the person knows whether "in 2 hours" or a date was meant."""
    if not (ids := engine.reminders.set_ahead):
        return None
    some = ", ".join(f"#{id}" for id in ids[:10]) + (" and more" if ids[10:] else "")
    return f"The clock has gone back since you set {some}: check the clock, and `guardian list`."


def agenda_report(engine: Engine, now: float) -> Json:
    agenda = engine.planner.agenda(now, now + HORIZON)
    return {
        "lines": agenda.lines(engine.context, now),
        "reminders": [reminder_report(engine, each, now) for each in agenda.reminders],
        "events": [
            {
                "title": each.title,
                "start": _time(engine, each.start),
                "end": _time(engine, each.end),
            }
            for each in agenda.appointments
        ],
        "unfinished": [task_report(engine, task) for task in agenda.unfinished],
        "sometime": [reminder_report(engine, each, now) for each in agenda.sometime],
        "unanswered": [reminder_report(engine, each, now) for each in agenda.unanswered],
    }


def notification_report(engine: Engine, notification: Notification) -> Json:
    report: Json = {
        "t": _time(engine, notification.t),
        "kind": notification.kind,
        "title": notification.title,
        "body": notification.body,
        "priority": notification.priority,
        "channels": list(notification.channels),
        "items": list(notification.items),
    }
    if notification.offer and notification.kind == "nudge":
        task = notification.offer.tasks[0]
        report["task"] = {"app": task.app, "title": task.title}
        report["confidence"], report["signals"] = task.confidence, list(task.signals)
    return report


def _when(engine: Engine, reminder: Reminder, now: float) -> str:
    zone = engine.context.zone
    if reminder.ended:
        return reminder.ended
    if reminder.unanswered and reminder.occurrence:
        verb = "missed" if reminder.occurrence.missed else "was due"
        return f"{verb} {spell_time(reminder.occurrence.due, now, zone)}"
    if reminder.fires_at:
        snoozed = "snoozed until " if reminder.status == "snoozed" else ""
        return snoozed + spell_time(reminder.fires_at, now, zone)
    return f"next time in {reminder.context}" if reminder.context else "sometime"


def _time(engine: Engine, moment: float | None) -> str | None:
    return None if moment is None else iso_time(moment, engine.context.zone)
