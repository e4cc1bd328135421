"""Second thoughts, as they are dictated: "at 3, no wait, 4". The last word holds."""

from guardian.sentences.anchors import Relative
from guardian.sentences.grammar import Facts, rule, words
from guardian.sentences.rules.clocks import Said


def _other_time(first: Said, _: object, second: Said) -> Facts:
    """After "3pm", a bare "4" is in the same half of the day."""
    if second.open and not first.open and second.hour != 12 and first.hour != 12:
        second = second._replace(hour=second.hour + first.hour // 12 * 12, open=False)
    return {"clocks": (second,)}


RULES = [
    *words(
        "second_thought",
        {
            "oh|um|uh|er? no|sorry|wait|actually|or_rather no|sorry|wait|actually?": True,
            "no|sorry|wait|actually? no|sorry|wait|actually? i_mean|i_meant|scratch_that": True,
            "no|sorry|wait|actually? no|sorry|wait|actually? make that|it": True,
        },
    ),
    rule("unless_counting", "at <any_time> <second_thought> at? <any_time>", _other_time),
    rule("unless_counting", "<time> <second_thought> at? <any_time>", _other_time),
    rule("sure", "on? <any_day> <second_thought> on? <day>", lambda _, __, day: day),
    rule("sure", "in <length> <second_thought> in? <length>", lambda _, __, n: {"delay": n}),
    rule(
        "unless_counting",
        "in <one_length> <second_thought> in? <number>",
        lambda first, _, amount: {"delay": Relative(first.unit, amount)},
    ),
    rule("sure", "not on? <any_day> but? on? <day>", lambda _, day: day),
    rule("sure", "on? <day> but? not on? <any_day>", lambda day, _: day),
]
