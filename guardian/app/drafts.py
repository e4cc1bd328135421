"""From words to a draft of a reminder. Nothing here is saved: `add` and `edit` do that."""

import re
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, tzinfo
from datetime import time as Clock  # noqa: N812
from typing import Any

from guardian.app.results import ReminderInfo, hashtags
from guardian.durations import spell_duration, write_duration
from guardian.engine.context import Context
from guardian.engine.data.reminder import (
    Changes,
    Draft,
    as_said,
    awaited_place,
    changed,
    insistence,
    warnings_in_words,
)
from guardian.engine.delivery.holds import held_for_quiet_until
from guardian.engine.reminders.checks import tidy_tags
from guardian.engine.reminders.presets import Preset, presets
from guardian.engine.wall_clock import local_time, spell_time, spell_time_in_full, wall_of
from guardian.errors import Refusal
from guardian.integrations.language_model.reader import read_with_model, wants_model
from guardian.sentences.intention import Intention, IntentionLine
from guardian.sentences.reading import Reading, Span, Unclear
from guardian.sentences.understand import (
    check_length,
    understand,
    understand_leads,
    understand_moment,
    understand_schedule,
    understand_title,
)
from guardian.settings.date_order import date_order
from guardian.settings.schema import Priority, Settings
from guardian.settings.zones import effective_zone

_FIRINGS_SHOWN = 3
_FIRINGS_COMPARED = 60


@dataclass(frozen=True)
class Option:
    draft: Draft
    words: str  # "Thu 11 Mar, 17:00, every week, urgent"
    in_full: str  # "Thursday 11 March 2027, 17:00, every week"
    held_until: str | None  # if quiet hours would hold it


@dataclass(frozen=True)
class FocusDraft:
    """For `Api.focus`."""

    text: str
    duration: str | None  # such as "25m"
    words: str  # "Focus for 25 minutes"


@dataclass(frozen=True)
class Preview:
    """One option; or a question, with any number of options that may have been meant."""

    options: tuple[Option, ...] = ()
    spans: tuple[Span, ...] = ()
    question: str = ""
    for_the_model: bool = False  # a language model is set, and might do better
    focus: FocusDraft | None = None  # the sentence states an intention, and there are no options

    @property
    def is_plain_english(self) -> bool:
        """Then it can stand even if the model fails."""
        return not self.question

    def says_the_same(self, option: Option) -> bool:
        ours = None if self.question else self.options[0].draft
        return ours is not None and ours == replace(option.draft, title=ours.title)

    def doubted(self, why: str) -> "Preview":
        spans = self.spans if self.question else ()
        return Preview(self.options, spans, f"{self.question} {why}".strip())


@dataclass(frozen=True)
class Parsed:
    title: str
    priority: Priority
    anchor: dict[str, Any] | None
    recurring: bool
    times: list[datetime]


