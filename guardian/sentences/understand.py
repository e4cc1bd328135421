"""Reads a reminder from a sentence, or says what is unclear about it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, time, tzinfo

from guardian.durations import parse_duration
from guardian.engine.data.reminder import Draft
from guardian.engine.wall_clock import moment_on, wall_of
from guardian.errors import Refusal
from guardian.sentences.anchors import Absolute, Anchor, Recurring, Relative, When
from guardian.sentences.dates import seconds_of
from guardian.sentences.facts import indexes_of, is_manner
from guardian.sentences.grammar import Matcher
from guardian.sentences.phrases import find_phrases
from guardian.sentences.reading import Reading, Sentence, Span, Unclear, with_manner
from guardian.sentences.request import find_request
from guardian.sentences.resolver import resolve
from guardian.sentences.rules import GRAMMAR
from guardian.sentences.rules.warnings import MOST_WARNINGS
from guardian.sentences.tags import without_tags
from guardian.sentences.title import UNTITLED, title_of
from guardian.sentences.tokens import tokenize
from guardian.settings.date_order import DateOrder
from guardian.settings.zones import zone_named

__all__ = [
    "Reading",
    "Span",
    "Unclear",
    "understand",
    "understand_leads",
    "understand_moment",
    "understand_schedule",
    "understand_title",
]

LONGEST_SENTENCE = 1000
# Todoist's. In a sentence, they are a car and two men.
_SHORT_FORMS = {"ev": "every", "tod": "today", "tom": "tomorrow"}
_SHORT_FORM = re.compile(rf"\b(?:{'|'.join(_SHORT_FORMS)})\b", re.IGNORECASE | re.ASCII)


def understand(
    text: str,
    now: float,
    zone: tzinfo,
    date_order: DateOrder,
    *,
    literal: Sequence[tuple[int, int]] = (),
) -> Reading:
    """The characters in the `literal` ranges go into the title, whatever they say."""
    check_length(text)
    reading = Sentence(text, now, zone, date_order, literal).read()
    if reading.anchor is None and reading.draft.title == UNTITLED:
        raise Refusal('Say what to remind you of, as in "call Sam tomorrow at 5pm".')
    return reading


def understand_title(text: str, dropped: Sequence[Span] = ()) -> Draft:
    """For a reminder whose time is given apart: time words stay in the title, unless `dropped`."""
    check_length(text)
    tagged = without_tags(text)
    text = tagged.text
    tokens = tokenize(text)
    phrases = [phrase for phrase in find_phrases(tokens) if is_manner(phrase.facts)]
    facts = {name: fact for phrase in reversed(phrases) for name, fact in phrase.facts.items()}
    facts["warn_before"] = [lead for p in phrases for lead in p.facts.get("warn_before", ())]
    taken = indexes_of(phrases) | {
        index
        for index, token in enumerate(tokens)
        if any(span.start <= token.start < span.end for span in dropped)
    }
    title = title_of(text, tokens, taken | find_request(tokens, taken).words)
    return with_manner(Draft(title, tags=tagged.names), facts)


def understand_leads(text: str) -> tuple[float, ...]:
    """The seconds of each advance warning in "30m, 10m", the longest first."""
    check_length(text)
    tokens = tokenize(text.strip(" \t\n,."))
    if [token.key for token in tokens] in ([], ["never"], ["none"]):
        return ()
    leads: dict[int, tuple[float, ...]] = dict(Matcher(GRAMMAR, tokens).matches("only_leads", 0))
    if len(tokens) not in leads:
        raise Refusal(
            f"{text[:60]!r} does not say how long before: write up to {MOST_WARNINGS} lengths, "
            'as in "30m, 10m" or "1 day", or "never".'
        )
    return leads[len(tokens)]


def check_length(text: str) -> None:
    if len(text) > LONGEST_SENTENCE:
        raise Refusal(
            f"That is over {LONGEST_SENTENCE} characters: shorten it, and put the rest in the body."
        )


def understand_schedule(
    at: str | None,
    every: str | None,
    now: float,
    zone: tzinfo,
    date_order: DateOrder,
    *,
    so_far: float | None = None,
) -> Draft:
    """Like a sentence with no subject. With both, `at` is when the repeat starts.

    `so_far` is when a reminder that is being changed comes: it supplies what `every` leaves out.
    """
    first = None if at is None else _time_anchor(at, now, zone, date_order)
    if every is None:
        return resolve(first, now, zone) if first else Draft("")
    anchor = _anchor_of(every, ("every ", ""), now, zone, date_order)
    if not isinstance(rule := anchor.when, Recurring):
        raise Refusal(f'{every[:60]!r} is no repeat: write 2h, weekday or "monday 9am".')
    if first:
        start = resolve(first, now, zone)
        if start.repeat or start.next_at is None:
            raise Refusal("The start of a repeat is one time: write it as 2027-03-11T17:00.")
        # An offset fixes the start alone; a named zone holds for the whole repeat.
        timezone = anchor.timezone or (first.timezone if "/" in (first.timezone or "") else None)
        wall = wall_of(start.next_at, zone_named(timezone) if timezone else zone)
        anchor = replace(anchor, when=_starting(rule, first.when, wall), timezone=timezone)
    elif so_far is not None and anchor.timezone is None:
        anchor = replace(anchor, when=_keeping(rule, wall_of(so_far, zone)))
    return resolve(anchor, now, zone)


def understand_moment(
    text: str, now: float, zone: tzinfo, date_order: DateOrder, clock: time | None
) -> float:
    """One time. A day alone is at `clock`, unless that has passed."""
    anchor = _time_anchor(text, now, zone, date_order)
    draft, day = resolve(anchor, now, zone), anchor.when
    if draft.next_at is None or draft.repeat:
        raise Refusal(f'{text[:60]!r} is not one time: write it as "tomorrow 9" or 2h.')
    if clock and isinstance(day, Absolute) and not (day.names_a_time or seconds_of(day.shifts)):
        at_the_clock = moment_on(wall_of(draft.next_at, zone).date(), clock, zone)
        return at_the_clock if at_the_clock > now else draft.next_at
    return draft.next_at


def _time_anchor(text: str, now: float, zone: tzinfo, date_order: DateOrder) -> Anchor:
    return _exact_anchor(text) or _anchor_of(text, ("", "at ", "on ", "in "), now, zone, date_order)


def _exact_anchor(text: str) -> Anchor | None:
    """A duration such as 2h, or ISO 8601."""
    with suppress(Refusal):
        return Anchor(Relative("second", parse_duration(text)), original_phrase=text)
    try:
        wall = datetime.fromisoformat(text.strip())
    except ValueError:
        return None
    at = _date_of(wall)
    if len(text.strip()) > len("2027-03-11"):
        at = replace(at, hour=wall.hour, minute=wall.minute, second=wall.second)
    return Anchor(at, original_phrase=text, timezone=f"{wall:%z}" or None)


def _starting(rule: Recurring, said: When, wall: datetime) -> Recurring:
    start = _date_of(wall)
    if not isinstance(said, Absolute) or said.names_a_time:
        second = wall.second if rule.is_frequent else 0
        start = replace(start, hour=wall.hour, minute=wall.minute, second=second)
    return replace(_with_time_of(rule, wall), start=start)


def _keeping(rule: Recurring, wall: datetime) -> Recurring:
    rule = _with_time_of(rule, wall)
    needs_a_day = not (rule.is_frequent or rule.frequency == "daily")
    if needs_a_day and not (rule.names_days or rule.months or rule.start):
        return replace(rule, start=_date_of(wall))
    return rule


def _with_time_of(rule: Recurring, wall: datetime) -> Recurring:
    """Unless it has a time of its own, or needs none."""
    if rule.is_frequent or rule.hour is not None or rule.times:
        return rule
    return replace(rule, hour=wall.hour, minute=wall.minute)


def _date_of(wall: datetime) -> Absolute:
    return Absolute(year=wall.year, month=wall.month, day=wall.day)


def _anchor_of(
    text: str, openings: Sequence[str], now: float, zone: tzinfo, date_order: DateOrder
) -> Anchor:
    """The first opening with which every word is a time word."""
    check_length(text)
    refusal = None
    spelled = _SHORT_FORM.sub(lambda found: _SHORT_FORMS[found[0].lower()], text)
    for opening in [""] if spelled.lstrip().lower().startswith("every") else openings:
        try:
            reading = Sentence(opening + spelled, now, zone, date_order).read()
        except Unclear as error:
            refusal = refusal or error
            continue
        draft = reading.draft
        has_manner = draft.priority or draft.until_done or draft.nag or draft.warn_before
        if draft.title == UNTITLED and not has_manner and reading.anchor:
            return reading.anchor
    raise refusal or Refusal(
        f'{text[:60]!r} is not a time: write it as 2027-03-11T17:00, "friday 5pm" or 2h.'
    )
