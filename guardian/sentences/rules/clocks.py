"""Times of day: "7:30pm", "quarter to eight", "from 9 to 5", "in the evening"."""

import re
from typing import NamedTuple

from guardian.sentences.anchors import Clock, Relative
from guardian.sentences.grammar import Facts, rule, words
from guardian.sentences.moments import hour_in_part, likely_hour

_AT = "at|by|around|at_around|at_about|at_approximately|at_exactly|at_like|by_around|no_later_than"
_ROUND_MINUTES = (5, 10, 20, 25)
_HEAD_START = Relative("minute", -15)  # "before 5pm" would be no use at 5pm
_ROUTINES = {
    "first thing": Clock(8),
    "at|around|by|with breakfast time?": Clock(8),
    "before breakfast": Clock(7),
    "after breakfast": Clock(9),
    "before work|school": Clock(7, 30),
    "at|around|by|during lunch": Clock(12),
    "at|around|by|during? lunchtime|lunch_time": Clock(12),
    "at|in|on|during the|my? lunch break|hour": Clock(12),
    "before lunch": Clock(11, 30),
    "after lunch": Clock(13, 30),
    "after school": Clock(15, 30),
    "at|by|before? the? end of the? work|working? day|workday|business": Clock(17),
    "at|by|before? eod|cob|close_of_business": Clock(17),
    "at|by|before? close|end of play": Clock(17),
    "at|by? the? start of the? day|workday|business": Clock(9),
    "at|around|by? teatime|tea_time": Clock(17),
    "after work": Clock(18),
    "before dinner|supper": Clock(17, 30),
    "at|around|by|during dinner|supper": Clock(18, 30),
    "at|around|by? dinnertime|dinner_time|suppertime": Clock(18, 30),
    "after dinner|supper": Clock(20),
    "at|around|by|before bedtime|bed_time": Clock(21, 30),
    "before bed|i_go_to_bed|going_to_bed": Clock(21, 30),
}


class SaidTime(NamedTuple):
    """A time of day as it was said."""

    hour: int
    minute: int = 0
    second: int = 0
    twelve_hour: bool = False  # could be a.m. or p.m.

    @property
    def possible_hours(self) -> tuple[int, ...]:
        return (self.hour % 12, self.hour % 12 + 12) if self.twelve_hour else (self.hour,)

    def at_hour(self, hour: int) -> "SaidTime":
        """With a.m. or p.m. settled."""
        return self._replace(hour=hour, twelve_hour=False)


def _said(hour: int, minute: int = 0, second: int = 0, *, padded: bool = False) -> SaidTime | None:
    if hour > 23 or minute > 59 or second > 59:
        return None
    return SaidTime(hour, minute, second, 1 <= hour <= 12 and not padded)


def _figures(text: str, half: str | None = None) -> SaidTime | None:
    """7, 730, 0730, 7.30, 7:30 or 7:30:15."""
    parts = re.findall("[0-9]+", text)[:3]
    if len(parts) == 1 and len(text) in (3, 4):
        parts = [text[:-2], text[-2:]]
    if len(parts[0]) > 2 or any(len(part) != 2 for part in parts[1:]):
        return None
    time = _said(*map(int, parts), padded=text[0] == "0")
    return _in_half(time, half) if time and half else time


def _in_half(time: SaidTime, half: str) -> SaidTime | None:
    if time.hour > 12 or time.hour == 0:
        return time if (time.hour > 12) == (half == "pm") else None
    return time.at_hour(time.hour % 12 + (12 if half == "pm" else 0))


def _moved(minutes: int, time: SaidTime) -> SaidTime | None:
    if abs(minutes) > 59:
        return None
    hour, minute = divmod((60 * time.hour + time.minute + minutes) % (24 * 60), 60)
    return SaidTime(hour or (12 if time.twelve_hour else 0), minute, 0, time.twelve_hour)


