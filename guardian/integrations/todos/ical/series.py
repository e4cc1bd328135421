"""The times of a to-do that repeats: its rule, less and plus single times."""

from dataclasses import replace
from datetime import date, datetime, time

from guardian.durations import MINUTE
from guardian.engine.data.repeat import Calendar, Interval
from guardian.engine.wall_clock import moment_of, wall_of
from guardian.integrations.todos.ical.alarms import Due
from guardian.integrations.todos.ical.components import Component
from guardian.integrations.todos.ical.day_rules import parts_of
from guardian.integrations.todos.ical.repeats import gives_day, repeat_of
from guardian.integrations.todos.ical.times import Time, Times
from guardian.integrations.todos.todo import Todo

MOST_SINGLE_TIMES = 2000


class Series:
    """The file names each time by its start, and the reminder comes when it is due."""

    def __init__(self, todo: Todo, source: Component, due: Due, times: Times, maker: str) -> None:
        due = Due(_in_minutes(due.at), *(each and _in_minutes(each) for each in due[1:]))
        self._todo, self._due, self._times = todo, due, times
        self._zone = due.at.zone.clocks
        self._named = due.start or due.end or due.at
        self._named_wall = self._named.wall_in(due.at.zone)
        self._repeat = self._rule(source, maker)
        self._added, self._gone = {due.at.moment}, set[float]()
        self._gone_days = set[date]()
        self._done_until = 0.0
        for name, take in (("RDATE", self._add), ("EXDATE", self.remove)):
            for found in source.all(name):
                try:
                    for named in times.of(found)[:MOST_SINGLE_TIMES]:
                        take(named)
                    if found.value.count(",") >= MOST_SINGLE_TIMES:
                        raise ValueError
                except ValueError:
                    todo.set_aside("list of dates", str(found), "it may come on other days")
        for found in source.all("EXRULE"):
            todo.set_aside("exception", str(found), "it comes on those days too")

    def remove(self, named: Time) -> None:
        if named.all_day:
            self._gone_days.add(wall_of(self.due_of(named), self._zone).date())
        self._gone.add(self.due_of(named))

    def complete(self, named: Time) -> None:
        """Those before it are no longer owed either, once they have passed."""
        self.remove(named)
        if (moment := self.due_of(named)) <= self._times.now:
            self._done_until = max(self._done_until, moment)

    def move(self, named: Time, to: float) -> None:
        if to - to % MINUTE != self.due_of(named):
            self.remove(named)
            self._added.add(to)

    def finish(self) -> bool:
        """Whether any time is left. Of those that have passed, only the last is owed."""
        now, repeat = self._times.now, self._repeat
        singles = {moment for moment in self._added if not self._is_gone(moment)}
        coming = None
        if isinstance(repeat, Calendar):
            repeat, others = self._without_days(repeat)
            singles |= others
        if repeat:
            first = self._due.at.moment
            singles |= {repeat.latest(first, now, self._zone)} - self._gone - {first}
            coming = repeat.after(max(first - 1, now), self._zone)
            while coming in self._gone and coming:
                coming = repeat.after(coming, self._zone)
            if isinstance(repeat, Interval) and coming and max(self._gone, default=0) > coming:
                self._todo.unread.append("Single times cannot be left out of such a repeat.")
        passed = [moment for moment in singles if self._done_until < moment <= now]
        ahead = {moment for moment in singles if moment > now} - {coming}
        moments = sorted([*ahead, *sorted(passed)[-1:]])
        if coming is None and moments:
            coming = moments.pop(0)
        elif repeat and moments and repeat.after(moments[0], self._zone) == coming:
            on_rule = repeat.after(moments[0] - 1, self._zone) == moments[0]
            coming = moments.pop(0) if on_rule else coming
        self._todo.plan(next_at=coming, repeat=repeat, moved=tuple(moments))
        return coming is not None

    def _add(self, named: Time) -> None:
        self._added.add(self.due_of(named))

    def _is_gone(self, moment: float) -> bool:
        return moment in self._gone or wall_of(moment, self._zone).date() in self._gone_days

    def due_of(self, named: Time) -> float:
        wall = _in_minutes(named).wall_in(self._due.at.zone)
        if named.all_day or self._named.all_day:
            wall = datetime.combine(named.wall, self._named_wall.time())
        return moment_of(wall + (self._due.at.wall - self._named_wall), self._zone)

    def _without_days(self, repeat: Calendar) -> tuple[Calendar, set[float]]:
        """Only whole days can be left out, so a day's other times become single ones."""
        days, others = set(self._gone_days), set[float]()
        for day in {wall_of(moment, self._zone).date() for moment in self._gone} - days:
            clocks = map(time.fromisoformat, repeat.times)
            moments = {moment_of(datetime.combine(day, clock), self._zone) for clock in clocks}
            if moments & self._gone:
                days.add(day)
                rest = (each for each in moments - self._gone if each >= self._due.at.moment)
                others |= {each for each in rest if repeat.after(each - 1, self._zone) == each}
        return replace(repeat, except_days=tuple(sorted(map(str, days)))), others

    def _rule(self, source: Component, maker: str) -> Calendar | Interval | None:
        if not (rules := source.all("RRULE")):
            return None
        at = self._due.at
        try:
            if len(rules) > 1:
                raise ValueError
            rule = rules[0].value
            days_later = 0 if self._counts_from_due(rule, maker) else self._days_apart
            if self._named_wall != at.wall and not at.all_day and _names_times(rule):
                raise ValueError  # they are those of its starts
            named = (self._due.end or self._named) if "tasks.org" in maker else self._named
            late = at.wall - named.wall_in(at.zone)
            return repeat_of(rule, at, days_later, late, self._times)
        except (ValueError, OverflowError):
            self._todo.set_aside("repeat", " ".join(map(str, rules)), "it comes only once")
            return None

    @property
    def _days_apart(self) -> int:
        return (self._due.at.wall.date() - self._named_wall.date()).days

    def _counts_from_due(self, rule: str, maker: str) -> bool:
        """The standard counts from the start, and Tasks.org from the due date."""
        at, start, parts = self._due.at, self._named_wall, parts_of(rule)
        if start.date() == at.wall.date() or "tasks.org" in maker:
            return True
        if not any(name.startswith("BY") for name in parts):  # then both give the same days
            same_month = (start.year, start.month) == (at.wall.year, at.wall.month)
            return parts["FREQ"] not in ("MONTHLY", "YEARLY") or (same_month and at.wall.day <= 28)
        on_start = at._replace(wall=datetime.combine(start, at.wall.time()))
        return gives_day(rule, at, self._times) and not gives_day(rule, on_start, self._times)


def _in_minutes(given: Time) -> Time:
    """As a rule's times are. Tasks.org marks every time of day with one second."""
    return given._replace(wall=given.wall.replace(second=0))


def _names_times(rule: str) -> bool:
    return bool(parts_of(rule).keys() & {"BYHOUR", "BYMINUTE"})
