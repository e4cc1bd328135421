"""Matches rules against tokens. The rules themselves are tables, in `rules`.

A pattern is a row of steps. In a step, `|` parts the choices and a final `?` makes it optional.
A choice is a word, several words joined by `_`, the `<symbol>` of other rules, or a shape from
`tokens` such as `#int`. A comma, hyphen or the like may stand between two steps, unless the second
begins with `=`.

Each step with a symbol or a shape in it hands one value to the rule's `build`, or None if it was
left out. `build` returns the rule's own value, or None if the words are not what they seemed.
No rule may begin with its own symbol.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from guardian.sentences.tokens import Token

Facts = dict[str, Any]
Match = tuple[int, Any]  # the index after its last token, and its value

_BETWEEN_STEPS = frozenset(",-./")
_LONGEST_MATCH = 30  # tokens; bounds the work on an endless list
_DEEPEST = 100  # rules within rules; bounds the stack on one


class Step(NamedTuple):
    choices: tuple[tuple[str, ...], ...]
    optional: bool
    has_value: bool
    joined: bool


class Rule(NamedTuple):
    symbol: str
    pattern: str
    build: Callable[..., Any]


def rule(symbol: str, pattern: str, build: Callable[..., Any] | None = None, **facts: Any) -> Rule:
    """Without `build`, the value is that of its one step, or all its steps' facts and these."""

    def gather(*values: Any) -> Any:
        return values[0] if len(values) == 1 and not facts else merged(*values, facts)

    return Rule(symbol, pattern, build or gather)


def merged(*values: Facts | None) -> Facts:
    return {name: fact for value in values for name, fact in (value or {}).items()}


def words(symbol: str, values: Mapping[str, Any]) -> list[Rule]:
    """A rule for each pattern, with a fixed value."""

    def fixed(value: Any) -> Callable[..., Any]:
        return lambda *_: value

    return [Rule(symbol, pattern, fixed(value)) for pattern, value in values.items()]


class Grammar:
    def __init__(self, rules: Iterable[Rule]) -> None:
        self._rules: dict[str, list[Rule]] = {}
        for entry in rules:
            self._rules.setdefault(entry.symbol, []).append(entry)
        self._by_first_key: dict[str, dict[str, list[tuple[list[Step], Rule]]]] = {}

    def starting(self, symbol: str) -> dict[str, list[tuple[list[Step], Rule]]]:
        """The symbol's rules, under each key that their first token can have."""
        if symbol not in self._by_first_key:
            index: dict[str, list[tuple[list[Step], Rule]]] = {}
            for entry in self._rules[symbol]:
                steps = [_step(text) for text in entry.pattern.split()]
                for key in self._first_keys(steps):
                    index.setdefault(key, []).append((steps, entry))
            self._by_first_key[symbol] = index
        return self._by_first_key[symbol]

    def _first_keys(self, steps: list[Step]) -> set[str]:
        keys: set[str] = set()
        for step in steps:
            for first, *_ in step.choices:
                keys.update(self.starting(first[1:-1]) if first[0] == "<" else (first,))
            if not step.optional:
                break
        return keys


def _step(text: str) -> Step:
    choices = text.removeprefix("=").removesuffix("?").split("|")
    return Step(
        tuple((choice,) if choice[0] == "<" else tuple(choice.split("_")) for choice in choices),
        text.endswith("?"),
        "<" in text or "#" in text,
        text.startswith("="),
    )


class Matcher:
    """A grammar at work on one sentence."""

    def __init__(self, grammar: Grammar, tokens: Sequence[Token]) -> None:
        self._grammar, self._tokens = grammar, tokens
        self._keys = [*(token.key for token in tokens), ""]
        self._known: dict[tuple[str, int], list[Match]] = {}
        self._depth = 0

    def matches(self, symbol: str, start: int) -> list[Match]:
        """One for each length; of two that are equally long, that of the earlier rule."""
        rules = self._grammar.starting(symbol).get(self._keys[start])
        if not rules or self._depth > _DEEPEST:
            return []
        if (symbol, start) not in self._known:
            found: dict[int, Any] = {}
            self._depth += 1
            for steps, entry in rules:
                for end, values in self._walk(steps, start):
                    wanted = end not in found and 0 < end - start <= _LONGEST_MATCH
                    if wanted and (value := entry.build(*values)) is not None:
                        found[end] = value
            self._depth -= 1
            self._known[symbol, start] = list(found.items())
        return self._known[symbol, start]

    def _walk(self, steps: list[Step], start: int) -> list[tuple[int, tuple[Any, ...]]]:
        paths: list[tuple[int, tuple[Any, ...]]] = [(start, ())]
        for step in steps:
            longer = []
            for at, values in paths:
                found = self._take(step, at)
                if at > start and not step.joined and self._keys[at] in _BETWEEN_STEPS:
                    found += self._take(step, at + 1)
                if step.optional:
                    found.append((at, None))
                for end, value in found:
                    longer.append((end, (*values, value) if step.has_value else values))
            if not (paths := longer):
                break
        return paths

    def _take(self, step: Step, at: int) -> list[Match]:
        found: list[Match] = []
        key = self._keys[at]
        for choice in step.choices:
            first = choice[0]
            if first == key:
                if tuple(self._keys[at : at + len(choice)]) == choice:
                    found.append(
                        (at + len(choice), self._tokens[at].text if key[0] == "#" else None)
                    )
            elif first[0] == "<":
                found += self.matches(first[1:-1], at)
        return found
