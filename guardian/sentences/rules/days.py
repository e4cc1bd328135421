"""Days: "tomorrow", "next Friday", "3 March", "the last day of the month", "Easter"."""

import re
from collections.abc import Callable
from functools import partial

from guardian.sentences.anchors import Clock, Relative
from guardian.sentences.calendar_terms import HOLIDAYS, LAST, SECONDS_IN, WEEKDAYS, Unit
from guardian.sentences.grammar import Facts, merged, rule, words
from guardian.sentences.rules.clocks import SaidTime
from guardian.sentences.rules.numbers import backwards
from guardian.sentences.vocabulary import MONTHS

_ON = "on|for|by|at|from|due_on|due_by|no_later_than|on_or_before|on_or_by|on_or_around|around"
WORKDAY = "business_day|working_day|work_day|workday"
# A holiday answers to its own name, and to these.
_HOLIDAY_NAMES = {
    "new_years_day": "the? new year|years 's? day?",
    "new_years_eve": "new year|years 's? eve",
    "martin_luther_king_day": "mlk|martin_luther_king jr? day",
    "valentines_day": "st|saint? valentine|valentines 's? day?",
    "presidents_day": "president|presidents|washington 's|'? day|birthday",
    "womens_day": "international? women|womens 's? day",
    "st_patricks_day": "st|saint patrick|patricks|paddy|patty 's? day?",
    "april_fools_day": "april fool|fools 's|'? day?",
    "shrove_tuesday": "pancake_day|mardi_gras",
    "easter": "easter sunday|day",
    "may_day": "international? worker|workers 's|'? day",
    "mothers_day": "mother|mothers 's|'? day",
    "fathers_day": "father|fathers 's|'? day",
    "labor_day": "labour day",
    "all_saints_day": "all saint|saints 's|'? day?",
    "bonfire_night": "guy fawkes night|day",
    "veterans_day": "veteran|veterans|remembrance 's|'? day",
    "thanksgiving": "thanksgiving|thanks_giving day?",
    "halloween": "halloween day",
    "christmas_eve": "xmas eve",
    "christmas": "christmas|xmas day?",
}


def _year(text: str) -> int | None:
    return int(text) if len(text) == 4 and 1900 <= int(text) < 2200 else None


def _date(month: int, day: int, year: Facts | None = None) -> Facts | None:
    if not (1 <= month <= 12 and (1 <= day <= 31 or day == LAST)):
        return None
    return merged({"month": month, "day": day}, year)


def _in_figures(text: str) -> Facts | None:
    """Where both orders make a date, `either_order` leaves the choice to the locale."""
    parts = [text[:4], text[4:6], text[6:]] if text.isdigit() else re.findall("[0-9]+", text)
    if len(parts[0]) == 4:
        first = _year(parts[0])
        return _date(int(parts[1]), int(parts[2]), {"year": first}) if first else None
    year = None
    if len(parts) == 3:
        if not (full := _year(f"20{parts[2]}" if len(parts[2]) == 2 else parts[2])):
            return None
        year = {"year": full}
    month_first = _date(int(parts[0]), int(parts[1]), year)
    day_first = _date(int(parts[1]), int(parts[0]), year)
    if month_first and day_first and month_first != day_first:
        return month_first | {"either_order": True}
    return month_first or day_first


def _short_year(text: str) -> Facts | None:
    return {"year": 2000 + int(text)} if len(text) == 2 else None


def _day_of_month(day: int) -> Facts | None:
    return {"day": day} if 1 <= day <= 31 else None


def _with_day_of_month(facts: Facts, day: int) -> Facts | None:
    return (found := _day_of_month(day)) and found | facts


def shifted_day(offset: Relative, day: Facts) -> Facts | None:
    if offset.unit in SECONDS_IN:
        return None
    return day | {"shifts": (*day.get("shifts", ()), offset)}


def shift_by(unit: Unit, amount: int) -> Callable[[Facts], Facts | None]:
    return partial(shifted_day, Relative(unit, amount))


def _in_weeks(day: Facts, offset: Relative) -> Facts | None:
    return day | {"weeks_ahead": offset.amount} if offset.unit == "week" else None


def _weeks_after(offset: Relative, day: Facts) -> Facts | None:
    """The British "a fortnight today" and "two weeks on Friday"."""
    return shifted_day(offset, day) if offset.unit == "week" else None


def _nth_weekday(nth: int, day: Facts, month: Facts) -> Facts | None:
    return day | month | {"week_of_month": nth} if -2 <= nth <= 5 else None


