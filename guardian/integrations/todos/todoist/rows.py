"""From the rows of a project to its to-dos."""

import io
import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import tzinfo
from pathlib import PurePosixPath
from typing import NamedTuple

from guardian.durations import counted
from guardian.errors import Refusal
from guardian.integrations.todos.todo import Contents, Names, Todo, check_count, spell_line
from guardian.integrations.todos.todoist.dates import Cell, Dates, mark_of
from guardian.integrations.todos.todoist.plain_dates import order_shown
from guardian.integrations.todos.todoist.times import give_times
from guardian.settings.date_order import DateOrder
from guardian.system.tables import Header, column_name, likeliest_header, rows_below
from monitor.text import clean_text, fold

_USUAL = ("type", "content", "priority", "indent", "date", "datelang")
_OTHER_NAMES = {"duedate": "date", "duedatelang": "datelang"}  # in templates
_KNOWN = {
    *_USUAL,
    *("description", "author", "responsible", "timezone", "duration", "durationunit", "deadline"),
    *("deadlinelang", "remindertype", "reminderoffset", "reminderdate", "reminderdatelang"),
    *("icon", "iscollapsed", "calendarlayout", "calendarvisibledaycount", "calendarcolor"),
}
_DATE_COLUMNS = ("date", "deadline", "reminderdate")
_LABEL = re.compile(r"@[^\s@]+")
_LINK = re.compile(r"\[([^\[\]]{1,1000})\]\(((?:[^\s()]|\([^\s()]*\)){1,4000})\)")
_ATTACHMENT = re.compile(r"\[\[file ?(\{.{0,5000}?\})\]\]")
_ID_IN_NAME = re.compile(r" ?\[\w+\]$")

Row = defaultdict[str, str]  # by the name of the column


class Project(NamedTuple):
    file: str  # its name in a backup, or empty
    text: str
    saved: float


@dataclass
class _Task:
    todo: Todo
    row: Row
    saved: float
    place: list[str]  # its section and its parents
    reminders: list[Row] = field(default_factory=list)

    def cell(self, row: Row, column: str) -> Cell:
        language = fold(row[f"{column}lang"])
        return Cell(" ".join(row[column].split()), language, self.row["timezone"], self.saved)


def find_header(text: str) -> Header | None:
    header = likeliest_header(text, _USUAL, _column)
    sure = not {"type", "content"} & {*header.missing}
    return header if sure or len(header.missing) <= 2 else None


def _column(cell: str) -> str:
    return _OTHER_NAMES.get(name := column_name(cell), name)


def read_todoist(
    projects: Sequence[Project], now: float, zone: tzinfo, order: DateOrder | None
) -> Contents:
    contents, tasks = Contents("todoist"), list[_Task]()
    for project in projects:
        try:
            for task in _tasks(project, contents.notes):
                tasks.append(task)
                check_count(len(tasks))
        except Refusal as refusal:
            raise Refusal(f"{project.file}: {refusal}".removeprefix(": ")) from None
    rows = (row for task in tasks for row in (task.row, *task.reminders))
    order = order or order_shown(row[column] for row in rows for column in _DATE_COLUMNS)
    dates, names = Dates(now, zone, order), Names("todoist")
    for task in tasks:
        row, due = task.row, task.cell(task.row, "date")
        reminders = [
            (each["remindertype"], each["reminderoffset"], task.cell(each, "reminderdate"))
            for each in task.reminders
        ]
        # Only what a spreadsheet and the passing days leave alone.
        words = map(_letters, (*task.place, row["content"], row["description"]))
        give_times(task.todo, dates, due, task.cell(row, "deadline"), reminders)
        task.todo.plan(uid=names.next_for(*words, mark_of(due, order)))
        contents.todos.append(task.todo)
    for name in sorted(dates.other_zones):
        contents.notes.append(f"Times of day are those of {name}, as the TIMEZONE column says.")
    return contents


