"""The facts of a phrase, and which of them can stand together."""

from collections.abc import Iterable
from typing import NamedTuple

from guardian.sentences.calendar_terms import SECONDS_IN
from guardian.sentences.grammar import Facts
from guardian.sentences.moments import DAWN
from guardian.sentences.vocabulary import word_set

MANNER = frozenset(("priority", "until_done", "nag", "nag_every", "warn_before", "sometime"))
REPEAT_ONLY = frozenset(("start", "until", "lasts", "count", "not_on", "left_out", "ongoing"))

_PERIOD = frozenset(("weeks_ahead", "months_ahead", "years_ahead", "month", "year", "week_of_year"))
_DAY = _PERIOD | word_set(
    "special day day_of_week week_of_month workday_of_month holiday shifts "
    "after_today includes_today either_order"
)
_ADDED_UP = frozenset(("not_on", "left_out", "warn_before"))
TIME_OF_DAY = frozenset(("clocks", "day_part", "usual", "parts"))


class Phrase(NamedTuple):
    start: int  # indexes of tokens
    end: int
    symbol: str
    facts: Facts


def indexes_of(phrases: Iterable[Phrase]) -> set[int]:
    return {index for phrase in phrases for index in range(phrase.start, phrase.end)}


def is_manner(facts: Facts) -> bool:
    """They say how to remind, and nothing of when."""
    return facts.keys() <= MANNER


def day_of(facts: Facts) -> Facts:
    return {name: value for name, value in facts.items() if name in _DAY}


def is_past(facts: Facts) -> bool:
    offsets = [facts["delay"]] if "delay" in facts else []
    if facts.get("special") == "today":
        offsets += facts.get("shifts", ())
    ahead = (facts.get("weeks_ahead"), facts.get("months_ahead"))
    return -1 in ahead or any(offset.amount < 0 for offset in offsets)


def joined(one: Facts, other: Facts, *, adjacent: bool) -> Facts | None:
    """None if they contradict each other. "Friday" and "the 12th" are one day only side by side."""
    if {one.get("day_part"), other.get("day_part")} == {"evening", "night"}:
        other = other | {"day_part": one["day_part"]}
    both = {name: one[name] + other[name] for name in one.keys() & other.keys() & _ADDED_UP}
    one, other = one | both, other | both
    if any(one[name] != other[name] for name in one.keys() & other.keys()):
        return None
    if not (adjacent or _days_agree(day_of(one), day_of(other))):
        return None
    facts = one | other
    return facts if _is_coherent(facts) else None


def _days_agree(one: Facts, other: Facts) -> bool:
    if not one or not other or one.items() <= other.items() or other.items() <= one.items():
        return True
    # "Next week" and "on Wednesday", or "in May" and "on the 3rd"
    return any(
        (period.keys() in ({"weeks_ahead"}, {"week_of_year"}) and day.keys() == {"day_of_week"})
        or (period.keys() <= _PERIOD - {"weeks_ahead"} and day.keys() == {"day"})
        for period, day in ((one, other), (other, one))
    )


def _is_coherent(facts: Facts) -> bool:
    if "place" in facts:
        return facts.keys() <= MANNER | {"place"}
    if delay := facts.get("delay"):
        fixed = day_of(facts).keys() - {"day_of_week", "day"}
        if delay.unit in SECONDS_IN:
            return not facts.keys() & TIME_OF_DAY and day_of(facts) in ({}, {"special": "today"})
        if (
            fixed
            or ("day_of_week" in facts and delay.unit != "week")
            or ("day" in facts and delay.unit != "month")
        ):
            return False
    if "days_of_week" in facts and facts.get("special") in ("today", "tomorrow"):
        return False
    if "days_of_week" in facts and "day_of_week" in facts:
        return facts["day_of_week"] in facts["days_of_week"]
    part, clocks = facts.get("day_part"), facts.get("clocks", ())
    return not part or all(clock.twelve_hour or _lies_in(clock.hour, part) for clock in clocks[:1])


def _lies_in(hour: int, part: str) -> bool:
    if part == "morning":
        return hour <= 12
    return hour >= 12 or (part != "afternoon" and hour < DAWN)
