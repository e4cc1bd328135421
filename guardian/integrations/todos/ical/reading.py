"""From a calendar to its open to-dos."""

import re
import time
from collections.abc import Iterator
from datetime import tzinfo
from urllib.parse import unquote

from guardian.durations import counted
from guardian.errors import Refusal
from guardian.integrations.todos.ical.alarms import read_due
from guardian.integrations.todos.ical.components import Component, Outline, outline_of
from guardian.integrations.todos.ical.own_property import take_own
from guardian.integrations.todos.ical.series import Series
from guardian.integrations.todos.ical.times import Times
from guardian.integrations.todos.todo import Contents, Names, Todo
from monitor.text import clean_text

SECONDS_FOR_ALL = 30.0  # processor time

_LOCAL_FILE = re.compile(r"file:(?://(?:localhost)?(?=/)|(?!//))(/.*)", re.IGNORECASE)
_WHAT_IT_IS = ("SUMMARY", "DESCRIPTION", "DUE", "DTSTART", "RRULE", "RECURRENCE-ID")


def read_icalendar(raw: bytes, now: float, zone: tzinfo) -> Contents:
    give_up_at = time.process_time() + SECONDS_FOR_ALL
    outline = outline_of(raw)
    _check(outline)
    reader = _Reader(outline, Times(outline.zones, now, zone))
    for uid, source, exceptions in _series(outline.todos):
        if time.process_time() > give_up_at:
            raise Refusal("The file's repeats take too long to work out: import it in parts.")
        reader.read(uid, source, exceptions)
    contents = reader.contents
    if outline.events:
        events = counted(outline.events, "event")
        contents.notes.append(f"Left out: {events}. `guardian calendar add` follows those.")
    if not outline.whole and outline.header.first("BEGIN"):
        contents.notes.append("The file is cut short, so to-dos may be missing: export it again.")
    return contents


def _check(outline: Outline) -> None:
    if outline.header.text("VERSION") == "1.0":
        raise Refusal("This is the older vCalendar format: export it as iCalendar (.ics).")
    if outline.events and not outline.todos:
        raise Refusal(
            "This calendar has events and no to-dos: follow it with `guardian calendar add FILE`.",
            "no_calendar",
        )
    if not outline.todos:
        raise Refusal("This calendar has no to-dos: export a list of tasks or reminders.")


def _series(todos: list[Component]) -> Iterator[tuple[str, Component, list[Component]]]:
    """Each to-do with its UID, and the single times of it that were changed."""
    names, by_uid = Names("icalendar"), dict[str, list[Component]]()
    for todo in todos:
        uid = clean_text(todo.text("UID"), 500) or names.next_for(*_marks(todo))
        by_uid.setdefault(uid, []).append(todo)
    for uid, group in by_uid.items():
        # Of several versions the latest counts. Some programs give unrelated to-dos one UID.
        latest: dict[str, int] = {}
        for todo in group:
            which = todo.text("RECURRENCE-ID")
            latest[which] = max(latest.get(which, 0), _version(todo))
        current = {
            _marks(todo): todo
            for todo in group
            if _version(todo) == latest[todo.text("RECURRENCE-ID")]
        }
        exceptions = [todo for todo in current.values() if todo.first("RECURRENCE-ID")]
        wholes = [todo for todo in current.values() if not todo.first("RECURRENCE-ID")]
        if wholes:
            yield uid, wholes[0], exceptions
        for todo in wholes[1:] if wholes else exceptions:
            yield _part_uid(uid, todo), todo, []


