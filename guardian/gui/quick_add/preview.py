"""What a sentence would become, in the words that quick add shows."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from guardian.engine.context import Context
from guardian.engine.delivery.holds import held_for_quiet_until
from guardian.engine.reminders.reminder import Draft, insistence
from guardian.engine.wall_clock import spell_time, wall_of
from guardian.errors import Refusal
from guardian.integrations.language_model.reader import read_with_model, wants_model
from guardian.sentences.understand import Span, Unclear, understand
from guardian.settings.date_order import date_order
from guardian.settings.file import load_settings
from guardian.settings.zones import effective_zone
from guardian.system.home import Home


@dataclass(frozen=True)
class Option:
    draft: Draft
    words: str  # "Thu 11 Mar, 17:00, every week, urgent"
    held_until: str | None  # if quiet hours would hold it


@dataclass(frozen=True)
class Preview:
    """One option; or a question, with any number of options that may have been meant."""

    options: tuple[Option, ...] = ()
    spans: tuple[Span, ...] = ()
    question: str = ""
    for_the_model: bool = False  # a language model is set, and might do better


def preview(home: Home, text: str, literal: Sequence[tuple[int, int]]) -> Preview:
    context, now = context_of(home), time.time()
    try:
        reading = understand(text, now, context.zone, date_order(context.settings), literal=literal)
    except Unclear as unclear:
        options = tuple(option_of(each.draft, context, now) for each in unclear.choices)
        return Preview(options, unclear.spans, str(unclear), wants_model(context.settings, unclear))
    except Refusal as refusal:
        return Preview(question=str(refusal))
    wanted = not literal and wants_model(context.settings, reading)
    return Preview((option_of(reading.draft, context, now),), reading.spans, "", wanted)


def preview_by_model(home: Home, text: str) -> Preview | None:
    """Sends the sentence out. None if the model finds no time in it either."""
    context, now = context_of(home), time.time()
    reading = read_with_model(text, context.settings.language_model, now, context.zone)
    return Preview((option_of(reading.draft, context, now),), reading.spans) if reading else None


def context_of(home: Home) -> Context:
    settings = load_settings(home.config)
    return Context(settings, effective_zone(settings))


def option_of(draft: Draft, context: Context, now: float) -> Option:
    if draft.next_at:
        wall = wall_of(draft.next_at, context.zone)
        year = "" if wall.year == wall_of(now, context.zone).year else f" {wall.year}"
        when = f"{wall:%a} {wall.day} {wall:%b}{year}, {wall:%H:%M}"
    else:
        when = f"Next time in {draft.context}" if draft.context else "Sometime"
    # "every weekday at 09:00" need not say the time again.
    repeat = draft.repeat and draft.repeat.words.removesuffix(f" at {when[-5:]}")
    parts = (when, repeat, insistence(draft), draft.priority)
    released = held_for_quiet_until(context, draft)
    held_until = spell_time(released, now, context.zone) if released else None
    return Option(draft, ", ".join(part for part in parts if part), held_until)
