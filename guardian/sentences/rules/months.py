"""Repeats on days of the month or the year: "the last Friday of every month", "every April"."""

from guardian.sentences.anchors import Relative
from guardian.sentences.calendar_terms import LAST
from guardian.sentences.grammar import Facts, rule, words
from guardian.sentences.rules.days import WORKDAY, nth_workday
from guardian.sentences.rules.repeats import joined_days, on_days

_WORKDAYS = "business_days|working_days|work_days|workdays|weekdays"
_MOST_FROM_THE_END = 14


def _weeks_of_month(
    weeks: tuple[int, ...], days: tuple[int, ...], part: Facts | None
) -> Facts | None:
    return (
        on_days(days, part) | {"weeks_of_month": weeks}
        if -2 <= min(weeks) <= max(weeks) <= 5
        else None
    )


def _days_of_month(days: tuple[int, ...]) -> Facts | None:
    return {"days_of_month": days} if all(day and day <= 31 for day in days) else None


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


def _run_of(edge: int, count: int) -> tuple[int, ...] | None:
    """The first or the last so many."""
    if not 1 < count <= _MOST_FROM_THE_END:
        return None
    return tuple(range(-count, 0) if edge == LAST else range(1, count + 1))


def _workdays(positions: tuple[int, ...]) -> Facts | None:
    return {"workdays_of_month": positions} if len(positions) > 1 and max(positions) <= 20 else None


def _months_from_to(first: int, last: int) -> tuple[int, ...]:
    return tuple((first + n - 1) % 12 + 1 for n in range((last - first) % 12 + 1))


def _same_day(one: Facts, other: Facts) -> Facts | None:
    """As in "15 April and 15 October"."""
    if one.keys() != {"month", "day"} or other.keys() not in ({"month", "day"}, {"months", "day"}):
        return None
    months = joined_days((one["month"],), other.get("months") or (other["month"],))
    return {"day": one["day"], "months": months} if one["day"] == other["day"] else None


def _in_those_months(months: Facts, day: int) -> Facts | None:
    days = _days_of_month((day,))
    return days and days | months | {"repeats": True, "frequency": "yearly"}


def _before_the_end(length: Relative, monthly: Facts) -> Facts | None:
    return monthly | {"day": LAST, "shifts": (Relative(length.unit, -length.amount),)}


def _in_each_quarter(days: Facts) -> Facts:
    """Counted from its end, they lie in its last month."""
    nth = days.get("workday_of_month") or min(
        days.get("workdays_of_month") or days.get("weeks_of_month") or days["days_of_month"]
    )
    months = (3, 6, 9, 12) if nth < 0 else (1, 4, 7, 10)
    return days | {"repeats": True, "frequency": "yearly", "months": months}


RULES = [
    rule("repeat", "the? <any_nth> of|in every quarter", _in_each_quarter),
    rule(
        "repeat",
        "the? <edge> of every quarter",
        lambda day: _in_each_quarter({"days_of_month": (day,)}),
    ),
    rule("positions", "<position>", lambda n: (n,)),
    rule("positions", "<position> and? the? <positions>", lambda n, rest: joined_days((n,), rest)),
    rule("monthly", "of|in|on? <cycle>", _if_monthly),
    rule("of_month", "<monthly>"),
    rule("of_month", "of|in the|a month", frequency="monthly"),
    rule("of_month", "of|in? <month_alone>", frequency="yearly"),
    rule("nth_weekdays", "<positions> <day_set> <part>?", _weeks_of_month),
    rule("nth_days", "<positions> day|days?", _days_of_month),
    rule("repeat", "the? <nth_workday>|<nth_workdays>|<nth_weekdays>|<nth_days> <monthly>"),
    rule(
        "repeat",
        "every <nth_workday>|<nth_workdays>|<nth_weekdays>|<nth_days> <of_month>",
        repeats=True,
    ),
    rule(
        "repeat",
        "the? <nth_weekdays> of the month",
        lambda days: days if len(days["weeks_of_month"]) > 1 else None,
    ),
    rule("repeat", "every second <day_set>", lambda days: on_days(days) | {"interval": 2}),
    rule("repeat", "every <nth_workday>|<nth_workdays>|<nth_weekdays>", repeats=True),
    rule("monthly_word", "<monthly>"),
    rule("monthly_word", "<adverb>", _if_monthly),
    rule(
        "repeat", "<monthly_word> on? the? <nth_workday>|<nth_workdays>|<nth_weekdays>|<nth_days>"
    ),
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
    rule("repeat", "every last day", repeats=True, days_of_month=(LAST,)),
    rule("figures", "#int", lambda text: (int(text),)),
    rule("figures", "#int and|, <figures>", lambda text, rest: joined_days((int(text),), rest)),
    rule("listed_days", "#int , <figures>", lambda text, rest: _days_of_month((int(text), *rest))),
    rule("last_words", "every <listed_days>", repeats=True),
    # Several days or working days
    *words("run_edge", {"first": 1, "last|final": LAST}),
    rule("run", "<run_edge> <number>", _run_of),
    rule("nth_days", "<run> days", _days_of_month),
    rule("nth_workdays", f"<run>|<positions> {WORKDAY}|{_WORKDAYS}", _workdays),
    rule("several_days", "<nth_workdays>"),
    rule("several_days", "<run> days", _days_of_month),
    rule("sure", "on|for|in|during? the <several_days> of the month"),
    rule("repeat", "in|during the <several_days> <monthly>"),
    rule("numbered_workday", f"{WORKDAY} <number>", nth_workday),
    rule("repeat", "<numbered_workday> <monthly>"),
    rule("repeat", "the? <workday_beside> <monthly>"),
    rule("repeat", "every <workday_beside> <of_month>?", repeats=True),
    rule("repeat", "<length> before the? end|last_day <monthly>", _before_the_end),
    # Several months
    rule("month_range", "<month_name> to|through|- <month_name>", _months_from_to),
    rule("month_list", "<month_name>", lambda month: (month,)),
    rule(
        "month_list",
        "<month_name> and? in|every? <month_list>",
        lambda n, rest: joined_days((n,), rest),
    ),
    rule("months", "<month_list>", lambda months: {"months": months} if len(months) > 1 else None),
    rule("of_month", "of|in <months>", frequency="yearly"),
    rule("repeat", "every <months>", repeats=True, frequency="yearly"),
    rule("repeat", "every <months> <day_number>", _in_those_months),
    rule(
        "repeat",
        "every <day_number> of? <months>",
        lambda day, months: _in_those_months(months, day),
    ),
    rule("of_month", "of|in? <month_range>", lambda n: {"months": n, "frequency": "yearly"}),
    rule("any_nth", "<nth_workday>|<nth_workdays>|<nth_weekdays>|<nth_days>"),
    rule(
        "repeat",
        "the? <any_nth> of|in every <months>|<month_alone>",
        repeats=True,
        frequency="yearly",
    ),
    rule("sure", "on|by? the? <any_nth> of|in? <months>"),
    rule("unless_compound", "in|during <months>"),
    rule(
        "closing", "<month_alone> through|to|- <month_alone>", lambda a, b: {"start": a, "until": b}
    ),
    rule("dates", "<date> and? on? <date>|<dates>", _same_day),
    rule("sure", "on|by? <dates>"),
    rule("repeat", "every <dates>", repeats=True),
]
