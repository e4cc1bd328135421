"""From the engine's objects to results."""

from guardian.app.results import (
    AgendaInfo,
    AppAndTitle,
    DocumentInfo,
    EventInfo,
    FocusInfo,
    InHandInfo,
    ReminderInfo,
    Status,
    TaskInfo,
    copied,
)
from guardian.engine.core import Engine
from guardian.engine.data.reminder import Reminder, awaited_place, insistence, warnings_in_words
from guardian.engine.delivery.agenda import HORIZON
from guardian.engine.delivery.compose import done_label
from guardian.engine.delivery.holds import quiet_ends_at
from guardian.engine.reminders.links import link_of
from guardian.engine.reminders.new_rule import time_by_rule
from guardian.engine.tasks.views import FocusView, SuspendedTask
from guardian.engine.wall_clock import local_time, spell_time


def reminder_info(engine: Engine, reminder: Reminder, now: float) -> ReminderInfo:
    occurrence, zone, held = reminder.occurrence, engine.context.zone, None
    if occurrence and occurrence.show_at is not None and occurrence.show_at <= now:
        held = engine.holds(now).on(reminder, occurrence.show_at)
    return copied(
        ReminderInfo,
        reminder,
        priority=reminder.current_priority,
        next=local_time(reminder.fires_at, zone),
        due=local_time(occurrence.due if occurrence else reminder.coming, zone),
        when=_when(engine, reminder, now),
        repeat=reminder.repeat and reminder.repeat.words,
        insistence=insistence(reminder),
        warnings=warnings_in_words(reminder),
        opens=link_of(reminder),
        paused_until=local_time(reminder.paused_until, zone),
        by_rule=local_time(time_by_rule(reminder, zone), zone),
        done_label=done_label(reminder),
        held_by=None if held == "sleep" else held,
        task=reminder.way_back and reminder.way_back.task_id,
    )


def status(engine: Engine, now: float, *, running: bool) -> Status:
    context, current, holds = engine.context, engine.tracker.current, engine.holds(now)
    watching = running and engine.is_watching(now)
    focus, in_hand = engine.tracker.intent.view(), engine.tracker.in_hand(now)
    return Status(
        running=running,
        current=AppAndTitle(current.app, current.title) if current and watching else None,
        suspended=[_task_info(engine, task) for task in engine.tracker.suspended(now)],
        unanswered=[reminder_info(engine, r, now) for r in engine.reminders if r.unanswered],
        paused=context.memory.paused,
        paused_until=local_time(context.memory.paused_until, context.zone),
        quiet_until=local_time(quiet_ends_at(context, now), context.zone),
        do_not_disturb=running and holds.dnd,
        meeting=running and holds.in_company,
        can_show=running,
        problems=[*filter(None, [clock_problem(engine)])],
        focus=focus_info(engine, focus, now) if focus else None,
        in_hand=_in_hand_info(engine, in_hand) if in_hand else None,
        off_hours_until=local_time(engine.off_hours_until(now), context.zone),
    )


def focus_info(engine: Engine, focus: FocusView, now: float) -> FocusInfo:
    ends, zone = focus.ends_at, engine.context.zone
    return copied(
        FocusInfo,
        focus,
        task=focus.task_id,
        began=local_time(focus.began_at, zone),
        ends=local_time(ends, zone),
        seconds_left=None if ends is None else max(round(ends - now), 0),
    )


def clock_problem(engine: Engine) -> str | None:
    """Only the person knows whether "in 2 hours" or a date was meant."""
    if not (ids := engine.reminders.set_ahead):
        return None
    some = ", ".join(f"#{id}" for id in ids[:10]) + (" and more" if ids[10:] else "")
    return f"The clock has gone back since you set {some}: check the clock, and `guardian list`."


def agenda(engine: Engine, now: float) -> AgendaInfo:
    planned, zone = engine.planner.agenda(now, now + HORIZON), engine.context.zone
    return AgendaInfo(
        lines=planned.lines(engine.context, now, in_text=True),
        reminders=[reminder_info(engine, each, now) for each in planned.reminders],
        events=[
            EventInfo(each.title, local_time(each.start, zone), local_time(each.end, zone))
            for each in planned.appointments
        ],
        unfinished=[_task_info(engine, task) for task in planned.unfinished],
        sometime=[reminder_info(engine, each, now) for each in planned.sometime],
        unanswered=[reminder_info(engine, each, now) for each in planned.unanswered],
    )


def _task_info(engine: Engine, task: SuspendedTask) -> TaskInfo:
    left = local_time(task.left_at, engine.context.zone)
    documents = tuple(DocumentInfo(part.name, part.source) for part in task.parts)
    return copied(TaskInfo, task, left=left, documents=documents)


def _in_hand_info(engine: Engine, task: SuspendedTask) -> InHandInfo:
    return copied(InHandInfo, _task_info(engine, task), steps=task.steps)


def _when(engine: Engine, reminder: Reminder, now: float) -> str:
    zone = engine.context.zone
    if reminder.ended:
        return reminder.ended
    if reminder.paused:
        until = reminder.paused_until
        return f"paused until {spell_time(until, now, zone)}" if until else "paused"
    if reminder.unanswered and reminder.occurrence:
        verb = "missed" if reminder.occurrence.missed else "was due"
        return f"{verb} {spell_time(reminder.occurrence.due, now, zone)}"
    if reminder.fires_at:
        snoozed = "snoozed until " if reminder.status == "snoozed" else ""
        return snoozed + spell_time(reminder.fires_at, now, zone)
    return awaited_place(reminder.context) if reminder.context else "sometime"
