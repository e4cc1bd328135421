"""Advance warnings: "30 and 10 minutes before"."""

from guardian.durations import DAY, LONGEST
from guardian.sentences.anchors import Relative
from guardian.sentences.calendar_terms import SECONDS_IN
from guardian.sentences.grammar import rule

MOST_WARNINGS = 6
_SECONDS = SECONDS_IN | {"day": DAY, "week": 7 * DAY, "month": 30 * DAY, "year": 365 * DAY}
_AHEAD = "before|beforehand|ahead|early|earlier|prior|in_advance|ahead_of_time|before_hand"

Lengths = tuple[Relative, ...]


def _seconds(lengths: Lengths, *_: object) -> tuple[float, ...] | None:
    """The longest first."""
    seconds = {length.amount * _SECONDS.get(length.unit, 0) for length in lengths}
    fits = all(0 < each <= LONGEST for each in seconds)
    return tuple(sorted(seconds, reverse=True)) if fits else None


def _in_the_next_unit(amount: float, rest: Lengths) -> Lengths:
    return (Relative(rest[0].unit, amount), *rest)


RULES = [
    # Here "and" parts two lengths: "1 day and 2 hours" is two warnings, "1 day 2 hours" is one.
    rule("lengths_1", "<unbroken_length>", lambda length: (length,)),
    rule("lengths_1", "the day", lambda: (Relative("day", 1),)),
    rule("lengths_1", "the week", lambda: (Relative("week", 1),)),
    *(
        entry
        for n in range(1, MOST_WARNINGS)
        for entry in (
            rule(f"lengths_{n + 1}", f"<lengths_{n}>"),
            rule(
                f"lengths_{n + 1}",
                f"<lengths_1> {_AHEAD}? and|then|and_then|plus? again|also? <lengths_{n}>",
                lambda first, rest: first + rest,
            ),
            rule(f"lengths_{n + 1}", f"<amount> and|, <lengths_{n}>", _in_the_next_unit),
        )
    ),
    rule("lead_seconds", f"<lengths_{MOST_WARNINGS}>", _seconds),
    rule("only_leads", f"warning|warnings|warn_me|warn? <lead_seconds> {_AHEAD}?"),
]
