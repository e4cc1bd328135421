"""Repeats, with their starts and ends: "every other Monday", "until June", "5 times"."""

from typing import get_args

from guardian.sentences.anchors import Relative
from guardian.sentences.calendar_terms import LAST, UNIT_OF, WEEKEND, WORKDAYS, DayPart
from guardian.sentences.grammar import Facts, merged, rule, words
from guardian.sentences.rules.clocks import SaidTime, clock_facts, in_part

_EVERY = "every|every_single|each_and_every|once_every"
# "Secondly" is refused later, with the reason.
_FREQUENCIES = {unit: frequency for frequency, unit in UNIT_OF.items()} | {"second": "secondly"}


def _every(length: Relative) -> Facts | None:
    if length.unit == "workday":
        return {"repeats": True, "days_of_week": WORKDAYS} if length.amount == 1 else None
    facts = {"repeats": True, "frequency": _FREQUENCIES[length.unit]}
    return facts if length.amount == 1 else facts | {"interval": length.amount}


def _on(days: tuple[int, ...], part: Facts | None = None) -> Facts:
    return {"repeats": True, "days_of_week": days, **(part or {})}


def _from_to(first: int, last: int) -> tuple[int, ...]:
    return tuple((first + n) % 7 for n in range((last - first) % 7 + 1))


def _joined(first: tuple[int, ...], rest: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(first + rest))


def _weeks_of_month(
    weeks: tuple[int, ...], days: tuple[int, ...], part: Facts | None
) -> Facts | None:
    return _on(days, part) | {"weeks_of_month": weeks} if max(weeks) <= 5 else None


def _days_of_month(days: tuple[int, ...]) -> Facts | None:
    return {"days_of_month": days} if all(day == LAST or 1 <= day <= 31 for day in days) else None


def _at_edge(day: int, cycle: Facts) -> Facts | None:
    """The start or the end of every week, month or year."""
    edges: dict[str, Facts] = {
        "weekly": {"days_of_week": (5 if day == LAST else 1,)},
        "monthly": {"days_of_month": (day,)},
        "yearly": {"month": 12 if day == LAST else 1, "days_of_month": (day,)},
    }
    edge = edges.get(cycle.get("frequency", ""))
    return cycle | edge if edge else None


def _if_monthly(cycle: Facts) -> Facts | None:
    return cycle if cycle.get("frequency") == "monthly" else None


def _start(*values: Facts | None) -> Facts:
    return {"start": merged(*values)}


def _until(*values: Facts | None) -> Facts:
    return {"until": merged(*values)}