class _Reader:
    def __init__(self, outline: Outline, times: Times) -> None:
        self._times, self._maker = times, outline.header.text("PRODID").lower()
        self._titles = {todo.text("UID"): todo.text("SUMMARY") for todo in outline.todos}
        self.contents = Contents("icalendar")

    def read(self, uid: str, source: Component, exceptions: list[Component]) -> None:
        if _is_finished(source):
            self.contents.finished += 1
            return
        todo = self._worded(uid, source)
        due = read_due(todo, source, self._times)
        if take_own(todo, source, self._times, changed=bool(exceptions)):
            self.contents.todos.append(todo)
            return
        if due is None:
            for rule in source.all("RRULE"):
                todo.set_aside("repeat", str(rule), "it does not repeat: it has no start")
        elif exceptions or source.first("RRULE") or source.first("RDATE"):
            series = Series(todo, source, due, self._times, self._maker)
            for exception in exceptions:
                self._take_exception(todo, source, series, exception)
            if not series.finish():
                self.contents.finished += 1
                return
        else:
            todo.plan(next_at=due.at.moment)
        self.contents.todos.append(todo)

    def _take_exception(
        self, todo: Todo, source: Component, series: Series, exception: Component
    ) -> None:
        which = exception.all("RECURRENCE-ID")[0]
        try:
            named = self._times.one(which)
        except ValueError:
            todo.set_aside("changed time", str(which), "that time is as the rule has it")
            return
        if which.parameter("RANGE"):
            todo.set_aside("change to all later times", str(which), "only that one is changed")
        if _is_finished(exception):
            self.contents.finished += 1
            cancelled = exception.text("STATUS").upper() == "CANCELLED"
            (series.remove if cancelled else series.complete)(named)
        elif any(exception.text(name) not in ("", source.text(name)) for name in _WHAT_IT_IS[:2]):
            series.remove(named)  # with words of its own, it is a reminder of its own
            inherited = {name: source.all(name) for name in ("SUMMARY", "CATEGORIES")}
            if not exception.properties.keys() & {"DUE", "DTSTART"}:
                inherited["DUE"] = [which]
            exception.properties = inherited | exception.properties | {"RRULE": []}
            self.read(_part_uid(todo.draft.uid, exception), exception, [])
        else:
            scratch = Todo(exception.line, "")
            if due := read_due(scratch, exception, self._times):
                series.move(named, due.at.moment if due.end else series.due_of(due.start or due.at))
            todo.unread += scratch.unread

    def _worded(self, uid: str, source: Component) -> Todo:
        title, text = source.text("SUMMARY"), source.text("DESCRIPTION")
        if not title:
            title, _, text = text.partition("\n")
        todo = Todo(source.line, title, text=[text])
        todo.tags = [tag for found in source.all("CATEGORIES") for tag in found.texts]
        todo.text += [found.text for found in source.all("COMMENT")]
        todo.text += [f"Place: {found.text}" for found in source.all("LOCATION")]
        for found in source.all("RELATED-TO"):
            is_parent = found.parameter("RELTYPE").upper() in ("", "PARENT")
            if is_parent and (parent := self._titles.get(found.text.strip())):
                todo.text.append(f"Part of: {clean_text(parent, 200)}")
        for found in (*source.all("URL"), *source.all("ATTACH")):
            if found.parameter("ENCODING") or found.value.startswith("data:"):
                todo.unread.append("A file is embedded in it, which is left out.")
            else:
                todo.links.append(_link(found.value.strip()))
        for line in source.broken[:10]:
            todo.set_aside("line", line, "it is kept as text")
        level = source.text("PRIORITY").lstrip("0")
        priority = "low" if level in ("6", "7", "8", "9") else "normal" if level else None
        todo.plan(uid=uid, priority=priority)
        return todo


def _link(address: str) -> str:
    if not (local := _LOCAL_FILE.fullmatch(address)):
        return re.sub(r"\\([,;])", r"\1", address)  # some programs escape it as text
    path = unquote(local[1])
    return path[1:].replace("/", "\\") if re.match("/[a-zA-Z]:/", path) else path


def _is_finished(todo: Component) -> bool:
    """A repeat that goes on may keep the date of its last completion."""
    if status := todo.text("STATUS").upper():
        return status in ("COMPLETED", "CANCELLED")
    return bool(todo.first("COMPLETED")) or todo.text("PERCENT-COMPLETE") == "100"


def _version(todo: Component) -> int:
    return int(text) if (text := todo.text("SEQUENCE")[:9]).isdecimal() else 0


def _marks(todo: Component) -> tuple[str, ...]:
    return tuple(map(todo.text, _WHAT_IT_IS))


def _part_uid(uid: str, todo: Component) -> str:
    marks = [todo.text("RECURRENCE-ID")] if todo.first("RECURRENCE-ID") else _marks(todo)
    return Names("icalendar").next_for(uid, *marks)
