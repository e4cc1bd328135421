"""Gives a task its time and warnings, from its date, its deadline and its reminders."""

from collections.abc import Sequence

from guardian.durations import MINUTE
from guardian.integrations.todos.todo import Todo, spell_line
from guardian.integrations.todos.todoist.dates import Cell, Dates, Meaning
from guardian.integrations.todos.todoist.plain_dates import OpenOrder

TodoistReminder = tuple[str, str, Cell]  # its type, the minutes before, and its own date


def give_times(
    todo: Todo, dates: Dates, due: Cell, deadline: Cell, reminders: Sequence[TodoistReminder]
) -> None:
    if deadline.words:
        todo.text.append(f"Deadline: {deadline.words}")
    if cell := next((cell for cell in (due, deadline) if cell.words), None):
        if meaning := _read(todo, dates, cell):
            _take(todo, meaning)
        else:
            language = "" if cell.is_english else f" (language {cell.language[:10]})"
            todo.set_aside(f"date{language}", cell.words, "it has no time")
    for kind, minutes, own_date in reminders:
        if not _take_reminder(todo, dates, minutes, own_date, is_dated=cell is not None):
            words = " ".join(filter(None, (kind, minutes, own_date.words)))
            todo.set_aside("reminder", words, "that one will not come")


def _take_reminder(todo: Todo, dates: Dates, minutes: str, cell: Cell, *, is_dated: bool) -> bool:
    at = todo.draft.next_at
    if not cell.words:
        return bool(at) and minutes[:9].isdecimal() and todo.warn_at(int(minutes[:9]) * MINUTE)
    meaning = _read(todo, dates, cell)
    if meaning and not (at or is_dated):
        _take(todo, meaning)
        return True
    if not (meaning and at) or meaning.repeat or todo.draft.repeat:
        return False
    todo.chosen += meaning.choices
    return todo.warn_at(at - meaning.at)


def _take(todo: Todo, meaning: Meaning) -> None:
    todo.plan(next_at=meaning.at, repeat=meaning.repeat)
    todo.chosen += meaning.choices


def _read(todo: Todo, dates: Dates, cell: Cell) -> Meaning | None:
    try:
        return dates.read(cell)
    except OpenOrder:
        where = spell_line(todo.file, todo.line)
        raise OpenOrder(
            f'{where}: "{cell.words}" may have the day or the month first, and the '
            "other dates do not settle it"
        ) from None
