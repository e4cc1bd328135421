"""When a to-do is due, and the alarms before that."""

from datetime import datetime, timedelta
from typing import NamedTuple

from icalendar import vDuration

from guardian.engine.wall_clock import wall_of
from guardian.integrations.todos.ical.components import Component, Property
from guardian.integrations.todos.ical.times import Time, Times
from guardian.integrations.todos.todo import USUAL_TIME, Todo

_NO_ALARM = "19760401T005545"  # Apple's mark for none, and for one at a place
_MOST_REPEATED = 10


class Due(NamedTuple):
    at: Time  # when the reminder comes
    start: Time | None
    end: Time | None


class _Alarm(NamedTuple):
    trigger: Property
    moments: list[float]


def read_due(todo: Todo, source: Component, times: Times) -> Due | None:
    """Also gives the to-do its warnings. None if it has no time, or none that can be read."""
    try:
        start, end = _start_and_end(source, times)
    except (ValueError, OverflowError):
        written = [each for name in ("DTSTART", "DUE", "DURATION") for each in source.all(name)]
        todo.set_aside("date", " ".join(map(str, written)), "it has no time")
        return None
    timed = (each for each in (*source.all("DUE"), *source.all("DTSTART")) if "T" in each.value)
    for tzid in dict.fromkeys(each.parameter("TZID") for each in timed):
        if tzid and not times.zone(tzid):
            todo.set_aside("timezone", tzid, "its time is taken as yours")
    alarms = [alarm for each in source.alarms if (alarm := _alarm(todo, each, start, end, times))]
    if (at := _time_to_come(end or start, alarms, times)) is None:
        return None
    for trigger, moments in alarms:
        if not all([todo.warn_at(at.moment - moment) for moment in moments]):  # noqa: C419
            late = max(moments) > at.moment
            why = "is after the due time" if late else "is over a year early, or one too many"
            todo.text.append(f"Alarm left out: {trigger}")
            todo.unread.append(f'The alarm "{str(trigger)[:100]}" {why}, so it is left out.')
    if start and end and start.wall != end.wall:
        todo.text.append(f"Starts: {start.wall:%Y-%m-%d %H:%M}".removesuffix(" 00:00"))
    return Due(at, start, end)


def _start_and_end(source: Component, times: Times) -> tuple[Time | None, Time | None]:
    if len(source.all("DTSTART")) > 1 or len(source.all("DUE")) > 1:
        raise ValueError
    start, end = (
        times.one(found) if (found := source.first(name)) else None for name in ("DTSTART", "DUE")
    )
    if start and not end and (length := source.text("DURATION")):
        end = _shifted(start, length)
    return start, end


def _shifted(base: Time, length: str) -> Time:
    """Days keep the time on the clock, and hours are elapsed time."""
    offset = _length(length)
    if abs(offset) > timedelta(days=36_500):
        raise ValueError
    if "T" not in length.upper() or base.all_day:
        return base._replace(wall=base.wall + offset, all_day=base.all_day and not offset.seconds)
    return base._replace(wall=wall_of(base.moment + offset.total_seconds(), base.zone.clocks))


def _alarm(
    todo: Todo, alarm: Component, start: Time | None, end: Time | None, times: Times
) -> _Alarm | None:
    if alarm.text("PROXIMITY") or alarm.text("X-APPLE-PROXIMITY"):
        places = (each.parameter("X-TITLE") for each in alarm.all("X-APPLE-STRUCTURED-LOCATION"))
        todo.text += [f"Place: {place}" for place in places if place]
        todo.unread.append("It has an alarm at a place, which is left out.")
        return None
    trigger = alarm.first("TRIGGER")
    if not trigger or alarm.text("ACTION").upper() == "NONE" or _NO_ALARM in trigger.value:
        return None
    try:
        if "P" not in trigger.value.upper():
            first = times.one(trigger).moment
        elif (
            base := (end or start)
            if trigger.parameter("RELATED").upper() == "END"
            else (start or end)
        ):
            first = _relative(base, trigger.value)
        else:
            return None  # there is no time for it to come before
        again = min(int(alarm.text("REPEAT") or 0), _MOST_REPEATED)
        apart = _length(alarm.text("DURATION")).total_seconds() if again else 0
    except (ValueError, OverflowError):
        todo.set_aside("alarm", str(trigger), "it is left out")
        return None
    return _Alarm(trigger, [first + number * apart for number in range(max(again, 0) + 1)])


def _relative(base: Time, length: str) -> float:
    if (shifted := _shifted(base, length)).all_day:
        return _at_usual_time(shifted).moment
    # A day counts as 24 hours, as in our warnings, since a repeat keeps this one's length.
    return shifted.moment if base.all_day else base.moment + _length(length).total_seconds()


def _time_to_come(due: Time | None, alarms: list[_Alarm], times: Times) -> Time | None:
    """An alarm gives the time of day, or the whole time, to one that has none."""
    walls = [
        wall_of(alarm.moments[0], times.own.clocks) for alarm in alarms if not due or due.all_day
    ]
    if due is None:
        return Time(max(walls), times.own) if walls else None
    if not due.all_day:
        return due
    that_day = [wall for wall in walls if wall.date() == due.wall.date()]
    return due._replace(wall=max(that_day)) if that_day else _at_usual_time(due)


def _length(written: str) -> timedelta:
    length: timedelta = vDuration.from_ical(written.strip().upper())
    return length


def _at_usual_time(day: Time) -> Time:
    return day._replace(wall=datetime.combine(day.wall, USUAL_TIME))
