"""From the facts of a sentence to an anchor."""

from dataclasses import fields, replace
from datetime import datetime

from guardian.errors import Refusal
from guardian.sentences.anchors import Absolute, Clock, Context, Recurring, Relative, When
from guardian.sentences.calendar_terms import SECONDS_IN, DayPart, Frequency
from guardian.sentences.dates import names_a_day, names_a_period, seconds_of, weekday_of
from guardian.sentences.facts import MANNER, TIME_OF_DAY, day_of
from guardian.sentences.grammar import Facts
from guardian.sentences.moments import DAWN, HOURS_OF, hour_in_part, likely_hour
from guardian.sentences.rules.clocks import SaidTime
from guardian.settings.date_order import DateOrder

_ABSOLUTE_FIELDS = {field.name for field in fields(Absolute)} - {"minute"}
_WINDOWS = {"morning": (8, 12), "afternoon": (12, 18), "evening": (18, 22), "night": (20, 23)}


def in_order(facts: Facts, order: DateOrder) -> Facts:
    """With each date such as 3/4 read the person's way."""
    facts = facts | {
        name: in_order(facts[name], order) for name in facts.keys() & {"start", "until"}
    }
    if facts.get("either_order") and order == "dmy":
        return facts | {"month": facts["day"], "day": facts["month"]}
    return facts


def when_of(facts: Facts, wall: datetime) -> When | None:
    """`wall` serves words such as "at this time". None if no time was said."""
    if "place" in facts:
        return Context(facts["place"])
    if facts.keys() <= MANNER | {"hint"}:
        return None
    if "unknown_day" in facts:
        raise Refusal('That day cannot be worked out: give its date, such as "on 3 May".')
    if "same_time" in facts and "clocks" not in facts:
        facts = _at_the_same_time(facts, wall)
    if "repeats" in facts:
        return _recurring(facts)
    if "includes_today" in facts and facts["day_of_week"] == weekday_of(wall):
        facts = {"weeks_ahead": 0} | facts
    several_times = "parts" in facts or len(facts.get("clocks", ())) > 1
    if several_times or facts.keys() & {"days_of_week", "days_of_month"}:
        return _a_few_times(facts)
    if "minute" in facts:
        later = facts["minute"] <= wall.minute
        facts = facts | {"clocks": (SaidTime((wall.hour + later) % 24, facts["minute"]),)}
    if offset := _offset(facts):
        return offset
    at = _absolute(facts)
    _check_enough_is_said(at, facts)
    return at


def _offset(facts: Facts) -> Relative | None:
    """None unless the whole time is counted from now."""
    if "delay" not in facts or facts.keys() & TIME_OF_DAY or day_of(facts).keys() - {"special"}:
        return None
    offsets = (facts["delay"], *_leads(facts))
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


def _absolute(facts: Facts) -> Absolute:
    at = Absolute(**{name: facts[name] for name in facts.keys() & _ABSOLUTE_FIELDS})
    if delay := facts.get("delay"):
        if at.day_of_week is not None:
            at = replace(at, weeks_ahead=int(delay.amount))
        elif at.day:
            at = replace(at, months_ahead=int(delay.amount))
        else:
            at = replace(at, special="today", shifts=(delay,))
    at = replace(at, shifts=at.shifts + _leads(facts))
    if "clocks" in facts:
        time = _settled(facts["clocks"][0], facts)
        return replace(
            at, hour=time.hour, minute=time.minute, second=time.second, twelve_hour=time.twelve_hour
        )
    if usual := facts.get("usual"):
        return replace(at, hour=usual.hour, minute=usual.minute)
    return at


def _leads(facts: Facts) -> tuple[Relative, ...]:
    lead = facts.get("lead") or facts.get("early")
    return (lead,) if lead else ()


def _settled(time: SaidTime, facts: Facts) -> SaidTime:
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


def _a_few_times(facts: Facts) -> Recurring:
    """As in "on Monday and Thursday", "tomorrow at 9 and 5": a repeat that ends after those."""
    rule = _recurring(facts)
    if rule.until:
        return rule
    days = len(rule.days_of_week or rule.days_of_month) or 1
    start = _absolute(day_of(facts)) if day_of(facts) and "day_of_week" not in facts else rule.start
    return replace(rule, count=days * (len(rule.times) or 1), start=start)


def _recurring(facts: Facts) -> Recurring:
    rule = Recurring(
        _frequency(facts),
        int(facts.get("interval", 1)),
        shifts=_leads(facts),
        lasts=facts.get("lasts"),
        count=facts.get("count"),
        start=_absolute(facts["start"]) if "start" in facts else None,
        until=_absolute(facts["until"]) if "until" in facts else None,
    )
    rule = _with_days(rule, facts)
    rule = _within_the_day(rule, facts) if rule.is_frequent else _with_times(rule, facts)
    days = rule.days_of_week or rule.days_of_month
    named = len(rule.times if rule.frequency == "daily" else days)
    if facts.get("per_cycle", 1) not in (1, named):
        raise Refusal('Name each of the times, as in "at 8am and 8pm" or "on Monday and Thursday".')
    return rule


