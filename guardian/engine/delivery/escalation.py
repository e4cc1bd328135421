"""Optionally, a reminder that stays overdue rises by one level."""

from guardian.durations import spell_duration
from guardian.engine.context import Context
from guardian.engine.reminders.collection import OpenReminders
from guardian.engine.reminders.reminder import Reminder
from guardian.engine.wall_clock import wall_of
from guardian.settings.schema import Priority


def escalates_at(context: Context, reminder: Reminder) -> float | None:
    rules, occurrence = context.settings.escalation, reminder.occurrence
    if not (rules.enabled and occurrence and reminder.status == "delivered"):
        return None
    waits = {"normal": rules.normal_to_urgent_after, "low": rules.low_to_normal_after}
    wait = waits.get(reminder.current_priority)
    return occurrence.overdue_since + wait if wait else None


def escalate_overdue(context: Context, reminders: OpenReminders, now: float) -> None:
    for reminder, occurrence in reminders.come_due():
        ripe_at = escalates_at(context, reminder)
        if ripe_at is None or ripe_at > now or not _take_allowance(context, now):
            continue
        old = reminder.current_priority
        new: Priority = "normal" if old == "low" else "urgent"
        raised = reminders.amend(reminder, now, escalated_to=new, show_at=now, overdue_since=now)
        overdue = spell_duration(now - occurrence.due)
        reminders.audit(raised, "escalated", now, f"{old} to {new}, {overdue} overdue")


def _take_allowance(context: Context, now: float) -> bool:
    today, made = wall_of(now, context.zone).date(), context.memory.escalations
    made[:] = [moment for moment in made if wall_of(moment, context.zone).date() == today]
    if len(made) >= context.settings.escalation.daily_cap:
        return False
    made.append(now)
    return True
