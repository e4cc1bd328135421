"""What a repeat leaves out: "except in August", "skip weekends", "but not at 12".

The fact `left_out` lists the facts of each day, run of days or time. `not_on` lists weekdays.
"""

from guardian.sentences.anchors import Relative
from guardian.sentences.calendar_terms import LAST
from guardian.sentences.grammar import Facts, rule, words
from guardian.sentences.rules.clocks import SaidTime
from guardian.sentences.rules.conditions import EXCEPT, SKIP
from guardian.sentences.rules.repeats import joined_days

_MOST_LISTED = 8
_UNKNOWN = {"unknown_day": True}


def _hours(first: int, end: int) -> Facts:
    return {"clocks": (SaidTime(first),), "last_clock": SaidTime(end)}


def _week_of_month(nth: int, months: Facts) -> Facts | None:
    days = range(-7, 0) if nth == LAST else range(7 * nth - 6, 7 * nth + 1)
    return months | {"days_of_month": tuple(days)} if nth == LAST or 0 < nth <= 4 else None


def _run(first: Facts, last: Facts) -> Facts | None:
    if first.keys() == {"day"} and "month" in last:  # "from the 3rd to 10 May"
        first = last | first
    if last.keys() == {"day"} and "month" in first:
        last = first | last
    return {"start": first, "until": last}


def _next_days(count: int) -> Facts | None:
    return _run({"special": "tomorrow"}, {"special": "today", "shifts": (Relative("day", count),)})


def _days_of(month: Facts, first: int, last: int) -> Facts | None:
    fits = 0 < first < last <= 31
    return _run(month | {"day": first}, month | {"day": last}) if fits else None


def _listed_days(month: Facts, days: tuple[int, ...]) -> tuple[Facts, ...] | None:
    fits = 0 < days[0] < days[-1] <= 31 and days == tuple(sorted(days))
    return tuple(month | {"day": day} for day in days) if fits else None


def _with_one_weekday(soon: Facts, day: Facts) -> tuple[Facts, ...] | None:
    return (soon, day) if "special" in soon else None


def _after_a_comma(first: tuple[Facts, ...], rest: tuple[Facts, ...]) -> tuple[Facts, ...] | None:
    """In "except Fridays, from 9 to 5", the comma ends the exception."""
    dates = all(item.keys() & {"day", "holiday"} for item in first + rest)
    return first + rest if dates or len(rest) > 1 else None


def _left_out(items: tuple[Facts, ...]) -> Facts:
    weekly = [item for item in items if item.keys() == {"days_of_week"}]
    weekdays = joined_days((), tuple(day for item in weekly for day in item["days_of_week"]))
    others = tuple(item for item in items if item not in weekly)
    return {name: fact for name, fact in (("not_on", weekdays), ("left_out", others)) if fact}


def _without_repeat(days: Facts, months: Facts) -> Facts:
    return {name: fact for name, fact in (days | months).items() if name != "repeats"}


