"""Repeats: "every 20 minutes", "every other Monday", "weekdays"."""

from typing import get_args

from guardian.sentences.anchors import Relative
from guardian.sentences.calendar_terms import UNIT_OF, WEEKEND, WORKDAYS, DayPart
from guardian.sentences.grammar import Facts, rule, words
from guardian.sentences.rules.clocks import SaidTime, in_part

_EVERY = "every|every_single|each_and_every|once_every"
# "Secondly" is refused later, with the reason.
_FREQUENCIES = {unit: frequency for frequency, unit in UNIT_OF.items()} | {"second": "secondly"}


def cycle_of(length: Relative) -> Facts | None:
    if length.unit == "workday":
        return {"repeats": True, "days_of_week": WORKDAYS} if length.amount == 1 else None
    facts = {"repeats": True, "frequency": _FREQUENCIES[length.unit]}
    return facts if length.amount == 1 else facts | {"interval": length.amount}


def on_days(days: tuple[int, ...], part: Facts | None = None) -> Facts:
    return {"repeats": True, "days_of_week": days, **(part or {})}


def from_to(first: int, last: int) -> tuple[int, ...]:
    return tuple((first + n) % 7 for n in range((last - first) % 7 + 1))


def joined_days(first: tuple[int, ...], rest: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(first + rest))


def _timetable(days: tuple[int, ...]) -> Facts | None:
    """Two days running, or a long weekend, are more likely one event."""
    one_event = set(days) <= {5, *WEEKEND} or days == from_to(days[0], days[0] + 1)
    return None if len(days) == 1 or one_event else on_days(days)


def _to_the_hour(minutes: int) -> int | None:
    return 60 - minutes if 0 < minutes < 60 else None


def _minute_in_figures(text: str) -> int | None:
    return int(text) if len(text) == 2 and int(text) < 60 else None


def _minutes(minutes: tuple[int, ...]) -> Facts:
    return {"minute": minutes[0]} if len(minutes) == 1 else {"minutes": tuple(sorted(minutes))}


def _hourly(minutes: Facts, cycle: Facts) -> Facts | None:
    return cycle | minutes if cycle.get("frequency") == "hourly" else None