def _tasks(project: Project, notes: list[str]) -> Iterator[_Task]:
    name = _ID_IN_NAME.sub("", PurePosixPath(project.file).stem)
    section, parents, task = "", list[tuple[int, str]](), None
    for line, row in _rows(project, notes):
        kind, where = _letters(row["type"]), spell_line(project.file, line)
        if kind == "section":
            section, parents, task = row["content"], [], None
        elif kind == "note" and task:
            task.todo.text.append(_with_attachments(row["content"]))
        elif kind == "reminder" and task:
            task.reminders.append(row)
        elif kind == "meta":
            if words := clean_text(row["description"], 100):
                notes.append(f'{where} describes the project, and is left out: "{words}"')
        elif kind == "reminder" or not (row["content"] or kind == "task"):
            words = clean_text(" ".join(filter(None, row.values())), 100)
            notes.append(f'{where} is no task, and is left out: "{words}"')
        else:
            todo, indent = _todo(line, row), _number(row["indent"]) or 1
            parents = [parent for parent in parents if parent[0] < indent]
            todo.file = project.file
            todo.tags[:0] = [name] * (name != "Inbox") + [section]
            todo.text += [f"Part of: {title}" for _, title in parents[-1:]]
            task = _Task(todo, row, project.saved, [section, *(title for _, title in parents[-1:])])
            parents.append((indent, clean_text(todo.title, 200)))
            yield task


def _rows(project: Project, notes: list[str]) -> Iterator[tuple[int, Row]]:
    if (header := find_header(project.text)) is None:
        notes.append(f"{project.file or 'The file'} is not from Todoist, and is left out.")
        return
    for name in ("type", "content", "date"):
        if header.names.count(name) > 1:
            raise Refusal(f"Line {header.line} names the column {name.upper()} twice: remove one.")
        if name in header.missing and name != "date":
            raise Refusal(f"Line {header.line} has no column {name.upper()}: export it again.")
    if "date" in header.missing:
        notes.append(f"{project.file or 'The file'} has no column DATE, so it gives no times.")
    unknown = dict[str, None]()
    for line, cells in rows_below(io.StringIO(project.text), header, 1, strict=True):
        row = defaultdict(str, zip(header.names, cells, strict=False))
        if (column_name(row["type"]), column_name(row["content"])) != ("type", "content"):
            unknown |= {name: None for name, cell in row.items() if cell and name not in _KNOWN}
            yield line, row
    if names := clean_text(", ".join(name.upper() or "unnamed" for name in unknown), 200):
        notes.append(f"{project.file or 'The file'} has columns that are left out: {names}.")


def _todo(line: int, row: Row) -> Todo:
    content = _with_attachments(row["content"]).removeprefix("* ")  # the mark of a heading
    words = _LINK.sub(r"\1", content).split()
    labels = [word[1:].rstrip(".,;:!?") for word in words if _LABEL.fullmatch(word)]
    while len(words) > 1 and _LABEL.fullmatch(words[-1]):  # one within the sentence is part of it
        words.pop()
    todo = Todo(line, " ".join(words), text=[row["description"]], tags=labels)
    todo.links = [address for _, address in _LINK.findall(content)]
    if _letters(row["type"]) not in ("task", ""):
        todo.chosen.append(f'A row of the type "{row["type"][:40]}" is taken as a task.')
    if _number(row["priority"]) in (1, 2, 3):  # 1 is the highest, and 4 is none
        todo.plan(priority="normal")
    if row["responsible"]:
        todo.text.append(f"Assigned to: {row['responsible']}")
    if length := _number(row["duration"]):
        todo.text.append(f"Duration: {counted(length, row['durationunit'] or 'minute')}")
    return todo


def _with_attachments(text: str) -> str:
    def named(found: re.Match[str]) -> str:
        try:
            file = json.loads(found[1])
            return f"{file.get('file_name', 'Attachment')}: {file['file_url']}"
        except (ValueError, KeyError, RecursionError):
            return found[0]

    return _ATTACHMENT.sub(named, text)


def _number(cell: str) -> int | None:
    found = re.fullmatch(r"[pP']?([0-9]{1,6})(?:[.,]0+)?", cell)
    return int(found[1]) if found else None


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text))).lstrip("0")
