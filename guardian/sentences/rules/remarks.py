"""What is said beside a time: "no wait, 4", "urgently", "until done", "when I open"."""

from guardian.durations import DAY, MINUTE
from guardian.sentences.anchors import Relative
from guardian.sentences.calendar_terms import SECONDS_IN
from guardian.sentences.grammar import Facts, rule, words
from guardian.sentences.rules.clocks import SaidTime

_UNTIL_DONE = (
    "until its|it_'s|it_is|im|i_am? done",
    "until i do|finish it",
    "until i|ive|i_have mark|marked? it? done it?",
)
_NAG = "keep_reminding_me|keep_nagging_me|keep_nagging|nag_me|nag|bug_me|pester_me"


def _other_time(first: SaidTime, _: object, second: SaidTime) -> Facts:
    """After "3pm", a bare "4" is in the same half of the day."""
    if second.twelve_hour and not first.twelve_hour and second.hour != 12 and first.hour != 12:
        second = second.at_hour(second.hour + first.hour // 12 * 12)
    return {"clocks": (second,)}


def _pace(length: Relative) -> Facts | None:
    seconds = length.amount * (SECONDS_IN | {"day": DAY}).get(length.unit, 0)
    return {"nag": True, "nag_every": seconds} if MINUTE <= seconds <= 7 * DAY else None


RULES = [
    # Corrections, as they are dictated. The last word holds.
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
    # How to remind
    *words(
        "level",
        {
            "high|top|highest|urgent priority|prio": {"priority": "urgent"},
            "priority :|=? high|urgent": {"priority": "urgent"},
            "normal|medium priority|prio": {"priority": "normal"},
            "priority :|=? normal|medium": {"priority": "normal"},
            "low|lowest priority|prio": {"priority": "low"},
            "priority :|=? low": {"priority": "low"},
            "not|non very|that|too? urgent|important": {"priority": "low"},
            "urgent": {"priority": "urgent"},
            "very|really|super? important|critical|urgent": {"priority": "urgent"},
            "gentle|soft": {"priority": "low"},
        },
    ),
    rule("label", "with|as|its|it_'s|it_is|this_is? a? <level>"),
    rule("label", "gently", priority="low"),
    rule("sure", "urgently|asap", priority="urgent"),
    rule("sure", "not urgently", priority="low"),
    rule("sure", "no rush|hurry", priority="low"),
    rule("sure", "with|as? a? gentle nudge", priority="low"),
    # "Every day until done" is one job. "Every day, nag me until done" is a job for each day.
    *(rule("sure", f"and? repeat? {until}", until_done=True) for until in _UNTIL_DONE),
    *(rule("sure", f"and? {_NAG} {until}", nag=True) for until in _UNTIL_DONE),
    *(rule("until_done", until, nag=True) for until in _UNTIL_DONE),
    rule("pace", "every <stride>", _pace),
    rule("nagging", f"and|then|and_then? {_NAG}|nagging about_it? <pace> <until_done>?"),
    rule("nagging", f"and? {_NAG} <until_done> <pace>"),
    rule("second_repeat", "and|then|and_then? remind_me|repeat? again? <pace> <until_done>"),
    rule("sure", "sometime|someday|eventually|at_some_point", sometime=True),
    rule(
        "sure", "when|whenever i|you get|have a|the? chance|time|moment|minute|sec", sometime=True
    ),
    rule("last_words", "some time|day", sometime=True),
    rule("last_words", "later|later_on", vague=True),
    rule("sure", "in a little? while|bit|moment", vague=True),
    # What leads up to the name of an app or a document
    rule("when", "when|whenever|once|as_soon_as|next_time|the_next_time|when_next"),
    rule("context", "<when> i next? open|launch|use|reopen|switch_to|switch_back_to up|next?"),
    rule("context", "<when> im|i_am next|back? in|on|using|editing|working_in|working_on"),
    rule("context", "next_time in"),
    rule("context", "<when> i go|get|come back to|into"),
    rule("context", "<when> i next? go|log on|onto|into|on_to|in_to"),
]
