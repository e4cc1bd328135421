"""Reads what someone means to do now, and for how long: "focus on the report for 25 minutes"."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import tzinfo

from guardian.durations import HOUR
from guardian.engine.wall_clock import wall_of
from guardian.sentences import vocabulary
from guardian.sentences.anchoring import when_of
from guardian.sentences.anchors import Anchor
from guardian.sentences.calendar_terms import SECONDS_IN
from guardian.sentences.dates import seconds_of
from guardian.sentences.facts import TIME_OF_DAY, Phrase, indexes_of
from guardian.sentences.grammar import Facts, Matcher
from guardian.sentences.phrases import find_phrases
from guardian.sentences.reading import Role, Sentence, Span, Unclear
from guardian.sentences.resolver import resolve
from guardian.sentences.rules import GRAMMAR
from guardian.sentences.title import UNTITLED, title_of
from guardian.sentences.tokens import is_boundary, key_at, tokenize

_FURTHEST_END = 12 * HOUR  # beyond this, "until 09:00" names a time that has passed


@dataclass(frozen=True, slots=True)
class Intention:
    text: str  # may be empty
    seconds: float | None
    ends_at: float | None  # if the end was said, and not the length
    spans: tuple[Span, ...]


class IntentionLine:
    def __init__(
        self, text: str, now: float, zone: tzinfo, literal: Sequence[tuple[int, int]] = ()
    ) -> None:
        self._text, self._now, self._zone, self._literal = text, now, zone, literal
        self._tokens = tokenize(text, literal)
        self._matcher = Matcher(GRAMMAR, self._tokens)
        lengths = [*self._lengths(), *self._ends()]
        self._length = max(lengths, key=lambda p: (p.end, -p.start), default=None)
        self._opening = self._find_opening()

    def is_stated(self) -> bool:
        """Whether it says by itself that it is an intention for now, and is no reminder."""
        if not self._opening or ("needs_length" in self._opening[0].facts and not self._length):
            return False
        length = [self._span(self._length, "time")] if self._length else []
        literal = [*self._literal, *((span.start, span.end) for span in length)]
        return not Sentence(self._text, self._now, self._zone, "dmy", literal).asks_to_be_reminded

    def read(self) -> Intention:
        length = [self._length] if self._length else []
        removed = indexes_of([*self._opening, *length])
        for start in range(len(self._tokens)):
            for end, _ in self._matcher.matches("at_once", start):
                if end == len(self._tokens) or end in removed:
                    removed.update(range(start, end))
        text = title_of(self._text, self._tokens, removed)
        spans = [self._span(phrase, "context") for phrase in self._opening]
        spans += [self._span(phrase, "time") for phrase in length]
        seconds, ends_at = self._seconds_and_end(length[0]) if length else (None, None)
        return Intention(
            "" if text == UNTITLED and text not in self._text else text,
            seconds,
            ends_at,
            tuple(sorted(spans, key=lambda span: span.start)),
        )

    def _lengths(self) -> Iterator[Phrase]:
        """Not those of "the 5 minute talk" or "cut it to 5 minutes"."""
        tokens = self._tokens
        for start, token in enumerate(tokens):
            before = key_at(tokens, start - 1)
            for end, length in self._matcher.matches("focus_length", start):
                whole = is_boundary(tokens, start) and is_boundary(tokens, end)
                if not whole or length.unit not in SECONDS_IN:
                    continue
                leads = start == 0 or (before == "focus" and start == 1)
                describes = tokens[end - 1].key in ("second", "minute", "hour")
                closes = end == len(tokens) or tokens[end].is_mark or tokens[end].key == "on"
                if token.key == "for":
                    fits = closes or leads or not (describes or tokens[end].key == "of")
                else:
                    tied = before in vocabulary.JOINING | vocabulary.DETERMINERS or before == "of"
                    fits = (closes and not tied) or (leads and not describes)
                if fits:
                    yield Phrase(start, end, "length", {"length": length})

    def _ends(self) -> Iterator[Phrase]:
        for phrase in find_phrases(self._tokens):
            until: Facts = phrase.facts.get("until", {})
            if until.keys() & TIME_OF_DAY and until.keys() <= TIME_OF_DAY | {"special"}:
                yield phrase
        for start in range(len(self._tokens)):
            for end, facts in self._matcher.matches("focus_end", start):
                yield Phrase(start, end, "focus_end", facts)

    def _find_opening(self) -> list[Phrase]:
        """The length may stand before it or inside it: "focus for an hour on"."""
        length = indexes_of([self._length] if self._length else [])
        first = 0
        while first in length or (first and key_at(self._tokens, first) in (",", ":")):
            first += 1
        found = self._matcher.matches("intending", first)
        if not found:
            return []
        end, facts = max(found, key=lambda match: match[0])
        opening, after = Phrase(first, end, "intending", facts), end
        while after in length:
            after += 1
        if key_at(self._tokens, after) == "on":
            if after == end:
                return [opening._replace(end=end + 1)]
            return [opening, Phrase(after, after + 1, "intending", facts)]
        closes = key_at(self._tokens, after) in ("", ":", ",", "-", ".", "!")
        closes = closes or bool(self._matcher.matches("at_once", after))
        alone = "needs_on" not in facts and is_boundary(self._tokens, end)
        return [opening] if alone and (closes or after > end) else []

    def _seconds_and_end(self, phrase: Phrase) -> tuple[float, float | None]:
        spans = [self._span(phrase, "time")]
        if "length" in phrase.facts:
            if (seconds := seconds_of((phrase.facts["length"],))) <= 0:
                raise Unclear('That is no length: give one such as "for 25 minutes".', spans)
            return seconds, None
        when = when_of(phrase.facts["until"], wall_of(self._now, self._zone))
        ends_at = resolve(Anchor(when), self._now, self._zone).next_at if when else None
        if ends_at is None or ends_at - self._now > _FURTHEST_END:
            raise Unclear("That is not within the next 12 hours: name an end that is.", spans)
        return max(1, round(ends_at - self._now)), ends_at

    def _span(self, phrase: Phrase, role: Role) -> Span:
        return Span(self._tokens[phrase.start].start, self._tokens[phrase.end - 1].end, role)
