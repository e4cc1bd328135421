"""The reminders in the tray's menu: those that await an answer, and the next few."""

from collections.abc import Iterable
from itertools import islice

from guardian.app.api import Api
from guardian.daemon.tray_commands import call
from guardian.durations import DAY, HOUR, MINUTE, spell_duration, write_duration
from guardian.engine.core import Engine
from guardian.engine.data.reminder import RANKS, Reminder, marked
from guardian.engine.delivery.compose import LABELS, done_label
from guardian.engine.reminders.links import link_label, link_of
from guardian.engine.reminders.presets import Preset, presets
from guardian.engine.wall_clock import spell_time
from notifier.menu import SEPARATOR, Entry

MOST_COMING = 5
SNOOZES = (5 * MINUTE, 15 * MINUTE, HOUR, 3 * HOUR, DAY, 7 * DAY)


def waiting_reminders(engine: Engine) -> list[Reminder]:
    """The unanswered ones, and those that no notification server would take."""
    waiting = [
        reminder
        for reminder, _ in reversed(engine.reminders.come_due())
        if reminder.unanswered or engine.outbox.is_stuck(reminder.id)
    ]
    return sorted(waiting, key=lambda reminder: RANKS[reminder.current_priority])


def waiting_entry(engine: Engine, reminder: Reminder, now: float) -> Entry:
    assert reminder.occurrence
    level = engine.context.settings.priority.of(reminder.current_priority)
    lengths = [each for each in SNOOZES if level.min_snooze < each <= level.max_snooze]
    id = reminder.id
    dismiss = Entry(LABELS["dismiss"], call(Api.answer, id, "dismiss"))
    choices = (
        Entry(f"Due {spell_time(reminder.occurrence.due, now, engine.context.zone)}"),
        *([Entry(LABELS["resume"], call(Api.answer, id, "resume"))] if reminder.way_back else []),
        *_open_and_done(reminder),
        *(
            Entry(
                f"Snooze {spell_duration(length)}",
                call(Api.answer, id, "snooze", write_duration(length)),
            )
            for length in (level.min_snooze, *lengths)
        ),
        _move(reminder, presets(now, engine.context.zone)),
        *(_skip_and_pause(reminder) or [dismiss]),
    )
    return Entry(marked(reminder.title, reminder.current_priority), children=choices)


def coming_entries(engine: Engine, now: float) -> list[Entry]:
    """One submenu, or none. What is unanswered stands above it."""
    ahead = ((at, each) for at, _, each in engine.reminders.derived(_by_time) if at > now)
    times = presets(now, engine.context.zone)
    entries = tuple(
        Entry(
            f"{each.title} ({spell_time(at, now, engine.context.zone)})",
            children=_choices_ahead(engine, each, times),
        )
        for at, each in islice(ahead, MOST_COMING)
    )
    return [Entry("Coming up", children=entries)] if entries else []


def _choices_ahead(engine: Engine, reminder: Reminder, times: list[Preset]) -> tuple[Entry, ...]:
    """They are most of the menu, which is put together again whenever a task is left."""
    built = engine.reminders.derived(_none_built)
    if (key := (reminder.id, *(preset.name for preset in times))) not in built:
        built[key] = (*_open_and_done(reminder), _move(reminder, times), *_skip_and_pause(reminder))
    return built[key]


def _none_built(_: Iterable[Reminder]) -> dict[tuple[object, ...], tuple[Entry, ...]]:
    return {}


def _by_time(reminders: Iterable[Reminder]) -> list[tuple[float, int, Reminder]]:
    timed = ((at, each.id, each) for each in reminders if (at := each.fires_at))
    return sorted(entry for entry in timed if not entry[2].unanswered)


def _open_and_done(reminder: Reminder) -> list[Entry]:
    done = Entry(done_label(reminder), call(Api.answer, reminder.id, "done"))
    if link := link_of(reminder):
        return [Entry(link_label(link), call(Api.answer, reminder.id, "open_link")), done]
    return [done]


def _move(reminder: Reminder, offered: list[Preset]) -> Entry:
    times = (Entry(preset.label, call(Api.move, reminder.id, preset.name)) for preset in offered)
    other = Entry("Another time…", call(Api.ask_where_to_move, reminder.id))
    label = "Move this time to" if reminder.repeats else "Move to"
    return Entry(label, children=(*times, SEPARATOR, other))


def _skip_and_pause(reminder: Reminder) -> list[Entry]:
    if not reminder.repeats:
        return []
    return [
        Entry(LABELS["skip"], call(Api.answer, reminder.id, "skip")),
        Entry("Pause the repeat", call(Api.pause_repeat, reminder.id)),
    ]
