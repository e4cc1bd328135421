"""Decides which groups say when to remind, and joins their facts.

Groups are taken in order of their claim. One that contradicts a stronger one stays in the title:
"remind me tonight about Friday's exam". Between equal claims nothing is guessed.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from guardian.sentences import vocabulary
from guardian.sentences.facts import TIME_OF_DAY, Phrase, day_of, is_manner, is_past, joined
from guardian.sentences.grammar import Facts
from guardian.sentences.groups import Claim, Group, are_two_schedules
from guardian.sentences.moments import HOURS_OF, hour_in_part, likely_hour
from guardian.sentences.tokens import Token, key_at

_OPEN_QUESTION = re.compile(r"\b(ask|find out|enquire|inquire)\b[^,;.]* (if|whether|when) [^,;.]*$")


class Selection(NamedTuple):
    facts: Facts
    used: tuple[Group, ...]
    rivals: tuple[Group, ...] = ()  # contradict what was used, with as good a claim
    doubtful: tuple[Group, ...] = ()  # were used, but may belong to the subject

    @property
    def phrases(self) -> list[Phrase]:
        return [phrase for group in self.used for phrase in group.phrases]


def select(tokens: Sequence[Token], groups: Sequence[Group]) -> Selection:
    facts: Facts = {}
    used: list[Group] = []
    rivals, doubtful = [], []
    for group in sorted(groups, key=lambda group: -group.claim):
        holders = [other for other in used if not is_manner(other.facts)]
        weaker = bool(holders) and group.claim < holders[-1].claim
        if _is_only_talk(group, facts, bool(holders)) or (
            weaker and _is_about_the_subject(tokens, group, facts, holders[0])
        ):
            continue
        if _is_asked_about(tokens, group):
            if any(other is not group and _says_when(other) for other in groups):
                continue
            doubtful.append(group)
        apart = any(are_two_schedules(tokens, holder, group) for holder in holders)
        together = None if apart else joined(facts, group.facts, adjacent=False)
        if together is None and weaker and _lends_its_day(group.facts, facts):
            facts |= day_of(group.facts)
            used.append(group._replace(claim=Claim.DESCRIBES))
        elif together is None:
            if not weaker or is_manner(group.facts):
                rivals.append(group)
        elif together != facts or not weaker:
            if _may_be_the_subjects(tokens, group, holders, facts):
                doubtful.append(group)
            facts = together
            used.append(group)
    return Selection(facts, tuple(used), tuple(rivals), tuple(doubtful))


def _says_when(group: Group) -> bool:
    return group.claim >= Claim.PLAIN and not is_manner(group.facts)


def _is_asked_about(tokens: Sequence[Token], group: Group) -> bool:
    """The days in "ask whether they deliver on Sundays"."""
    said = [token.key for token in tokens[group.start : group.end]]
    if "days_of_week" not in group.facts or group.facts.keys() & TIME_OF_DAY or "every" in said:
        return False
    return group.claim != Claim.ADDRESSED and _is_in_a_question(tokens, group)


def _is_in_a_question(tokens: Sequence[Token], group: Group) -> bool:
    return bool(_OPEN_QUESTION.search(" ".join(token.key for token in tokens[: group.start])))


def _is_only_talk(group: Group, facts: Facts, has_time: bool) -> bool:
    """Such as "yesterday's notes" or "next week's plan"."""
    if group.claim == Claim.DESCRIBES:
        day = day_of(group.facts)
        period = bool(day) and day.keys() <= {"weeks_ahead", "months_ahead", "years_ahead"}
        mention = group.phrases[0].symbol == "mention" and has_time and "clocks" not in facts
        return is_past(group.facts) or mention or period
    return group.claim == Claim.NONE or (
        has_time and group.claim == Claim.TOPIC and is_past(group.facts)
    )


def _is_about_the_subject(
    tokens: Sequence[Token], group: Group, facts: Facts, holder: Group
) -> bool:
    """It could be joined to the facts, but the request is complete without it."""
    if group.claim > Claim.TOPIC:
        return False
    if "repeats" in group.facts:  # "remind me tomorrow that it renews every month"
        return "repeats" not in facts and bool(day_of(facts) or "delay" in facts)
    if "repeats" in facts:  # "every day, revise for the exam on Friday"
        chosen = facts.keys() & {"days_of_week", "days_of_month"}
        needs_a_day = facts.get("frequency") in ("weekly", "monthly", "yearly") or len(facts) == 1
        return bool(day_of(group.facts)) and (bool(chosen) or not needs_a_day)
    if key_at(tokens, group.end) == "'s":  # "call at 8 to cancel Friday's visit"
        return holder.start < group.end and "clocks" in facts
    # "Remind me tomorrow to book a table for 7pm"
    booked = tokens[group.start].key == "for" and group.facts.keys() == {"clocks"}
    names_the_reminder = tokens[group.start - 1].key in vocabulary.REMINDER_NOUNS
    return booked and bool(day_of(facts)) and not names_the_reminder


def _lends_its_day(event: Facts, request: Facts) -> bool:
    """In "the dentist is on Friday at 3pm, remind me at 2pm", Friday holds for both."""
    if day_of(request) or not day_of(event) or request.keys() & {"delay", "repeats", "place"}:
        return False
    if "lead" in request:
        return True
    if "clocks" not in event:
        return False
    mine, theirs = (_likely_time(facts) for facts in (request, event))
    return mine < theirs


def _likely_time(facts: Facts) -> tuple[int, int]:
    if "clocks" not in facts:
        return facts["usual"].hour if "usual" in facts else HOURS_OF[facts.get("day_part")][0], 0
    time, part = facts["clocks"][0], facts.get("day_part")
    if not time.twelve_hour:
        return time.hour, time.minute
    return hour_in_part(time.hour, part) if part else likely_hour(time.hour), time.minute


def _may_be_the_subjects(
    tokens: Sequence[Token], group: Group, holders: list[Group], facts: Facts
) -> bool:
    """The day in "remind me at 5 that the rent is due on Friday", or in "gifts for Christmas"."""
    first = group.phrases[0]
    if first.symbol == "mention" and group.claim == Claim.DESCRIBES:
        return "delay" in first.facts or tokens[first.start].key in ("for", "until", "through")
    if not holders or group.claim == Claim.ADDRESSED:
        return False
    opens = holders[0].start == 0 and tokens[0].key == "at"  # "at 4 tell Sam that"
    if not (holders[0].claim == Claim.ADDRESSED or (opens and group.claim == Claim.TOPIC)):
        return False
    only_a_time = "clocks" in facts and not facts.keys() & {"repeats", "lead"} and not day_of(facts)
    topical = group.claim <= Claim.TOPIC or _is_in_a_question(tokens, group)
    return only_a_time and topical and bool(day_of(group.facts))
