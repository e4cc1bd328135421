"""Times of day: "7:30pm", "quarter to eight", "from 9 to 5", "in the evening"."""

import re
from typing import NamedTuple

from guardian.sentences.anchors import Clock, Relative
from guardian.sentences.grammar import Facts, rule, words
from guardian.sentences.moments import hour_in_part, likely_hour

_AT = "at|by|around|at_around|at_about|at_approximately|at_exactly|at_like|by_around|no_later_than"
_ROUND_MINUTES = (5, 10, 20, 25)
_HEAD_START = Relative("minute", -15)  # "before 5pm" would be no use at 5pm


class Said(NamedTuple):
    """A time of day as it was said."""

    hour: int
    minute: int = 0
    second: int = 0
    open: bool = False  # could be a.m. or p.m.


def said(hour: int, minute: int = 0, second: int = 0, *, padded: bool = False) -> Said | None:
    if hour > 23 or minute > 59 or second > 59:
        return None
    return Said(hour, minute, second, 1 <= hour <= 12 and not padded)


def _figures(text: str) -> Said | None:
    """7, 730, 0730, 7.30, 7:30 or 7:30:15."""
    parts = re.findall("[0-9]+", text)[:3]
    if len(parts) == 1 and len(text) in (3, 4):
        parts = [text[:-2], text[-2:]]
    if len(parts[0]) > 2 or any(len(part) != 2 for part in parts[1:]):
        return None
    return said(*map(int, parts), padded=text[0] == "0")


def _in_half(time: Said, half: str) -> Said | None:
    if time.hour > 12 or time.hour == 0:
        return time if (time.hour > 12) == (half == "pm") else None
    return time._replace(hour=time.hour % 12 + (12 if half == "pm" else 0), open=False)


def _moved(minutes: int, time: Said) -> Said | None:
    if abs(minutes) > 59:
        return None
    hour, minute = divmod((60 * time.hour + time.minute + minutes) % (24 * 60), 60)
    return Said(hour or (12 if time.open else 0), minute, 0, time.open)


def in_part(time: Said, part: Facts) -> Said | None:
    if not time.open:
        return time if (time.hour < 12) == (part["day_part"] == "morning") else None
    return time._replace(hour=hour_in_part(time.hour, part["day_part"]), open=False)


def _range(first: Said, last: Said) -> Facts:
    """The open end takes the half of the day that makes the range shortest."""
    if first.open and last.open:
        first = first._replace(hour=likely_hour(first.hour), open=False)

    def nearest(time: Said, other: Said, sign: int) -> Said:
        hours = (time.hour % 12, time.hour % 12 + 12) if time.open else (time.hour,)
        minutes = time.minute - other.minute
        hour = min(hours, key=lambda hour: (sign * (60 * (hour - other.hour) + minutes) - 1) % 1440)
        return time._replace(hour=hour, open=False)

    return {"clocks": (nearest(first, last, -1),), "last_clock": nearest(last, first, 1)}


def _list(first: Said, rest: tuple[Said, ...]) -> tuple[Said, ...]:
    """As in "at 2 and 4pm" are both after noon; "at 9 and 5pm" are not."""
    following = rest[0]
    if first.open and not following.open:
        same_half = first.hour % 12 + following.hour // 12 * 12
        hour = same_half if same_half < following.hour else first.hour % 12
        first = first._replace(hour=hour, open=False)
    return (first, *rest)


def _clock(time: Said) -> Facts:
    return {"clocks": (time,)}


def _in_utc(text: str) -> Facts | None:
    time = _figures(text) if len(text) == 4 else None
    return time and _clock(time._replace(open=False)) | {"timezone": "UTC"}


def _spoken(hour: int, minute: int) -> Said | None:
    return said(hour, minute) if minute >= 10 else None


def _minutes_to(minutes: int, time: Said) -> Said | None:
    return _moved(-minutes, time) if minutes in _ROUND_MINUTES else None


