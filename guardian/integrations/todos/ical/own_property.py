"""Our one X- property: JSON with what the standard cannot say. Anyone may have written it."""

import hashlib
import json
from dataclasses import replace
from datetime import date, datetime, time, tzinfo
from typing import Any

from guardian.durations import DAY, MINUTE
from guardian.engine.data.reminder import NAG_EVERY, Draft
from guardian.engine.data.repeat import (
    AfterDone,
    Calendar,
    Interval,
    Repeat,
    repeat_from_json,
    repeat_to_json,
)
from guardian.engine.reminders.checks import LONGEST_TITLE
from guardian.engine.wall_clock import iso_time, moment_of
from guardian.errors import Refusal
from guardian.integrations.todos.ical.components import Component
from guardian.integrations.todos.ical.day_rules import check_gives_days, parts_of
from guardian.integrations.todos.ical.times import Times
from guardian.integrations.todos.todo import YEARS, Todo
from guardian.settings.zones import zone_named
from guardian.system.typed_json import from_json
from monitor.text import clean_text

NAME = "X-INTENT-GUARDIAN"

_FLAGS = ("nag", "until_done", "quiet_exempt")
_MOST_RULES = 400
_MOST_IN_UNIT = {
    "minutes": 10**7,
    "hours": 10**5,
    "days": 10**4,
    "weeks": 10**4,
    "months": 1200,
    "years": 100,
}
_FAULTS = (
    ValueError,
    TypeError,
    LookupError,
    AttributeError,
    ArithmeticError,
    RecursionError,
    Refusal,
)


def own_value(draft: Draft, standard: Component, times: Times) -> str:
    """Empty if the standard properties say it all."""
    zone = times.own.clocks
    fields: dict[str, Any] = {name: getattr(draft, name) for name in _FLAGS} | {
        "urgent": draft.priority == "urgent",
        "nag_every": draft.nag_every != NAG_EVERY and draft.nag_every,
        "link": any(mark in draft.link for mark in ",;\\") and draft.link,
    }
    if draft.repeat or draft.context or draft.moved or (draft.warn_before and not draft.next_at):
        fields |= {
            "check": _check_of(standard, times),
            "next": draft.next_at and iso_time(draft.next_at, zone),
            "repeat": draft.repeat and _without_empty(repeat_to_json(draft.repeat)),
            "moved": [iso_time(moment, zone) for moment in draft.moved],
            "context": draft.context,
            "paused": draft.paused,
            "paused_until": draft.paused_until and iso_time(draft.paused_until, zone),
            "warn_before": not standard.first("DUE") and draft.warn_before,
        }
    fields = _without_empty(fields)
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":")) if fields else ""


def take_own(todo: Todo, source: Component, times: Times, *, changed: bool) -> bool:
    """Whether it gave the schedule, which it does while the standard times are as we wrote them."""
    if not (written := source.text(NAME)):
        return False
    try:
        fields = json.loads(written)
        manner = _manner(fields, source)
        link = _typed(fields.get("link", ""), str)
        schedule = _schedule(fields, times.own.clocks) if "check" in fields else None
    except _FAULTS:
        todo.unread.append(f"Cannot read its {NAME}, so only its standard properties count.")
        return False
    todo.plan(**manner)
    if link and todo.links and _is_damaged(link, todo.links[0]):
        todo.links[0] = link
    if schedule is None:
        return False
    if not changed and fields["check"] == _check_of(source, times):
        todo.plan(**schedule)
        return True
    todo.chosen.append("Another program has changed its times, and those count.")
    if isinstance(schedule["repeat"], AfterDone) and source.first("DUE"):
        todo.plan(repeat=schedule["repeat"])  # no other program saw it, so none has removed it
    return False


def _check_of(source: Component, times: Times) -> str:
    """Of what the standard times mean, since servers write them again in their own way."""
    try:
        meant: list[object] = [
            sorted({int(each.moment) for found in source.all(name) for each in times.of(found)})
            for name in ("DTSTART", "DUE", "RDATE", "EXDATE")
        ]
        for found in source.all("RRULE"):
            parts = {"INTERVAL": "1", "WKST": "MO"} | parts_of(found.value)
            meant.append({name: sorted(value.split(",")) for name, value in parts.items()})
    except ValueError:
        return ""
    return hashlib.sha256(json.dumps(meant, sort_keys=True).encode()).hexdigest()[:12]


