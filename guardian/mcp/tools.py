"""The tools that an assistant can call. JSON in, JSON out; nothing here knows the protocol."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, get_args

from guardian.app.discretion import HIDDEN_NOTE, discreet_reminder, discreet_task
from guardian.app.requests import request
from guardian.app.search import LONGEST_QUERY, search
from guardian.engine.reminders.actions import LONGEST_BODY, LONGEST_TITLE
from guardian.engine.reminders.reminder import Draft
from guardian.engine.wall_clock import iso_time
from guardian.errors import Refusal
from guardian.sentences.anchor_schema import ANCHOR_SCHEMA, Schema, checked
from guardian.sentences.anchors import anchor_from_json
from guardian.sentences.resolver import resolve
from guardian.settings.file import load_settings
from guardian.settings.schema import Priority, Settings
from guardian.settings.zones import effective_zone
from guardian.system.home import Home

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Call:
    """The settings are read for each call, so that sharing stops the moment it is turned off."""

    home: Home
    settings: Settings
    arguments: Json

    @property
    def share_titles(self) -> bool:
        return self.settings.assistants.share_titles

    def shared(self, reminder: Json) -> Json:
        return reminder if self.share_titles else discreet_reminder(reminder)


@dataclass(frozen=True, slots=True)
class Tool:
    run: Callable[[Call], Json]
    description: str
    parameters: dict[str, Schema]
    required: tuple[str, ...] = ()
    read_only: bool = True

    @property
    def schema(self) -> Schema:
        return {
            "type": "object",
            "properties": self.parameters,
            "required": list(self.required),
            "additionalProperties": False,
        }


def call_tool(home: Home, name: str, arguments: Json) -> Json:
    if (tool := TOOLS.get(name)) is None:
        raise Refusal(f"There is no tool {name[:40]!r}: use {', '.join(TOOLS)}.")
    given = checked(arguments, tool.schema, name)
    return tool.run(Call(home, load_settings(home.config), given))


def _add(call: Call) -> Json:
    details, zone = dict(call.arguments), effective_zone(call.settings)
    anchor = details.pop("anchor", None)
    timed = resolve(anchor_from_json(anchor), time.time(), zone) if anchor else Draft("")
    added: Json = request(call.home, "add", draft=replace(timed, **details).to_json())
    if call.settings.timezone is None:
        added["timezoneNote"] = (
            f"The timezone {zone} was inferred from this computer, not set by the person. If the "
            "reminder is time-sensitive, ask them to confirm it. They can set it with: "
            "guardian config set timezone Area/City"
        )
    return added


def _list(call: Call) -> Json:
    found = request(call.home, "reminders", ended_too=call.arguments.get("include_ended", False))
    now = iso_time(time.time(), effective_zone(call.settings))
    return {"now": now, "reminders": [call.shared(reminder) for reminder in found]}


def _complete(call: Call) -> Json:
    return call.shared(request(call.home, "answer", action="done", **call.arguments))


def _snooze(call: Call) -> Json:
    return call.shared(request(call.home, "answer", action="snooze", **call.arguments))


def _search(call: Call) -> Json:
    found = search(call.home, call.settings, call.arguments["query"], titles=call.share_titles)
    notes = [found.problem, not call.share_titles and f"No tasks were searched. {HIDDEN_NOTE}"]
    return {"results": found.results, "total": found.total, "notes": [*filter(None, notes)]}


def _what_was_i_doing(call: Call) -> Json:
    status = request(call.home, "status")
    current, suspended, notes = status["current"], status["suspended"], []
    if not call.share_titles:
        current = current and {"app": current["app"]}
        suspended = [discreet_task(task) for task in suspended]
        notes.append(HIDDEN_NOTE)
    if not status["running"] or status["paused"]:
        notes.append("Intent Guardian is not watching now, so this may be out of date.")
    return {"current": current, "suspended": suspended, "notes": notes}


def _brief(call: Call) -> Json:
    return {"text": request(call.home, "brief", share_titles=call.share_titles)}


def _text(description: str, most: int) -> Schema:
    return {"type": "string", "maxLength": most, "description": description}


def _switch(description: str) -> Schema:
    return {"type": "boolean", "description": description}


_ID = {"type": "integer", "minimum": 1, "maximum": 10**12, "description": "From list_reminders"}

TOOLS = {
    "add_reminder": Tool(
        _add,
        "Add a reminder. Describe its time in the anchor as the person said it, and never "
        "calculate a date. With no anchor it is for sometime. Tell the person the time that comes "
        "back in `spelled`, and heed `notes` and `timezoneNote`.",
        {
            "title": _text("What to remind of, without the time", LONGEST_TITLE),
            "anchor": ANCHOR_SCHEMA,
            "priority": {
                "type": "string",
                "enum": list(get_args(Priority)),
                "description": "Only if they say so. Urgent breaks quiet hours and insists.",
            },
            "body": _text("More text, shown under the title", LONGEST_BODY),
            "until_done": _switch("Repeat until it is marked as done, which ends all its repeats"),
            "quiet_exempt": _switch("Deliver it on time even in quiet hours"),
        },
        required=("title",),
        read_only=False,
    ),
    "list_reminders": Tool(
        _list,
        "List the open reminders with their ids, the earliest first.",
        {"include_ended": _switch("Also those that were done, dismissed or expired")},
    ),
    "complete_reminder": Tool(
        _complete,
        "Mark a reminder as done. A repeating one goes on with its next time.",
        {"id": _ID},
        required=("id",),
        read_only=False,
    ),
    "snooze_reminder": Tool(
        _snooze,
        "Put a reminder off. Its priority bounds the length; `message` says what was granted.",
        {"id": _ID, "duration": _text("Such as 20m, 2h or 1d; the shortest if left out", 40)},
        required=("id",),
        read_only=False,
    ),
    "search": Tool(
        _search,
        "Find reminders, open or ended, and past tasks. Give one or two telling words.",
        {"query": _text("The words to look for", LONGEST_QUERY)},
        required=("query",),
    ),
    "what_was_i_doing": Tool(
        _what_was_i_doing,
        "Say what is in front on the person's desktop, and which tasks they left unfinished.",
        {},
    ),
    "brief": Tool(
        _brief,
        "What is due now and what comes in the next 18 hours. Call it at the start of a turn.",
        {},
    ),
}
