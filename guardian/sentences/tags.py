"""Finds the #tags at the start and the end of a title. "Post in #general" has none."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from guardian.sentences import vocabulary
from guardian.sentences.facts import Phrase, indexes_of
from guardian.sentences.phrases import find_context, find_phrases
from guardian.sentences.request import find_request
from guardian.sentences.tokens import Token, key_at, tokenize

# After one of these, the sentence needs the word.
_BEFORE_A_NAME = (
    vocabulary.PREPOSITIONS - {"over"}
    | vocabulary.DETERMINERS - {"that", "her"}
    | vocabulary.word_set(
        "to into onto for with about via under and or as is called named join leave mute unmute "
        "follow unfollow use channel hashtag tag"
    )
)
_AFTER_A_NAME = vocabulary.word_set("channel hashtag is has needs 's")
_GONE = "\0"
_WITH_MARKS = re.compile(r"[(\[]\0[\0 ,]*[)\]]|(?:, ?)?\0+")  # its brackets, or a comma before it


class Tagged(NamedTuple):
    text: str  # with spaces where the tags were
    tags: tuple[Token, ...]

    @property
    def names(self) -> tuple[str, ...]:
        """Each once, as it was first spelled."""
        spellings: dict[str, str] = {}
        for tag in self.tags:
            spellings.setdefault(tag.text.casefold(), tag.text[1:])
        return tuple(spellings.values())


def without_tags(text: str, literal: Sequence[tuple[int, int]] = ()) -> Tagged:
    tokens = tokenize(text, literal) if "#" in text else []
    if all(token.key != "#tag" for token in tokens):
        return Tagged(text, ())
    words = [token for token in tokens if token.key != "#tag"]
    phrases = find_phrases(words)
    subject = _subject(text, words, phrases)
    # The "before" of "warn me an hour before #work" closes a time, and needs no name after it.
    closing = {words[phrase.end - 1] for phrase in phrases}
    needed = {
        after
        for word, after in pairwise(tokens)
        if word.key in _BEFORE_A_NAME and word not in closing
    }
    tags = tuple(
        token
        for n, token in enumerate(tokens)
        if token.key == "#tag"
        and subject
        and not subject[0].start < token.start < subject[-1].start
        and not (token in needed and token.start > subject[0].start)
        and key_at(tokens, n + 1) not in _AFTER_A_NAME
    )
    for tag in tags:
        text = text[: tag.start] + _GONE * len(tag.text) + text[tag.end :]
    text = _WITH_MARKS.sub(lambda found: " " * len(found[0]), text)
    return Tagged(text, tags)


def _subject(text: str, tokens: Sequence[Token], phrases: Sequence[Phrase]) -> list[Token]:
    timed = indexes_of(filter(None, [*phrases, find_context(text, tokens, phrases)]))
    other = timed | find_request(tokens, timed).words
    return [token for n, token in enumerate(tokens) if n not in other and not token.is_mark]
