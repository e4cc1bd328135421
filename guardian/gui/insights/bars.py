"""The figures of a day or a week, as the bars of each chart."""

from guardian.app.figures import Period
from guardian.durations import MINUTE, how_often, short_duration
from guardian.engine.wall_clock import wall_of
from guardian.gui.insights.charts import Bar

_MOST_APPS = 5
_WORTH_CHARTING = 10 * MINUTE
_USUAL_HOURS = (8, 17)  # always drawn, so that a short day does not fill the chart


class Bars(Period):
    @property
    def is_empty(self) -> bool:
        """The first minutes after installing are no reason for a page of blank charts."""
        worked = self.summary.focus_seconds or self.summary.active_seconds >= _WORTH_CHARTING
        return not (worked or any(bar.value for bar in self.reminder_answers()))

    def headlines(self) -> dict[str, str]:
        summary = self.summary
        if summary.only_totals:
            return {
                "Focus time": short_duration(summary.focus_seconds, tight=True),
                "At the computer": short_duration(summary.active_seconds, tight=True),
            }
        longest = summary.stretches[0].seconds if summary.stretches else None
        back = summary.returns.seconds_to_return
        return {
            "Focus time": short_duration(summary.focus_seconds, tight=True),
            "Longest stretch": "–" if longest is None else short_duration(longest),
            "Interruptions": str(summary.returns.suspensions),
            "Usually back in": "–" if back is None else short_duration(back),
        }

    def focus_by_day(self) -> list[Bar]:
        focus = {each.day: each.focus_seconds for each in self.summary.days}
        return [_timed(f"{day:%a}", focus.get(day, 0)) for day in self.days]

    def focus_by_hour(self) -> list[Bar]:
        """The peak hours stand out."""
        shown = [*_USUAL_HOURS, *(hour for hour in range(24) if self.by_hour[hour])]
        peaks = self.summary.peak_hours
        return [
            _timed(f"{hour:02}", self.by_hour[hour], "bar" if hour in peaks else "faint_bar")
            for hour in range(min(shown), max(shown) + 1)
        ]

    def stretches(self) -> list[Bar]:
        """Each says when it began, since one task may have several."""
        when = "%a" if len(self.days) > 1 else "%H:%M"
        return [
            Bar(
                each.task,
                each.seconds,
                f"{wall_of(each.start, self.summary.zone):{when}}, {short_duration(each.seconds)}",
            )
            for each in self.summary.stretches
        ]

    def apps(self) -> list[Bar]:
        longest = sorted(self.by_app.items(), key=lambda pair: -pair[1])
        return [_timed(*pair) for pair in longest[:_MOST_APPS]]

    def sources(self) -> list[Bar]:
        return [
            Bar(each.name, each.suspensions, how_often(each.suspensions), "amber")
            for each in self.summary.sources
        ]

    def ways_back(self) -> list[Bar]:
        bars = [
            _timed(f"From {each.name}", each.seconds_to_return)
            for each in self.summary.sources
            if each.seconds_to_return is not None
        ]
        return sorted(bars, key=lambda bar: -bar.value)

    def transitions(self) -> list[Bar]:
        return [
            Bar(
                f"{each.source} → {each.target}",
                each.forgotten / each.suspensions,
                f"{each.forgotten} of {each.suspensions}",
                "amber",
            )
            for each in self.summary.transitions
        ]

    def nudge_answers(self) -> list[Bar]:
        nudges = self.summary.nudges
        return [
            _count("Went back", nudges.resume, "bar"),
            _count("Put off", nudges.later + nudges.note, "indigo"),
            _count("Done already", nudges.done, "muted"),
            _count("Not a task", nudges.not_a_task, "danger"),
            _count("Closed", nudges.dismiss, "amber"),
            _count("No answer", nudges.unanswered, "faint_bar"),
        ]

    def reminder_answers(self) -> list[Bar]:
        levels = self.summary.reminders.values()
        return [
            _count("Done", sum(level.completed for level in levels), "bar"),
            _count("Snoozed", sum(level.snoozed for level in levels), "indigo"),
            _count("Dismissed", sum(level.dismissed for level in levels), "amber"),
            _count("Expired", sum(level.expired for level in levels), "faint_bar"),
        ]


def _timed(name: str, seconds: float, tone: str = "bar") -> Bar:
    return Bar(name, seconds, short_duration(seconds), tone)


def _count(name: str, count: int, tone: str) -> Bar:
    return Bar(name, count, str(count), tone)