def _frequency(facts: Facts) -> Frequency:
    said = facts.get("frequency")
    if said == "secondly":
        raise Refusal("A reminder repeats once a minute at most: give the repeat in minutes.")
    if said:
        return said  # type: ignore[no-any-return]
    if "holiday" in facts or facts.keys() >= {"month", "day"}:
        return "yearly" if "repeats" in facts else "daily"
    if facts.keys() & {"days_of_month", "weeks_of_month", "workday_of_month", "week_of_month"}:
        return "monthly"
    if facts.keys() & {"days_of_week", "day_of_week"}:
        return "weekly"
    if "day" in facts and "repeats" in facts:
        return "monthly"
    if not facts.keys() & {"day_part", "parts", "clocks", "usual"}:
        raise Refusal('That does not say how often: add it, as in "every day" or "every Monday".')
    return "daily"


def _with_days(rule: Recurring, facts: Facts) -> Recurring:
    """A day in the sentence chooses the repeat's days where it can; otherwise it bounds them."""
    day = day_of(facts)

    def several(plural: str, single: str) -> tuple[int, ...]:
        one = (day.pop(single),) if single in day else ()
        return facts.get(plural) or one

    weekdays = facts.get("days_of_week", ())
    if rule.frequency in ("monthly", "yearly"):
        weekdays = several("days_of_week", "day_of_week")
        if rule.frequency == "yearly":
            rule = replace(
                rule, months=several("months", "month"), holiday=day.pop("holiday", None)
            )
        elif "month" in day and "day" in day:
            rule = replace(rule, start=rule.start or _absolute(day))
            del day["month"]
        rule = replace(
            rule,
            days_of_month=several("days_of_month", "day"),
            weeks_of_month=several("weeks_of_month", "week_of_month"),
            workday_of_month=day.pop("workday_of_month", None),
        )
        if "special" not in day:
            rule = replace(rule, shifts=day.pop("shifts", ()) + rule.shifts)
    elif "day_of_week" in day and rule.frequency == "weekly":
        weekdays = weekdays or (day["day_of_week"],)
    elif facts.keys() & {"days_of_month", "weeks_of_month"}:
        raise Refusal("Those days of the month do not fit that repeat: leave one of them out.")
    if "not_on" in facts:
        weekdays = tuple(n for n in weekdays or range(7) if n not in facts["not_on"])
        if not weekdays or (rule.frequency == "weekly" and "days_of_week" not in facts):
            raise Refusal("That leaves no day for the repeat: name the days themselves.")
    return _bounded(replace(rule, days_of_week=weekdays), day, facts)


def _bounded(rule: Recurring, day: Facts, facts: Facts) -> Recurring:
    if "delay" in facts:
        return replace(rule, start=rule.start or _absolute({"delay": facts["delay"]}))
    at = _absolute(day)
    if not names_a_day(at) or (rule.frequency == "weekly" and day.keys() == {"day_of_week"}):
        return rule
    # "Every day next week" and "every hour tomorrow" end with that week or day.
    frequent = rule.is_frequent or "repeats" not in facts
    ends = frequent or (names_a_period(at) and rule.frequency in ("daily", "weekly"))
    return replace(rule, start=rule.start or at, until=rule.until or (at if ends else None))


def _clock(time: SaidTime, facts: Facts) -> Clock:
    time = _settled(time, facts)
    return Clock(likely_hour(time.hour) if time.twelve_hour else time.hour, time.minute)


def _with_times(rule: Recurring, facts: Facts) -> Recurring:
    said = facts.get("clocks") or facts.get("start", {}).get("clocks", ())
    parts = facts.get("parts") or [facts]
    if len(said) == len(parts) > 1:
        clocks = [_clock(time, part) for time, part in zip(said, parts, strict=True)]
    else:
        clocks = [_clock(time, facts) for time in said] or [
            part.get("usual") or Clock(HOURS_OF[part["day_part"]][0])
            for part in parts
            if part.keys() & {"usual", "day_part"}
        ]
    if len(clocks) == 2 and clocks[0] == clocks[1] and said:  # "at 8 and 8"
        clocks[1] = Clock((clocks[0].hour + 12) % 24, clocks[0].minute)
    if len(clocks) != 1:
        return replace(rule, times=tuple(clocks))
    if clocks[0].hour < DAWN and facts.get("day_part") in ("evening", "night"):
        rule = replace(rule, shifts=(*rule.shifts, Relative("day", 1)))
    return replace(rule, hour=clocks[0].hour, minute=clocks[0].minute or None)


def _within_the_day(rule: Recurring, facts: Facts) -> Recurring:
    clocks = [_clock(time, facts) for time in facts.get("clocks", ())]
    rule = replace(rule, minute=facts.get("minute"))
    if "last_clock" in facts:
        return replace(rule, between=(clocks[0], _clock(facts["last_clock"], {})))
    if len(clocks) > 1 or "parts" in facts:
        raise Refusal('Give the hours as a range, as in "from 9am to 5pm".')
    if first := (clocks[0] if clocks else facts.get("usual")):
        return replace(rule, hour=first.hour, minute=first.minute)
    if "day_part" in facts:
        return replace(rule, between=tuple(map(Clock, _WINDOWS[facts["day_part"]])))
    return rule
