"""Shows how a sentence is understood, and saves nothing."""

import json
import sys
import time
from argparse import Namespace
from datetime import datetime, tzinfo
from typing import TYPE_CHECKING, Any

from guardian.cli.output import Commands, add_command, print_json, say
from guardian.errors import Refusal
from guardian.system.home import Home

if TYPE_CHECKING:
    from guardian.engine.reminders.reminder import Draft
    from guardian.sentences.understand import Reading
    from guardian.settings.date_order import DateOrder
    from guardian.settings.schema import Settings

_FIRINGS_SHOWN = 3
_LONGEST_LINE = 20_000
_LINE_FORM = 'write {"text": "...", "now": "2027-03-10T10:00", "timezone": "Europe/Berlin"}'


def register(commands: Commands) -> None:
    parser = add_command(commands, "parse", "show how a sentence is understood", _parse)
    parser.add_argument("text", nargs="+", help="the sentence; with --json, - reads JSON lines")


def _parse(args: Namespace, home: Home) -> None:
    from guardian.sentences.understand import understand
    from guardian.settings.date_order import date_order
    from guardian.settings.file import load_settings
    from guardian.settings.zones import effective_zone

    settings = load_settings(home.config)
    zone, order = effective_zone(settings), date_order(settings)
    if args.text == ["-"]:
        if not args.json:
            raise Refusal("Reading lines from standard input needs --json.")
        _answer_lines(settings, zone, order)
        return
    reading = understand(" ".join(args.text), time.time(), zone, order)
    if args.json:
        print_json(_as_json(reading, settings, zone))
    else:
        _show(reading.draft, settings, zone)


def _answer_lines(settings: "Settings", own_zone: tzinfo, order: "DateOrder") -> None:
    from guardian.sentences.understand import understand

    for line in sys.stdin.buffer if sys.stdin else ():
        if not line.strip():
            continue
        try:
            text, now, zone = _question(line, own_zone)
            print_json(_as_json(understand(text, now, zone, order), settings, zone))
        except Refusal as refusal:
            print_json({"error": str(refusal)})
        sys.stdout.flush()


def _question(line: bytes, zone: tzinfo) -> tuple[str, float, tzinfo]:
    from guardian.engine.wall_clock import moment_of
    from guardian.settings.zones import zone_named

    if len(line) > _LONGEST_LINE:
        raise Refusal(f"The line is over {_LONGEST_LINE} bytes: shorten it.")
    try:
        question = json.loads(line)
    except (ValueError, RecursionError):
        raise Refusal(f"The line is not JSON in UTF-8: {_LINE_FORM}.") from None
    if not isinstance(question, dict) or not isinstance(question.get("text"), str):
        raise Refusal(f'The line has no "text": {_LINE_FORM}.')
    if question.get("timezone") is not None:
        zone = zone_named(str(question["timezone"]))
    if question.get("now") is None:
        return question["text"], time.time(), zone
    try:
        wall = datetime.fromisoformat(question["now"])
    except (TypeError, ValueError):
        raise Refusal(f'"now" is not an ISO 8601 time: {_LINE_FORM}.') from None
    if not 1971 <= wall.year <= 2199:
        raise Refusal('"now" must lie between the years 1971 and 2199.')
    return question["text"], wall.timestamp() if wall.tzinfo else moment_of(wall, zone), zone


def _firings(draft: "Draft", zone: tzinfo) -> list[float]:
    moments: list[float] = []
    moment = draft.next_at
    while moment is not None and len(moments) < _FIRINGS_SHOWN:
        moments.append(moment)
        moment = draft.repeat.after(moment, zone) if draft.repeat else None
    return moments


def _priority(draft: "Draft", settings: "Settings") -> str:
    timeless = draft.next_at is None and draft.context is None
    return draft.priority or ("low" if timeless else settings.reminders.default_priority)


def _as_json(reading: "Reading", settings: "Settings", zone: tzinfo) -> dict[str, Any]:
    from guardian.engine.wall_clock import iso_time

    draft = reading.draft
    return {
        "title": draft.title,
        "priority": _priority(draft, settings),
        "anchor": reading.anchor.to_json() if reading.anchor else None,
        "recurring": draft.repeat is not None,
        "times": [iso_time(moment, zone) for moment in _firings(draft, zone)],
    }


def _show(draft: "Draft", settings: "Settings", zone: tzinfo) -> None:
    from guardian.engine.reminders.reminder import insistence
    from guardian.engine.wall_clock import spell_time_in_full

    times = [spell_time_in_full(moment, zone) for moment in _firings(draft, zone)]
    untimed = f"next time you are in {draft.context}" if draft.context else "sometime"
    repeats = filter(None, (draft.repeat.words if draft.repeat else "", insistence(draft)))
    rows = {
        "Title": draft.title,
        "When": times[0] if times else untimed,
        "Then": "; ".join(times[1:]),
        "Repeats": ", ".join(repeats),
        "Priority": _priority(draft, settings),
    }
    for name, value in rows.items():
        if value:
            say(f"{name}: {value}")
