"""Joins neighbouring phrases, and rates each group's claim to say when to remind."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from guardian.sentences import vocabulary
from guardian.sentences.calendar_terms import SECONDS_APART, SECONDS_IN
from guardian.sentences.dates import seconds_of
from guardian.sentences.facts import (
    MANNER,
    REPEAT_ONLY,
    TIME_OF_DAY,
    Phrase,
    is_manner,
    is_past,
    joined,
)
from guardian.sentences.grammar import Facts
from guardian.sentences.request import Request
from guardian.sentences.tokens import Token, key_at

_STATES_THE_DAY = (("it", "is"), ("it", "'s"), ("that", "its"))


class Claim(IntEnum):
    NONE = -1  # "remind me at 11 that it is Friday"
    DESCRIBES = 0  # "the 3pm train": used if nothing else is said, and kept in the title
    TOPIC = 1  # "tickets for Friday"
    PLAIN = 2
    ADDRESSED = 3  # "remind me on Friday to"


class Group(NamedTuple):
    phrases: tuple[Phrase, ...]
    facts: Facts
    claim: Claim

    @property
    def start(self) -> int:
        return self.phrases[0].start

    @property
    def end(self) -> int:
        return self.phrases[-1].end


def groups_of(tokens: Sequence[Token], phrases: Sequence[Phrase], request: Request) -> list[Group]:
    phrases = _without_activity_lengths(phrases)
    said = {name for phrase in phrases for name in phrase.facts}
    repeats = "repeats" in said or ("ongoing" in said and bool(said & TIME_OF_DAY))
    groups: list[Group] = []
    for found in phrases:
        if (phrase := _as_meant(tokens, found, request, repeats, said)) is None:
            continue
        claim = _claim(tokens, phrase, request, groups)
        if _names_the_subject(tokens, phrase, phrases):
            claim = Claim.DESCRIBES
        group = Group((phrase,), phrase.facts, claim)
        if is_manner(phrase.facts):
            groups.append(group._replace(claim=Claim.PLAIN))
        elif groups and _adjoins(tokens, groups[-1], group):
            groups[-1:] = _side_by_side(tokens, groups[-1], group)
        else:
            groups.append(group)
    return [
        group._replace(claim=Claim.DESCRIBES) if _opens_a_name(tokens, group) else group
        for group in groups
    ]


def _names_the_subject(tokens: Sequence[Token], phrase: Phrase, phrases: Sequence[Phrase]) -> bool:
    """The "weekly" of "weekly review every Friday"."""
    noun = key_at(tokens, phrase.end)
    return (
        phrase.symbol == "adjective"
        and "frequency" in phrase.facts
        and noun.isalpha()
        and noun not in vocabulary.JOINING | vocabulary.REMINDER_NOUNS
        and all(other.start != phrase.end for other in phrases)
        and any(other.start > phrase.end and "repeats" in other.facts for other in phrases)
    )


def _side_by_side(tokens: Sequence[Token], left: Group, right: Group) -> list[Group]:
    """One group if they fit together, otherwise two."""
    topical = tokens[right.start].key in vocabulary.TOPIC_MARKERS
    apart = topical or (left.claim == Claim.TOPIC and "special" in right.facts)
    facts = joined(left.facts, right.facts, adjacent=not apart)
    if right.claim == Claim.DESCRIBES:
        return [left, right]
    if facts is not None and left.claim != Claim.DESCRIBES:
        return [Group(left.phrases + right.phrases, facts, left.claim)]
    claim = min(right.claim, Claim.TOPIC) if topical else max(right.claim, left.claim)
    return [left, right._replace(claim=claim)]


def _opens_a_name(tokens: Sequence[Token], group: Group) -> bool:
    """As in "watch Monday night football"."""
    return (
        group.claim != Claim.ADDRESSED
        and group.facts.keys() == {"day_of_week", "day_part"}
        and 0 < group.start == group.end - 2 < len(tokens) - 2
        and tokens[group.end].key.isalpha()
        and tokens[group.end].key not in vocabulary.JOINING
    )


def _as_meant(
    tokens: Sequence[Token], phrase: Phrase, request: Request, repeats: bool, said: set[str]
) -> Phrase | None:
    """Some phrases mean one thing in a repeat, and another or nothing elsewhere."""
    facts, lasting = phrase.facts, tokens[phrase.start].key == "for"
    if length := facts.get("length"):
        addressed = phrase.start in request.addressed
        if lasting and (repeats or (addressed and "clocks" in said and length.unit == "day")):
            return phrase._replace(facts={"lasts": length, "repeats": True})
        if addressed:
            return phrase._replace(facts={"delay": length})
        alone = not lasting and said <= MANNER | {"length"}  # "tea 5 min"
        return phrase._replace(facts={"delay": length}, symbol="mention") if alone else None
    if not facts.keys() & REPEAT_ONLY:
        return phrase
    if repeats:
        return phrase._replace(facts=facts | {"repeats": True})
    if "days_of_week" in facts:  # "away Monday to Friday"
        return phrase._replace(facts={"day_of_week": facts["days_of_week"][0]})
    if "start" in facts:
        return phrase._replace(facts=facts["start"])
    if "until" in facts and "ongoing" not in facts:  # "hold it until 5" is a weak hint
        return phrase._replace(facts=facts["until"], symbol="mention")
    return None


def _claim(
    tokens: Sequence[Token], phrase: Phrase, request: Request, earlier: list[Group]
) -> Claim:
    before, after = key_at(tokens, phrase.start - 1), key_at(tokens, phrase.end)
    first = tokens[phrase.start].key
    if after == "'s" or phrase.symbol == "mention":
        addressed = phrase.start in request.addressed and after != "'s"
        return Claim.ADDRESSED if addressed else Claim.DESCRIBES
    if phrase.start in request.addressed:
        return Claim.ADDRESSED
    if phrase.symbol == "exception":
        return Claim.PLAIN
    if before in vocabulary.DETERMINERS - {"that", "her", "'s"} and first not in vocabulary.JOINING:
        return Claim.DESCRIBES
    if (
        (key_at(tokens, phrase.start - 2), before) in _STATES_THE_DAY
        and any(group.claim == Claim.ADDRESSED for group in earlier)
        and "clocks" not in phrase.facts
    ):
        return Claim.NONE
    since = earlier[-1].end if earlier else phrase.start
    between = {token.key for token in tokens[since : phrase.start + 1]}
    topical = between & vocabulary.TOPIC_MARKERS or before in ("about", "of", "to")
    return Claim.TOPIC if topical or is_past(phrase.facts) else Claim.PLAIN


def _adjoins(tokens: Sequence[Token], left: Group, right: Group) -> bool:
    if is_manner(left.facts) or are_two_schedules(tokens, left, right):
        return False
    gap = tokens[left.end : right.start]
    return all(token.key in (",", "-", "(", "of", ".", "and", "or") for token in gap)


def are_two_schedules(tokens: Sequence[Token], one: Group, other: Group) -> bool:
    """As in "daily for a week, then every other day" and "every Monday and the 1st"."""
    left, right = sorted((one, other), key=lambda group: group.start)
    link = key_at(tokens, right.start - 1)
    if link == "then":
        return all(group.facts.keys() & {"frequency", "days_of_week"} for group in (left, right))
    return link == "and" and any(
        "days_of_week" in weekly.facts and monthly.facts.keys() & {"day", "days_of_month"}
        for weekly, monthly in ((left, right), (right, left))
    )


def _without_activity_lengths(phrases: Sequence[Phrase]) -> list[Phrase]:
    """As in "walk for 20 minutes every day" does not end after 20 minutes."""
    strides = [
        SECONDS_APART[phrase.facts["frequency"]] * phrase.facts.get("interval", 1)
        for phrase in phrases
        if phrase.facts.get("frequency") in SECONDS_APART
    ]
    repeat_at = min((p.start for p in phrases if "repeats" in p.facts), default=None)

    def is_activity(phrase: Phrase) -> bool:
        if repeat_at is None:
            return False
        if "count" in phrase.facts:  # "jump 10 times every morning"
            return phrase.start < repeat_at
        if phrase.facts.get("until", {}).keys() == {"clocks"}:  # "every day, study until 9"
            return not strides
        length = phrase.facts.get("length")
        if length is None or length.unit not in SECONDS_IN:
            return False
        return not strides or seconds_of((length,)) <= max(strides)

    return [phrase for phrase in phrases if not is_activity(phrase)]
