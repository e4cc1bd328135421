"""From the facts of a sentence to an anchor."""

from datetime import datetime

from guardian.errors import Refusal
from guardian.sentences.absolute_facts import absolute_of, leads_of
from guardian.sentences.anchors import Absolute, Context, Relative, When
from guardian.sentences.calendar_terms import SECONDS_IN
from guardian.sentences.dates import names_a_day, seconds_of, weekday_of
from guardian.sentences.facts import MANNER, TIME_OF_DAY, day_of
from guardian.sentences.grammar import Facts
from guardian.sentences.recurring_facts import a_few_times, recurring_of
from guardian.sentences.rules.clocks import SaidTime
from guardian.settings.date_order import DateOrder


def in_order(facts: Facts, order: DateOrder) -> Facts:
    """With each date such as 3/4 read the person's way."""
    facts = facts | {
        name: in_order(facts[name], order) for name in facts.keys() & {"start", "until"}
    }
    if "left_out" in facts:
        facts["left_out"] = tuple(in_order(item, order) for item in facts["left_out"])
    if facts.get("either_order") and order == "dmy":
        return facts | {"month": facts["day"], "day": facts["month"]}
    return facts


def when_of(facts: Facts, wall: datetime) -> When | None:
    """`wall` serves words such as "at this time". None if no time was said."""
    if "warn_before" in facts:
        _check_warnings(facts)
    if "place" in facts:
        return Context(facts["place"])
    if facts.keys() <= MANNER | {"hint"}:
        return None
    if "unknown_day" in facts:
        raise Refusal('That day cannot be worked out: give its date, such as "on 3 May".')
    if "same_time" in facts and "clocks" not in facts:
        facts = _at_the_same_time(facts, wall)
    if "repeats" in facts:
        return recurring_of(facts)
    if "includes_today" in facts and facts["day_of_week"] == weekday_of(wall):
        facts = {"weeks_ahead": 0} | facts
    several_times = "parts" in facts or len(facts.get("clocks", ())) > 1
    if several_times or facts.keys() & {
        "days_of_week",
        "days_of_month",
        "workdays_of_month",
        "months",
    }:
        return a_few_times(facts)
    if "minutes" in facts:
        raise Refusal('That does not say how often: add it, as in "every hour".')
    if "minute" in facts:
        later = facts["minute"] <= wall.minute
        facts = facts | {"clocks": (SaidTime((wall.hour + later) % 24, facts["minute"]),)}
    if offset := _offset(facts):
        return offset
    at = absolute_of(facts)
    _check_enough_is_said(at, facts)
    return at


def _check_warnings(facts: Facts) -> None:
    if facts.keys() <= MANNER | {"hint", "place"}:
        raise Refusal('The time to count from is missing: add it, as in "the call at 3pm".')
    if "lead" in facts:
        raise Refusal('Give each warning as a length, as in "warn me 12 and 2 hours before".')


def _offset(facts: Facts) -> Relative | None:
    """None unless the whole time is counted from now."""
    if "delay" not in facts or facts.keys() & TIME_OF_DAY or day_of(facts).keys() - {"special"}:
        return None
    offsets = (facts["delay"], *leads_of(facts))
    if len(offsets) == 1:
        return offsets[0]
    elapsed = all(offset.unit in SECONDS_IN for offset in offsets)
    return Relative("second", seconds_of(offsets)) if elapsed else None


def _at_the_same_time(facts: Facts, wall: datetime) -> Facts:
    """As in "this time next week" keeps the weekday as well as the hour."""
    same_day: dict[str, Facts] = {
        "weeks_ahead": {"day_of_week": weekday_of(wall)},
        "months_ahead": {"day": wall.day},
        "years_ahead": {"month": wall.month, "day": wall.day},
    }
    kept = same_day.get("".join(day_of(facts)), {})
    return facts | kept | {"clocks": (SaidTime(wall.hour, wall.minute),)}


def _check_enough_is_said(at: Absolute, facts: Facts) -> None:
    lead = facts.get("lead")
    if lead and not (at.names_a_time if lead.unit in SECONDS_IN else names_a_day(at)):
        raise Refusal('The time to count from is missing: add it, as in "the call at 3pm".')
    if not (names_a_day(at) or at.names_a_time):
        raise Refusal('That does not say when: give a time, such as "in 2 hours" or "at 5pm".')
