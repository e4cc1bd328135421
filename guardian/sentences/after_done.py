"""A repeat that is counted from when the last one was done."""

from datetime import datetime, time, tzinfo
from typing import Any

from guardian.engine.data.repeat import AfterDone, Calendar, Interval, Repeat
from guardian.engine.wall_clock import moment_of, wall_of
from guardian.errors import Refusal
from guardian.sentences import repeat_words
from guardian.sentences.anchors import Recurring
from guardian.sentences.calendar_terms import UNIT_OF


def counted_from_done(
    rule: Recurring, first: float, plain: Interval | Calendar, clock_zone: tzinfo, zone: tzinfo
) -> Repeat:
    """`first` and `plain` are those of the same repeat without "after it is done"."""
    if rule.days_of_week and rule.frequency in ("daily", "weekly") and rule.interval == 1:
        return plain  # the next Monday is the next Monday, whenever it was done
    narrowed = (rule.months, rule.times, rule.between, rule.shifts, rule.exceptions, rule.count)
    if rule.names_days or any(narrowed):
        raise Refusal(
            "A repeat that counts from when it is done has a length, one time of day and an end "
            "date at most: leave the rest out."
        )
    words, clock, until = f"{repeat_words.every(rule)} after it is done", None, None
    if isinstance(plain, Calendar):
        usual = datetime.combine(wall_of(first, clock_zone), time.fromisoformat(plain.times[0]))
        clock = f"{wall_of(moment_of(usual, clock_zone), zone):%H:%M}"
        words += f" at {clock}"
        if plain.until:
            until = moment_of(datetime.fromisoformat(plain.until), clock_zone)
    else:
        until = plain.until
    if until:
        words += f" {repeat_words.ending(rule, wall_of(until, zone))}"
    unit: Any = f"{UNIT_OF[rule.frequency]}s"
    return AfterDone(words, rule.interval, unit, clock, until)
