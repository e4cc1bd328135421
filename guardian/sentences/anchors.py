"""A time as it was meant, before a clock and a zone make it a moment.

The English reader, assistants and language models all produce these. Weekday 0 is Sunday.
`anchor_schema` describes each field.
"""

import re
from dataclasses import dataclass, fields, is_dataclass
from typing import Any

from guardian.errors import Refusal
from guardian.sentences.anchor_schema import checked
from guardian.sentences.calendar_terms import SECONDS_APART, DayPart, Frequency, Special, Unit


@dataclass(frozen=True, slots=True)
class Relative:
    unit: Unit
    amount: float


@dataclass(frozen=True, slots=True)
class Clock:
    hour: int
    minute: int = 0


@dataclass(frozen=True, slots=True)
class Absolute:
    """The next time that fits everything given."""

    special: Special | None = None
    year: int | None = None
    month: int | None = None
    day: int | None = None
    day_of_week: int | None = None
    week_of_month: int | None = None
    workday_of_month: int | None = None
    week_of_year: int | None = None
    holiday: str | None = None
    weeks_ahead: int | None = None
    months_ahead: int | None = None
    years_ahead: int | None = None
    after_today: bool = False
    hour: int | None = None
    minute: int = 0
    second: int = 0
    twelve_hour: bool = False
    day_part: DayPart | None = None
    shifts: tuple[Relative, ...] = ()

    @property
    def names_a_time(self) -> bool:
        return self.hour is not None or self.day_part is not None


@dataclass(frozen=True, slots=True)
class Omission:
    """What a repeat leaves out: days by a pattern, a run of dates, or times of day."""

    days_of_week: tuple[int, ...] = ()
    days_of_month: tuple[int, ...] = ()
    weeks_of_month: tuple[int, ...] = ()
    workdays_of_month: tuple[int, ...] = ()
    months: tuple[int, ...] = ()
    holiday: str | None = None
    start: Absolute | None = None
    until: Absolute | None = None
    times: tuple[Clock, ...] = ()
    between: tuple[Clock, ...] = ()


@dataclass(frozen=True, slots=True)
class Recurring:
    frequency: Frequency
    interval: int = 1
    days_of_week: tuple[int, ...] = ()
    days_of_month: tuple[int, ...] = ()
    weeks_of_month: tuple[int, ...] = ()
    workday_of_month: int | None = None
    months: tuple[int, ...] = ()
    holiday: str | None = None
    hour: int | None = None
    minute: int | None = None
    times: tuple[Clock, ...] = ()
    between: tuple[Clock, ...] = ()
    shifts: tuple[Relative, ...] = ()
    start: Absolute | None = None
    until: Absolute | None = None
    lasts: Relative | None = None
    count: int | None = None
    workdays_of_month: tuple[int, ...] = ()
    exceptions: tuple[Omission, ...] = ()
    after_done: bool = False

    @property
    def workdays(self) -> tuple[int, ...]:
        one = (self.workday_of_month,) if self.workday_of_month else ()
        return one + self.workdays_of_month

    @property
    def is_frequent(self) -> bool:
        return self.frequency in SECONDS_APART

    @property
    def names_days(self) -> bool:
        return any((self.days_of_month, self.days_of_week, self.workdays, self.holiday))


@dataclass(frozen=True, slots=True)
class Context:
    place: str


When = Relative | Absolute | Recurring | Context


@dataclass(frozen=True, slots=True)
class Anchor:
    when: When
    confidence: float = 1.0
    original_phrase: str = ""
    timezone: str | None = None  # None is the person's own

    def to_json(self) -> dict[str, Any]:
        kind = type(self.when).__name__.lower()
        return {
            "type": kind,
            kind: _written(self.when),
            "confidence": self.confidence,
            "originalPhrase": self.original_phrase,
            **({"timezone": self.timezone} if self.timezone else {}),
        }


_KINDS = {"relative": Relative, "absolute": Absolute, "recurring": Recurring, "context": Context}
_NESTED = {
    "shifts": Relative,
    "lasts": Relative,
    "times": Clock,
    "between": Clock,
    "start": Absolute,
    "until": Absolute,
    "exceptions": Omission,
}


def anchor_from_json(data: object) -> Anchor:
    """Refuses unknown fields and values out of range. A null counts as a field left out."""
    anchor = checked(data)
    kind = anchor["type"]
    if anchor.keys() & _KINDS.keys() != {kind}:
        raise Refusal(f'An anchor of type "{kind}" needs the field "{kind}", and no other kind.')
    return Anchor(
        _restored(_KINDS[kind], anchor[kind]),
        anchor.get("confidence", 1.0),
        anchor.get("originalPhrase", ""),
        anchor.get("timezone"),
    )


def _written(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_written(item) for item in value]
    if not is_dataclass(value):
        return value
    return {
        re.sub("_(.)", lambda found: found[1].upper(), field.name): _written(item)
        for field in fields(value)
        if (item := getattr(value, field.name)) != field.default
    }


def _restored(kind: Any, value: Any) -> Any:
    if isinstance(value, list):
        return tuple(_restored(kind, item) for item in value)
    if not isinstance(value, dict):
        return value
    return kind(
        **{
            re.sub("([A-Z])", r"_\1", name).lower(): _restored(_NESTED.get(name), item)
            for name, item in value.items()
        }
    )
