"""Search by words. The FTS5 index lives in memory for one query, so `forget` has none to erase."""

import re
import sqlite3
import unicodedata
from collections.abc import Sequence
from contextlib import closing

_ACCENTS = re.compile("[\u0300-\u036f\ufe0f]")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
# Scripts that put no spaces between words, Hangul with its attached particles, and emoji. Each
# character becomes a token, and what was typed is then looked for as a phrase.
_UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2600-\u27bf\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3"
    "\U0001f300-\U0001faff\U00020000-\U0003ffff]"
)
_INDEX = """
CREATE VIRTUAL TABLE texts USING fts5(
    title, details, content = '', tokenize = "porter unicode61 categories 'L* N* M* So'"
)
"""
_MATCHES = "SELECT rowid, -bm25(texts, 4, 1) FROM texts WHERE texts MATCH ?"


def word_scores(query: str, texts: Sequence[tuple[str, str]]) -> dict[int, float]:
    """By position, for those that have every word or a word that begins so. The best has 1.

    Each is a title and its details, which count for less.
    """
    # Within quotes, nothing is FTS5's own syntax.
    phrases = (_folded(word).replace('"', '""') for word in query.split() if _says_something(word))
    if not (expression := " ".join(f'"{phrase}"*' for phrase in phrases)):
        return {}
    rows = ((n, *map(_folded, each)) for n, each in enumerate(texts))
    with closing(sqlite3.connect(":memory:")) as index:
        index.execute(_INDEX)
        index.executemany("INSERT INTO texts (rowid, title, details) VALUES (?, ?, ?)", rows)
        scores: dict[int, float] = dict(index.execute(_MATCHES, [expression]))
    best = max(scores.values(), default=1.0)
    return {position: score / best for position, score in scores.items()}


def _says_something(word: str) -> bool:
    return any(each.isalnum() or unicodedata.category(each) == "So" for each in word)


def _folded(text: str) -> str:
    if text.isascii():
        return text
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return _UNSPACED.sub(r" \g<0> ", unicodedata.normalize("NFC", bare).translate(_PLAIN_LETTERS))
