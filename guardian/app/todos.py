"""Reminders in and out: from Todoist or iCalendar, and to iCalendar."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from guardian.app.client import Client
from guardian.durations import counted
from guardian.engine.data.reminder import Draft, Reminder
from guardian.engine.reminders.actions import room_for
from guardian.errors import Refusal
from guardian.integrations.todos.files import holds_todos, read_todos
from guardian.integrations.todos.todo import Contents, spell_line
from guardian.integrations.todos.todoist.plain_dates import OpenOrder
from guardian.settings.date_order import DateOrder
from guardian.settings.zones import effective_zone
from guardian.store.reminders import gone_uids, load_reminders
from guardian.system.text_files import write_atomically
from monitor.text import clean_text

_FORMATS = {"todoist": "Todoist", "icalendar": "iCalendar"}


@dataclass(frozen=True)
class Remark:
    id: int  # of the reminder
    file: str | None  # within a zip
    line: int
    title: str
    message: str


@dataclass(frozen=True)
class ImportedTodos:
    """The fields are those of the public JSON."""

    format: str
    added: int
    ids: list[int]
    known: int
    finished: int
    overdue: int
    unread: list[Remark]
    chosen: list[Remark]
    notes: list[str]

    @property
    def summary(self) -> str:
        counts = (
            (
                self.overdue,
                f"{self.overdue} of them {'is' if self.overdue == 1 else 'are'} overdue.",
            ),
            (self.known, f"Left out {self.known} that you have, or have had."),
            (self.finished, f"Left out {self.finished} completed or cancelled."),
        )
        added = counted(self.added, "reminder") if self.added else "nothing"
        first = f"Added {added} from {_FORMATS[self.format]}."
        return " ".join([first, *(words for count, words in counts if count)])

    @property
    def details(self) -> list[str]:
        return [
            *self.notes,
            *_listing("Not read in full:", self.unread),
            *_listing("The file left these open, so check them:", self.chosen),
        ]


@dataclass(frozen=True)
class ExportedTodos:
    summary: str
    details: list[str]


class NeedsRoom(Refusal):
    """Nothing was added. With `limit` active reminders allowed, all would be."""

    def __init__(self, message: str, count: int, limit: int) -> None:
        super().__init__(message, "too_many")
        self.count, self.limit = count, limit


class NeedsOrder(Refusal):
    """Nothing was added. `doubt` names a date whose day and month could be either way round."""

    def __init__(self, doubt: str) -> None:
        super().__init__(f"{doubt}: add --date-order dmy or --date-order mdy.")
        self.doubt = doubt


@dataclass(frozen=True)
class Todos:
    _client: Client

    def can_import(self, path: Path) -> bool:
        return holds_todos(path)

    def can_export(self, path: Path) -> bool:
        return path.suffix.lower() == ".ics"

    def take_in(
        self, path: Path, order: DateOrder | None = None, limit: int | None = None
    ) -> ImportedTodos:
        """All or none. A `limit` on active reminders is set first, if it is the higher one."""
        client, now = self._client, time.time()
        contents = self._read(path, now, order)
        reminders, known = self._stored()
        new = [todo for todo in contents.todos if todo.draft.uid not in known]
        drafts = [todo.fitted() for todo in new]
        if limit and limit > client.load_settings().reminders.max_active:
            client.change_settings({"reminders.max_active": limit})
        ids = self._add(drafts, len(reminders))
        if len(ids) != len(new):  # another import came between
            added = set(ids)
            uids = {each.uid for each in self._stored()[0] if each.id in added}
            new = [todo for todo in new if todo.draft.uid in uids]
        unread, chosen = list[Remark](), list[Remark]()
        for id, todo in zip(ids, new, strict=False):
            place = id, todo.file or None, todo.line, clean_text(todo.title, 60)
            unread += (Remark(*place, message) for message in dict.fromkeys(todo.unread))
            chosen += (Remark(*place, message) for message in dict.fromkeys(todo.chosen))
        return ImportedTodos(
            contents.format,
            added=len(ids),
            ids=ids,
            known=len(contents.todos) - len(ids),
            finished=contents.finished,
            overdue=sum(_is_overdue(todo.draft, now) for todo in new),
            unread=unread,
            chosen=chosen,
            notes=contents.notes,
        )

    def export(self, path: Path) -> ExportedTodos:
        from guardian.integrations.todos.ical.writing import write_icalendar

        if not (reminders := self._stored()[0]):
            raise Refusal("There are no open reminders to export: add one first.")
        zone = effective_zone(self._client.load_settings())
        text, lacks = write_icalendar(reminders, time.time(), zone)
        write_atomically(path, text)
        details = [
            f"  #{each.id} {clean_text(each.title, 60)}: {'; '.join(lacks[each.id])}"
            for each in reminders
            if each.id in lacks
        ]
        heading = ["Other programs will not show:"] if details else []
        return ExportedTodos(
            f"Wrote {counted(len(reminders), 'reminder')} to {path}.", heading + details
        )

    def _read(self, path: Path, now: float, order: DateOrder | None) -> Contents:
        if path.is_file() and not holds_todos(path):
            raise Refusal(
                f"{path.name} holds no to-dos that can be read: give Todoist's CSV or backup, "
                "or an iCalendar file."
            )
        try:
            return read_todos(path, now, effective_zone(self._client.load_settings()), order)
        except OpenOrder as doubt:
            raise NeedsOrder(str(doubt)) from None

    def _stored(self) -> tuple[list[Reminder], set[str]]:
        """The open reminders, and the UIDs that are not to come in again."""
        self._client.add_all([])  # any operation, so that the store is there and up to date
        with self._client.reading() as connection:
            reminders = load_reminders(connection)
            return reminders, gone_uids(connection) | {each.known_as for each in reminders}

    def _add(self, drafts: list[Draft], open_now: int) -> list[int]:
        try:
            return self._client.add_all(drafts).ids if drafts else []
        except Refusal as refusal:
            if refusal.code != "too_many":
                raise
        most, count = self._client.load_settings().reminders.max_active, len(drafts)
        limit = room_for(open_now + count)
        raise NeedsRoom(
            f"Nothing was added, since {counted(count, 'more reminder')} would pass the limit of "
            f"{most} active ones. Raise it and import again: "
            f"guardian config set reminders.max_active {limit}",
            count,
            limit,
        )


def _is_overdue(draft: Draft, now: float) -> bool:
    return not draft.paused and min((draft.next_at or now, *draft.moved)) < now


def _listing(heading: str, remarks: list[Remark]) -> Iterator[str]:
    if remarks:
        yield heading
    for each in remarks:
        yield f"  {spell_line(each.file, each.line)} (#{each.id} {each.title}): {each.message}"
