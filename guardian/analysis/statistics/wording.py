"""A summary in words, under headings."""

from collections.abc import Iterator
from dataclasses import asdict

from guardian.analysis.statistics.summary import Summary
from guardian.durations import column_duration, counted, how_often, spell_duration, spell_work
from guardian.engine.wall_clock import spell_time

MOST_DAYS_LISTED = 14
_ANSWERS = {
    "resume": "Take me back",
    "later": "Later",
    "note": "a note for tomorrow",
    "done": "Done",
    "not_a_task": "Not a task",
    "dismiss": "closed",
    "unanswered": "no answer",
}


def sections(summary: Summary) -> dict[str, list[str]]:
    if summary.only_totals:
        return {"Focus": list(_focus(summary))}
    return {
        "Focus": list(_focus(summary)) or ["No activity was recorded."],
        "Interruptions": list(_interruptions(summary)) or ["No task was left for something else."],
        "Riskiest switches": list(_transitions(summary)) or ["No task was forgotten."],
        "Nudges": list(_nudges(summary)) or ["None was shown."],
        "Reminders": list(_reminders(summary)) or ["None was answered or expired."],
    }


def rolled_up_note(summary: Summary) -> str:
    """Empty if every day still has its detail."""
    old = [each.day for each in summary.days if each.rolled_up]
    if not old:
        return ""
    if summary.only_totals:
        return "This is further back than detail is kept: only daily totals are left."
    return (
        f"Up to {old[-1].day} {old[-1]:%B} only daily totals are left, "
        "so hours, stretches, interruptions and answers count from the day after."
    )


def _focus(summary: Summary) -> Iterator[str]:
    if not summary.days:
        return
    yield (
        f"{spell_work(summary.focus_seconds)} on tasks, of {spell_work(summary.active_seconds)} "
        f"at the computer on {counted(len(summary.days), 'day')}."
    )
    for day in summary.days if 1 < len(summary.days) <= MOST_DAYS_LISTED else ():
        focus, active = map(column_duration, (day.focus_seconds, day.active_seconds))
        yield f"  {day.day:%a %d %b}  {focus} of {active}"
    if note := rolled_up_note(summary):
        yield note
    if summary.peak_hours:
        hours = (f"{hour:02}:00–{hour + 1:02}:00" for hour in summary.peak_hours)
        yield f"Peak hours: {', '.join(hours)}."
    for stretch in summary.stretches[:1]:
        when = spell_time(stretch.start, summary.until, summary.zone)
        yield f"Longest stretch: {spell_work(stretch.seconds)} on {stretch.task}, {when}."


def _interruptions(summary: Summary) -> Iterator[str]:
    returns = summary.returns
    if returns.suspensions:
        yield (
            f"You left a task {how_often(returns.suspensions)}, forgot it "
            f"{how_often(returns.forgotten)}, and went back "
            f"{how_often(returns.resumed)}{_after(returns.seconds_to_return)}."
        )
    for source in summary.sources:
        back = source.seconds_to_return
        after = "" if back is None else f", back{_after(back)}"
        yield f"  For {source.name}: {how_often(source.suspensions)}{after}"


def _transitions(summary: Summary) -> Iterator[str]:
    for pair in summary.transitions:
        yield f"{pair.source} to {pair.target}: {pair.forgotten} of {pair.suspensions} forgotten"


def _nudges(summary: Summary) -> Iterator[str]:
    counts = asdict(summary.nudges)
    if counts["shown"]:
        answers = (f"{words} {counts[name]}" for name, words in _ANSWERS.items() if counts[name])
        yield f"{counts['shown']} shown: {', '.join(answers)}."
    if counts["dismiss"]:
        yield "Closing says little: some desktops report any click on a banner that way."


def _reminders(summary: Summary) -> Iterator[str]:
    for priority, level in summary.reminders.items():
        ended = level.completed + level.dismissed + level.expired
        if ended or level.snoozes:
            share = f" ({level.completed / ended:.0%})" if ended else ""
            yield (
                f"{priority.capitalize()}: {level.completed} completed{share}, "
                f"{level.dismissed} dismissed, {level.expired} expired."
            )
        if level.snooze_seconds is not None:
            again = f", one of them {level.most_snoozes} times" if level.most_snoozes > 1 else ""
            usual = spell_duration(level.snooze_seconds)
            yield f"  {level.snoozed} snoozed, typically for {usual}{again}."


def _after(seconds: float | None) -> str:
    return "" if seconds is None else f" after a median of {spell_duration(seconds)}"