RULES = [
    # Sets of weekdays
    rule("one_weekday", "<weekday_name>|<weekday_or_word>|<weekdays_name> 's?"),
    rule("day_range", "<one_weekday> through|to|-|until <one_weekday>", _from_to),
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
            "m - f": WORKDAYS,
        },
    ),
    rule("day_set", "<day_group>|<day_kind>|<day_kinds>"),
    rule("day_set", "<day_group> and|+? every|on? <day_set>", _joined),
    *words("parts", {f"{part}s": {"day_part": part} for part in get_args(DayPart)}),
    # How often
    rule("stride", "<length>"),
    rule("stride", "<unit>", lambda unit: Relative(unit, 1)),
    rule("stride", "other|alternate <unit>", lambda unit: Relative(unit, 2)),
    rule("stride", "<nth> <unit>", lambda n, unit: Relative(unit, n) if n > 1 else None),
    *words("stride", {"fortnight": Relative("week", 2), "quarter": Relative("month", 3)}),
    rule("cycle", f"{_EVERY} <stride>", _every),
    *words(
        "adverb",
        {
            "hourly": _every(Relative("hour", 1)),
            "half hourly": _every(Relative("minute", 30)),
            "daily": _every(Relative("day", 1)),
            "nightly": {"repeats": True, "day_part": "night"},
            "weekly": _every(Relative("week", 1)),
            "fortnightly|biweekly|bi_weekly|bi_-_weekly": _every(Relative("week", 2)),
            "monthly": _every(Relative("month", 1)),
            "bimonthly|bi_monthly|bi_-_monthly": _every(Relative("month", 2)),
            "quarterly": _every(Relative("month", 3)),
            "yearly|annually|annual": _every(Relative("year", 1)),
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
        lambda n, unit: (cycle := _every(Relative(unit, 1))) and cycle | {"per_cycle": n},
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
    rule("days_left_out", "<day_set>", lambda days: {"not_on": days}),
    rule("repeat", "every_day|everyday|daily but <days_left_out>", repeats=True, frequency="daily"),
    rule("repeat", "every <part> but <days_left_out>", repeats=True),
    rule("repeat", "every other <part>", repeats=True, frequency="daily", interval=2),
    rule("repeat", "every <routine>", repeats=True),
    rule("repeat", "every <noon>|<midnight>", lambda time: {"repeats": True, "clocks": (time,)}),
    rule("repeat", f"{_EVERY} <day_set> <parts>?", _on),
    rule(
        "repeat",
        "every_other|alternate|alternating <day_set> <parts>?",
        lambda days, part: _on(days, part) | {"interval": 2},
    ),
    rule("repeat", "every? weeknight|weeknights", **_on(WORKDAYS), day_part="night"),
    rule("repeat", "school_nights|every_school_night", **_on(_from_to(0, 4)), day_part="night"),
    rule("repeat", "<day_set> <parts>", _on),
    rule("repeat", "<day_set> of? every week", _on),
    rule("plural_day", "<weekdays_name>", lambda day: (day,)),
    rule("plurals", "<day_kinds>|<plural_day>", _on),
    rule(
        "plurals",
        "<plural_day> through|to|-|until <one_weekday>",
        lambda a, b: _on(_from_to(a[0], b)),
    ),
    rule("plurals", "<plural_day> and? on? <day_set>", lambda a, b: _on(_joined(a, b))),
    rule("plurals", "<day_group> and? <plurals>", lambda a, b: _on(_joined(a, b["days_of_week"]))),
    rule("sure", "on|for|for_all|on_all|all|during|on_the|from <plurals>"),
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
    rule("qualifier", "<day_kind>", _on),
    rule("single_days", "<weekday_name>|<weekday_or_word>", lambda day: (day,)),
    rule(
        "single_days",
        "<weekday_name>|<weekday_or_word> and|and_on? <single_days>",
        lambda day, rest: _joined((day,), rest),
    ),
    rule(
        "sure",
        "on|for? this? <single_days>",
        lambda days: {"days_of_week": days} if len(days) > 1 else None,
    ),
    # Days of the month and of the year
    rule("positions", "<position>", lambda n: (n,)),
    rule("positions", "<position> and? the? <positions>", lambda n, rest: _joined((n,), rest)),
    rule("monthly", "of|in|on? <cycle>", _if_monthly),
    rule("of_month", "<monthly>"),
    rule("of_month", "of|in the|a month", frequency="monthly"),
    rule("of_month", "of|in <month_alone>", frequency="yearly"),
    rule("nth_weekdays", "<positions> <day_set> <part>?", _weeks_of_month),
    rule("nth_days", "<positions> day|days?", _days_of_month),
    rule("repeat", "the? <nth_workday>|<nth_weekdays>|<nth_days> <monthly>"),
    rule("repeat", "every <nth_workday>|<nth_weekdays>|<nth_days> <of_month>", repeats=True),
    rule(
        "repeat",
        "the? <nth_weekdays> of the month",
        lambda days: days if len(days["weeks_of_month"]) > 1 else None,
    ),
    rule("repeat", "every second <day_set>", lambda days: _on(days) | {"interval": 2}),
    rule("repeat", "every <nth_workday>|<nth_weekdays>", repeats=True),
    rule("monthly_word", "<monthly>"),
    rule("monthly_word", "<adverb>", _if_monthly),
    rule("repeat", "<monthly_word> on? the? <nth_workday>|<nth_weekdays>|<nth_days>"),
    rule("last_words", "on|for? every <nth_days>", repeats=True),
    rule(
        "last_words",
        "on? the <position> and the? <positions>",
        lambda n, rest: _days_of_month((n, *rest)),
    ),
    *words("edge", {"start|beginning": 1, "end": LAST}),
    rule("repeat", "the? <edge> of <cycle>", _at_edge),
    rule("repeat", "the? middle of <monthly>", days_of_month=(15,)),
    rule("repeat", "every month end", repeats=True, days_of_month=(LAST,)),
    rule("repeat", "every <date>|<holiday>|<pair>", repeats=True),
    rule("repeat", "every <month_alone>", repeats=True, frequency="yearly"),
    rule(
        "sure",
        "and|that|which|to? repeat|repeats|repeating|recurring? it? on|for|by|at|of? <repeat>",
    ),
    rule("sure", "and|that|which|to? repeat|repeats|repeating it? <adverb>"),
    rule("sure", "on the hour", minute=0),
    rule("sure", "at? the? top of the hour", minute=0),
    rule("sure", "on the half hour", minute=30),
    rule(
        "sure",
        "at <past> past the_hour?",
        lambda minute: {"minute": minute} if minute < 60 else None,
    ),
    rule(
        "sure", "except|but_not|excluding|apart_from|other_than|not_on for|on? the? <days_left_out>"
    ),
    # Starts and ends. With a time of day, what is `ongoing` makes a daily repeat by itself.
    rule("bound", "<any_day>|<period>|<named_month>"),
    rule("bound_time", "at? <clock>"),
    rule("bound_time", "<part>"),
    rule("bound_hour", "at? <bare>", clock_facts),
    rule("starts", "starting|beginning|starts|start|commencing|as_of from|on|in|with?", dict),
    rule("sure", "<starts> <bound>", _start),
    rule("sure", "<starts> <bound_time>|<bound_hour> on? <bound>?", _start),
    rule("sure", "<starts> <length>", lambda _, length: {"start": {"delay": length}}),
    rule("sure", "starting|beginning now|right_now", start={"special": "today"}),
    rule("sure", "from now on", start={"special": "today"}),
    rule("ends", "until|through|up_to|up_until|ending|ends on|in?", dict),
    rule("sure", "and? <ends> <bound> <bound_time>?", _until),
    rule("sure", "and? <ends> <bound_time> on? <bound>?", _until),
    rule("unless_counting", "<ends> <bound_hour>", _until),
    rule(
        "sure",
        "from|between <bound> to|until|through|and|- <bound>",
        lambda a, b: {"start": a, "until": b},
    ),
    *words(
        "rest",
        {
            "day": {"special": "today"},
            "week": {"weeks_ahead": 0},
            "month": {"months_ahead": 0},
            "year": {"years_ahead": 0},
        },
    ),
    rule("sure", "for? the rest of the|this <rest>", lambda end: {"until": end, "ongoing": True}),
    rule(
        "sure",
        "for? <number> times|occurrences in_all|in_total|total?",
        lambda n: {"count": n} if n else None,
    ),
    rule(
        "sure",
        "for? the next <number> <weekdays_name>",
        lambda n, day: _on((day,)) | {"count": n} if n else None,
    ),
]
