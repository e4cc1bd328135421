"""Numbers, and lengths of time: "twenty-first", "an hour and a half", "1h30m"."""

from guardian.sentences.anchors import Relative
from guardian.sentences.calendar_terms import Unit
from guardian.sentences.dates import seconds_of
from guardian.sentences.grammar import Facts, rule, words

_SMALL = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_ABOUT = "about|around|like|exactly|just|roughly|approximately"
_EARLIER = "before|beforehand|ahead|early|earlier|prior|prior_to|in_advance"
# Each unit in the next smaller one. Only half a month is ever counted in days.
_SMALLER: dict[Unit, tuple[Unit, int]] = {
    "year": ("month", 12),
    "month": ("day", 30),
    "week": ("day", 7),
    "day": ("hour", 24),
    "hour": ("minute", 60),
    "minute": ("second", 60),
}


def _length(amount: float, unit: Unit) -> Relative | None:
    """In a unit that makes the amount whole."""
    while round(amount, 6) % 1 and unit in _SMALLER:
        unit, factor = _SMALLER[unit]
        amount *= factor
    return None if unit == "workday" and amount % 1 else Relative(unit, round(amount))


def _sum(larger: Relative, smaller: Relative) -> Relative | None:
    unit, amount = larger.unit, larger.amount
    while unit != smaller.unit and unit in _SMALLER and unit != "month":
        unit, factor = _SMALLER[unit]
        amount *= factor
    fits = unit == smaller.unit != larger.unit
    return Relative(unit, amount + smaller.amount) if fits else None


def backwards(offset: Relative) -> Relative:
    return Relative(offset.unit, -offset.amount)


def _lead(offset: Relative) -> Facts:
    return {"lead": backwards(offset)}


def _hours_and_minutes(hours: int, minutes: str) -> Relative | None:
    return Relative("minute", 60 * hours + int(minutes)) if len(minutes) == 2 else None


def _delay(offset: Relative) -> Facts:
    return {"delay": offset}


def _in_minutes(count: int) -> Facts | None:
    """As in "call back in ten"; "all in one" is no time."""
    return _delay(Relative("minute", count)) if 1 < count < 100 else None


def _with_bare_minutes(hours: Relative, minutes: int) -> Facts | None:
    """As in "in 2 hours 15"."""
    fits = hours.unit == "hour" and 10 <= minutes < 60
    return _delay(Relative("minute", 60 * hours.amount + minutes)) if fits else None


