"""From the facts of a repeat to a recurring anchor."""

from dataclasses import fields, replace

from guardian.errors import Refusal
from guardian.sentences.absolute_facts import absolute_of, leads_of, settled
from guardian.sentences.anchors import Clock, Omission, Recurring, Relative
from guardian.sentences.calendar_terms import LAST, Frequency
from guardian.sentences.dates import names_a_day, names_a_period
from guardian.sentences.facts import TIME_OF_DAY, day_of
from guardian.sentences.grammar import Facts
from guardian.sentences.moments import DAWN, HOURS_OF, likely_hour
from guardian.sentences.rules.clocks import SaidTime
from guardian.sentences.vocabulary import word_set

_IN_A_MONTH = word_set(
    "day days_of_month week_of_month weeks_of_month workday_of_month workdays_of_month"
)
_WINDOWS = {"morning": (8, 12), "afternoon": (12, 18), "evening": (18, 22), "night": (20, 23)}


def a_few_times(facts: Facts) -> Recurring:
    """As in "on Monday and Thursday", "tomorrow at 9 and 5": a repeat that ends after those."""
    rule = recurring_of(facts)
    if rule.until:
        return rule
    days = (len(rule.days_of_week or rule.days_of_month or rule.workdays) or 1) * (
        len(rule.months) or 1
    )
    bounds = day_of(facts) and "day_of_week" not in facts and "months" not in facts
    start = absolute_of(day_of(facts)) if bounds else rule.start
    return replace(rule, count=days * (len(rule.times) or 1), start=start)


def recurring_of(facts: Facts) -> Recurring:
    rule = Recurring(
        _frequency(facts),
        int(facts.get("interval", 1)),
        shifts=leads_of(facts),
        lasts=facts.get("lasts"),
        count=facts.get("count"),
        start=absolute_of(facts["start"]) if "start" in facts else None,
        until=absolute_of(facts["until"]) if "until" in facts else None,
        months=facts.get("months", ()),
        after_done="after_done" in facts,
    )
    rule = _with_days(rule, facts)
    omitted = tuple(_omission(item, rule) for item in facts.get("left_out", ()))
    rule = replace(rule, exceptions=rule.exceptions + omitted)
    rule = _within_the_day(rule, facts) if rule.is_frequent else _with_times(rule, facts)
    days = rule.days_of_week or rule.days_of_month or rule.workdays
    named = len(rule.times if rule.frequency == "daily" else days)
    if rule.frequency == "yearly":
        named = max(named, 1) * len(rule.months)
    if facts.get("per_cycle", 1) not in (1, named):
        raise Refusal('Name each of the times, as in "at 8am and 8pm" or "on Monday and Thursday".')
    return rule


def _frequency(facts: Facts) -> Frequency:
    said = facts.get("frequency")
    if said == "secondly":
        raise Refusal("A reminder repeats once a minute at most: give the repeat in minutes.")
    if said:
        return said  # type: ignore[no-any-return]
    if "months" in facts:
        nth = facts.keys() & {"week_of_month", "weeks_of_month"}
        weekly = facts.keys() & {"days_of_week", "day_of_week"} and not nth
        daily = (
            "repeats" in facts
            and facts.keys() & {"day_part", "usual"}
            and not facts.keys() & _IN_A_MONTH
        )
        return "weekly" if weekly else "daily" if daily else "yearly"
    if "holiday" in facts or facts.keys() >= {"month", "day"}:
        return "yearly" if "repeats" in facts else "daily"
    if facts.keys() & _IN_A_MONTH - {"day"}:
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
            rule = replace(rule, start=rule.start or absolute_of(day))
            del day["month"]
        rule = replace(
            rule,
            days_of_month=several("days_of_month", "day"),
            weeks_of_month=several("weeks_of_month", "week_of_month"),
            workday_of_month=day.pop("workday_of_month", None),
            workdays_of_month=facts.get("workdays_of_month", ()),
        )
        if "special" not in day:
            rule = replace(rule, shifts=day.pop("shifts", ()) + rule.shifts)
    elif "day_of_week" in day and rule.frequency == "weekly":
        weekdays = weekdays or (day["day_of_week"],)
    elif facts.keys() & {"days_of_month", "weeks_of_month", "workdays_of_month"}:
        raise Refusal("Those days of the month do not fit that repeat: leave one of them out.")
    if "not_on" in facts and rule.frequency == "daily" and rule.interval > 1:
        rule = replace(rule, exceptions=(Omission(days_of_week=facts["not_on"]),))
    elif "not_on" in facts:
        weekdays = tuple(n for n in weekdays or range(7) if n not in facts["not_on"])
        if not weekdays or (rule.frequency == "weekly" and "days_of_week" not in facts):
            raise Refusal("That leaves no day for the repeat: name the days themselves.")
    return _bounded(replace(rule, days_of_week=weekdays), day, facts)