def in_part(time: SaidTime, part: Facts) -> SaidTime | None:
    if not time.twelve_hour:
        return time if (time.hour < 12) == (part["day_part"] == "morning") else None
    return time.at_hour(hour_in_part(time.hour, part["day_part"]))


def _range(first: SaidTime, last: SaidTime) -> Facts:
    """An end without a.m. or p.m. takes the half of the day that makes the range shortest."""
    if first.twelve_hour and last.twelve_hour:
        first = first.at_hour(likely_hour(first.hour))

    def nearest(time: SaidTime, other: SaidTime, sign: int) -> SaidTime:
        hours, minutes = time.possible_hours, time.minute - other.minute
        hour = min(hours, key=lambda hour: (sign * (60 * (hour - other.hour) + minutes) - 1) % 1440)
        return time.at_hour(hour)

    return {"clocks": (nearest(first, last, -1),), "last_clock": nearest(last, first, 1)}


def _range_in_a_day(first: SaidTime, last: SaidTime) -> Facts | None:
    """As in "Friday 2-3". "Friday 3-1" is a date or a score."""
    facts = _range(first, last)
    return facts if facts["clocks"][0] < facts["last_clock"] else None


def _list(first: SaidTime, rest: tuple[SaidTime, ...]) -> tuple[SaidTime, ...]:
    """As in "at 2 and 4pm" are both after noon; "at 9 and 5pm" are not."""
    following = rest[0]
    if first.twelve_hour and not following.twelve_hour:
        same_half = first.hour % 12 + following.hour // 12 * 12
        hour = same_half if same_half < following.hour else first.hour % 12
        first = first.at_hour(hour)
    return (first, *rest)


def clock_facts(time: SaidTime) -> Facts:
    return {"clocks": (time,)}


def _in_utc(text: str) -> Facts | None:
    time = _figures(text) if len(text) == 4 else None
    return time and clock_facts(time._replace(twelve_hour=False)) | {"timezone": "UTC"}


def _spoken(hour: int, minute: int) -> SaidTime | None:
    return _said(hour, minute) if minute >= 10 else None


def _minutes_to(minutes: int, time: SaidTime) -> SaidTime | None:
    return _moved(-minutes, time) if minutes in _ROUND_MINUTES else None


