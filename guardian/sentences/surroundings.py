"""Tests whether a match is a phrase, by the words around it."""

import re
from collections.abc import Callable, Sequence

from guardian.sentences import vocabulary
from guardian.sentences.calendar_terms import SECONDS_APART
from guardian.sentences.facts import TIME_OF_DAY, Phrase, is_manner
from guardian.sentences.tokens import Token, key_at

_TOO_WEAK_TO_LEAN_ON = ("lone_hour", "mention", "length_only", "qualifier")
_NAMES_DAYS = frozenset(("special", "day_of_week", "day", "repeats"))


class Surroundings:
    """Each symbol that can be a phrase has a test here, of the words around it."""

    def __init__(self, tokens: Sequence[Token], found: Sequence[Phrase]) -> None:
        self._tokens = tokens
        firm = [p for p in found if p.symbol not in _TOO_WEAK_TO_LEAN_ON]
        self._firm = firm
        self._time_starts = {p.start for p in firm if not is_manner(p.facts)}
        self._starts = {phrase.start for phrase in firm}
        self._ends = {phrase.end for phrase in firm if phrase.symbol != "following"}
        self._day_ends = {p.end for p in firm if p.facts.keys() & _NAMES_DAYS}
        self._repeats = [p for p in firm if p.facts.keys() & {"repeats", "ongoing"}]
        self._named = {name for phrase in firm for name in phrase.facts}

    def _key(self, index: int) -> str:
        return key_at(self._tokens, index)

    def _is_break(self, index: int) -> bool:
        return not 0 <= index < len(self._tokens) or self._tokens[index].is_mark

    def _ends_a_thought(self, phrase: Phrase) -> bool:
        end = phrase.end
        return self._is_break(end) or end in self._starts or self._key(end) in vocabulary.JOINING

    def _comes_first(self, phrase: Phrase) -> bool:
        return phrase.start == 0 or self._key(phrase.start - 1) in vocabulary.ANNOUNCING

    def _follows_a_phrase(self, phrase: Phrase) -> bool:
        start = phrase.start
        return start in self._ends or (self._key(start - 1) == "," and start - 1 in self._ends)

    def _expects_an_hour(self, phrase: Phrase) -> bool:
        leaving = self._key(phrase.start - 1) in vocabulary.BEFORE_AN_HOUR
        return leaving or self._comes_first(phrase) or phrase.start in self._day_ends

    def _is_spelled_like_a_time(self, phrase: Phrase) -> bool:
        """As in "dentist 3.30", but not "pay Jim 3.30" or "version 3.30"."""
        return (
            self._key(phrase.start) == "#decimal"
            and phrase.facts["clocks"][0].hour > 0
            and phrase.facts["clocks"][0].minute % 15 == 0
            and self._key(phrase.start - 1) not in vocabulary.NUMBERED | vocabulary.JOINING
            and not any(token.key in vocabulary.PAYING for token in self._tokens)
        )

    def _heads_a_note(self, phrase: Phrase) -> bool:
        """As in "tomorrow 7 gym" and "12.30 lunch", but not "tomorrow 2 hour walk"."""
        first, last = self._tokens[phrase.start], self._key(phrase.end - 1)
        time = phrase.facts["clocks"][0]
        if self._comes_first(phrase):
            if self._key(phrase.end - 2) == "h":  # 17h30, not 1h30
                return bool(time.hour >= 6)
            could_be = self._is_spelled_like_a_time(phrase)
        else:
            whole = len(first.text) == 4 and first.key == "#int"  # 1400, not the year 2028
            could_be = (
                phrase.start in self._day_ends
                and (time.minute % 5 == 0 if whole or time.minute else 1 < time.hour <= 12)
                and first.key not in ("for", "how", "what")
            )
        measures = last == "h" or self._key(phrase.end) in vocabulary.UNIT_WORDS
        return bool(could_be) and not measures and self.unless_counting(phrase)

    def sure(self, phrase: Phrase) -> bool:
        """Not "John 3:16", "the weekend bag", or the "5 March" of "chapter 5 March 20"."""
        keys = [self._key(index) for index in range(phrase.start, phrase.end)]
        if keys == ["the", "weekend"]:
            return self.unless_compound(phrase)
        if "last_clock" in phrase.facts and keys[0] == "#int":  # "March 5 - 7pm"
            month = self._key(phrase.start - 1) in vocabulary.MONTH_WORDS
            if month and not any(p.end == phrase.start and "day" in p.facts for p in self._firm):
                return False
        if self._key(phrase.start - 1) not in vocabulary.NUMBERED or keys[0][0] != "#":
            return True
        dated = any(p.start == phrase.start + 1 and "day" in p.facts for p in self._firm)
        return len(keys) > 1 and not dated

    def unless_counting(self, phrase: Phrase) -> bool:
        """As in "at 5", but not "look at 5 flats", "at 5 Elm Street" or "on the 5th floor"."""
        following, number = self._key(phrase.end), self._tokens[phrase.end - 1].text
        if re.fullmatch("[1-4](00|25|50)", number) and any(
            token.key in vocabulary.COOKING for token in self._tokens
        ):
            return False
        if following in ("am", "pm") and "start" in phrase.facts:  # "March 5 - 7 pm"
            return False
        if self._ends_a_thought(phrase):
            return True
        plural = following.endswith("s") and not following.endswith(("ss", "us", "always"))
        if self._key(phrase.start) == "at" and self._expects_an_hour(phrase):
            plural = False  # "daily at 8 pills"
        nearby = {self._key(phrase.end + n) for n in range(3)}
        expected = any(
            p.end == phrase.start and p.facts.get("frequency") in ("monthly", "yearly")
            for p in self._repeats
        )
        if "day" in phrase.facts and not (expected or self._comes_first(phrase)):
            return False
        return not (plural or following in vocabulary.COUNTED or nearby & vocabulary.STREETS)

    def unless_compound(self, phrase: Phrase) -> bool:
        """As in "on Christmas", but not "on Christmas cards"."""
        return self._ends_a_thought(phrase) or self._comes_first(phrase)

    def last_words(self, phrase: Phrase) -> bool:
        """As in "pay it the 5th", but not "the 5th chapter" or "her 21st"."""
        before = self._key(phrase.start - 1)
        if before in vocabulary.DETERMINERS or before in vocabulary.NUMBERED:
            return False
        if self._comes_first(phrase) and ("delay" not in phrase.facts or phrase.start == 0):
            return self.unless_counting(phrase)
        if "delay" in phrase.facts:
            return self._is_break(phrase.end) or self._key(phrase.end) == "to"
        return self._ends_a_thought(phrase)

    def following(self, phrase: Phrase) -> bool:
        """As in "Friday night" and "3pm EST", but not "film night" or "3pm Central Park"."""
        last = self._tokens[phrase.end - 1]
        if last.text == "Eve":
            return False
        if "timezone" in phrase.facts and last.key in vocabulary.ALSO_PLACES:
            ends = self._ends_a_thought(phrase) or (
                last.key in ("eastern", "pacific", "et") and self._tokens[phrase.end].text.islower()
            )
            return self._follows_a_phrase(phrase) and ends
        opens = self._comes_first(phrase) and "day_part" in phrase.facts
        return self._follows_a_phrase(phrase) or (opens and self._ends_a_thought(phrase))

    def lone_hour(self, phrase: Phrase) -> bool:
        """As in "tomorrow 3" and "alarm for 7", but not "chapter 3 tomorrow" or "table for 4"."""
        before, first = self._key(phrase.start - 1), self._key(phrase.start)
        if not self._ends_a_thought(phrase):
            return self._heads_a_note(phrase)
        if self._key(phrase.end) == "of":
            return False
        if first == "for":
            return before in vocabulary.SCHEDULED
        if any(self._key(index) in ("h", "~a", "~p") for index in range(phrase.start, phrase.end)):
            if self._key(phrase.end - 1) == "#int":  # 7h30
                return self._follows_a_phrase(phrase) or before in vocabulary.BEFORE_AN_HOUR
            if self._key(phrase.end - 1) == "h" and phrase.facts["clocks"][0].hour < 13:
                return False
        elif len(self._tokens[phrase.start].text) == 3 and first == "#int":
            return self._comes_first(phrase)
        if self._is_spelled_like_a_time(phrase):
            return True
        precedes = phrase.end + (self._key(phrase.end) == ",") in self._starts
        announced = before in vocabulary.BEFORE_AN_HOUR or first in ("how", "what")
        opens = self._comes_first(phrase) or announced
        return self._follows_a_phrase(phrase) or (precedes and opens)

    def adjective(self, phrase: Phrase) -> bool:
        """As in "stretch daily" and "a daily reminder", but not "the daily report"."""
        if self._key(phrase.end) in vocabulary.REMINDER_NOUNS or phrase.end in self._starts:
            return True
        if self._key(phrase.start - 1) in vocabulary.DETERMINERS:
            return False
        bare = phrase.facts.keys() == {"repeats"}
        once = self._named & {"delay", "special"} and "start" not in self._named
        heads = self._comes_first(phrase) and not once  # not "weekly report tomorrow"
        return not bare and (self._ends_a_thought(phrase) or heads)

    def exception(self, phrase: Phrase) -> bool:
        """As in "daily, skip Fridays", but not "daily, skip Friday's class" or "save on Friday"."""
        if not self._repeats or self._key(phrase.end) == "'s":
            return False
        also_a_verb = self._key(phrase.start) in ("skip", "save", "bar", "omit", "exclude")
        if also_a_verb and not any(other.end <= phrase.start for other in self._repeats):
            return False
        items = phrase.facts.get("left_out", ())
        of_people = self._key(phrase.start - 1) in ("everyone", "everybody")
        if of_people and phrase.end == phrase.start + 2 and items:  # "everyone except April"
            return False
        frequent = any(p.facts.get("frequency") in SECONDS_APART for p in self._repeats)
        if any("clocks" in item for item in items) and not frequent:
            # In "daily except Sunday, at 9" and "daily, skip lunch", no time is left out.
            return False
        counts = self._key(phrase.end) in vocabulary.UNIT_WORDS | {"one", "time"}
        # "Except Christmas week" and "except Friday the rest day" say more than was matched.
        goes_on = self._key(phrase.end) in vocabulary.DAY_NOUNS | {"break", "of"}
        return not (counts or goes_on)

    def opening(self, phrase: Phrase) -> bool:
        """As in "week 12 Friday, hand it in", but not "homework week 12 Friday"."""
        return self._comes_first(phrase)

    def closing(self, phrase: Phrase) -> bool:
        """As in "Friday, week 3", but not "Friday, week 3 quiz"."""
        return self._ends_a_thought(phrase)

    def unless_object(self, phrase: Phrase) -> bool:
        """As in "3 days after I finish", but not "3 days after I finish the draft"."""
        following = self._key(phrase.end)
        takes_one = following in vocabulary.DETERMINERS | {"of", "with"}
        return (self._ends_a_thought(phrase) or self._comes_first(phrase)) and not takes_one

    def warning(self, phrase: Phrase) -> bool:
        """As in "at 3, warn me 10 minutes before", but not "10 minutes before the call at 3"."""
        following = self._key(phrase.end)
        return self._is_break(phrase.end) or following in ("and", "please", "to", "thanks", "nag")

    def further_lead(self, phrase: Phrase) -> bool:
        """As in "at 3 and 10 minutes before"."""
        return self._follows_a_phrase(phrase) and self.warning(phrase)

    def nagging(self, phrase: Phrase) -> bool:
        """With no other time, "nag me every 10 minutes" is the repeat itself."""
        closes = self._ends_a_thought(phrase) and phrase.end not in self._time_starts
        timed = (p for p in self._firm if p.end <= phrase.start and not is_manner(p.facts))
        until_done = any(self._key(n) == "until" for n in range(phrase.start, phrase.end))
        said = {name for other in timed for name in other.facts}
        if until_done and any(p.start >= phrase.end for p in self._repeats):
            return True
        return closes and bool(said if until_done else said & {"repeats", "clocks", "delay"})

    def second_repeat(self, phrase: Phrase) -> bool:
        """As in "daily at 8, then every 10 minutes until done"."""
        return any(p.end <= phrase.start and "repeats" in p.facts for p in self._repeats) and (
            any(p.end <= phrase.start and p.facts.keys() & TIME_OF_DAY for p in self._firm)
        )

    def qualifier(self, phrase: Phrase) -> bool:
        """Only in "a weekday alarm" and the like."""
        return self._key(phrase.end) in vocabulary.REMINDER_NOUNS

    def label(self, phrase: Phrase) -> bool:
        """As in "urgent: call" and "an urgent reminder", but not "urgent care"."""
        before, after = self._key(phrase.start - 1), self._key(phrase.end)
        keys = {self._key(index) for index in range(phrase.start, phrase.end)}
        if after in vocabulary.REMINDER_NOUNS or after == "remind" or before == "me":
            return True
        opens = self._is_break(phrase.start - 1) or phrase.start in self._ends
        closes = self._is_break(phrase.end) or phrase.end in self._starts
        if keys & {"priority", "prio"}:
            return opens or closes
        return (opens and closes) or (
            "urgent" in keys
            and after != "care"
            and (phrase.start == 0 or (closes and before not in vocabulary.DETERMINERS))
        )

    def mention(self, phrase: Phrase) -> bool:
        """As in "Christmas", but not "Christmas lights"."""
        last = self._key(phrase.end - 1)
        names_a_day = "holiday" in phrase.facts and last.endswith(("day", "eve"))
        return self._ends_a_thought(phrase) or (names_a_day and self._comes_first(phrase))

    def length_only(self, phrase: Phrase) -> bool:
        """As in "for 10 days", but not "a 24h pass"."""
        return self.unless_compound(phrase) or self.qualifier(phrase)


# Of two phrases over the same words, the earlier symbol wins.
TESTS: dict[str, Callable[[Surroundings, Phrase], bool]] = {
    test.__name__: test
    for test in (
        Surroundings.nagging,
        Surroundings.second_repeat,
        Surroundings.warning,
        Surroundings.further_lead,
        Surroundings.sure,
        Surroundings.unless_object,
        Surroundings.opening,
        Surroundings.closing,
        Surroundings.exception,
        Surroundings.unless_counting,
        Surroundings.unless_compound,
        Surroundings.adjective,
        Surroundings.last_words,
        Surroundings.following,
        Surroundings.qualifier,
        Surroundings.label,
        Surroundings.lone_hour,
        Surroundings.mention,
        Surroundings.length_only,
    )
}
