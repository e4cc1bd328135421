"""Days found by counting: "Tuesday of week 14", "the one after", "the working day before"."""

from guardian.sentences.anchors import Relative
from guardian.sentences.calendar_terms import LAST
from guardian.sentences.grammar import Facts, rule, words
from guardian.sentences.rules.days import WORKDAY, shift_by, shifted_day

_WEEK = "cw|kw|calendar_week|iso_week|week_number|week_no"
_ONE_AFTER = "next|next_one|one_after|one_after_that|following|following_one|one_following"


def _week_number(number: int, year: Facts | None) -> Facts | None:
    return {"week_of_year": number} | (year or {}) if 1 <= number <= 53 else None


def _iso_weekday(week: Facts, day: str) -> Facts | None:
    return week | {"day_of_week": int(day) % 7} if 1 <= int(day) <= 7 else None


def _one_later(facts: Facts) -> Facts | None:
    """The week, month or weekday after this one."""
    if "months_ahead" in facts:
        return facts | {"months_ahead": facts["months_ahead"] + 1}
    if "day_of_week" in facts:
        return shifted_day(Relative("week", 1), facts)
    if facts.get("special") == "weekend" or "weeks_ahead" in facts:
        return facts | {"weeks_ahead": facts.get("weeks_ahead", 0) + 1}
    return None


def _same_weekday_later(day: Facts, again: Facts) -> Facts | None:
    return _one_later(day) if day.get("day_of_week") == again["day_of_week"] else None


def _workdays_from(nth: int | None, side: str, day: Facts) -> Facts | None:
    """The last one before a day is also the first one before it."""
    if side.endswith("after") and (nth or 1) < 0:
        return None
    count = abs(nth or 1)
    if side.startswith("on") and (day := _beside(day, side)) == {}:
        return None
    return shifted_day(Relative("workday", count if side.endswith("after") else -count), day)


def _beside(day: Facts, side: str) -> Facts:
    """On or before the 15th is before the 16th."""
    step = -1 if side.endswith("after") else 1
    if day.keys() == {"day"} and 1 < day["day"] < 28:
        return {"day": day["day"] + step}
    return shifted_day(Relative("day", step), day) or {}


RULES = [
    # Week numbers. Alone, "week 3" is as likely that of a course.
    rule("calendar_week", f"{_WEEK} <number> <year>?", _week_number),
    rule("numbered_week", "<calendar_week>"),
    rule("numbered_week", "week|wk|w <number> <year>?", _week_number),
    rule("closing", "on|by|for? <weekday> <numbered_week>"),
    rule("opening", "<numbered_week> on? <weekday>"),
    rule("day_of_week_n", "<weekday> <calendar_week>"),
    rule("day_of_week_n", "the? <weekday> of|in <numbered_week>"),
    rule("day_of_week_n", "<calendar_week> on? <weekday>"),
    rule("day_of_week_n", "the? start|beginning of <numbered_week>", day_of_week=1),
    rule("day_of_week_n", "the? end of <numbered_week>", day_of_week=5),
    rule("unless_compound", "on|by|for|at? <day_of_week_n>"),
    rule("unless_compound", "in|during|by <numbered_week>"),
    rule("sure", "in|during <numbered_week> on? <weekday>"),
    rule(
        "iso_week", "<year_number> - w =#int", lambda year, n: _week_number(int(n), {"year": year})
    ),
    rule("sure", "on|in|by? <iso_week>"),
    rule("sure", "on|by? <iso_week> - #int", _iso_weekday),
    rule("last_words", "<calendar_week>"),
    rule("bound", "<numbered_week>"),
    # The one after
    rule("this_one", "<plain_day>|<period>|<weekday>"),
    rule("one_after", f"not on? <this_one> but? on? the? {_ONE_AFTER}", _one_later),
    rule("one_after", "not <this_one> but? the week|weekend|month after that?", _one_later),
    rule(
        "one_after",
        "not on? <this_one> but? on? the? next|following <weekday>",
        _same_weekday_later,
    ),
    rule("one_after", "not on? <this_one> but? on? the <weekday> after that?", _same_weekday_later),
    rule("one_after", "not on? <plain_day> but? the day|one after that?", shift_by("day", 1)),
    rule("one_after", "skip <this_one> the one after that?", _one_later),
    rule("one_after", "on? <this_one> no|sorry|i_mean the one after that?", _one_later),
    rule("one_after", "the one after <this_one>", _one_later),
    rule("coming_day", f"<weekday> not this one but? the? {_ONE_AFTER}", includes_today=True),
    rule("coming_day", "next <weekday> but one", after_today=True),
    rule("sure", "<one_after>"),
    rule("coming_day", "the? <weekday> after this one?", includes_today=True),
    rule(
        "coming_day", "the? <weekday> after this_coming|the_coming|the_next one?", after_today=True
    ),
    rule("plain_day", "<coming_day>", _one_later),
    rule("plain_day", "the? <weekday> after <plain_day>", lambda a, b: _same_weekday_later(b, a)),
    rule("week", "the week after this one?", weeks_ahead=1),
    rule("period", "the weekend after this one?", special="weekend", weeks_ahead=1),
    rule("near_month", "the month after this one?", months_ahead=1),
    rule("near_month", "the? month after next", months_ahead=2),
    # Working days before or after a day
    *words(
        "side",
        {
            "before|prior_to|preceding": "before",
            "after|following": "after",
            "on or before": "on or before",
            "on or after": "on or after",
        },
    ),
    rule("which_workday", "<position>"),
    rule("which_workday", "next|nearest|previous", lambda: 1),
    rule("month_end", "the? end|last_day of the? month", day=LAST),
    rule("month_end", "the? last day", day=LAST),
    rule(
        "workday_beside",
        f"the? <which_workday>? {WORKDAY}|weekday <side> <month_end>|<base_day>",
        _workdays_from,
    ),
    rule("day", "<workday_beside>"),
]
