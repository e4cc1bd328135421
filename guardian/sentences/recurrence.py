"""From a recurring anchor to the stored form of a repeat, and its first moment."""

from dataclasses import replace
from datetime import date, time, timedelta, tzinfo
from itertools import islice

from guardian.durations import DAY, HOUR, MINUTE
from guardian.engine.data.repeat import Calendar, Interval
from guardian.engine.wall_clock import moment_on, start_of, wall_of
from guardian.errors import Refusal
from guardian.sentences import repeat_words
from guardian.sentences.anchors import Absolute, Clock, Recurring, Relative
from guardian.sentences.calendar_terms import HOLIDAYS, SECONDS_APART, SECONDS_IN
from guardian.sentences.dates import (
    counts_from_today,
    days_meant,
    last_day_meant,
    seconds_of,
    weekday_of,
    with_day_shifts,
)
from guardian.sentences.day_rules import check, rrules, workdays_moved
from guardian.sentences.moments import HOURS_OF, Past, moment_after, moment_at, usual_hours
from guardian.sentences.omissions import with_omissions

_MINUTES_A_DAY = DAY // MINUTE
_MOST_COUNTED = 1000


def repeat_of(
    rule: Recurring, now: float, zone: tzinfo, zone_name: str | None
) -> tuple[float, Interval | Calendar]:
    start = max(now, _start(rule, now, zone))
    rule = _completed(rule, wall_of(start, zone).date())
    # The start itself may be the first, but this very moment may not.
    before = start - 1 if start > now else now
    repeat: Interval | Calendar
    excepting = ""
    if rule.is_frequent and not (
        rule.days_of_week or rule.between or rule.months or rule.exceptions
    ):
        repeat = _interval(rule, start, now, zone)
    else:
        repeat = _calendar(rule, wall_of(start, zone).date(), zone, zone_name)
        repeat, excepting = with_omissions(repeat, rule, wall_of(now, zone).date(), zone)
    if isinstance(repeat, Calendar) and _starts_today_at_any_hour(rule, start, now):
        before = start_of(wall_of(now, zone).date(), zone) - 1
    first = repeat.after(before, zone)
    if first is None:
        raise OverflowError
    ends = _ends_by_length(rule, repeat, start, first, zone)
    if rule.until:
        ends.append(_until(rule.until, now, start, zone))
    end = min(ends, default=None)
    if end is not None and end < first:
        raise Past("That repeat would end before it begins: give a later end.")
    if before < first <= now:
        first = moment_at(Absolute("today"), now, wall_of(now, zone).date(), zone)
    if end is None:
        return first, replace(repeat, words=repeat.words + excepting)
    words = f"{repeat.words} {repeat_words.ending(rule, wall_of(end, zone))}{excepting}"
    if isinstance(repeat, Interval):
        return first, replace(repeat, words=words, until=end)
    return first, replace(repeat, words=words, until=wall_of(end, zone).isoformat())


def _starts_today_at_any_hour(rule: Recurring, start: float, now: float) -> bool:
    """Then today counts, though the usual hour is over."""
    timed = rule.hour is not None or rule.times or rule.is_frequent
    return rule.start is not None and start == now and not timed


def _start(rule: Recurring, now: float, zone: tzinfo) -> float:
    at, today = rule.start, wall_of(now, zone).date()
    if at is None:
        return now
    if at.names_a_time or seconds_of(at.shifts):
        if at.special == "today" and not at.names_a_time:
            return now + seconds_of(at.shifts)
        return moment_at(at, now, today, zone)
    day = with_day_shifts(days_meant(at, today)[0], at.shifts)
    all_day = rule.is_frequent and not rule.between and rule.hour is None
    hour = HOURS_OF[None][0] if all_day and day > today else 0
    return moment_on(day, time(hour), zone)


def _ends_by_length(
    rule: Recurring, repeat: Interval | Calendar, start: float, first: float, zone: tzinfo
) -> list[float]:
    ends = []
    if rule.lasts and rule.lasts.unit in SECONDS_IN:
        since = start if isinstance(repeat, Interval) else first
        ends.append(moment_after(since, rule.lasts, zone))
    elif rule.lasts:
        ends.append(moment_after(first, rule.lasts, zone) - 1)
    if rule.count:
        if rule.count > _MOST_COUNTED:
            raise Refusal(f"Up to {_MOST_COUNTED} times can be counted: give an end date instead.")
        if isinstance(repeat, Interval):
            ends.append(first + (rule.count - 1) * repeat.seconds)
        else:
            ends.append(max(islice(repeat.moments_after(first - 1, zone), rule.count)))
    return ends


def _until(at: Absolute, now: float, start: float, zone: tzinfo) -> float:
    base = now if counts_from_today(at) else start
    today = wall_of(base, zone).date()
    if at.hour is not None:
        return moment_at(at, base, today, zone)
    return usual_hours(last_day_meant(at, today), at.day_part, zone)[1] - 1


