"""The JSON Schema of an anchor, for assistants and language models, and the check against it."""

import json
from typing import Any, NoReturn, get_args

from guardian.engine.data.reminder import AT_THE_DESK
from guardian.errors import Refusal
from guardian.sentences.calendar_terms import HOLIDAYS, DayPart, Frequency, Special, Unit

Schema = dict[str, Any]

MOST_EXCEPTIONS = 24


def object_schema(required: list[str], **properties: Schema) -> Schema:
    return {
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": False,
    }


def _integer(least: int, most: int) -> Schema:
    return {"type": "integer", "minimum": least, "maximum": most}


def _one_of(*values: str | int) -> Schema:
    return {"type": "string" if isinstance(values[0], str) else "integer", "enum": list(values)}


def _list(items: Schema, most: int) -> Schema:
    return {"type": "array", "items": items, "maxItems": most}


def _text(most: int) -> Schema:
    return {"type": "string", "maxLength": most}


def _about(description: str, schema: Schema) -> Schema:
    return {**schema, "description": description}


_HOUR, _MINUTE, _MONTH = _about("24-hour clock", _integer(0, 23)), _integer(0, 59), _integer(1, 12)
_DAY = _about("-1 is the last day of the month", _one_of(*range(-14, 0), *range(1, 32)))
_WEEKDAY = _about("0 is Sunday, 1 is Monday", _integer(0, 6))
_NTH = _about("2 with a weekday is the second such day; -1 the last", _one_of(-2, -1, *range(1, 6)))
_WORKDAY = _about(
    "1 is the month's first working day; -1 its last", _one_of(*range(-14, 0), *range(1, 21))
)
_CLOCK = object_schema(["hour"], hour=_HOUR, minute=_MINUTE)
_RELATIVE = object_schema(
    ["unit", "amount"],
    unit=_one_of(*get_args(Unit)),
    amount={"type": "number", "minimum": -1e9, "maximum": 1e9},
)
_SHIFTS = _about('Added afterwards: "2 hours before" has the amount -2', _list(_RELATIVE, 4))
_ABSOLUTE = object_schema(
    [],
    special=_one_of(*get_args(Special)),
    year=_integer(1900, 2199),
    month=_MONTH,
    day=_DAY,
    dayOfWeek=_WEEKDAY,
    weekOfMonth=_NTH,
    workdayOfMonth=_WORKDAY,
    weekOfYear=_about("ISO week number", _integer(1, 53)),
    holiday=_one_of(*HOLIDAYS),
    weeksAhead=_about("0 is this week, 1 next week; weeks start on Monday", _integer(-1, 5300)),
    monthsAhead=_about("0 is this month, 1 next month", _integer(-1, 1200)),
    yearsAhead=_about("0 is this year, 1 next year", _integer(-1, 99)),
    afterToday=_about("Today does not count", {"type": "boolean"}),
    hour=_HOUR,
    minute=_MINUTE,
    second=_MINUTE,
    twelveHour=_about("Neither a.m. nor p.m. was said", {"type": "boolean"}),
    dayPart=_one_of(*get_args(DayPart)),
    shifts=_SHIFTS,
)
_OMISSION = object_schema(
    [],
    daysOfWeek=_list(_WEEKDAY, 7),
    daysOfMonth=_list(_DAY, 32),
    weeksOfMonth=_list(_NTH, 6),
    workdaysOfMonth=_list(_WORKDAY, 20),
    months=_list(_MONTH, 12),
    holiday=_one_of(*HOLIDAYS),
    start=_about("One day, week or month, or the first of a run", _ABSOLUTE),
    until=_about("Included", _ABSOLUTE),
    times=_list(_CLOCK, 48),
    between=_about("From the first time up to the second", _list(_CLOCK, 2)),
)
_RECURRING = object_schema(
    ["frequency"],
    frequency=_one_of(*get_args(Frequency)),
    interval=_about('2 is "every other"', _integer(1, 9999)),
    daysOfWeek=_list(_WEEKDAY, 7),
    daysOfMonth=_list(_DAY, 32),
    weeksOfMonth=_list(_NTH, 6),
    workdayOfMonth=_WORKDAY,
    months=_list(_MONTH, 12),
    holiday=_one_of(*HOLIDAYS),
    hour=_HOUR,
    minute=_MINUTE,
    times=_about("Several times a day, in place of hour and minute", _list(_CLOCK, 48)),
    between=_about("First and last time of day, if minutely or hourly", _list(_CLOCK, 2)),
    shifts=_SHIFTS,
    start=_ABSOLUTE,
    until=_about("Included", _ABSOLUTE),
    lasts=_RELATIVE,
    count=_integer(1, 1000),
    workdaysOfMonth=_list(_WORKDAY, 20),
    exceptions=_about(
        "Each is a pattern of days, dates or times to leave out", _list(_OMISSION, MOST_EXCEPTIONS)
    ),
    afterDone=_about("Counted from when the last one was done", {"type": "boolean"}),
)
ANCHOR_SCHEMA = object_schema(
    ["type"],
    type=_about(
        "Give the field of this name, and no other kind",
        _one_of("relative", "absolute", "recurring", "context"),
    ),
    relative=_about("An offset from now", _RELATIVE),
    absolute=_about("The next time that fits every field given", _ABSOLUTE),
    recurring=_RECURRING,
    context=_about(
        f'When this app or document is in front. "When I\'m back" is the place "{AT_THE_DESK}"',
        object_schema(["place"], place=_text(1000)),
    ),
    confidence={"type": "number", "minimum": 0, "maximum": 1},
    originalPhrase=_text(2000),
    timezone=_about("Only if one was named: Asia/Tokyo, or +02:00", _text(60)),
)