RULES = [
    *words("half", {"am|~a": "am", "pm|~p": "pm"}),
    *words("full_half", {"am": "am", "pm": "pm"}),
    # Could be any number
    rule("bare", "#int|#decimal", _figures),
    rule("bare", "<spelled>", _said),
    rule("bare", "#int|#decimal =<half>", _figures),
    # Probably a time
    rule("spoken", "<spelled> <spelled>", _spoken),
    rule("spoken", "<spelled> oh|o|zero <small>", _said),
    rule("spoken", "<spelled> hundred hours?", lambda hour: _said(hour, padded=True)),
    rule("spoken", "oh|zero <small> hundred hours?", lambda hour: _said(hour, padded=True)),
    rule("spoken", "half <number>", lambda hour: _said(hour, 30) if hour <= 12 else None),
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
    *words("noon", {"noon|midday|noonish|noontime|mid_day|mid_-_day|high_noon": SaidTime(12)}),
    *words("midnight", {"midnight|mid_night|mid_-_night": SaidTime(0)}),
    # Surely a time
    rule("time", "<face>|<noon>"),
    rule("time", "<bare>|<spoken>|<face>|<split> <full_half>", _in_half),
    rule("time", "#clock <half>", _figures),
    rule("time", "<bare>|<face> <noon>", lambda t, _: t.at_hour(12) if t.hour == 12 else None),
    rule("time", "<past> past <hour>|<time>|<midnight>", _moved),
    rule("time", "<before> after <hour>|<time>|<midnight>", _moved),
    rule("time", "<before> to|until|of <hour>|<time>|<midnight>", lambda n, time: _moved(-n, time)),
    rule("time", "<spelled> to|of|until <time>", _minutes_to),
    rule("french", "#int h #int? <full_half>?", lambda h, m, p: _figures(f"{h}:{m or '00'}", p)),
    rule("any_time", "<time>|<spoken>|<bare>"),
    rule("clock", "<time> sharp|ish|oclock|on_the_dot?", clock_facts),
    rule(
        "clock",
        "<bare>|<face>? <midnight>",
        lambda time, zero: (
            None if time and time.hour != 12 else clock_facts(zero) | {"day_part": "night"}
        ),
    ),
    rule("minutes_to", "<number> to <bare>|<time>", _minutes_to),
    rule("sure", "at <minutes_to>", clock_facts),
    rule("sure", f"{_AT}|for|about|after|just_after|from? <clock>"),
    rule("sure", f"{_AT} <spoken>|<french>", clock_facts),
    rule("minutes_after", "<number> after <bare>", _moved),
    rule("sure", f"{_AT} <minutes_after>", clock_facts),
    rule("sure", "#int =utc|gmt|zulu", _in_utc),
    rule("sure", "just? before <clock>", early=_HEAD_START),
    rule("unless_counting", f"{_AT}|after|just_after <bare>|<split>", clock_facts),
    rule("bare_clock", "<bare>|<spoken>", clock_facts),
    rule("unless_counting", "just? before <bare_clock>", early=_HEAD_START),
    rule("sure", f"{_AT} <any_time> or so|thereabouts", clock_facts),
    rule("last_words", "for|about? <spoken>", clock_facts),
    rule("lone_hour", "for|how_about|what_about? <bare>|<french>", clock_facts),
    rule("lone_hour", "<spoken>|<split>", clock_facts),
    # Ranges and lists
    rule("sure", "from|between <any_time> to|-|until|through|and <time>|<midnight>", _range),
    rule("sure", "from|between|at|for? <time> to|-|through <time>|<midnight>", _range),
    rule("sure", "at|for? <bare> to|- <time>", _range),
    rule("unless_counting", "from|between <any_time> to|-|until|through|and <any_time>", _range),
    rule("unless_counting", "at <bare> - <bare>", _range),
    rule("lone_hour", "<bare> - <bare>", _range_in_a_day),
    rule("last_words", "at? <time> to|- <bare>", _range),
    rule(
        "hours",
        "from|between <any_time>|<midnight> to|-|until|through|and <any_time>|<midnight>",
        _range,
    ),
    rule("hours", "<time> to|- <any_time>", _range),
    rule("hours", "<bare> to|- <time>", _range),
    rule("listed", "<time>|<midnight>"),
    rule("listed", "<any_time> in_the|at <part>", in_part),
    rule("more_times", "and|then|and_then again? at? <listed>|<any_time>", lambda time: (time,)),
    rule("more_times", "and|, at? <listed>|<any_time> <more_times>", _list),
    rule("more_times", ", <time>", lambda time: (time,)),
    rule("times", "<listed>|<any_time> <more_times>", _list),
    rule(
        "sure",
        "at|for? <listed> <more_times>",
        lambda a, b: {"clocks": _list(a, b)} if not b[-1].twelve_hour else None,
    ),
    rule("sure", "at <times>", lambda times: None if times[-1].twelve_hour else {"clocks": times}),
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
    rule("two_parts", "<part> and in_the|at? <part>", lambda *parts: {"parts": parts}),
    rule("sure", "<two_parts>"),
    rule("sure", "in the <two_parts>"),
    *(rule("routine", pattern, usual=clock) for pattern, clock in _ROUTINES.items()),
    rule("unless_compound", "<routine>"),
    rule("following", "<routine>"),
    rule("sure", "last thing at night", usual=Clock(21, 30)),
    rule("sure", "last thing tonight", special="today", usual=Clock(21, 30)),
    rule("sure", "last thing on? <day>", usual=Clock(17)),
    rule("last_words", "on? <day> last thing", usual=Clock(17)),
]