def nth_workday(nth: int) -> Facts | None:
    return {"workday_of_month": nth} if nth and nth <= 20 else None


def _at_an_hour(weekday: int, time: SaidTime) -> Facts | None:
    return {"day_of_week": weekday, "clocks": (time,)} if time.hour <= 12 or time.minute else None


def _iso(day: Facts, clock: Facts, zone: Facts | None) -> Facts:
    return day | {"clocks": (clock["clocks"][0]._replace(twelve_hour=False),)} | (zone or {})


def _week_of_month(nth: int, month: Facts) -> Facts | None:
    if nth == LAST:
        return month | {"week_of_month": LAST, "day_of_week": 1}
    return month | {"day": 7 * nth - 6} if 0 < nth <= 4 else None


def _weekdays_ahead(count: int, weekday: int) -> Facts:
    return {"day_of_week": weekday, "after_today": True, "shifts": (Relative("week", count - 1),)}


def _from_today(amount: int, unit: Unit = "day") -> Facts:
    return {"special": "today", "shifts": (Relative(unit, amount),)}


RULES = [
    *words("weekday_name", {name: n for n, name in enumerate(WEEKDAYS)} | {"mon": 1}),
    *words("weekday_or_word", {"sun": 0, "wed": 3, "sat": 6}),
    *words("weekdays_name", {f"{name}s": n for n, name in enumerate(WEEKDAYS)}),
    rule("weekday", "<weekday_name>|<weekday_or_word>", lambda n: {"day_of_week": n}),
    *words("month_name", {names: n for n, names in enumerate(MONTHS.split(), 1)}),
    rule("year_number", "#int", _year),
    rule("year_number", "two thousand and? <spelled>?", lambda n: 2000 + (n or 0)),
    rule("year_number", "twenty <spelled>", lambda n: 2000 + n if n >= 10 else None),
    rule("year", "of|in? <year_number>", lambda year: {"year": year}),
    rule("year", "' #int", _short_year),
    rule("year", "of? this year", years_ahead=0),
    rule("year", "of? next year", years_ahead=1),
    rule("short_year", "-|/ #int", _short_year),
    # Weeks and months
    rule("week", "this|the_current|current week", weeks_ahead=0),
    rule("week", "the|this? next|coming|following|upcoming week", weeks_ahead=1),
    rule("week", "the? week after next", weeks_ahead=2),
    rule("week", "last|previous week", weeks_ahead=-1),
    rule("near_month", "this|the_current|current month", months_ahead=0),
    rule("near_month", "the|this? next|coming|following|upcoming month", months_ahead=1),
    rule("near_month", "last|previous month", months_ahead=-1),
    rule("month_alone", "<month_name>", lambda n: {"month": n}),
    rule("named_month", "this|next|the_month_of? <month_alone> <year>?"),
    rule("month", "<near_month>|<named_month>"),
    rule("month", "the? month", dict),
    rule("period", "<week>|<near_month>"),
    rule("period", "next year", years_ahead=1),
    rule("period", "this year", years_ahead=0),
    rule("period", "this|the|this_coming|the_coming weekend|week_end", special="weekend"),
    rule("period", "next weekend|week_end", special="weekend", weeks_ahead=1),
    rule("period", "the? weekend after next", special="weekend", weeks_ahead=2),
    # Dates
    rule("date", "#date", _in_figures),
    rule("date", "<month_name> the? <nth>|<number> <year>?", _date),
    rule(
        "date",
        "the? <nth>|<number> day? of? <month_name> <year>|<short_year>?",
        lambda d, m, y: _date(m, d, y),
    ),
    rule(
        "date",
        "<year_number> <month_name> <nth>|<number>",
        lambda y, m, d: _date(m, d, {"year": y}),
    ),
    rule("date", "<nth_day> day? of? <near_month>"),
    rule("date", "<nth_day> day? of the month"),
    rule("date", "<near_month> on? the? <nth>", _with_day_of_month),
    rule("date", "the? start|beginning of <month>", day=1),
    rule("date", "the? middle|mid of? <month>", day=15),
    rule("date", "the? end|last_day|last of <month>", day=LAST),
    rule("date", "month_end|eom", day=LAST),
    rule("date", "the? end|last_day of the|this? year", month=12, day=31),
    rule("date", "the? start|beginning of next year", years_ahead=1),
    rule("position", "<nth>"),
    rule("position", "last|final", lambda: LAST),
    rule("position", "<nth> to|from? last", lambda n: -n if 1 < n <= 14 else None),
    rule("position", "penultimate|next_to_last|next_-_to_-_last|last_but_one", lambda: -2),
    rule("date", "the? <position> day of <month>", lambda n, m: m | {"day": n} if n < 0 else None),
    rule("date", "the? <position> <weekday> of|in? <month>", _nth_weekday),
    rule(
        "date",
        "the? <position> weekend of|in <month>",
        lambda nth, month: _nth_weekday(nth, {"day_of_week": 6}, month),
    ),
    rule("nth_workday", f"<position> {WORKDAY}|weekday", nth_workday),
    rule("date", "the? <nth_workday> of|in <month>"),
    rule("date", "the <position> <weekday>", lambda nth, day: _nth_weekday(nth, day, {})),
    rule("date", "the? <position> week of|in <month>", _week_of_month),
    rule("date", "the week of <month_name> the? <nth>|<number> <year>?", _date),
    rule("pair", "#pair", _in_figures),
    rule("nth_day", "the? <nth>", _day_of_month),
    *(rule("holiday_name", name.replace("_", " "), holiday=name) for name in HOLIDAYS),
    *(rule("holiday_name", pattern, holiday=name) for name, pattern in _HOLIDAY_NAMES.items()),
    rule("holiday", "this|next|the_next? <holiday_name> <year>?"),
    # One day
    rule("plain_day", "today|this_day|later_today|later_on_today|sometime_today", special="today"),
    rule("plain_day", "tomorrow|the_next_day|next_day|the_following_day", special="tomorrow"),
    rule("plain_day", "yesterday", **_from_today(-1)),
    rule("plain_day", "overmorrow|the_day_after_next", **_from_today(2)),
    rule("plain_day", f"the? next {WORKDAY}", **_from_today(1, "workday")),
    rule("plain_day", "later|later_on? tonight|to_night", special="today", day_part="night"),
    rule("plain_day", "later|later_on? this <part>", special="today"),
    rule("plain_day", "this eve", special="today", day_part="evening"),
    rule("plain_day", "last night", **_from_today(-1), day_part="night"),
    rule("plain_day", "the? next <part>", special="tomorrow"),
    rule("plain_day", "<weekday_name>", lambda n: {"day_of_week": n}),
    rule("plain_day", "this <weekday>", includes_today=True),
    rule("plain_day", "this|the? coming|upcoming <weekday>", after_today=True),
    rule("plain_day", "the|this? next|following <weekday>", weeks_ahead=1),
    rule("plain_day", "last|this_past|past|previous <weekday>", weeks_ahead=-1),
    rule("plain_day", "the? <weekday> after next", weeks_ahead=2),
    rule("plain_day", "the|this? <weekday> of|in? <week>"),
    rule("plain_day", "<week> 's|on? <weekday>"),
    rule("plain_day", "<weekday> in <length> time|from_now?", _in_weeks),
    rule("plain_day", "<weekday> <length> from now|today", _in_weeks),
    rule("plain_day", "in <length> on <weekday>", lambda offset, day: _in_weeks(day, offset)),
    rule("plain_day", "<number> <weekdays_name> from now|today", _weekdays_ahead),
    rule("plain_day", "in <number> <weekdays_name> time?", _weekdays_ahead),
    rule("plain_day", "the? start|beginning of <week>", day_of_week=1),
    rule("plain_day", "the? middle|mid of? <week>", day_of_week=3),
    rule("plain_day", "the? end of <week>", day_of_week=5),
    rule("plain_day", "the? end of the? week", day_of_week=5, includes_today=True),
    rule("plain_day", "midweek|mid_-_week", day_of_week=3),
    rule("plain_day", "eow", day_of_week=5, includes_today=True),
    rule("plain_day", "this|next|coming? <date>"),
    rule("plain_day", "this|next|coming? <weekday> <date>|<pair>"),
    rule("plain_day", "this|next|coming? <weekday> the? <figure_nth>", _with_day_of_month),
    rule("plain_day", "this|next|coming? <weekday> the <nth>|<number>", _with_day_of_month),
    rule("base_day", "<plain_day>|<holiday>|<pair>|<nth_day>|<weekday>"),
    rule("day", "<plain_day>"),
    rule("day", "<length> from|after <base_day>", shifted_day),
    rule(
        "day",
        "<length> before|prior_to|ahead_of <base_day>",
        lambda n, day: shifted_day(backwards(n), day),
    ),
    rule("day", "the? day after <base_day>", shift_by("day", 1)),
    rule("day", "the? day_before|eve_of <base_day>", shift_by("day", -1)),
    rule(
        "day",
        "the <part> before <base_day>",
        lambda part, day: shifted_day(Relative("day", -1), day | part),
    ),
    rule("day", "the week before <base_day>", shift_by("week", -1)),
    rule("day", "the week after <base_day>", shift_by("week", 1)),
    rule("day", "a|one week on <weekday>", shift_by("week", 1)),
    rule("soon", "today", special="today"),
    rule("soon", "tomorrow", special="tomorrow"),
    rule("soon", "on <weekday>"),
    rule("last_words", "<length> <soon>", _weeks_after),
    rule("last_words", "<soon>|<weekday> fortnight", shift_by("week", 2)),
    rule("last_words", "<soon> week", shift_by("week", 1)),
    *words("day", {"a|one week today": _from_today(7), "a|one week tomorrow": _from_today(8)}),
    rule("day", "in? the <part> of <base_day>"),
    rule("day", "the? end of <base_day>", usual=Clock(17)),
    rule("any_day", "<day>|<base_day>"),
    rule("sure", f"{_ON}? <day> ish?"),
    rule("sure", "no earlier|sooner than <day>"),
    rule("sure", "on|by <pair>"),
    rule("following", "on a <weekday>"),
    rule("sure", "on a <weekday> in? <near_month>|<named_month>|<week>"),
    rule("unless_compound", "on|by <weekday>"),  # not "put on sun cream"
    rule("sure", "w/c|week_commencing|week_beginning <date>|<pair>|<nth_day>"),
    rule("sure", "on|for|by|in|during|over|at|early|sometime? <period>"),
    rule("sure", "later <period>", after_today=True),
    rule("sure", "before <any_day>", early=Relative("day", -1)),
    rule("sure", "before the|this weekend", day_of_week=5, includes_today=True),
    rule("sure", "after the|this weekend", day_of_week=1),
    rule("sure", "after <day>", shift_by("day", 1)),
    rule("sure", "on|at? <date> t <clock> <offset>?", _iso),
    rule(
        "sure",
        "<weekday>? <date> <clock> =<year_number>",
        lambda weekday, day, clock, year: merged(weekday, day, clock, {"year": year}),
    ),
    rule("sure", "at? this|the_same|same time", same_time=True),
    rule("unless_counting", "on|by|for|on_or_before|on_or_by|due_on|due_by <nth_day>"),
    rule("unless_compound", "on|by|at <holiday>"),
    rule("last_words", "in|by|during|early|in_early <named_month>"),
    rule("last_words", "next <month_alone>"),
    rule("last_words", "in <year_number>", lambda year: {"year": year}),
    rule("last_words", "for|at? <pair>"),
    rule("last_words", "on #decimal", _in_figures),
    rule(
        "last_words",
        "on #int - #int",
        lambda one, other: _in_figures(f"{one}-{other}") if len(one) < 3 else None,
    ),
    rule("last_words", "on|by the? #int", lambda text: _day_of_month(int(text))),
    rule("last_words", "at? the <nth>", _day_of_month),
    rule("last_words", "at? <figure_nth>", _day_of_month),
    rule(
        "last_words",
        "<weekday> <number>",
        lambda day, n: day | {"day": n} if 12 < n <= 31 else None,
    ),
    rule("last_words", "on? <weekday_or_word> <bare>", _at_an_hour),
    rule(
        "last_words",
        "on? <nth_day> <bare>",
        lambda day, time: day | {"clocks": (time,)} if time.minute else None,
    ),
    rule("last_words", "for? <weekday>"),
    rule("last_words", "on? <weekday> week", shift_by("week", 1)),
    rule("last_words", "after <nth_day>|<pair>", shift_by("day", 1)),
    rule("mention", "for? <holiday>"),
    rule(
        "mention",
        "next|this|in|in_the spring|summer|autumn|fall|winter|quarter|term|semester",
        vague=True,
    ),
    rule(
        "mention", "in|within|over the next|coming few|several? <unit>", lambda _: {"vague": True}
    ),
    rule("unless_compound", "at|by? the? start|end of the|this|next? quarter", unknown_day=True),
    rule("unless_compound", "at|by? the? start|end of q #int", lambda _: {"unknown_day": True}),
    rule("unless_compound", "in? late <named_month>", unknown_day=True),
    rule("sure", "on? the? bank holiday <weekday>", unknown_day=True),
    rule("sure", "on? the <weekday> before|after <holiday>|<date>|<nth_day>", unknown_day=True),
    rule("mention", "most <parts>|<day_kinds>|<weekdays_name>|days", lambda _: {"vague": True}),
    rule("mention", "every so_often|now_and_then|now_and_again|once_in_a_while", vague=True),
]