RULES = [
    # Sets of weekdays
    rule("one_weekday", "<weekday_name>|<weekday_or_word>|<weekdays_name> 's?"),
    rule("day_range", "<one_weekday> through|to|-|until <one_weekday>", from_to),
    rule("day_group", "<day_range>"),
    rule("day_group", "<one_weekday>", lambda day: (day,)),
    *words(
        "day_kind",
        {
            "weekday|workday|week_day|work_day|working_day|business_day|school_day": WORKDAYS,
            "weekend|weekend_day": WEEKEND,
        },
    ),
    *words(
        "day_kinds",
        {
            "weekdays|workdays": WORKDAYS,
            "week|work|working|business|school days": WORKDAYS,
            "weekends": WEEKEND,
            "mwf": (1, 3, 5),
            "tth": (2, 4),
            "m - f": WORKDAYS,
        },
    ),
    rule("day_set", "<day_group>|<day_kind>|<day_kinds>"),
    rule("day_set", "<day_group> and|+? every|on? <day_set>", joined_days),
    *words("parts", {f"{part}s": {"day_part": part} for part in get_args(DayPart)}),
    # How often
    rule("stride", "<length>"),
    rule("stride", "<unit_and_more>"),
    rule("stride", "<unit>", lambda unit: Relative(unit, 1)),
    rule("stride", "other|alternate <unit>", lambda unit: Relative(unit, 2)),
    rule("stride", "<nth> <unit>", lambda n, unit: Relative(unit, n) if n > 1 else None),
    *words("stride", {"fortnight": Relative("week", 2), "quarter": Relative("month", 3)}),
    rule("cycle", f"{_EVERY} <stride>", cycle_of),
    *words(
        "adverb",
        {
            "hourly": cycle_of(Relative("hour", 1)),
            "half hourly": cycle_of(Relative("minute", 30)),
            "daily": cycle_of(Relative("day", 1)),
            "nightly": {"repeats": True, "day_part": "night"},
            "weekly": cycle_of(Relative("week", 1)),
            "fortnightly|biweekly|bi_weekly|bi_-_weekly": cycle_of(Relative("week", 2)),
            "monthly": cycle_of(Relative("month", 1)),
            "bimonthly|bi_monthly|bi_-_monthly": cycle_of(Relative("month", 2)),
            "quarterly": cycle_of(Relative("month", 3)),
            "semiannually|semi_annually|semi_-_annually|half_yearly|half_-_yearly": cycle_of(
                Relative("month", 6)
            ),
            "yearly|annually|annual": cycle_of(Relative("year", 1)),
            "recurring|reoccurring|repeating|repeated|recurrent": {"repeats": True},
        },
    ),
    rule("repeat", "<cycle>"),
    rule("repeat", "everyday", repeats=True, frequency="daily"),
    rule("repeat", "every day of the week", repeats=True, frequency="daily"),
    rule("repeat", "a|an <adverb> basis"),
    rule("repeat", "alternate|alternating days", repeats=True, frequency="daily", interval=2),
    *words("how_many", {"once": 1, "twice": 2, "thrice": 3}),
    rule("how_many", "<number> times|time|x"),
    rule(
        "repeat",
        "<how_many> a|an|per|every <unit>",
        lambda n, unit: (cycle := cycle_of(Relative(unit, 1))) and cycle | {"per_cycle": n},
    ),
    rule("repeat", "<how_many> <adverb>", lambda n, cycle: cycle | {"per_cycle": n}),
    rule("repeat", f"{_EVERY} <part>|<parts>", repeats=True),
    rule(
        "repeat",
        "every <part> and every? <part>",
        lambda one, other: {"repeats": True, "parts": (one, other)},
    ),
    rule("part_time", "<part> at <any_time>", lambda part, time: in_part(time, part)),
    rule(
        "repeat",
        "every <part_time> and every? <part_time>",
        lambda *times: {"repeats": True, "clocks": times},
    ),
    rule("repeat", "every other <part>", repeats=True, frequency="daily", interval=2),
    rule("repeat", "every <routine>", repeats=True),
    rule("repeat", "every <noon>|<midnight>", lambda time: {"repeats": True, "clocks": (time,)}),
    rule("repeat", f"{_EVERY} <day_set> <parts>?", on_days),
    rule(
        "repeat",
        "every_other|alternate|alternating <day_set> <parts>?",
        lambda days, part: on_days(days, part) | {"interval": 2},
    ),
    rule("repeat", "every? weeknight|weeknights", **on_days(WORKDAYS), day_part="night"),
    rule("repeat", "school_nights|every_school_night", **on_days(from_to(0, 4)), day_part="night"),
    rule("repeat", "<day_set> <parts>", on_days),
    rule("repeat", "<day_set> of? every week", on_days),
    rule("plural_day", "<weekdays_name>", lambda day: (day,)),
    rule("plurals", "<day_kinds>|<plural_day>", on_days),
    rule(
        "plurals",
        "<plural_day> through|to|-|until <one_weekday>",
        lambda a, b: on_days(from_to(a[0], b)),
    ),
    rule("plurals", "<plural_day> and? on? <day_set>", lambda a, b: on_days(joined_days(a, b))),
    rule(
        "plurals",
        "<day_group> and? <plurals>",
        lambda a, b: on_days(joined_days(a, b["days_of_week"])),
    ),
    rule("sure", "on|for|for_all|on_all|all|during|on_the|from|only|only_on <plurals>"),
    rule("sure", "on|for|from? <day_range>", lambda days: {"days_of_week": days, "ongoing": True}),
    rule(
        "sure",
        "for? today and tomorrow",
        start={"special": "today"},
        until={"special": "tomorrow"},
        ongoing=True,
    ),
    rule(
        "sure",
        "for|over|during the? next|coming <length>",
        lambda length: {"lasts": length, "ongoing": True},
    ),
    rule("sure", "for the next <unit>", lambda unit: {"lasts": Relative(unit, 1), "ongoing": True}),
    rule(
        "sure",
        "during|in work|working|office|business hours",
        days_of_week=WORKDAYS,
        clocks=(SaidTime(9),),
        last_clock=SaidTime(17),
        ongoing=True,
    ),
    rule("sure", "for? all <week>", lambda week: {"start": week, "until": week, "ongoing": True}),
    rule("sure", "all week long?", until={"weeks_ahead": 0}, ongoing=True),
    rule("sure", "in_the|on? <parts> only", repeats=True),
    rule("sure", "in_the <parts>", repeats=True),
    rule("adjective", "<plurals> only?"),
    rule("adjective", "<adverb>"),
    rule("qualifier", "<day_kind>", on_days),
    rule("single_days", "<weekday_name>|<weekday_or_word>", lambda day: (day,)),
    rule(
        "single_days",
        "<weekday_name>|<weekday_or_word> and|and_on|and_again|and_again_on? <single_days>",
        lambda day, rest: joined_days((day,), rest),
    ),
    # A bare row of weekdays is a timetable: "gym mon wed fri". "On Monday and Friday" is not.
    rule("one_day", "<weekday_name>|<weekday_or_word>", lambda day: (day,)),
    rule("day_row", "<one_day>"),
    rule("day_row", "<one_day> <day_row>", joined_days),
    rule("sure", "<one_day> <single_days>", lambda day, rest: _timetable(joined_days(day, rest))),
    rule("sure", "on <day_row>", _timetable),
    rule(
        "sure",
        "on? <one_day> and? <single_days> <week>",
        lambda day, rest, week: {
            "days_of_week": joined_days(day, rest),
            "start": week,
            "until": week,
            "repeats": True,
        },
    ),
    rule(
        "sure",
        "on|for? this? <single_days>",
        lambda days: {"days_of_week": days} if len(days) > 1 else None,
    ),
    rule(
        "sure",
        "and|that|which|to? repeat|repeats|repeating|recurring? it? on|for|by|at|of? <repeat>",
    ),
    rule("sure", "and|that|which|to? repeat|repeats|repeating it? <adverb>"),
    rule("sure", "on the hour", minute=0),
    rule("sure", "at? the? top of the hour", minute=0),
    rule("sure", "on the half hour", minute=30),
    rule("past_hour", "<past> past the_hour?", lambda minute: minute if minute < 60 else None),
    rule("past_hour", "<before> after the hour", lambda minute: minute if minute < 60 else None),
    rule("past_hour", "<past> to|before the hour", _to_the_hour),
    rule("past_hour", "a? quarter to", lambda: 45),
    rule("colon_minute", "xx|x? : =#int", _minute_in_figures),
    rule("past_hour", "<colon_minute> past_the_hour?"),
    rule("past_hour", "minute <number>", lambda minute: minute if minute < 60 else None),
    rule("past_hours", "<past_hour>", lambda minute: (minute,)),
    rule(
        "past_hours", "<past_hour> and? at? <past_hours>", lambda n, rest: joined_days((n,), rest)
    ),
    rule("sure", "at|on_the <past_hours>", _minutes),
    rule("repeat", "<past_hours> of|past? <cycle>", lambda n, cycle: _hourly(_minutes(n), cycle)),
    rule(
        "last_words", "<cycle> at <past> to", lambda cycle, n: _hourly({"minute": -n % 60}, cycle)
    ),
    rule("repeat", "<past> past <cycle>", lambda n, cycle: _hourly({"minute": n % 60}, cycle)),
]
