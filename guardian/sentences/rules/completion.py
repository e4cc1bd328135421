"""Repeats that count from the last time it was done: "every 3 days after I do it"."""

from guardian.sentences.anchors import Relative
from guardian.sentences.calendar_terms import SECONDS_IN
from guardian.sentences.grammar import Facts, rule, words
from guardian.sentences.rules.repeats import cycle_of

_DOING = (
    "do|did|done|finish|finished|complete|completed|watered|cleaned|changed|washed|fed|checked|"
    "replaced|paid|took|taken"
)


def _after_done(length: Relative, *_: object) -> Facts | None:
    cycle = None if length.unit == "workday" else cycle_of(length)
    return cycle and cycle | {"after_done": True}


def _if_days(length: Relative, *_: object) -> Facts | None:
    """Without "every", "10 minutes after it is done" is once, and about a cake."""
    return None if length.unit in SECONDS_IN else _after_done(length)


RULES = [
    *words(
        "done",
        {
            "the|each|its|my? last|previous? completion|completing_it|doing_it|finishing_it": {},
            "its|it_'s|it_is|it_was|it_has_been|being? last? done|completed|finished": {},
            "its|it_'s been done|completed|finished": {},
            f"i|ive|i_have last? {_DOING} it|this|that|them|so?": {},
            "i tick|mark|check it off|done|as_done": {},
        },
    ),
    rule("since_done", "counted|counting? after|from|since when|the_day? <done>"),
    rule("done_repeat", "every <stride> <since_done>", _after_done),
    # Without "every", these are as likely once: "6 months after the last one".
    rule(
        "done_repeat",
        "every <stride> after|from|since the? last|previous time|one i_did_it?",
        _after_done,
    ),
    rule("done_repeat", "every <stride> after im|i_am done|finished", _after_done),
    rule("done_repeat", "<length> <since_done>", _if_days),
    rule("done_repeat", "<adverb> <since_done>", after_done=True),
    rule("done_repeat", "<cycle> at <clock>|<bare_clock> <since_done>", after_done=True),
    rule("unless_object", "and? repeat|repeats|repeating|again? <done_repeat>"),
    # As Todoist writes it
    rule("repeat", "every =! <stride>", _after_done),
    rule("repeat", "every =! <day_set>", lambda days: {"repeats": True, "days_of_week": days}),
    rule("repeat", "every after <length>", _after_done),
]
