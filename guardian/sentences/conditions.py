"""Finds an exception or a condition that no phrase took, and that bears on the time that was read.

"Every Monday except in term time" has one. "Buy everything except milk tomorrow" has none.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from guardian.sentences import vocabulary
from guardian.sentences.facts import TIME_OF_DAY, Phrase, day_of, indexes_of, is_manner
from guardian.sentences.grammar import Facts, Matcher
from guardian.sentences.rules import GRAMMAR
from guardian.sentences.tokens import Token, is_boundary, key_at
from guardian.sentences.vocabulary import CHOOSING, word_set

_OF_TIME = (
    vocabulary.DAY_NOUNS
    | vocabulary.TIME_WORDS
    | vocabulary.MONTH_WORDS - {"may"}
    | word_set("morning mornings afternoon afternoons evening evenings night nights hours")
)
_OPENING_A_CLAUSE = word_set("if when whenever while during")
_LEADING_UP = (
    vocabulary.PREPOSITIONS | vocabulary.DETERMINERS | CHOOSING | word_set("for it this : #int")
)
_LINKING = word_set("but and though just only also then")
_PARTING = word_set(", ; ( - . but though")
_PLACED = word_set("day_part days_of_week days_of_month")
_DAYS = word_set("special day day_of_week days_of_week holiday")
_ALWAYS = ("", "needed", "necessary", "possible")  # after "if"
_LEFT_OUT = word_set("off excluded excepted aside skipped")
# Where one is and what the weather does hold for whole days, unlike "when I'm tired".
_STATE = re.compile(
    r"((im|i am|we are|were) (not|in|at|on|away|home|off|abroad|travell?ing|working)"
    r"|its|it 's|it is|it isnt|it rains|it snows)\b(?! bed| time| done| ready)"
)


def with_what_it_rules_out(clause: range, phrases: Sequence[Phrase]) -> range:
    """The words to leave unread, so that what is offered is not the opposite of what was said."""
    timed = [phrase for phrase in phrases if not is_manner(phrase.facts)]
    if any("repeats" in phrase.facts and phrase.end <= clause.start for phrase in timed):
        # "Daily unless it rains, or on Mondays" is not every Monday.
        ends = (phrase.end for phrase in timed if phrase.facts.keys() & _DAYS)
        return range(clause.start, max([clause.stop, *ends]))
    # "Next week except Monday" would be Monday, so no time can stand.
    inside = {name for phrase in timed if phrase.start in clause for name in phrase.facts}
    rest = {name for phrase in timed if phrase.start not in clause for name in phrase.facts}
    guessed = any(inside & names and not rest & names for names in (TIME_OF_DAY, _DAYS))
    if not guessed or "repeats" in rest:
        return clause
    return range(min(clause.start, timed[0].start), max(clause.stop, timed[-1].end))


class _Clause(NamedTuple):
    opener: str  # "except"
    words: list[str]  # after the opener
    start: int  # of those
    later: bool  # than some of the time that was read
    beside: bool  # straight after that time
    apart: bool  # that, or after a comma or a "but"
    of_time: bool  # it holds a word of time


class Conditions:
    """`used` are the phrases that gave the `facts`."""

    def __init__(
        self,
        tokens: Sequence[Token],
        phrases: Sequence[Phrase],
        used: Sequence[Phrase],
        facts: Facts,
    ) -> None:
        self._tokens, self._facts = tokens, facts
        self._used = [phrase for phrase in used if not is_manner(phrase.facts)]
        self._taken, self._given = indexes_of(used), indexes_of(self._used)
        self._times = {p.start: p for p in phrases if not is_manner(p.facts)}
        self._repeats = "repeats" in facts

    def find(self) -> range | None:
        if not self._used:
            return None
        matcher = Matcher(GRAMMAR, self._tokens)
        for start in range(len(self._tokens)):
            if start in self._taken or not is_boundary(self._tokens, start):
                continue
            if self._repeats and min(self._given) < start and self._is_left_out(start):
                return range(start, self._end_of_clause(start + 1))
            for end, kind in sorted(matcher.matches("caveat", start), reverse=True):
                if is_boundary(self._tokens, end) and self._bears(kind, start, end):
                    return range(start, self._end_of_clause(end))
        found = (
            *map(self._rest_of_an_exception, self._used),
            *map(self._remark_on_days, self._used),
        )
        return next(filter(None, found), None)

    def _bears(self, kind: str, start: int, end: int) -> bool:
        """The words from `start` to `end` open a clause of this kind."""
        words = range(end, self._end_of_clause(end))
        beside = self._follows_the_time(start)
        clause = _Clause(
            self._key(start),
            [self._key(n) for n in words],
            end,
            later=min(self._given) < start,
            beside=beside,
            apart=beside or self._key(start - 1) in _PARTING,
            of_time=any(map(self._is_of_time, words)),
        )
        match kind:
            case "exception":
                return self._exception_bears(clause)
            case "negation":
                return self._key(start - 1) != "or" and self._negation_bears(clause)
            case "skipping":
                return self._skipping_bears(clause, then=self._key(start - 1) == "then")
            case "limit":
                asks = any(self._key(n) in vocabulary.ASKING for n in range(start))
                return self._limit_bears(clause, asks=asks)
            case "counting":  # "every 3 days after I last ran", unlike "daily after I wake"
                plain = self._facts.get("frequency") == "daily" or self._facts.keys() & _PLACED
                return self._repeats and beside and ("interval" in self._facts or not plain)
            case "end":
                return self._repeats and clause.later and start not in self._times
        return True

    def _exception_bears(self, clause: _Clause) -> bool:
        hour = not {"early", "late"}.isdisjoint(clause.words)
        return (
            self._governs_a_time(clause.start)
            or (clause.beside and (hour or self._repeats))
            or (clause.later and clause.of_time)
        )

    def _negation_bears(self, clause: _Clause) -> bool:
        if clause.words[:1] == ["to"]:
            return False
        if clause.start in self._times or (clause.later and clause.apart and clause.of_time):
            return True
        near = clause.later and (clause.apart or self._repeats)
        return near and self._governs_a_time(clause.start)

    def _skipping_bears(self, clause: _Clause, *, then: bool) -> bool:
        """These are verbs and nouns too: "stop at 5", "skip rope", "the bar at 8"."""
        time = self._times.get(clause.start)
        if time and clause.opener == "avoid" and day_of(time.facts):
            return self._is_of_time(clause.start)
        if not clause.later or (time and "clocks" in time.facts and clause.opener != "skip"):
            return False
        if self._repeats and clause.apart and (then or clause.of_time):
            return True
        if clause.opener == "but" and not self._repeats:
            return clause.beside and clause.words == ["one"]
        return (self._repeats or clause.apart) and self._governs_a_time(clause.start)

    def _limit_bears(self, clause: _Clause, *, asks: bool) -> bool:
        opener, first = clause.opener, "".join(clause.words[:1])
        if not self._repeats:
            return clause.beside and (opener == "only" or (opener == "if" and clause.of_time))
        opens = clause.start == 1
        if opener in ("if", "when", "whenever", "while", "whilst") and not asks:
            state = _STATE.match(" ".join(clause.words))
            placed = clause.beside or opens or (clause.later and opener != "if")
            if (state and placed) or (opens and opener == "if" and first not in _ALWAYS):
                return True
        # "Every morning when I wake up" and "at 8 while cooking" leave out no day.
        within = (opener == "when" and "day_part" in self._facts) or (
            opener == "while" and first.endswith("ing") and self._facts.keys() & TIME_OF_DAY
        )
        if within or first in _ALWAYS:
            return clause.of_time and clause.beside
        of_time = clause.of_time and not asks and clause.words != ["the", "day"]
        return clause.beside or opener == "only" or (clause.later and of_time)

    def _is_left_out(self, index: int) -> bool:
        """As in "weekends off" and "holidays are excluded"."""
        key, verb = self._key(index), self._key(index + 1) in ("is", "are")
        days = key.removesuffix("s") in _OF_TIME and key != "day"
        return days and self._key(index + 1 + verb) in _LEFT_OUT

    def _rest_of_an_exception(self, phrase: Phrase) -> range | None:
        """It goes on past what was read: "except weekends and holidays"."""
        if not phrase.facts.keys() & {"not_on", "left_out"}:
            return None
        parted = self._key(phrase.end) == ","
        start = phrase.end + parted
        if time := self._times.get(start):
            weekdays = "days_of_week" in time.facts and time.symbol != "exception" and not parted
            if self._facts.get("frequency") in ("monthly", "yearly"):
                return None
            narrows = (weekdays or day_of(time.facts)) and self._key(start) != "every"
            return range(phrase.start, time.end) if narrows else None
        listed = self._key(start) in ("and", "or", "nor")
        end = self._end_of_clause(start + listed)
        goes_on = self._governs_a_time(start + listed) or (
            listed and any(map(self._is_of_time, range(start, end)))
        )
        return range(start, end) if goes_on else None

    def _remark_on_days(self, phrase: Phrase) -> range | None:
        """In "swim every day, I rest on Sundays", those days may be the ones to leave out."""
        earlier = [other for other in self._used if other.end <= phrase.start]
        whole = any(
            "days_of_week" in other.facts
            or other.facts.get("frequency") in ("minutely", "hourly", "daily")
            or other.facts.keys() >= {"repeats", "day_part"}
            for other in earlier
        )
        if not (whole and (day_of(phrase.facts) or "days_of_week" in phrase.facts)):
            return None
        end = self._end_of_clause(phrase.start)
        if self._key(phrase.end) in _LEFT_OUT:
            return range(phrase.start, phrase.end + 1)
        between = range(earlier[-1].end, phrase.start)
        parted = [n for n in between if self._key(n) in _PARTING]
        start = parted[-1] + 1 if parted else between.start
        remarked = any(map(self._is_a_title_word, range(start, end if parted else phrase.start)))
        # Some word that is not known stands before the days: "every day sans Fridays".
        unlinked = not parted and self._key(phrase.start) not in _LEADING_UP
        titled = unlinked or any(map(self._is_a_title_word, range(start)))
        return range(start, end) if titled and remarked and "start" not in phrase.facts else None

    def _key(self, index: int) -> str:
        return key_at(self._tokens, index)

    def _is_a_title_word(self, index: int) -> bool:
        key = self._key(index)
        small = key in _LEADING_UP | _LINKING or key in ("remind", "me", "please")
        return key.isalpha() and not small and index not in self._taken

    def _follows_the_time(self, index: int) -> bool:
        index -= 1
        while index >= 0 and index not in self._given:
            passable = index in self._taken or self._tokens[index].is_mark
            if not (passable or self._key(index) in _LINKING):
                return False
            index -= 1
        return index >= 0

    def _is_of_time(self, index: int) -> bool:
        """As "summer" is in "in summer", but not in "summer clothes"."""
        time = self._times.get(index)
        end = time.end if time else index + 1
        following = self._key(end)
        if following == "'s" or not (time or self._key(index) in _OF_TIME):
            return False
        if time:
            return "length" not in time.facts
        goes_on = following in vocabulary.JOINING | _OF_TIME | _LEFT_OUT | {"of", "time", "break"}
        return goes_on or not following.isalpha()

    def _governs_a_time(self, index: int) -> bool:
        """Whether the words from here are a time, or a clause that says when."""
        chosen = False
        while not (self._is_of_time(index) or self._key(index) in _OPENING_A_CLAUSE):
            if self._key(index) not in _LEADING_UP:  # "the first one"
                return chosen and self._key(index) in ("", ",", ".", ")", "one", "time")
            chosen = chosen or self._key(index) in CHOOSING | {"this"}
            index += 1
        return True

    def _end_of_clause(self, start: int) -> int:
        """It holds the times that it opens with or lists, and stops before any other."""
        end, only_small = start, True
        while end < len(self._tokens) and self._key(end) not in (",", ";", ".", ")", "!", "?"):
            if end in self._taken and not (only_small and end in self._times):
                break
            time = self._times.get(end)
            listed = self._key(end) in ("and", "or", "nor") and self._key(end + 1) != "every"
            only_small = listed or (only_small and not time and self._key(end) in _LEADING_UP)
            end = time.end if time else end + 1
        return end
