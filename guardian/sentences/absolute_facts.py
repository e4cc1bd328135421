"""From the facts of one day and time to an absolute anchor."""

from dataclasses import fields, replace

from guardian.sentences.anchors import Absolute, Relative
from guardian.sentences.calendar_terms import DayPart
from guardian.sentences.grammar import Facts
from guardian.sentences.moments import hour_in_part
from guardian.sentences.rules.clocks import SaidTime

_ABSOLUTE_FIELDS = {field.name for field in fields(Absolute)} - {"minute"}


def absolute_of(facts: Facts) -> Absolute:
    at = Absolute(**{name: facts[name] for name in facts.keys() & _ABSOLUTE_FIELDS})
    if delay := facts.get("delay"):
        if at.day_of_week is not None:
            at = replace(at, weeks_ahead=int(delay.amount))
        elif at.day:
            at = replace(at, months_ahead=int(delay.amount))
        else:
            at = replace(at, special="today", shifts=(delay,))
    at = replace(at, shifts=at.shifts + leads_of(facts))
    if "clocks" in facts:
        time = settled(facts["clocks"][0], facts)
        return replace(
            at, hour=time.hour, minute=time.minute, second=time.second, twelve_hour=time.twelve_hour
        )
    if usual := facts.get("usual"):
        return replace(at, hour=usual.hour, minute=usual.minute)
    return at


def leads_of(facts: Facts) -> tuple[Relative, ...]:
    lead = facts.get("lead") or facts.get("early")
    return (lead,) if lead else ()


def settled(time: SaidTime, facts: Facts) -> SaidTime:
    """With a.m. or p.m. taken from the rest of the sentence, if that tells."""
    if not time.twelve_hour:
        return time
    part: DayPart | None = facts.get("day_part")
    if part:
        hour = hour_in_part(time.hour, part)
    elif usual := facts.get("usual"):
        hour = min(time.possible_hours, key=lambda hour: abs(hour - usual.hour))
    elif facts.get("hint") == "morning" and 4 <= time.hour <= 11:
        hour = time.hour
    elif facts.get("hint") == "evening" and 4 <= time.hour <= 11:
        hour = time.hour + 12
    else:
        return time
    return time.at_hour(hour)