class Drafts:
    """By the settings of the moment at which it was made."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._order = settings, date_order(settings)
        self.zone = effective_zone(settings)

    def read(
        self, text: str, literal: Sequence[tuple[int, int]] = (), *, may_focus: bool = False
    ) -> Preview:
        """The characters in the `literal` ranges go into the title, whatever they say."""
        try:
            if may_focus and (line := self._intention_line(text, literal)).is_stated():
                intention = line.read()
                return Preview(spans=intention.spans, focus=self._focus_draft(intention))
            reading = understand(text, time.time(), self.zone, self._order, literal=literal)
        except Unclear as unclear:
            options = tuple(self.option(each.draft) for each in unclear.choices)
            wanted = wants_model(self._settings, unclear)
            return Preview(options, unclear.spans, str(unclear), wanted)
        return self._preview(reading, not literal and wants_model(self._settings, reading))

    def read_focus(self, text: str) -> FocusDraft:
        """The whole line is the intention, but for its length and a "focus on" before it."""
        return self._focus_draft(self._intention_line(text).read())

    def ask_model(self, text: str) -> Preview | None:
        """Sends the sentence out. None if it finds no time either. The person must confirm it."""
        reading = read_with_model(text, self._settings.language_model, time.time(), self.zone)
        return self._preview(reading, for_the_model=False) if reading else None

    def schedule(
        self,
        at: str | None = None,
        every: str | None = None,
        place: str | None = None,
        so_far: float | None = None,
    ) -> Draft | None:
        """A draft with no title. None if nothing is given."""
        if at is None and every is None:
            return Draft("", context=place) if place else None
        if place:
            raise Refusal(
                "A reminder waits for a time or for a place: drop --in, or --at and --every."
            )
        return understand_schedule(at, every, time.time(), self.zone, self._order, so_far=so_far)

    def reschedule(
        self,
        reminder: ReminderInfo,
        at: str | None = None,
        every: str | None = None,
        place: str | None = None,
        *,
        once: bool = False,
    ) -> Draft | None:
        """A single time ends a repeat only with `once`. What `every` leaves out stays as it is."""
        coming = reminder.next or reminder.due
        if once and not (at or place) and coming and coming.timestamp() > time.time():
            at = coming.isoformat()
        due = reminder.by_rule or reminder.due or reminder.next
        schedule = self.schedule(at, every, place, due.timestamp() if due else None)
        if reminder.repeat and at and not (once or (schedule and schedule.repeat)):
            raise Refusal(
                f"It repeats {reminder.repeat}: give the new rule with --every, "
                f"add --every never to have it once, or use `guardian move {reminder.id}`.",
                "ends_repeat",
            )
        return schedule

    def moment(self, text: str, reminder: ReminderInfo | None = None) -> float:
        """One time, such as "tomorrow 9", to move this reminder to. "Friday" keeps its hour."""
        due = reminder.due if reminder and not reminder.context else None
        return self._moment(text.strip().removeprefix("to "), due.time() if due else None)

    def end_of_pause(self, text: str) -> float:
        """Such as "until 3 June" or "for 2 weeks". A day that it names has its times again."""
        return self._moment(re.sub(r"^(until|till|for) ", "", text.strip()), Clock.min)

    def tags(self, text: str) -> tuple[str, ...]:
        return tidy_tags(tuple(re.split(r"[\s,]+", text)))

    def presets(self) -> list[Preset]:
        return presets(time.time(), self.zone)

    def leads(self, text: str) -> tuple[float, ...]:
        """Advance warnings, such as "30m, 10m"."""
        return understand_leads(text)

    def link(self, text: str) -> str:
        """An address, or a file that exists."""
        from guardian.app.links import read_link

        return read_link(text)

    def titled(self, text: str, schedule: Draft, doubtful: Sequence[Span] = ()) -> Draft:
        """For a sentence whose time is given apart. Its time words stay, but for the `doubtful`."""
        return changed(understand_title(text, doubtful), schedule.schedule)

    def option(self, draft: Draft, details: Changes | None = None) -> Option:
        draft, now, zone = changed(as_said(draft), details or {}), time.time(), self.zone
        if draft.next_at:
            wall, in_full = wall_of(draft.next_at, zone), spell_time_in_full(draft.next_at, zone)
            year = "" if wall.year == wall_of(now, zone).year else f" {wall.year}"
            when = f"{wall:%a} {wall.day} {wall:%b}{year}, {wall:%H:%M}"
        else:
            in_full = awaited_place(draft.context) if draft.context else "sometime"
            when = in_full[0].upper() + in_full[1:]
        repeat = draft.repeat.words if draft.repeat else ""
        # "every weekday at 09:00" need not say the time again.
        parts = (
            when,
            repeat.removesuffix(f" at {when[-5:]}"),
            warnings_in_words(draft),
            insistence(draft),
            draft.priority,
            hashtags(draft.tags),
        )
        released = held_for_quiet_until(Context(self._settings, zone), draft, draft.next_at)
        return Option(
            draft,
            words=", ".join(filter(None, parts)),
            in_full=", ".join(filter(None, (in_full, repeat))),
            held_until=spell_time(released, now, zone) if released else None,
        )

    def repeats_as_worded(self, draft: Draft) -> bool:
        """Whether its first time and the words of its repeat would give the same draft again."""
        if draft.repeat and (first := local_time(draft.next_at, self.zone)):
            with suppress(Refusal):
                again = self.schedule(first.isoformat(), draft.repeat.words)
                return again is not None and self._seconds(again) == self._seconds(draft)
        return False

    def parse(self, text: str, now: float, zone: tzinfo) -> tuple[Parsed, Draft]:
        """By the built-in reader alone."""
        reading = understand(text, now, zone, self._order)
        draft, usual = reading.draft, self._settings.reminders.default_priority
        priority = draft.priority or (usual if draft.next_at or draft.context else "low")
        times = [local_time(moment, zone) for moment in draft.showings(now, zone, _FIRINGS_SHOWN)]
        anchor = reading.anchor.to_json() if reading.anchor else None
        return Parsed(draft.title, priority, anchor, draft.repeat is not None, times), draft

    def _moment(self, text: str, clock: Clock | None) -> float:
        return understand_moment(text, time.time(), self.zone, self._order, clock)

    def _intention_line(self, text: str, literal: Sequence[tuple[int, int]] = ()) -> IntentionLine:
        check_length(text)
        return IntentionLine(text, time.time(), self.zone, literal)

    def _focus_draft(self, intention: Intention) -> FocusDraft:
        if intention.seconds is None:
            return FocusDraft(intention.text, None, "Focus until you end it")
        words = f"Focus for {spell_duration(intention.seconds)}"
        if intention.ends_at:
            words = f"Focus until {wall_of(intention.ends_at, self.zone):%H:%M}"
        return FocusDraft(intention.text, write_duration(intention.seconds), words)

    def _preview(self, reading: Reading, for_the_model: bool) -> Preview:
        return Preview((self.option(reading.draft),), reading.spans, "", for_the_model)

    def _seconds(self, draft: Draft) -> list[int]:
        return [int(moment) for moment in draft.firings(self.zone, _FIRINGS_COMPARED)]
