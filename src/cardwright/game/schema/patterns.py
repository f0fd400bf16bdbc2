"""Matching a schema's regular expressions. A careless one can take for ever, so a game's own are bounded."""

from __future__ import annotations

import re
import time
from functools import partial
from typing import Any

from cardwright.core.located import Map
from cardwright.core.messages import quote
from cardwright.core.problems import NOWHERE, Place, fault

_MAY_BLOW_UP = re.compile(r"\)[*+{]|\\[1-9]|\(\?[^:]")
"""A repeated group, a reference to a group, and all rarer syntax."""
_FEW_STEPS = 1_000_000
_ASKING_SECONDS = 0.01
"""More than it takes to ask the child process, which is not the pattern's doing."""


class GamePattern(str):
    """A pattern from a game's schema. All of its matches share one limit of time."""

    at: Place = NOWHERE
    spent = 0.0
    answers: dict[str, bool]

    def matches(self, text: str) -> bool:
        if text not in self.answers:
            try:
                quick = _is_surely_quick(self, text)
                self.answers[text] = bool(re.search(self, text)) if quick else self._bounded(text)
            except (re.error, OverflowError, RecursionError) as error:
                raise fault(self.at, "schema", not_a_pattern(self, error)) from None
        return self.answers[text]

    def _bounded(self, text: str) -> bool:
        from cardwright.core.bounded import run_bounded

        doing = f"matching the pattern {quote(self)} against {quote(text)}"
        advice = "Make the pattern simpler: a repeat inside a repeat, as in (a+)+, is the usual cause."
        started = time.monotonic()
        # A match cannot be pickled, but the pieces of a split can. There are several if it found one.
        pieces = run_bounded(
            partial(re.compile(str(self)).split, text, 1), self.at, doing, advice, self.spent
        )
        self.spent += max(time.monotonic() - started - _ASKING_SECONDS, 0)
        return len(pieces) > 1


def matches(pattern: str, text: str) -> bool:
    """Whether `pattern`, a game's or one of ours, is found in `text`."""
    return pattern.matches(text) if isinstance(pattern, GamePattern) else bool(re.search(pattern, text))


def mark_patterns(value: Any) -> None:
    """Make every pattern in a game's schema a `GamePattern`, wherever a `$ref` might reach it."""
    if isinstance(value, Map):
        if isinstance(value.get("pattern"), str):
            value["pattern"] = _marked(value["pattern"], value.place("pattern"))
        if isinstance(keyed := value.get("patternProperties"), Map):
            marked = {_marked(key, keyed.key_place(key)): inner for key, inner in keyed.items()}
            keyed.clear()
            keyed.update(marked.items())
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        mark_patterns(inner)


def not_a_pattern(pattern: str, error: Exception) -> str:
    return f"{quote(pattern)} is not a regular expression: {error}."


def _marked(text: str, at: Place) -> GamePattern:
    pattern = GamePattern(text)
    pattern.at, pattern.answers = at, {}
    return pattern


def _is_surely_quick(pattern: str, text: str) -> bool:
    """Whether even the worst search is short. Each start, repeat and choice multiplies the ways to try."""
    if _MAY_BLOW_UP.search(pattern):
        return False
    repeats, choices = sum(map(pattern.count, "*+{")), sum(map(pattern.count, "|?"))
    if repeats + choices > 20:
        return False
    ways: int = (len(text) + 1) ** (repeats + 1) * 2**choices
    return ways * len(pattern) <= _FEW_STEPS
