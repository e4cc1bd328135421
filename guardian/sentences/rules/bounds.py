"""Where a repeat starts and ends: "starting Monday", "until June", "5 times"."""

from guardian.sentences.grammar import Facts, merged, rule, words
from guardian.sentences.rules.clocks import clock_facts
from guardian.sentences.rules.repeats import on_days


def _start(*values: Facts | None) -> Facts:
    return {"start": merged(*values)}


def _until(*values: Facts | None) -> Facts:
    return {"until": merged(*values)}


RULES = [
    # With a time of day, what is `ongoing` makes a daily repeat by itself.
    rule("bound", "<any_day>|<period>|<named_month>"),
    rule("bound_time", "at? <clock>"),
    rule("bound_time", "<part>"),
    rule("bound_hour", "at? <bare>", clock_facts),
    rule("starts", "starting|beginning|starts|start|commencing|as_of from|on|in|with?", dict),
    rule("sure", "<starts> <bound>", _start),
    rule("sure", "<starts> <bound_time>|<bound_hour> on? <bound>?", _start),
    rule("sure", "<starts> <length>", lambda _, length: {"start": {"delay": length}}),
    rule("from_bound", "from|as_from|effective|effective_from <bound>", _start),
    rule("from_bound", "<starts> <bound>", _start),
    rule("sure", "<from_bound> onwards|onward|forward|forwards", ongoing=True),
    rule("sure", "<from_bound> on <repeat>"),
    rule("last_words", "<from_bound> on", ongoing=True),
    rule("unless_compound", "from|as_from|effective|effective_from <period>|<named_month>", _start),
    rule("sure", "from <bound_time>|<bound_hour> onwards|onward"),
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
    rule("unless_counting", "on? <run_of_days>"),
    rule("sure", "<date> - <date>", lambda a, b: {"start": a, "until": b}),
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
        lambda n, day: on_days((day,)) | {"count": n} if n else None,
    ),
]
