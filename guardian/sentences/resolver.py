"""From an anchor to moments. It knows calendars and zones, and nothing of sentences."""

from datetime import tzinfo

from guardian.durations import DAY
from guardian.engine.data.reminder import Draft
from guardian.engine.wall_clock import spell_time_in_full, wall_of
from guardian.errors import Refusal
from guardian.sentences.after_done import counted_from_done
from guardian.sentences.anchors import Absolute, Anchor, Context, Recurring, Relative
from guardian.sentences.moments import Past, moment_after, moment_at
from guardian.sentences.recurrence import repeat_of
from guardian.settings.zones import zone_named

_CENTURY = 100 * 365.25 * DAY


def resolve(anchor: Anchor, now: float, zone: tzinfo) -> Draft:
    """A draft with no title. Refuses the past, and what no calendar has."""
    try:
        draft = _draft(anchor, now, zone)
        if draft.next_at is None:
            return draft
        if draft.next_at <= now:
            named = spell_time_in_full(draft.next_at, zone)
            raise Past(f"{named} has passed: name a time that is still to come.")
        if draft.next_at <= now + _CENTURY:
            return draft
    except (OverflowError, ValueError, OSError):  # the ways in which datetime runs out of years
        pass
    raise Refusal("That is too far from now: name a time within the next hundred years.")


def _draft(anchor: Anchor, now: float, zone: tzinfo) -> Draft:
    clock_zone = zone_named(anchor.timezone) if anchor.timezone else zone
    match anchor.when:
        case Context(place):
            if not place.strip():
                raise Refusal("Name the app or the document that the reminder waits for.")
            return Draft("", context=place)
        case Relative() as offset:
            return Draft("", moment_after(now, offset, clock_zone))
        case Absolute() as at:
            # "Tomorrow" is the person's own, whatever the date is in the zone that they named.
            today = wall_of(now, zone if at.special else clock_zone).date()
            return Draft("", moment_at(at, now, today, clock_zone))
        case Recurring() as rule:
            first, repeat = repeat_of(rule, now, clock_zone, anchor.timezone)
            if rule.after_done:
                return Draft("", first, counted_from_done(rule, first, repeat, clock_zone, zone))
            return Draft("", first, repeat)
