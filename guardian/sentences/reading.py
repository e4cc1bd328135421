"""Runs the reader's steps on one sentence. The outcome is a `Reading`, or it is `Unclear`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import tzinfo
from typing import Literal

from guardian.engine.data.reminder import NAG_EVERY, Draft
from guardian.engine.wall_clock import wall_of
from guardian.errors import Refusal
from guardian.sentences import vocabulary
from guardian.sentences.anchoring import in_order, when_of
from guardian.sentences.anchors import Absolute, Anchor, When
from guardian.sentences.coming_back import find_return
from guardian.sentences.conditions import Conditions, with_what_it_rules_out
from guardian.sentences.facts import REPEAT_ONLY, day_of, indexes_of, is_manner
from guardian.sentences.foreign import looks_foreign
from guardian.sentences.grammar import Facts
from guardian.sentences.groups import Claim, Group, groups_of
from guardian.sentences.hints import hint_of
from guardian.sentences.leftovers import find_leftover, find_unread_answer, find_unread_time
from guardian.sentences.moments import Past
from guardian.sentences.phrases import find_context, find_phrases
from guardian.sentences.request import find_request
from guardian.sentences.resolver import resolve
from guardian.sentences.selection import Selection, select
from guardian.sentences.tags import without_tags
from guardian.sentences.title import title_of
from guardian.sentences.tokens import key_at, tokenize
from guardian.settings.date_order import DateOrder

Role = Literal["time", "repeat", "priority", "context"]

_MOST_CHOICES = 4
_REPEAT_FACTS = REPEAT_ONLY - {"ongoing"} | {"repeats", "until_done", "nag"}


@dataclass(frozen=True, slots=True)
class Span:
    """Characters of the sentence that were taken for something other than the title."""

    start: int
    end: int
    role: Role


@dataclass(frozen=True, slots=True)
class Reading:
    draft: Draft
    anchor: Anchor | None
    spans: tuple[Span, ...]


class Unclear(Refusal):
    """`spans` are the words at fault; `choices` are readings that may have been meant."""

    def __init__(
        self, message: str, spans: Iterable[Span] = (), choices: Iterable[Reading] = ()
    ) -> None:
        super().__init__(message)
        self.spans, self.choices = tuple(spans), tuple(choices)


class Sentence:
    def __init__(
        self,
        text: str,
        now: float,
        zone: tzinfo,
        date_order: DateOrder,
        literal: Sequence[tuple[int, int]] = (),
    ) -> None:
        self._said, self._now, self._zone, self._date_order = text, now, zone, date_order
        self._literal, self._tagged = literal, without_tags(text, literal)
        self._text = text = self._tagged.text
        self._tokens = tokens = tokenize(text, literal)
        phrases = find_phrases(tokens)
        context = find_context(text, tokens, phrases)
        back = find_return(tokens, phrases, context)
        if back and not (context and context.end <= back.phrase.start):
            context = back.phrase
        self._unseen_return = back.phrase if back and back.unseen else None
        if context:
            apart = [p for p in phrases if p.end <= context.start or p.start >= context.end]
            phrases = sorted([*apart, context], key=lambda phrase: phrase.start)
        self._phrases, self._read = phrases, indexes_of(phrases)
        self._request = find_request(tokens, self._read)
        self._groups = groups_of(tokens, phrases, self._request)

    @property
    def asks_to_be_reminded(self) -> bool:
        """In so many words, or by a time that is not that of its subject."""
        claims = (group.claim for group in self._groups)
        return bool(self._request.addressed) or any(claim >= Claim.PLAIN for claim in claims)

    def read(self) -> Reading:
        selection = select(self._tokens, self._groups)
        self._refuse_another_language(selection)
        self._refuse_an_unseen_return(selection)
        self._refuse_a_condition(selection)
        self._refuse_leftovers(selection)
        if selection.rivals:
            raise self._contradiction(selection)
        try:
            reading = self._reading(selection)
        except Refusal as refusal:
            choices = self._still_to_come(selection) if isinstance(refusal, Past) else []
            manner = [
                g for g in selection.used if is_manner(g.facts) and "warn_before" not in g.facts
            ]
            choices = _distinct(choices + self._attempt(select(self._tokens, manner)))
            raise Unclear(str(refusal), self._spans(selection.used), choices) from None
        if selection.doubtful:
            rest = [group for group in self._groups if group not in selection.doubtful]
            choices = _distinct([*self._attempt(select(self._tokens, rest)), reading])
            if len(choices) > 1:
                words = self._words(selection.doubtful)
                raise Unclear(
                    f'"{words}" may be when to remind you, or part of the subject: '
                    'write "remind me" before it, or put it in quotes.',
                    self._spans(selection.doubtful),
                    choices,
                )
        self._refuse_a_mere_number(selection, reading)
        return reading

    def _refuse_another_language(self, selection: Selection) -> None:
        if looks_foreign(self._tokens):
            raise Unclear(
                "That does not look like English, so its time may be misread: "
                "write the time in English, and put the other words in quotes.",
                choices=self._attempt(selection),
            )

    def _refuse_a_condition(self, selection: Selection) -> None:
        """The choice leaves the clause in the title: read as a time, it may say the opposite."""
        found = Conditions(self._tokens, self._phrases, selection.phrases, selection.facts).find()
        if found:
            span, words = self._quoted(found)
            raise Unclear(
                f'"{words}" is an exception or a condition that cannot be followed: '
                "reword it, or put it in quotes if it belongs to the subject.",
                [span],
                self._attempt_without(
                    self._quoted(with_what_it_rules_out(found, self._phrases))[0]
                ),
            )

    def _refuse_an_unseen_return(self, selection: Selection) -> None:
        """The next return to the desk may well be from a coffee, days before the holiday."""
        if unseen := [group for group in selection.used if self._unseen_return in group.phrases]:
            rest = [group for group in self._groups if group not in unseen]
            raise Unclear(
                f'"{self._words(unseen)}" is not something this computer can tell: name a day '
                'or a time, or write "when I\'m back" for your next return to the desk.',
                self._spans(unseen),
                [*self._attempt(select(self._tokens, rest)), *self._attempt(selection)],
            )

    def _refuse_a_mere_number(self, selection: Selection, reading: Reading) -> None:
        """Nothing tells "tomorrow 7 gym" from "tomorrow 7 chicken thighs"."""
        for phrase in selection.phrases:
            number, *rest = self._tokens[phrase.end - 1 :]
            bare = phrase.symbol == "lone_hour" and phrase.end == phrase.start + 1
            if not (bare and rest and (number.key.isalpha() or len(number.text) <= 2)):
                continue
            if rest[0].is_mark or rest[0].key in vocabulary.JOINING or phrase.end in self._read:
                continue
            span = Span(number.start, number.end, "time")
            raise Unclear(
                f'"{number.text}" may be the hour, or part of the subject: '
                'write "at" before it, or put it in quotes.',
                [span],
                [reading, *self._attempt_without(span)],
            )

    def _reading(self, selection: Selection) -> Reading:
        hint = hint_of(self._tokens, self._read, selection.facts)
        facts = in_order(selection.facts | hint, self._date_order)
        when = when_of(facts, wall_of(self._now, self._zone))
        anchor = None
        if when:
            timed = [group for group in selection.used if not is_manner(group.facts)]
            confidence = self._confidence(when, selection)
            anchor = Anchor(when, confidence, self._words(timed), facts.get("timezone"))
        draft = resolve(anchor, self._now, self._zone) if anchor else Draft("")
        taken = [group for group in selection.used if group.claim != Claim.DESCRIBES]
        removed = indexes_of(
            phrase for group in taken for phrase in group.phrases if not self._is_subject(group)
        )
        title = title_of(self._text, self._tokens, removed | self._request.words)
        draft = with_manner(replace(draft, title=title, tags=self._tagged.names), facts)
        tags = (Span(tag.start, tag.end, "priority") for tag in self._tagged.tags)
        spans = sorted((*self._spans(selection.used), *tags), key=lambda span: span.start)
        return Reading(draft, anchor, tuple(spans))

    def _is_subject(self, group: Group) -> bool:
        """As in "Friday is bin day"."""
        return group.claim != Claim.ADDRESSED and key_at(self._tokens, group.end) == "is"

    def _confidence(self, when: When, selection: Selection) -> float:
        guessed = isinstance(when, Absolute) and (
            when.twelve_hour or (when.weeks_ahead == 1 and when.day_of_week is not None)
        )
        passed_over = len(selection.used) < len(self._groups)
        return 0.7 if guessed or passed_over or "either_order" in selection.facts else 0.9

    def _attempt(self, selection: Selection) -> list[Reading]:
        try:
            return [self._reading(selection)]
        except Refusal:
            return []

    def _attempt_without(self, span: Span) -> list[Reading]:
        literal = [*self._literal, (span.start, span.end)]
        other = Sentence(self._said, self._now, self._zone, self._date_order, literal)
        return other._attempt(select(other._tokens, other._groups))

    def _quoted(self, indexes: range) -> tuple[Span, str]:
        start, end = self._tokens[indexes[0]].start, self._tokens[indexes[-1]].end
        return Span(start, end, "time"), " ".join(self._text[start:end].split())

    def _refuse_leftovers(self, selection: Selection) -> None:
        left = find_leftover(self._tokens, self._read, indexes_of(selection.phrases))
        if is_manner(selection.facts):
            left = left or find_unread_answer(self._tokens, self._request)
        if not (left or selection.rivals):
            left = find_unread_time(self._tokens, self._phrases, selection.phrases, selection.facts)
        if left:
            span, words = self._quoted(left)
            # "Before next week" must not be offered for next week.
            changes_it = left[-1] in indexes_of(selection.phrases)
            choices = self._attempt_without(span) if changes_it else self._attempt(selection)
            raise Unclear(
                f'"{words}" looks like a time, but not one that can be read: '
                "reword it, or put it in quotes if it belongs to the subject.",
                [span],
                () if selection.rivals else choices,
            )

    def _contradiction(self, selection: Selection) -> Unclear:
        rivals = selection.rivals[:_MOST_CHOICES]
        choices = self._attempt(selection)
        for rival in rivals:
            first = rival._replace(claim=Claim.ADDRESSED)
            choices += self._attempt(select(self._tokens, [first, *selection.used]))
        manner = is_manner(rivals[0].facts)
        held = [group for group in selection.used if is_manner(group.facts) == manner]
        return Unclear(
            f'"{self._words(held)}" and "{self._words(rivals[:1])}" do not agree: keep one, '
            "or put the other in quotes if it belongs to the subject.",
            self._spans([*held, *rivals]),
            _distinct(choices),
        )

    def _still_to_come(self, selection: Selection) -> list[Reading]:
        """The same date in a later year, or the same time on a later day."""
        facts, day = selection.facts, day_of(selection.facts)
        dropped = {"year", "years_ahead", "weeks_ahead", "months_ahead"} & day.keys() or day.keys()
        rest = {name: value for name, value in facts.items() if name not in dropped}
        return self._attempt(selection._replace(facts=rest))

    def _spans(self, groups: Iterable[Group]) -> tuple[Span, ...]:
        phrases = sorted((p for group in groups for p in group.phrases), key=lambda p: p.start)
        return tuple(
            Span(self._tokens[p.start].start, self._tokens[p.end - 1].end, _role(p.facts))
            for p in phrases
        )

    def _words(self, groups: Iterable[Group]) -> str:
        parts = (self._text[span.start : span.end] for span in self._spans(groups))
        return " ".join(" ".join(parts).split())


def with_manner(draft: Draft, facts: Facts) -> Draft:
    return replace(
        draft,
        priority=facts.get("priority"),
        until_done="until_done" in facts,
        nag="nag" in facts,
        nag_every=facts.get("nag_every", NAG_EVERY),
        warn_before=tuple(sorted(set(facts.get("warn_before", ())), reverse=True)),
    )


def _role(facts: Facts) -> Role:
    if "place" in facts:
        return "context"
    if "priority" in facts:
        return "priority"
    return "repeat" if facts.keys() & _REPEAT_FACTS else "time"


def _distinct(readings: Iterable[Reading]) -> list[Reading]:
    return list({replace(reading.draft, title=""): reading for reading in readings}.values())