RULES = [
    rule("some_months", "<month_range>|<month_list>", lambda months: {"months": months}),
    rule("which_months", "of|in the|every|a month", dict),
    rule("which_months", "of|in <some_months>"),
    # Days by a pattern
    rule("omitted", "a? <day_set>", lambda days: {"days_of_week": days}),
    rule("omitted", "<day_set> in <some_months>", lambda days, m: m | {"days_of_week": days}),
    rule("omitted", "the_month_of|the_months_of? <some_months>"),
    rule("omitted", "from <month_range>", lambda months: {"months": months}),
    rule("omitted", "the|every? <position> week <which_months>", _week_of_month),
    rule("omitted", "the? <position> weekend <which_months>", lambda *_: _UNKNOWN),
    rule("omitted", "the week of <date>", lambda _: _UNKNOWN),
    rule("omitted", "the? start|beginning|middle|end of <month>|<week>", lambda _: _UNKNOWN),
    rule(
        "omitted",
        "the|every? <nth_workday>|<nth_workdays>|<nth_weekdays> <which_months>",
        _without_repeat,
    ),
    rule("omitted", "the|every? <nth_days> of the|every month"),
    rule(
        "omitted",
        "the|every? <nth_workday>|<nth_workdays>|<nth_weekdays>",
        lambda days: _without_repeat(days, {}),
    ),
    rule("omitted", "the last day", days_of_month=(LAST,)),
    rule(
        "omitted",
        "the <nth_days> of <some_months>",
        lambda days, months: days | months if len(days["days_of_month"]) > 2 else None,
    ),
    # Dates
    rule("omitted", "<any_day>|<period>|<named_month>|<numbered_week>"),
    rule(
        "omitted", "the <nth_days>", lambda days: days if min(days["days_of_month"]) > 0 else None
    ),
    rule("omitted", "from|between? <bound> to|through|- <bound>", _run),
    rule("omitted", "from|between <bound> until|and <bound>", _run),
    rule("omitted", "the rest of the|this <rest>", lambda end: _run({"special": "today"}, end)),
    rule("omitted", "the next|coming <number> day|days", _next_days),
    rule("omitted", "the next|coming <number> week|weeks", lambda n: _next_days(7 * n)),
    rule("day_number", "the? <nth>|<number>"),
    rule("run_of_days", "from? <month_alone> <day_number> to|through|- <day_number>", _days_of),
    rule(
        "run_of_days",
        "from? <day_number> to|through|- <day_number> of? <named_month>",
        lambda first, last, month: _days_of(month, first, last),
    ),
    rule("omitted", "<run_of_days>"),
    # Times of day
    rule("omitted", "at <times>", lambda times: {"clocks": times}),
    rule("omitted", "at <any_time>|<midnight>", lambda time: {"clocks": (time,)}),
    rule("omitted", "<time>|<midnight>", lambda time: {"clocks": (time,)}),
    rule("omitted", "<hours>"),
    *words(
        "omitted",
        {
            "the? lunch|lunchtime|lunch_time|lunch_break|lunch_hour": _hours(12, 13),
            "the? morning|mornings": _hours(6, 12),
            "the? afternoon|afternoons": _hours(12, 18),
            "the? evening|evenings": _hours(18, 22),
            "the? night|nights|overnight": _hours(22, 7),
        },
    ),
    # Part of one day cannot be left out, and must not be taken for the time of the others.
    rule("omitted", "<day_set>|<any_day> <part>|<parts>", lambda *_: _UNKNOWN),
    rule("omitted_1", "for? on|in|at|during|over|on_the|at_the? <omitted>", lambda item: (item,)),
    rule("day_numbers", "<day_number> and <day_number>", lambda *days: days),
    rule("day_numbers", "<day_number> , <day_numbers>", lambda day, rest: (day, *rest)),
    rule("omitted_1", "for? on? <month_alone> <day_numbers>", _listed_days),
    rule(
        "omitted_1",
        "for? on? <day_numbers> of? <named_month>",
        lambda days, month: _listed_days(month, days),
    ),
    # Beside "tomorrow", "Friday" is one day.
    rule("omitted_1", "for? <soon> and|or on? <weekday>", _with_one_weekday),
    *(
        entry
        for n in range(1, _MOST_LISTED)
        for entry in (
            rule(f"omitted_{n + 1}", f"<omitted_{n}>"),
            rule(f"omitted_{n + 1}", f"<omitted_1> and|or|nor not? <omitted_{n}>", tuple.__add__),
            rule(f"omitted_{n + 1}", f"<omitted_1> , <omitted_{n}>", _after_a_comma),
        )
    ),
    rule("left_out", f"<omitted_{_MOST_LISTED}>", _left_out),
    rule("exception", f"and|but? {EXCEPT}|{SKIP}|besides|not|never <left_out>"),
    rule("exception", "unless its|it_'s|it_is <left_out>"),
    rule("exception", "but? not until|before <bound>", lambda day: {"start": day, "ongoing": True}),
    rule("exception", "but? not after <bound>", lambda day: {"until": day, "ongoing": True}),
    rule("weekdays_off", "<day_kinds>|<plural_day>", lambda days: {"not_on": days}),
    rule("exception", "no <weekdays_off>"),
    rule("exception", "with? <weekdays_off> off|excluded|excepted"),
    rule("repeat", "every_day|everyday|daily but <left_out>", repeats=True, frequency="daily"),
    rule("repeat", "every <part> but <left_out>", repeats=True),
    rule("repeat", "<cycle> but <left_out>"),
]
