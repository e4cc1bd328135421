"""Finds an exception or a condition that no phrase took, and that bears on the time that was read.

"Every Monday except in term time" has one. "Buy everything except milk tomorrow" has none.
"""

from collections.abc import Sequence

from guardian.sentences import vocabulary
from guardian.sentences.facts import Phrase, day_of, indexes_of, is_manner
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
_LEFT_OUT = word_set("off excluded excepted aside skipped")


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
        key, beside = self._key(start), self._follows_the_time(start)
        comes_later = min(self._given) < start
        clause = [self._key(n) for n in range(end, self._end_of_clause(end))]
        of_time = any(self._is_of_time(n) for n in range(end, end + len(clause)))
        match kind:
            case "exception":
                if self._governs_a_time(end):
                    return True
                hour = beside and not {"early", "late"}.isdisjoint(clause)
                return hour or (beside and self._repeats) or (comes_later and of_time)
            case "negation":
                opens = comes_later and (beside or self._key(start - 1) in _PARTING)
                if self._key(start - 1) == "or" or self._key(end) == "to":
                    return False
                governs = (opens or (comes_later and self._repeats)) and self._governs_a_time(end)
                return end in self._times or governs or (opens and of_time)
            case "skipping":
                time = self._times.get(end)
                if not comes_later or (time and "clocks" in time.facts and key != "skip"):
                    return False
                if key == "but" and end in self._given and not self._repeats:
                    return False
                opens = beside or self._key(start - 1) in _PARTING
                return (self._repeats or opens) and (
                    self._governs_a_time(end) or (opens and self._repeats and of_time)
                )
            case "limit":
                # "Every morning when I wake up" only says where in the morning.
                within = key == "when" and "day_part" in self._facts
                if within or clause[:1] in ([], ["needed"], ["necessary"], ["possible"]):
                    return of_time and beside
                asks = any(self._key(n) in vocabulary.ASKING for n in range(start))
                if self._repeats:
                    of_time = of_time and not asks and clause != ["the", "day"]
                    return beside or key == "only" or (comes_later and of_time)
                return beside and (key == "only" or (key == "if" and of_time))
            case "counting":  # "every 3 days after I last ran", unlike "daily after I wake"
                plain = self._facts.get("frequency") == "daily" or self._facts.keys() & _PLACED
                return self._repeats and beside and ("interval" in self._facts or not plain)
            case "end":
                return self._repeats and comes_later and start not in self._times
        return True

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
        parted = [n for n in range(earlier[-1].end, phrase.start) if self._key(n) in _PARTING]
        if not parted or "start" in phrase.facts:
            return None
        titled, remarked = (
            any(self._is_a_title_word(n) for n in part)
            for part in (range(parted[-1]), range(parted[-1], end))
        )
        return range(parted[-1] + 1, end) if titled and remarked else None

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
            chosen = chosen or self._key(index) in CHOOSING
            index += 1
        return True

    def _end_of_clause(self, start: int) -> int:
        """It holds the time that it opens with, and stops before any other that was used."""
        end, only_small = start, True
        while end < len(self._tokens) and self._key(end) not in (",", ";", ".", ")", "!", "?"):
            if end in self._taken and not (only_small and end in self._times):
                break
            time = self._times.get(end)
            only_small = only_small and not time and self._key(end) in _LEADING_UP
            end = time.end if time else end + 1
        return end
