"""Cuts a calendar into its to-dos, line by line, so that a bad line spoils no other."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from icalendar.parser import Contentline

from guardian.errors import Refusal
from guardian.integrations.calendars.lines import unfolded
from guardian.integrations.todos.todo import check_count

_PLAIN = re.compile(r"([A-Za-z][\w-]*):")
_ESCAPED = re.compile(r"\\([\\,;:nN])")
_ITEM = re.compile(r"(?:\\.|[^,])+")
_BLOCKS = ("VTODO", "VEVENT", "VJOURNAL", "VTIMEZONE")


class Property(NamedTuple):
    name: str
    parameters: Mapping[str, object]
    value: str  # as it is written

    @property
    def text(self) -> str:
        return _unescaped(self.value)

    @property
    def texts(self) -> list[str]:
        return [_unescaped(item) for item in _ITEM.findall(self.value)]

    def parameter(self, name: str) -> str:
        return str(self.parameters.get(name, ""))

    def __str__(self) -> str:
        parameters = "".join(f";{name}={value}" for name, value in self.parameters.items())
        return f"{self.name}{parameters}:{self.value}"


@dataclass
class Component:
    line: int
    properties: dict[str, list[Property]] = field(default_factory=dict)
    alarms: list["Component"] = field(default_factory=list)
    broken: list[str] = field(default_factory=list)  # lines that are no property

    def all(self, name: str) -> list[Property]:
        return self.properties.get(name, [])

    def first(self, name: str) -> Property | None:
        return next(iter(self.all(name)), None)

    def text(self, name: str) -> str:
        return found.text.strip() if (found := self.first(name)) else ""

    def add(self, line: str) -> None:
        try:
            if plain := _PLAIN.match(line):  # as most are, and icalendar is slow with long ones
                found = Property(plain[1].upper(), {}, line[plain.end() :])
            else:
                name, parameters, value = Contentline(line).raw_parts()
                found = Property(name.upper(), parameters, value)
        except ValueError:
            self.broken.append(line)
            return
        if found.value.strip() and found not in self.all(found.name)[-10:]:
            self.properties.setdefault(found.name, []).append(found)


@dataclass
class Outline:
    header: Component = field(default_factory=lambda: Component(1))
    todos: list[Component] = field(default_factory=list)
    zones: list[str] = field(default_factory=list)
    events: int = 0
    whole: bool = False


def outline_of(raw: bytes) -> Outline:
    outline, blocks = Outline(), list[tuple[str, list[tuple[int, str]]]]()
    inside, todos = "", 0
    for number, line in unfolded(raw):
        mark, _, kind = line[:40].strip().upper().partition(":")
        if mark == "BEGIN" and kind in _BLOCKS:
            blocks.append((kind, []))
            inside, outline.whole = kind, False
            check_count(todos := todos + (kind == "VTODO"))
        if inside:
            blocks[-1][1].append((number, line))
        elif mark in ("DUE", "SUMMARY", "DTSTART") or (mark, kind) == ("END", "VTODO"):
            raise Refusal(f"Line {number} stands outside any to-do: export the file again.")
        else:
            outline.header.add(line)
        if mark == "END" and kind.rstrip("\x1a") in (inside, "VCALENDAR"):
            inside, outline.whole = "", kind.startswith("VCALENDAR")
    if inside == "VTODO":
        raise Refusal(f"The to-do at line {blocks[-1][1][0][0]} is cut short: export it again.")
    outline.todos = [_todo(lines) for kind, lines in blocks if kind == "VTODO"]
    zones = (lines for kind, lines in blocks if kind == "VTIMEZONE")
    outline.zones = list(dict.fromkeys("\n".join(line for _, line in lines) for lines in zones))
    outline.events = sum(kind == "VEVENT" for kind, _ in blocks)
    return outline


def _todo(lines: list[tuple[int, str]]) -> Component:
    todo = Component(lines[0][0])
    nested = [todo]
    for number, line in lines[1:]:
        mark, _, kind = line[:40].strip().upper().partition(":")
        if mark == "BEGIN":
            if kind == "VALARM":
                nested[1:] = [Component(number)]
                todo.alarms.append(nested[-1])
            else:
                nested.append(Component(number))
        elif mark == "END":
            del nested[max(1, len(nested) - 1) :]
        elif line.strip():
            nested[-1].add(line)
    return todo


def _unescaped(value: str) -> str:
    return _ESCAPED.sub(lambda found: "\n" if found[1] in "nN" else found[1], value)
