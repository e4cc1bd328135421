"""The one moment that an offset, or a day and a time of day, come to."""

from datetime import date, datetime, time, timedelta, tzinfo

from guardian.durations import HOUR, MINUTE
from guardian.engine.wall_clock import moment_of, moment_on, wall_of
from guardian.errors import Refusal
from guardian.sentences.anchors import Absolute, Relative
from guardian.sentences.calendar_terms import SECONDS_IN, DayPart
from guardian.sentences.dates import (
    days_meant,
    names_a_day,
    names_a_period,
    seconds_of,
    shifted,
    with_day_shifts,
)

# The hour taken when none is said, and the hour at which that part of the day is over.
HOURS_OF: dict[DayPart | None, tuple[int, int]] = {
    None: (9, 24),
    "morning": (9, 12),
    "afternoon": (15, 18),
    "evening": (18, 24),
    "night": (20, 24),
}
DAWN = 6  # earlier hours belong to the night before
_SOON = 2 * HOUR


class Past(Refusal):
    """The time named has gone by."""


def moment_after(moment: float, offset: Relative, zone: tzinfo) -> float:
    """Hours are elapsed time; days keep the time on the clock."""
    if offset.unit in SECONDS_IN:
        return moment + seconds_of((offset,))
    return moment_of(shifted(wall_of(moment, zone).replace(microsecond=0), offset), zone)


def likely_hour(hour: int) -> int:
    """With neither a.m. nor p.m.: 7 to 11 are in the morning, 12 to 6 are not."""
    return hour % 12 if hour % 12 >= 7 else hour % 12 + 12


def hour_in_part(hour: int, part: DayPart) -> int:
    """The reading of a 12-hour time that lies in this part of the day."""
    hour %= 12
    early = {"morning": 12, "afternoon": 0, "evening": 1, "night": 5}[part]
    return hour if hour < early else hour + 12


def usual_hours(day: date, part: DayPart | None, zone: tzinfo) -> tuple[float, float]:
    """The moments of `HOURS_OF` on this day."""
    usual, over = (datetime.combine(day, time()) + timedelta(hours=n) for n in HOURS_OF[part])
    return moment_of(usual, zone), moment_of(over, zone)


def moment_at(at: Absolute, now: float, today: date, zone: tzinfo) -> float:
    """The first that is still to come; failing that, one that has passed."""
    _check(at)
    days = days_meant(at, today)
    # A date that is today means today, where a weekday or a bare time comes round again.
    if (at.day or at.holiday) and days[0] == today:
        days = days[:1]
    if with_day_shifts(today, at.shifts) != today:
        days = [with_day_shifts(days[0], at.shifts)]
    if at.hour is None:
        moments = [_without_an_hour(at, day, now, zone, day == days[-1]) for day in days]
    else:
        moments = [moment for day in days for moment in _on_day(at, at.hour, day, now, zone)]
    return next((moment for moment in moments if moment > now), moments[-1]) + seconds_of(at.shifts)


def _check(at: Absolute) -> None:
    if not (names_a_day(at) or at.names_a_time):
        raise Refusal("That names neither a day nor an hour: give at least one.")
    if at.hour is None and (at.minute or at.second):
        raise Refusal("Minutes were given without an hour: give the hour too.")
    if at.week_of_month and at.day_of_week is None:
        raise Refusal("A week of the month needs a weekday: give the weekday too.")


def _without_an_hour(at: Absolute, day: date, now: float, zone: tzinfo, only: bool) -> float:
    moment, end = usual_hours(day, at.day_part, zone)
    if not (moment <= now < end and (only or names_a_period(at))):
        return moment
    # Later today: the next full hour that is half an hour away, or half of what is left.
    later = wall_of(now + 90 * MINUTE - 1, zone).replace(minute=0, second=0, microsecond=0)
    moment = moment_of(later, zone)
    return moment if now < moment < end else (now + end) / 2


def _on_day(at: Absolute, hour: int, day: date, now: float, zone: tzinfo) -> list[float]:
    """The readings of the hour, the likeliest first."""

    def moment(hour: int, days_later: int = 0) -> float:
        return moment_on(day + timedelta(days=days_later), time(hour, at.minute, at.second), zone)

    if at.twelve_hour and not at.day_part:
        early, late = moment(hour % 12), moment(hour % 12 + 12)
        comes_round = at.day_of_week is not None and not at.day and at.weeks_ahead is None
        if comes_round or (names_a_day(at) and day != wall_of(now, zone).date()):
            return [moment(likely_hour(hour))]
        awake = hour % 12 >= DAWN or (hour % 12 and early - now <= _SOON)
        if not awake and not names_a_day(at) and 0 < moment(hour % 12, 1) - now <= _SOON:
            return [moment(hour % 12, 1)]
        return [early, late] if awake else [late]
    if at.twelve_hour and at.day_part:
        hour = hour_in_part(hour, at.day_part)
    if hour < DAWN and at.day_part in ("evening", "night"):
        still_that_night = at.special == "today" or not names_a_day(at)
        return [moment(hour), moment(hour, 1)] if still_that_night else [moment(hour, 1)]
    return [moment(hour)]
