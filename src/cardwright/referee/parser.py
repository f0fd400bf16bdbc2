"""Parsing tokens by a table of rules, such as the one in `grammar`.

A rule's pattern is a row of symbols. One in lower case names other rules, and any other is a terminal of
`Tokens`. A symbol may end in `?` (or none), `*` (any number) or `+` (at least one); one that starts with `&`
must come next, but is not used up. Where the same tokens can be read in several ways, the first rule wins,
and within a rule the reading whose first symbols are the longest.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar

from cardwright.referee.tokens import Matches, Tokens

_Meaning = TypeVar("_Meaning", bound=Callable[..., Any])


class Rule(NamedTuple):
    pattern: tuple[str, ...]
    meaning: Callable[..., Any]
    """Takes the lexicon, and the value of each symbol that has one. It refuses them by returning None."""


class Grammar:
    def __init__(self) -> None:
        self.rules: dict[str, list[Rule]] = {}

    def rule(self, symbol: str, *patterns: str) -> Callable[[_Meaning], _Meaning]:
        """Add rules for `symbol`, whose meaning the decorated function gives."""

        def add(meaning: _Meaning) -> _Meaning:
            self.rules.setdefault(symbol, []).extend(Rule(tuple(p.split()), meaning) for p in patterns)
            return meaning

        return add


class Parser:
    """Reads one text. It looks for each symbol at each token only once."""

    def __init__(self, grammar: Grammar, tokens: Tokens) -> None:
        self.grammar, self.tokens = grammar, tokens
        self._found: dict[tuple[str, int], Matches] = {}

    def read(self, symbol: str) -> Any:
        """What all of the text means as this symbol; None if it is none."""
        for pattern, meaning in self.grammar.rules[symbol]:
            if len(pattern) == 1 and pattern[0] in self.grammar.rules:
                # The rules after the first that fits need not be tried.
                part = self.read(pattern[0])
                fitting = [] if part is None else [(part,)]
            else:
                fitting = [values for end, values in self._readings(pattern, 0) if end == len(self.tokens)]
            for values in fitting:
                if (meant := meaning(self.tokens.lexicon, *values)) is not None:
                    return meant
        return None

    def _matches(self, symbol: str, start: int) -> Matches:
        """The longest first."""
        if (found := self._found.get((symbol, start))) is None:
            found = {}
            for end, value in self._search(symbol, start):
                found.setdefault(end, value)
            found = self._found[symbol, start] = {end: found[end] for end in sorted(found, reverse=True)}
        return found

    def _search(self, symbol: str, start: int) -> Iterator[tuple[int, Any]]:
        if symbol in self.grammar.rules:
            yield from self._by_rules(symbol, start)
        elif symbol[0] == "&":
            yield from ((start, True) for _ in self._matches(symbol[1:], start))
        elif symbol[-1] == "?":
            yield from (*self._matches(symbol[:-1], start).items(), (start, None))
        elif symbol[-1] == "*":
            yield from (*self._matches(symbol[:-1] + "+", start).items(), (start, ()))
        elif symbol[-1] == "+":
            for middle, first in self._matches(symbol[:-1], start).items():
                for end, rest in self._matches(symbol[:-1] + "*", middle).items():
                    yield end, (first, *rest)
        else:
            yield from self.tokens.terminal(symbol, start).items()

    def _by_rules(self, symbol: str, start: int) -> Iterator[tuple[int, Any]]:
        for pattern, meaning in self.grammar.rules[symbol]:
            for end, values in self._readings(pattern, start):
                if (meant := meaning(self.tokens.lexicon, *values)) is not None:
                    yield end, meant

    def _readings(self, pattern: tuple[str, ...], start: int) -> list[tuple[int, tuple[Any, ...]]]:
        """Each place where the pattern may end, with the values of its symbols."""
        readings: list[tuple[int, tuple[Any, ...]]] = [(start, ())]
        for part in pattern:
            has_value = part[0].isalpha()
            readings = [
                (end, (*values, value) if has_value else values)
                for middle, values in readings
                for end, value in self._matches(part, middle).items()
            ]
            if not readings:
                break
        return readings