def _twice(said: tuple[float, Unit | None], second: Relative) -> Facts | None:
    """As in "in 20 and again in 40 minutes": a repeat that ends after both."""
    first = _length(said[0], said[1] or second.unit)
    if first is None or not {first.unit, second.unit} <= {"minute", "hour"}:
        return None
    apart = int(seconds_of((second, backwards(first))) // 60)
    twice = {"repeats": True, "frequency": "minutely", "interval": apart, "count": 2}
    return twice | {"start": _delay(first)} if apart > 0 else None


def _fraction(whole: int | None, text: str) -> float | None:
    part = {"1/2": 0.5, "1/4": 0.25, "3/4": 0.75}.get(text)
    return part and part + (whole or 0)


RULES = [
    *words("small", {word: n for n, word in enumerate(_SMALL.split(), 1)}),
    *words("tens", {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}),
    rule("spelled", "<small>|<tens>"),
    rule("spelled", "<tens> <small>", lambda tens, ones: tens + ones if ones < 10 else None),
    rule("number", "#int", int),
    rule("number", "<spelled>"),
    rule("number", "a|<small> hundred and? <spelled>?", lambda n, m: 100 * (n or 1) + (m or 0)),
    *words(
        "nth_word", {word: n for n, word in enumerate(_ORDINALS.split(), 1)} | {"thirtieth": 30}
    ),
    rule("figure_nth", "#nth", lambda text: int(text[:-2])),
    rule("nth", "<figure_nth>|<nth_word>"),
    rule("nth", "<tens> <nth_word>", lambda tens, ones: tens + ones if ones < 10 else None),
    # Lengths
    *words(
        "unit",
        {
            "second|seconds|sec|secs|s": "second",
            "minute|minutes|min|mins|m": "minute",
            "hour|hours|hr|hrs|h": "hour",
            "day|days|d|nights": "day",
            "business|working|work day|days": "workday",
            "workday|workdays|weekdays": "workday",
            "week|weeks|wk|wks|w": "week",
            "month|months|mo|mos|mth|mths": "month",
            "year|years|yr|yrs|y": "year",
        },
    ),
    rule("amount", "<number>"),
    rule("amount", "#decimal", float),
    *words("glyph", {"½": 0.5, "¼": 0.25, "¾": 0.75}),
    *words("fraction", {"a|one? half": 0.5, "a|one quarter": 0.25, "three quarters": 0.75}),
    rule("amount", "<number> and <fraction>", lambda whole, part: whole + part),
    rule("amount", "<number>? <glyph> of? a|an?", lambda whole, part: (whole or 0) + part),
    rule("amount", "<number>? #pair of? a|an?", _fraction),
    *words(
        "amount",
        {
            "a|an|another": 1,
            "a? couple of?": 2,
            "a few": 3,
            "a|one? half of? a|an?": 0.5,
            "a|one? quarter of? a|an?": 0.25,
            "three quarters of? a|an": 0.75,
        },
    ),
    rule("one_length", "<amount> more|full? <unit>", _length),
    rule(
        "one_length",
        "<amount> <unit> and <fraction>",
        lambda n, unit, part: _length(n + part, unit),
    ),
    rule("unit_and_more", "<unit> and <fraction>", lambda unit, part: _length(1 + part, unit)),
    rule(
        "unit_and_more", "<unit> and <one_length>", lambda unit, more: _sum(Relative(unit, 1), more)
    ),
    rule("one_length", "<amount> fortnight|fortnights", lambda n: _length(2 * n, "week")),
    rule(
        "one_length",
        "<amount> to|-|or <amount> <unit>",
        lambda least, most, unit: _length(least, unit) if least < most else None,
    ),
    # Four parts at most: a rule that ended in itself would recurse through an endless list.
    rule("two_lengths", "<one_length>"),
    rule("two_lengths", "<one_length> and? <one_length>", _sum),
    rule("two_lengths", "<number> h|hr #int", _hours_and_minutes),
    rule("length", "<two_lengths>"),
    rule("length", "<two_lengths> and? <two_lengths>", _sum),
    rule("unbroken_length", "<one_length>"),
    rule("unbroken_length", "<one_length> =<one_length>", _sum),
    rule("unbroken_length", "<number> h|hr =#int", _hours_and_minutes),
    # From now
    rule(
        "sure",
        f"in|within|after {_ABOUT}|another|the_next? <length> 's|'? time|from_now|or_so?",
        _delay,
    ),
    rule("sure", "in|for|about? <length> from_now|from_right_now|later|hence", _delay),
    rule("mention", "right_now|immediately", delay=Relative("second", 1)),
    rule("sure", "+ <length>", _delay),
    rule("sure", "in|within the_next|the hour", delay=Relative("hour", 1)),
    rule("sure", "<length> ago", lambda offset: _delay(backwards(offset))),
    rule("last_words", "in about? <number>", _in_minutes),
    rule("unless_counting", "in about? <one_length> and? <number>", _with_bare_minutes),
    rule("length_only", "for? about? <length>", lambda offset: {"length": offset}),
    rule("delay_and", "in <amount> <unit>? and|and_then|then again? in", lambda *said: said),
    rule("sure", "<delay_and> <length>", _twice),
    # From another time
    rule("sure", f"at_least|about? <length> {_EARLIER} of_time|hand|that|then|of?", _lead),
    rule("sure", "with? <length> 's? warning|heads_up", _lead),
    rule("sure", "with|give_me <length> 's|'? notice", _lead),  # not "give 2 weeks notice"
    rule("sure", "<length> after|afterwards", lambda offset: {"lead": offset}),
    rule("sure", "on? the day before|prior", lead=Relative("day", -1)),
    rule("sure", "the week before|prior", lead=Relative("week", -1)),
    rule("sure", "on? the <part> before", lead=Relative("day", -1)),
    rule("sure", "on? the day after", lead=Relative("day", 1)),
]
