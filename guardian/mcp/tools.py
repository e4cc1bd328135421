"""The tools that an assistant can call. JSON in, JSON out; nothing here knows the protocol."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import get_args

from guardian.app.api import Api
from guardian.app.assistant import Assistant
from guardian.app.operations import LONGEST_FOCUS_TEXT, LONGEST_NOTE, Json
from guardian.app.search import LONGEST_QUERY
from guardian.engine.reminders.checks import LONGEST_BODY, LONGEST_TITLE
from guardian.errors import Refusal
from guardian.sentences.anchor_schema import ANCHOR_SCHEMA, Schema, checked
from guardian.settings.schema import Priority
from guardian.system.typed_json import to_json


@dataclass(frozen=True, slots=True)
class Tool:
    run: Callable[..., object]  # a method of the assistant, which takes the parameters by name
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


def call_tool(api: Api, name: str, arguments: Json) -> Json:
    if (tool := TOOLS.get(name)) is None:
        raise Refusal(f"There is no tool {name[:40]!r}: use {', '.join(TOOLS)}.")
    given = checked(arguments, tool.schema, name)
    return dict(to_json(tool.run(api.assistant, **given)))


def _text(description: str, most: int) -> Schema:
    return {"type": "string", "maxLength": most, "description": description}


def _switch(description: str) -> Schema:
    return {"type": "boolean", "description": description}


_ID = {"type": "integer", "minimum": 1, "maximum": 10**12, "description": "From list_reminders"}

TOOLS = {
    "add_reminder": Tool(
        Assistant.add,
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
        Assistant.reminders,
        "List the open reminders with their ids, the earliest first.",
        {"include_ended": _switch("Also those that were done, dismissed or expired")},
    ),
    "complete_reminder": Tool(
        partial(Assistant.answer, action="done"),
        "Mark a reminder as done. A repeating one goes on with its next time.",
        {"id": _ID},
        required=("id",),
        read_only=False,
    ),
    "snooze_reminder": Tool(
        partial(Assistant.answer, action="snooze"),
        "Put a reminder off. Its priority bounds the length; `message` says what was granted.",
        {"id": _ID, "duration": _text("Such as 20m, 2h or 1d; the shortest if left out", 40)},
        required=("id",),
        read_only=False,
    ),
    "search": Tool(
        Assistant.search,
        "Find reminders, open or ended, and past tasks. Give one or two telling words.",
        {"query": _text("The words to look for", LONGEST_QUERY)},
        required=("query",),
    ),
    "what_was_i_doing": Tool(
        Assistant.what_was_i_doing,
        "Say what is in front on the person's desktop, what they mean to focus on, what was in "
        "hand before their last break, and which tasks they left unfinished.",
        {},
    ),
    "start_focus": Tool(
        Assistant.start_focus,
        "State what the person means to do now, in place of any other focus. They are told when "
        "they drift from it, and when its time is up. For something later, add a reminder.",
        {
            "text": _text(
                "In their words, without the length; if left out, the work last in front",
                LONGEST_FOCUS_TEXT,
            ),
            "duration": _text("Such as 25m or 1h30m; until it is ended if left out", 40),
        },
        read_only=False,
    ),
    "end_focus": Tool(
        Assistant.end_focus,
        "End the person's focus. `message` says how it went.",
        {"done": _switch("Only if they say that the work is finished: its task is closed too")},
        read_only=False,
    ),
    "park_thought": Tool(
        Assistant.park,
        "Add a line to the note on the work last in front. It is shown when they come back to it.",
        {"text": _text("Where they are, and what is next", LONGEST_NOTE)},
        required=("text",),
        read_only=False,
    ),
    "brief": Tool(
        lambda assistant: {"text": assistant.brief()},
        "What is due now, the focus, and what comes in the next 18 hours. "
        "Call it at the start of a turn.",
        {},
    ),
}
