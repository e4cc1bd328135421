"""What a cell of dates means. It holds the words that were typed, and not the day they meant."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

from guardian.durations import DAY
from guardian.engine.data.reminder import Draft
from guardian.engine.data.repeat import AfterDone, Calendar, Repeat
from guardian.engine.wall_clock import moment_of, spell_time_in_full, start_of, wall_of
from guardian.errors import Refusal
from guardian.integrations.todos.todo import USUAL_TIME, YEARS, same_clocks
from guardian.integrations.todos.todoist.plain_dates import (
    OpenOrder,
    PlainDate,
    leading_date,
    plain_clock,
)
from guardian.sentences.understand import understand_schedule
from guardian.settings.date_order import DateOrder
from guardian.settings.zones import zone_named

_LONGEST = 200
_TIME_OF_DAY = re.compile(r"\d:\d\d|\d ?[ap]\.?m\b|(\bat|@) ?\d|noon|midnight", re.IGNORECASE)
_BARE_HOUR = re.compile(r"(\bat|@) ?[1-7]$", re.IGNORECASE)
_DAYS_AGO = re.compile(r"yesterday\b|(\d{1,4}) days? ago\b", re.IGNORECASE)
_START = re.compile(r"\b(?:starting|starts?|from)(?: on| from)? ", re.IGNORECASE)
_SHORTHANDS = [  # Todoist's own, which a sentence would take otherwise or not at all
    (re.compile(short, re.IGNORECASE), full)
    for short, full in (
        (r"(?<![\d:])\d:\d\d(?![\d:]| ?[ap]\.?m\b)", r"0\g<0>"),  # 5:00 is in the morning
        (r"^after (?=\d+ (?:hour|day|week|month|year))", "every! "),
        (r"^(ev(?:ery)? \d\d?)(?=$| at | ?@| starting )", r"\1th"),
    )
]
_EARLIER_DAYS = (1, 8, 32, 366)  # on one of these, a repeat that counts from today would differ


class Cell(NamedTuple):
    words: str
    language: str
    zone: str
    saved: float  # the file

    @property
    def is_english(self) -> bool:
        return self.language[:2] in ("", "en")


class Meaning(NamedTuple):
    at: float
    repeat: Repeat | None = None
    choices: tuple[str, ...] = ()  # for the listing

    def doubted(self, why: str) -> "Meaning":
        return self._replace(choices=(*self.choices, why))


def mark_of(cell: Cell, order: DateOrder | None) -> str:
    """The same after a spreadsheet has written the date its own way, and added a year."""
    with suppress(ValueError, Refusal):
        if clock := plain_clock(cell.words):
            return str(clock[0])
        if plain := leading_date(cell.words, order):
            clock = plain_clock(plain.rest)
            when = clock[0] if clock else plain.rest.casefold() or time.min
            return f"{plain.month}-{plain.day} {when}"
    return cell.words.casefold()


class Dates:
    def __init__(self, now: float, zone: tzinfo, order: DateOrder | None) -> None:
        self._now, self._zone, self._order = now, zone, order
        self._read: dict[Cell, Meaning | None] = {}
        self._zones: dict[str, tzinfo | None] = {"": zone}
        self.other_zones: set[str] = set()

    def read(self, cell: Cell) -> Meaning | None:
        """None if it cannot be read. It raises only `OpenOrder`."""
        if cell not in self._read:
            try:
                self._read[cell] = self._meaning(cell) if len(cell.words) <= _LONGEST else None
            except OpenOrder:
                raise
            except (Refusal, ValueError, OverflowError):
                self._read[cell] = None
        return self._read[cell]

    def _meaning(self, cell: Cell) -> Meaning | None:
        plain = leading_date(cell.words, self._order)
        if cell.words.isdecimal() and not plain:  # a day, a year or a time?
            return None
        if not cell.is_english:  # "mar" is November in Finnish
            in_figures = plain and plain.in_figures and (not plain.rest or plain_clock(plain.rest))
            if not in_figures:
                return None
        # A day without a time is the same day everywhere.
        timed = plain.rest if plain else _TIME_OF_DAY.search(cell.words)
        named = self._zone_named(cell.zone) if timed else self._zone
        zone = named or self._zone
        meaning = self._on_date(plain, cell, zone) if plain else self._in_words(cell, zone)
        if _BARE_HOUR.search(cell.words) and not meaning.choices:
            taken = f"{wall_of(meaning.at, zone):%H:%M}"
            meaning = meaning.doubted(f'"{cell.words}" has no am or pm: taken as {taken}.')
        if named is None:
            doubt = f'The timezone "{cell.zone[:60]}" is unknown, so the time is taken as yours.'
            return meaning.doubted(doubt)
        return meaning if zone is self._zone else self._elsewhere(meaning, cell)

    def _elsewhere(self, meaning: Meaning, cell: Cell) -> Meaning:
        self.other_zones.add(cell.zone)
        if isinstance(repeat := meaning.repeat, Calendar) and not repeat.zone:
            repeat = replace(repeat, zone=cell.zone, words=f"{repeat.words} ({cell.zone})")
        elif isinstance(repeat, AfterDone):  # it has no zone of its own
            doubt = f"Its later times are by your clock, and not that of {cell.zone}."
            return meaning.doubted(doubt)
        return meaning._replace(repeat=repeat)

    def _zone_named(self, name: str) -> tzinfo | None:
        if name not in self._zones:
            try:
                zone = zone_named(name)
                self._zones[name] = self._zone if same_clocks(zone, self._zone, self._now) else zone
            except Refusal:
                self._zones[name] = None
        return self._zones[name]

    def _on_date(self, plain: PlainDate, cell: Cell, zone: tzinfo) -> Meaning:
        day = plain.near(wall_of(cell.saved, zone).date())
        if day.year not in YEARS or plain.weekday not in (None, day.weekday()):
            raise ValueError
        written = plain_clock(plain.rest) if plain.rest else (USUAL_TIME, None)
        clock, offset = written or (self._time_in_words(plain.rest, zone), None)
        doubt = ""
        if plain.in_figures and written == (time.min, None):
            clock, zone = USUAL_TIME, self._zone
            doubt = "That is how a spreadsheet writes a day without a time."
        elif plain.year_may_be_day:
            doubt = f'A spreadsheet may have made that of "{day:%b} {day.year % 100}".'
        at = moment_of(datetime.combine(day, clock), offset or zone)
        today = wall_of(self._now, zone).date()
        if doubt:
            return Meaning(at, None, (f'"{cell.words}" is taken as {self._spelled(at)}. {doubt}',))
        if plain.year or (day >= today and day.year == today.year):
            return Meaning(at)
        taken = f"{self._spelled(at)}{', which is overdue' * (at < self._now)}"
        return Meaning(at, None, (f'"{cell.words}" has no year: taken as {taken}.',))

    def _time_in_words(self, words: str, zone: tzinfo) -> time:
        opening = "tomorrow" if words[0].isalpha() else "tomorrow at"
        draft = self._schedule(f"{opening} {words}", self._now, zone)
        wall = wall_of(draft.next_at or 0, zone)
        if draft.repeat or wall.date() != wall_of(self._now, zone).date() + timedelta(days=1):
            raise ValueError
        return wall.time()

    def _in_words(self, cell: Cell, zone: tzinfo) -> Meaning:
        words = cell.words
        for short, full in _SHORTHANDS:
            words = short.sub(full, words)
        saved_on = day = wall_of(cell.saved, zone).date()
        if start := _START.search(words):
            if plain := leading_date(words[start.end() :], self._order):
                rest = f" at {plain.rest}" if plain_clock(plain.rest) else f" {plain.rest}"
                day = plain.near(saved_on)
                words = f"{words[: start.end()]}{day}{rest}".strip()
                return self._starting(cell, words, day, plain.year is None, zone)
        elif ago := _DAYS_AGO.match(words):
            day, words = day - timedelta(days=int(ago[1] or 1)), f"today{words[ago.end() :]}"
        # From midnight, so that a time which has passed is still that day's.
        midnight = start_of(day, zone)
        draft = self._schedule(words, midnight, zone)
        if draft.repeat:
            return self._repeating(cell, words, zone)
        at = draft.next_at or 0
        if self._schedule(words, midnight + 60, zone).next_at != at:  # "in 2 days", "in 3 hours"
            wall = wall_of(at, zone)
            whole_days = moment_of(datetime.combine(wall, USUAL_TIME), zone)
            at = whole_days if wall.time() == time.min else at + cell.saved - midnight
        counted_from = f"{saved_on.day} {saved_on:%B}, when the file was saved"
        choice = f'"{cell.words}" is counted from {counted_from}: {self._spelled(at)}.'
        return Meaning(at, None, (choice,))

    def _starting(self, cell: Cell, words: str, day: date, no_year: bool, zone: tzinfo) -> Meaning:
        """Read as on the eve of its start, from which "every 2 weeks" counts."""
        draft = self._schedule(words, start_of(day, zone) - 1, zone)
        at, repeat = draft.next_at or 0, draft.repeat
        if repeat and at < self._now:
            at = repeat.after(self._now, zone) or repeat.latest(at, self._now, zone)
        choice = f'"{cell.words}" has no year: taken to start in {day.year}.'
        return Meaning(at, repeat, (choice,) if no_year else ())

    def _repeating(self, cell: Cell, words: str, zone: tzinfo) -> Meaning:
        draft = self._schedule(words, self._now, zone)
        at, repeat = draft.next_at or 0, draft.repeat
        from_today = isinstance(repeat, AfterDone) or "start" in words.casefold()
        if not from_today and self._needs_no_start(words, draft, zone):
            return Meaning(at, repeat)
        choice = f'The file does not say from when "{cell.words}" counts: it is next on '
        ending = f", and comes {repeat.words}" if repeat and repeat.until else ""
        return Meaning(at, repeat, (f"{choice}{self._spelled(at)}{ending}.",))

    def _needs_no_start(self, words: str, draft: Draft, zone: tzinfo) -> bool:
        for days in _EARLIER_DAYS:
            with suppress(Refusal):
                other = self._schedule(words, self._now - days * DAY - 60, zone).repeat
                if not (other and draft.repeat and other.until == draft.repeat.until):
                    return False
                if other.after(self._now, zone) != draft.repeat.after(self._now, zone):
                    return False
        return True

    def _schedule(self, words: str, now: float, zone: tzinfo) -> Draft:
        draft = understand_schedule(words, None, now, zone, self._order or "dmy")
        if draft.next_at is None:
            raise ValueError
        in_figures = self._order is None and re.search(r"\d[-./]\d", words)
        if in_figures and draft != understand_schedule(words, None, now, zone, "mdy"):
            raise OpenOrder("")
        return draft

    def _spelled(self, moment: float) -> str:
        return spell_time_in_full(moment, self._zone)
