"""How to remind: "urgently", "low priority", "until done", "sometime"."""

from guardian.sentences.grammar import rule, words

_UNTIL_DONE = ("until its|it_'s|it_is|im|i_am? done", "until i do|finish it")
_NAG = "keep_reminding_me|keep_nagging_me|keep_nagging|nag_me|nag|bug_me|pester_me"

RULES = [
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
    rule("sure", "sometime|someday|eventually|at_some_point", sometime=True),
    rule(
        "sure", "when|whenever i|you get|have a|the? chance|time|moment|minute|sec", sometime=True
    ),
    rule("last_words", "some time|day", sometime=True),
    rule("last_words", "later|later_on", vague=True),
    rule("sure", "in a little? while|bit|moment", vague=True),
]