def _omission(item: Facts, rule: Recurring) -> Omission:
    if "unknown_day" in item:
        raise Refusal('That exception cannot be followed: name whole days, as in "except 3 May".')
    if "clocks" in item:
        clocks = tuple(_clock(time, {}) for time in item["clocks"])
        if "last_clock" in item:
            return Omission(between=(clocks[0], _clock(item["last_clock"], {})))
        return Omission(times=clocks)
    if "start" in item:
        return Omission(start=absolute_of(item["start"]), until=absolute_of(item["until"]))
    if item.keys() == {"day"} and rule.frequency != "weekly":
        return Omission(days_of_month=(item["day"],))
    # "Every Friday except the first" counts Fridays, not days.
    counted = item.get("days_of_month") in ((1,), (LAST,)) or (
        item.keys() == {"day"} and item["day"] <= 5
    )
    if rule.frequency == "weekly" and counted:
        raise Refusal('Name the day to leave out, as in "except the first Friday of the month".')
    if item.keys() == {"holiday"}:
        return Omission(holiday=item["holiday"])
    if "workday_of_month" in item and item.keys() <= {"workday_of_month", "months"}:
        return Omission(
            workdays_of_month=(item["workday_of_month"],), months=item.get("months", ())
        )
    if day_of(item) and not item.keys() & TIME_OF_DAY:
        return Omission(start=absolute_of(item))
    if not item.keys() <= {field.name for field in fields(Omission)}:
        return _omission({"unknown_day": True}, rule)
    return Omission(**item)


def _bounded(rule: Recurring, day: Facts, facts: Facts) -> Recurring:
    if "delay" in facts:
        return replace(rule, start=rule.start or absolute_of({"delay": facts["delay"]}))
    at = absolute_of(day)
    if not names_a_day(at) or (rule.frequency == "weekly" and day.keys() == {"day_of_week"}):
        return rule
    # "Every day next week" and "every hour tomorrow" end with that week or day.
    frequent = rule.is_frequent or "repeats" not in facts
    ends = frequent or (names_a_period(at) and rule.frequency in ("daily", "weekly"))
    return replace(rule, start=rule.start or at, until=rule.until or (at if ends else None))


def _clock(time: SaidTime, facts: Facts) -> Clock:
    time = settled(time, facts)
    return Clock(likely_hour(time.hour) if time.twelve_hour else time.hour, time.minute)


def _with_times(rule: Recurring, facts: Facts) -> Recurring:
    if facts.keys() & {"minute", "minutes"} and "clocks" not in facts:
        raise Refusal('Those minutes need an hour: add it, as in "at 9:45".')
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
    if minutes := facts.get("minutes"):
        step = 60 // len(minutes)
        if (rule.frequency, rule.interval) != ("hourly", 1) or minutes != tuple(
            range(minutes[0], 60, step)
        ):
            raise Refusal("Those minutes are not evenly spread over the hour: set one for each.")
        whole_day = (Clock(0, minutes[0]), Clock(23, minutes[-1]))
        rule = replace(
            rule, frequency="minutely", interval=step, minute=minutes[0], between=whole_day
        )
    if "last_clock" in facts:
        return replace(rule, between=(clocks[0], _clock(facts["last_clock"], {})))
    if len(clocks) > 1 or "parts" in facts:
        raise Refusal('Give the hours as a range, as in "from 9am to 5pm".')
    if first := (clocks[0] if clocks else facts.get("usual")):
        return replace(rule, hour=first.hour, minute=first.minute)
    if "day_part" in facts:
        return replace(rule, between=tuple(map(Clock, _WINDOWS[facts["day_part"]])))
    return rule