RULES = [
    *words("half", {"am|~a": "am", "pm|~p": "pm"}),
    *words("full_half", {"am": "am", "pm": "pm"}),
    # Could be any number
    rule("bare", "#int|#decimal", _figures),
    rule("bare", "<spelled>", said),
    rule(
        "bare",
        "#int|#decimal =<half>",
        lambda text, half: (t := _figures(text)) and _in_half(t, half),
    ),
    # Probably a time
    rule("spoken", "<spelled> <spelled>", _spoken),
    rule("spoken", "<spelled> oh|o|zero <small>", said),
    rule("spoken", "<spelled> hundred hours?", lambda hour: said(hour, padded=True)),
    rule("spoken", "oh|zero <small> hundred hours?", lambda hour: said(hour, padded=True)),
    rule("spoken", "half <number>", lambda hour: said(hour, 30) if hour <= 12 else None),
    rule("spoken", "<spelled> to|of|until <bare>", _minutes_to),
    rule("spoken", "#int until <bare>", lambda n, time: _minutes_to(int(n), time)),  # "10 til 4"
    rule("split", "#int =#int", lambda hour, minute: _figures(f"{hour}:{minute}")),
    rule("face", "#clock", _figures),
    rule("face", "<bare>|<spoken> oclock|ish|sharp"),
    rule("face", "#clock oclock|h|hrs|hours", _figures),
    rule("face", "#int hours|hrs|h", lambda text: _figures(text) if len(text) == 4 else None),
    *words("past", {"half": 30, "a? quarter": 15}),
    rule("past", "<number> minutes|minute|mins|min?"),
    rule("before", "a? quarter", lambda: 15),
    rule("before", "<number> minutes|minute|mins|min"),
    rule("hour", "<bare>|<spoken>|<noon>|<face>"),
    *words("noon", {"noon|midday|noonish|noontime|mid_day|mid_-_day|high_noon": Said(12)}),
    *words("midnight", {"midnight|mid_night|mid_-_night": Said(0)}),
    # Surely a time
    rule("time", "<face>|<noon>"),
    rule("time", "<bare>|<spoken>|<face>|<split> <full_half>", _in_half),
    rule("time", "#clock <half>", lambda text, half: (t := _figures(text)) and _in_half(t, half)),
    rule(
        "time",
        "<bare>|<face> <noon>",
        lambda time, _: time._replace(open=False) if time.hour == 12 else None,
    ),
    rule("time", "<past> past <hour>|<time>|<midnight>", _moved),
    rule("time", "<before> after <hour>|<time>|<midnight>", _moved),
    rule("time", "<before> to|until|of <hour>|<time>|<midnight>", lambda n, time: _moved(-n, time)),
    rule("time", "<spelled> to|of|until <time>", _minutes_to),
    rule(
        "french",
        "#int h #int? <full_half>?",
        lambda h, m, half: (
            (t := _figures(f"{h}:{m or '00'}")) and (_in_half(t, half) if half else t)
        ),
    ),
    rule("any_time", "<time>|<spoken>|<bare>"),
    rule("clock", "<time> sharp|ish|oclock|on_the_dot?", _clock),
    rule(
        "clock",
        "<bare>|<face>? <midnight>",
        lambda time, zero: (
            None if time and time.hour != 12 else _clock(zero) | {"day_part": "night"}
        ),
    ),
    rule(
        "sure",
        "at <number> to <bare>|<time>",
        lambda n, time: (t := _minutes_to(n, time)) and _clock(t),
    ),
    rule("sure", f"{_AT}|for|about|after|just_after|from? <clock>"),
    rule("sure", f"{_AT} <spoken>|<french>", _clock),
    rule(
        "sure", f"{_AT} <number> after <bare>", lambda n, time: (t := _moved(n, time)) and _clock(t)
    ),
    rule("sure", "#int =utc|gmt|zulu", _in_utc),
    rule("sure", "just? before <clock>", early=_HEAD_START),
    rule("unless_counting", f"{_AT}|after|just_after <bare>|<split>", _clock),
    rule(
        "unless_counting",
        "just? before <bare>|<spoken>",
        lambda time: _clock(time) | {"early": _HEAD_START},
    ),
    rule("sure", f"{_AT} <any_time> or so|thereabouts", _clock),
    rule("last_words", "for|about? <spoken>", _clock),
    rule("lone_hour", "for|how_about|what_about? <bare>|<french>", _clock),
    rule("lone_hour", "<spoken>|<split>", _clock),
    # Ranges and lists
    rule("sure", "from|between <any_time> to|-|until|through|and <time>|<midnight>", _range),
    rule("sure", "from|between|at|for? <time> to|-|through <time>|<midnight>", _range),
    rule("sure", "at|for? <bare> to|- <time>", _range),
    rule("unless_counting", "from|between <any_time> to|-|until|through|and <any_time>", _range),
    rule("unless_counting", "at <bare> - <bare>", _range),
    rule("last_words", "at? <time> to|- <bare>", _range),
    rule("listed", "<time>|<midnight>"),
    rule("listed", "<any_time> in_the|at <part>", in_part),
    rule("more_times", "and|then|and_then again? at? <listed>|<any_time>", lambda time: (time,)),
    rule("more_times", "and|, at? <listed>|<any_time> <more_times>", _list),
    rule("more_times", ", <time>", lambda time: (time,)),
    rule("times", "<listed>|<any_time> <more_times>", _list),
    rule(
        "sure",
        "at|for? <listed> <more_times>",
        lambda a, b: {"clocks": _list(a, b)} if not b[-1].open else None,
    ),
    rule("sure", "at <times>", lambda times: None if times[-1].open else {"clocks": times}),
    rule("unless_counting", "at <times>", lambda times: {"clocks": times}),
    # Parts of the day. `usual` is the time taken if no other is said.
    *words(
        "part",
        {
            "morning": {"day_part": "morning"},
            "afternoon|after_noon": {"day_part": "afternoon"},
            "evening": {"day_part": "evening"},
            "night": {"day_part": "night"},
            "early in_the? morning": {"day_part": "morning", "usual": Clock(7)},
            "mid morning": {"day_part": "morning", "usual": Clock(10)},
            "late in_the? morning": {"day_part": "morning", "usual": Clock(11)},
            "early in_the? afternoon": {"day_part": "afternoon", "usual": Clock(13)},
            "mid afternoon": {"day_part": "afternoon", "usual": Clock(15)},
            "late in_the? afternoon": {"day_part": "afternoon", "usual": Clock(16, 30)},
            "early in_the? evening": {"day_part": "evening", "usual": Clock(17, 30)},
            "late in_the? evening": {"day_part": "evening", "usual": Clock(21)},
            "late at|in_the? night": {"day_part": "night", "usual": Clock(22)},
        },
    ),
    rule("sure", "in|during|by|for the <part>"),
    rule("sure", "at|in|by <part>"),
    rule("sure", "in the am", day_part="morning"),
    rule("sure", "in the pm", day_part="afternoon"),
    rule("following", "<part>"),
    rule("following", "eve", day_part="evening"),
    rule("last_words", "<part>", lambda part: part if "usual" in part else None),
    *words("following", {"am": {"day_part": "morning"}, "pm": {"day_part": "afternoon"}}),
    rule("sure", "<part> and in_the|at? <part>", lambda one, other: {"parts": (one, other)}),
    rule("sure", "in the <part> and in_the|at? <part>", lambda one, other: {"parts": (one, other)}),
    *words(
        "routine",
        {
            "first thing": {"usual": Clock(8)},
            "at|around|by|with breakfast time?": {"usual": Clock(8)},
            "before breakfast": {"usual": Clock(7)},
            "after breakfast": {"usual": Clock(9)},
            "before work|school": {"usual": Clock(7, 30)},
            "at|around|by|during lunch": {"usual": Clock(12)},
            "at|around|by|during? lunchtime|lunch_time": {"usual": Clock(12)},
            "before lunch": {"usual": Clock(11, 30)},
            "after lunch": {"usual": Clock(13, 30)},
            "after school": {"usual": Clock(15, 30)},
            "at|by|before? the? end of the? work|working? day|workday|business": {
                "usual": Clock(17)
            },
            "at|by|before? eod|cob|close_of_business": {"usual": Clock(17)},
            "at|by|before? close|end of play": {"usual": Clock(17)},
            "at|by? the? start of the? day|workday|business": {"usual": Clock(9)},
            "at|around|by? teatime|tea_time": {"usual": Clock(17)},
            "after work": {"usual": Clock(18)},
            "before dinner|supper": {"usual": Clock(17, 30)},
            "at|around|by|during dinner|supper": {"usual": Clock(18, 30)},
            "at|around|by? dinnertime|dinner_time|suppertime": {"usual": Clock(18, 30)},
            "after dinner|supper": {"usual": Clock(20)},
            "at|around|by|before bedtime|bed_time": {"usual": Clock(21, 30)},
            "before bed|i_go_to_bed|going_to_bed": {"usual": Clock(21, 30)},
        },
    ),
    rule("unless_compound", "<routine>"),
    rule("following", "<routine>"),
    rule("sure", "last thing at night", usual=Clock(21, 30)),
    rule("sure", "last thing tonight", special="today", usual=Clock(21, 30)),
    rule("sure", "last thing on? <day>", usual=Clock(17)),
]
