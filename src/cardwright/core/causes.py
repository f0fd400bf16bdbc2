"""Problems gathered by their cause, so that one mistake is told once however many cards it touches."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from cardwright.core.messages import plural
from cardwright.core.problems import Problem

_QUOTED = re.compile(r'"[^"]*"')
_CARD = re.compile(r'^on the card ".*?", ')
_SENTENCE_END = re.compile(r"(?<=[.?]) (?=[A-Z\d])")
# A player mends a deck line by line, so each of these has a cause of its own.
_NEVER_SHARED = ("decklist", "unknown-card")
_MOST_APART = 3
_PLACES_SHOWN = 5


def by_cause(problems: Iterable[Problem]) -> list[list[Problem]]:
    """Return the problems in groups, in the order of each group's first.

    Problems share a cause if they say the same of different cards, or if many of one kind have one remedy.
    """
    found = list(problems)
    remedies: dict[object, list[int]] = {}
    for index, problem in enumerate(found):
        remedy = index if problem.code in _NEVER_SHARED else _SENTENCE_END.split(_fault(problem))[-1]
        remedies.setdefault((problem.severity, problem.code, remedy), []).append(index)
    groups: dict[object, list[int]] = {}
    for remedy, indices in remedies.items():
        for index in indices:
            fault = _fault(found[index]) if len(indices) <= _MOST_APART else ""
            groups.setdefault((remedy, fault), []).append(index)
    return [[found[index] for index in indices] for indices in sorted(groups.values())]


def other_places(group: Sequence[Problem]) -> list[str]:
    """Return the lines that follow a group's first problem: how many more there are, and the first few."""
    first, *others = group
    if not others:
        return []
    told, rest = set(_QUOTED.findall(first.message)), len(others) - _PLACES_SHOWN
    lines = [f"  The same in {plural(len(others), 'more place')} ({len(group):,} in all):"]
    for problem in others[:_PLACES_SHOWN]:
        cell = f' (tab "{problem.at.tab}", {problem.at.cell})' if problem.at.tab and problem.at.line else ""
        own = [words for words in _QUOTED.findall(problem.message) if words not in told]
        lines.append(f"    {problem.at}{cell}  {', '.join(own[:2])}".rstrip())
    if rest > 0:
        lines.append(f"    and {rest:,} more. To see each, run `cardwright validate` with --all.")
    return lines


def _fault(problem: Problem) -> str:
    return _CARD.sub("", problem.message)