def _completed(rule: Recurring, start: date) -> Recurring:
    """With the days that were left unsaid taken from the start."""
    check(rule)
    if rule.frequency == "weekly" and not rule.days_of_week:
        return replace(rule, days_of_week=(weekday_of(start),))
    if rule.frequency == "yearly" and not (rule.months or rule.holiday):
        rule = replace(rule, months=(start.month,))
    if rule.frequency in ("monthly", "yearly"):
        if not rule.names_days:
            day = start.day if rule.months in ((), (start.month,)) else 1
            return replace(rule, days_of_month=(day,))
        if rule.days_of_week and not rule.weeks_of_month:
            raise Refusal(
                "Say which of those weekdays in the month, such as the first or the last."
            )
    return rule


def _interval(rule: Recurring, start: float, now: float, zone: tzinfo) -> Interval:
    seconds = SECONDS_APART[rule.frequency] * rule.interval
    wall = wall_of(start, zone)
    if rule.hour is not None:
        at = Absolute(hour=rule.hour, minute=rule.minute or 0)
        first = moment_at(at, max(now, start - 1), wall.date(), zone)
    elif rule.minute is not None:
        on_the_minute = start - start % 60 + (rule.minute - wall.minute) % 60 * 60
        first = on_the_minute if on_the_minute > now else on_the_minute + min(seconds, HOUR)
    else:
        first = start if start > now else now + seconds
    return Interval(repeat_words.every(rule), first + seconds_of(rule.shifts), seconds)


def _calendar(rule: Recurring, start: date, zone: tzinfo, zone_name: str | None) -> Calendar:
    in_the_rules = "workday" if workdays_moved(rule) else None
    shifts = tuple(shift for shift in rule.shifts if shift.unit != in_the_rules)
    days_later, minutes = _shifted(_minutes_of_day(rule), shifts)
    if rule.frequency == "daily" and not rule.days_of_week:
        days_later = 0
    elif rule.days_of_week and not rule.weeks_of_month:
        moved = tuple((day + days_later) % 7 for day in rule.days_of_week)
        rule, days_later = replace(rule, days_of_week=moved), 0
    times = tuple(f"{minute // 60:02}:{minute % 60:02}" for minute in minutes)
    words = repeat_words.on_calendar(rule, times, days_later, zone_name)
    if rule.holiday:
        days_later += HOLIDAYS[rule.holiday].days_later
    first_day = start - timedelta(days=days_later)
    calendar = Calendar(
        words, first_day.isoformat(), rrules(rule, 1), times, None, zone_name, days_later
    )
    if rule.interval == 1 or rule.is_frequent:
        return calendar
    # "Every other Monday" counts from the first Monday. If that is today, it counts though over.
    first = calendar.after(start_of(start, zone) - 1, zone)
    if first is not None:
        first_day = wall_of(first, zone).date() - timedelta(days=days_later)
    return replace(calendar, first_day=first_day.isoformat(), rules=rrules(rule, rule.interval))


def _minutes_of_day(rule: Recurring) -> list[int]:
    minute = rule.minute or 0
    if not rule.is_frequent:
        hour = HOURS_OF[None][0] if rule.hour is None else rule.hour
        return _as_minutes(rule.times) or [60 * hour + minute]
    first, last = _as_minutes(rule.between) or (60 * (rule.hour or 0), _MINUTES_A_DAY - 1)
    step = SECONDS_APART[rule.frequency] // MINUTE * rule.interval
    if step >= _MINUTES_A_DAY:
        raise Refusal("That repeat does not fit into a day: give it in days.")
    if last < first and rule.days_of_week:
        raise Refusal("Hours that run past midnight cannot be kept to some days: leave one out.")
    if rule.minute is not None:
        first += (minute - first) % 60
    length = (last - first) % _MINUTES_A_DAY
    return [(first + passed) % _MINUTES_A_DAY for passed in range(0, length + 1, step)]


def _as_minutes(clocks: tuple[Clock, ...]) -> list[int]:
    return [60 * clock.hour + clock.minute for clock in clocks]


def _shifted(minutes: list[int], shifts: tuple[Relative, ...]) -> tuple[int, list[int]]:
    """The whole days that the shifts come to, and the times of day after them."""
    if any(shift.unit in ("workday", "month", "year") or shift.amount % 1 for shift in shifts):
        raise Refusal("A repeat can be moved by whole minutes, hours, days or weeks: use those.")
    days = sum(int(shift.amount) * {"day": 1, "week": 7}.get(shift.unit, 0) for shift in shifts)
    moved = [divmod(minute + int(seconds_of(shifts) // 60), _MINUTES_A_DAY) for minute in minutes]
    carried = {carry for carry, _ in moved}
    if len(carried) > 1 or abs(days + min(carried)) > 366:
        raise Refusal("That moves the repeat too far: name the times themselves.")
    return days + min(carried), sorted({minute for _, minute in moved})