def _is_damaged(link: str, read: str) -> bool:
    """Some servers end an address at its first comma, or put backslashes into it."""
    return read.replace("\\", "") in (link.replace("\\", ""), link.partition(",")[0])


def _manner(fields: dict[str, Any], source: Component) -> dict[str, Any]:
    manner: dict[str, Any] = {name: _typed(fields.get(name, False), bool) for name in _FLAGS}
    manner["nag_every"] = _between(fields.get("nag_every", NAG_EVERY), MINUTE, DAY)
    if _typed(fields.get("urgent", False), bool) and source.text("PRIORITY") == "1":
        manner["priority"] = "urgent"
    return manner


def _schedule(fields: dict[str, Any], zone: tzinfo) -> dict[str, Any]:
    repeat = _repeat(fields["repeat"]) if "repeat" in fields else None
    next_at = _moment(fields["next"]) if "next" in fields else None
    if next_at and isinstance(repeat, Calendar) and not repeat.zone:
        wall = datetime.fromisoformat(fields["next"]).replace(tzinfo=None)
        if iso_time(next_at, zone) != fields["next"]:  # as when the person travels
            next_at = moment_of(wall, zone)
    paused = _typed(fields.get("paused", False), bool) and repeat is not None
    context = clean_text(_typed(fields.get("context", ""), str), LONGEST_TITLE).strip()
    leads = [_between(lead, MINUTE, 366 * DAY) for lead in fields.get("warn_before", ())][:10]
    return {
        "next_at": next_at,
        "repeat": repeat,
        "moved": tuple(map(_moment, _typed(fields.get("moved", []), list))),
        "context": context or None,
        "paused": paused,
        "paused_until": _moment(fields["paused_until"])
        if paused and "paused_until" in fields
        else None,
        **({"warn_before": tuple(leads)} if leads else {}),
    }


def _repeat(written: dict[str, Any]) -> Repeat:
    repeat = repeat_from_json(written)
    from_json(type(repeat), written)  # which checks the types
    if isinstance(repeat, Calendar):
        _check_calendar(repeat)
    elif repeat.until is not None:
        _between(repeat.until, 1, 10**10)
    if isinstance(repeat, Interval):
        _between(repeat.first, 1, 10**10)
        _between(repeat.seconds, MINUTE, 10**10)
    if isinstance(repeat, AfterDone):
        _between(_typed(repeat.count, int), 1, _MOST_IN_UNIT[repeat.unit])
        _check_clocks([] if repeat.time is None else [repeat.time])
    return replace(repeat, words=clean_text(repeat.words, 2000))


def _check_calendar(repeat: Calendar) -> None:
    first_day = date.fromisoformat(repeat.first_day)
    _between(first_day.year, YEARS.start - 1, YEARS.stop)
    _between(_typed(repeat.days_later, int), -36_500, 36_500)
    _between(len(repeat.rules) + len(repeat.except_rules), 1, _MOST_RULES)
    _between(len(repeat.times), 1, 1440)
    _check_clocks(list(repeat.times))
    if any(str(date.fromisoformat(day)) != day for day in (repeat.first_day, *repeat.except_days)):
        raise ValueError
    if repeat.until is not None:
        until = datetime.fromisoformat(repeat.until)
        if until.tzinfo or not YEARS.start <= until.year < 2300:
            raise ValueError
    if repeat.zone is not None:
        zone_named(repeat.zone)
    check_gives_days(repeat.rules, repeat.except_rules, first_day)


def _check_clocks(clocks: list[str]) -> None:
    if clocks != sorted({f"{time.fromisoformat(clock):%H:%M}" for clock in clocks}):
        raise ValueError


def _moment(written: str) -> float:
    moment = datetime.fromisoformat(written)
    if not moment.tzinfo or moment.year not in YEARS:
        raise ValueError
    return moment.timestamp()


def _typed(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise TypeError
    return value


def _between(value: float, least: float, most: float) -> float:
    if not least <= value <= most:
        raise ValueError
    return value


def _without_empty(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}