_TYPES = {
    "object": (dict,),
    "array": (list,),
    "string": (str,),
    "boolean": (bool,),
    "integer": (int,),
    "number": (int, float),
}


def portable(schema: Schema) -> Schema:
    """Loosened to what every assistant takes. `checked` still holds a value to the exact one.

    Gemini refuses a whole request over `additionalProperties`, or an enum that is not of strings.
    """
    loose = {key: each for key, each in schema.items() if key != "additionalProperties"}
    if "enum" in schema and schema["type"] != "string":
        values = loose.pop("enum")
        loose |= _integer(min(values), max(values))
    if "items" in schema:
        loose["items"] = portable(schema["items"])
    if "properties" in schema:
        loose["properties"] = {name: portable(each) for name, each in schema["properties"].items()}
    return loose


def checked(value: Any, schema: Schema = ANCHOR_SCHEMA, path: str = "anchor") -> Any:
    """The value without its nulls, or a refusal that names the field."""
    kind = schema["type"]
    if kind != "string" and isinstance(value, str):
        value = _unquoted(value, kind)
    if kind == "integer" and isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) not in _TYPES[kind]:
        _refuse(path, f"must be of type {kind}")
    if "enum" in schema and value not in schema["enum"]:
        _refuse(path, f"must be one of {', '.join(map(str, schema['enum']))}")
    if "minimum" in schema and not schema["minimum"] <= value <= schema["maximum"]:
        _refuse(path, f"must be from {schema['minimum']:g} to {schema['maximum']:g}")
    if (most := schema.get("maxItems") or schema.get("maxLength")) and len(value) > most:
        _refuse(path, f"must be no longer than {most}")
    if kind == "array":
        return [checked(item, schema["items"], f"{path}[{n}]") for n, item in enumerate(value)]
    return _checked_fields(value, schema, path) if kind == "object" else value


def _unquoted(text: str, kind: str) -> Any:
    """Some clients send every value as a string: "15", "true", even a whole object."""
    try:
        if kind in ("integer", "number"):
            return float(text)  # "09" is no JSON
        return json.loads(text.lower() if kind == "boolean" else text)
    except (ValueError, RecursionError):
        return text


def _checked_fields(value: dict[str, Any], schema: Schema, path: str) -> dict[str, Any]:
    known = schema["properties"]
    given = {name: item for name, item in value.items() if item is not None}
    for name in given:
        if name not in known:
            _refuse(path, f"has no field {str(name)[:40]!r}: use {', '.join(known)}")
    for name in schema["required"]:
        if name not in given:
            _refuse(path, f"needs the field {name!r}")
    return {name: checked(item, known[name], f"{path}.{name}") for name, item in given.items()}


def _refuse(path: str, fault: str) -> NoReturn:
    raise Refusal(f"{path} {fault}.")
