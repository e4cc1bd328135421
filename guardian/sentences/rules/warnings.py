"""Advance warnings: "warn me 30 and 10 minutes before", "also a day before".

A lone "10 minutes before" is none: it moves the reminder itself.
"""

from guardian.durations import DAY, LONGEST
from guardian.sentences.anchors import Relative
from guardian.sentences.calendar_terms import SECONDS_IN
from guardian.sentences.grammar import Facts, rule

MOST_WARNINGS = 6
_SECONDS = SECONDS_IN | {"day": DAY, "week": 7 * DAY, "month": 30 * DAY, "year": 365 * DAY}
_AHEAD = "before|beforehand|ahead|early|earlier|prior|in_advance|ahead_of_time|before_hand"
_ALSO = "also|and_also|but_also|plus|and_again|and_once|and_once_more"
_ALERT = "alert_me|notify_me|ping_me|tell_me|nudge_me"
_TELL = f"remind_me|{_ALERT}|remind"

Lengths = tuple[Relative, ...]


def _seconds(lengths: Lengths) -> tuple[float, ...] | None:
    """The longest first."""
    seconds = {length.amount * _SECONDS.get(length.unit, 0) for length in lengths}
    fits = all(0 < each <= LONGEST for each in seconds)
    return tuple(sorted(seconds, reverse=True)) if fits else None


def _warnings(seconds: tuple[float, ...]) -> Facts:
    return {"warn_before": seconds}


def _if_several(lengths: Lengths) -> Facts | None:
    """But "an hour and 10 minutes before" is one time."""
    units = [length.unit for length in lengths]
    one = len(units) == 1 or units in (["hour", "minute"], ["minute", "second"])
    return None if one or not (seconds := _seconds(lengths)) else _warnings(seconds)


def _with_another(length: Relative, leads: Facts) -> Facts | None:
    rest = (Relative("second", seconds) for seconds in leads["warn_before"])
    seconds = _seconds((length, *rest))
    return _warnings(seconds) if seconds else None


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
    rule("leads", f"<lead_seconds> {_AHEAD} of_time|that|then|it?", _warnings),
    rule("a_warning", "a|an|another? advance|early|extra? warning|warnings|heads_up|heads_-_up"),
    rule("a_warning", "a|an|another? advance|early|extra? alert|alerts|reminder|reminders"),
    rule("warning", "and|but? also? warn me? again|also? <leads> too|as_well?"),
    rule("warning", "with|and|plus <a_warning> at|of? <leads>", lambda _, leads: leads),
    rule(
        "warning", "and? also? give_me|send_me? a|an? advance? warning|warnings|heads_up :? <leads>"
    ),
    rule("warning", f"{_ALSO} {_TELL}? <leads>"),
    rule("warning", f"and? {_TELL} again|also <leads>"),
    rule("warning", f"and? {_TELL}? <leads> too|as_well|also"),
    rule("warning", "<leads> and at the time|start"),
    rule("warning", "<leads> and on the day"),
    rule("warning", "at_the_time|then and <leads>"),
    rule("warning", "with <lead_seconds> warnings|alerts|reminders", _warnings),
    rule("warning", "with a|an <lead_seconds> warning|heads_up|heads_-_up|alert", _warnings),
    rule("warning", f"and? {_ALERT} <lengths_{MOST_WARNINGS}> {_AHEAD}", _if_several),
    rule("further_lead", "and <leads>"),
    rule("sure", f"<lengths_{MOST_WARNINGS}> {_AHEAD} of_time|that|then|of?", _if_several),
    rule("sure", f"<unbroken_length> {_AHEAD} and|then|,|and_then again? <leads>", _with_another),
]
