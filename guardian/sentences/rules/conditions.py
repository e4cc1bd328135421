"""Words that open an exception or a condition. `conditions` looks for those left unread."""

from guardian.sentences.grammar import words

EXCEPT = (
    "except|excepting|excluding|but_not|but_never|though_not|just_not|and_not|apart_from|"
    "aside_from|other_than|save_for|barring|with_the_exception_of|not_including|not_counting"
)
SKIP = "skip|skipping|omit|omitting|exclude|leave_out|leaving_out|without|minus|bar|save"

RULES = words(
    "caveat",
    {
        "unless|only_if|only_when|only_while|only_once": "condition",
        "depending_on|weather_permitting": "condition",
        "as|so long as": "condition",
        "on the? condition that": "condition",
        "provided|providing|assuming that|it|its|i|im|we|he|she|they|there|the": "condition",
        f"{EXCEPT}|besides|outside_of|instead_of|rather_than": "exception",
        "any day|time but": "exception",
        "anytime but": "exception",
        "outside work|working|office|business|school|term": "exception",
        "outside <some_months>": "exception",
        "not|never|nor|isnt|arent": "negation",
        f"{SKIP}|no|but|pause|pausing|paused|stop|stopping|miss|ignore|avoid": "skipping",
        "if|when|whenever|while|whilst|during|throughout|starting|beginning|ending": "limit",
        "once|from_when|for_the_duration|for_the_length|for_the_whole|as_of": "limit",
        "only on|in|during|after|before|for": "limit",
        "until": "end",
        "after|since|from i|ive|it|its|each|last|the_last": "counting",
    },
)
