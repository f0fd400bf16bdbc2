"""What each decision cost beside perfect play, and what to do now."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from cardwright.bots.cursor import Cursor, Step
from cardwright.core.problems import CardwrightError
from cardwright.engine.match import Match
from cardwright.engine.requests import Request
from cardwright.referee.judge import Judge
from cardwright.referee.language import vocabulary_of
from cardwright.referee.verdict import Coaching, Slip
from cardwright.referee.vocabulary import Vocabulary

if TYPE_CHECKING:
    from cardwright.bots.solver import Solution

_SLIGHT = 5e-4
"""A loss that rounds to nothing when it is shown."""


class Coach:
    """Reviews any number of logs, solving each game once."""

    def __init__(self) -> None:
        self._solved: dict[object, Solution | str] = {}

    def review(self, judge: Judge) -> Coaching:
        from cardwright.bots.solver import solve  # NumPy would slow every start of the referee.

        terms = judge.header.terms
        key = terms.game, len(terms.players), repr(terms.settings), terms.variants
        if key not in self._solved:
            try:
                self._solved[key] = solve(judge.ruleset, terms)
            except CardwrightError as error:
                self._solved[key] = error.problems[0].message
        if isinstance(solution := self._solved[key], str):
            return Coaching(note=solution)
        return _review(solution, judge)


def _review(solution: Solution, judge: Judge) -> Coaching:
    cursor, vocabulary = Cursor.watching(solution.graph, judge.match), vocabulary_of(judge.ruleset)
    faults = (fault.line for fault in judge.faults if fault.code != "wrong-score")
    cut, slips, decisions = min(faults, default=0), [], 0
    history = judge.match.history
    for line, (node, answer, turn, place) in _with_lines(list(cursor.steps()), judge):
        played, before = history[turn], history[turn - 1].scores or solution.graph.scores
        request, scores = played.answers[place][0], (before[played.seat], before[1 - played.seat])
        if request.chance or len(node.edges) < 2 or 0 < cut <= line:
            continue
        decisions += 1
        chances, best = solution.chances(node, *scores), solution.best(node, *scores)
        if chances[best] - chances[answer] >= _SLIGHT:
            did, better = (_words(request, option, vocabulary) for option in (answer, best))
            name = judge.match.table.players[played.seat]
            slips.append(Slip(line, name, node.count, did, better, chances[answer], chances[best]))
    note = "" if cursor.node else "A player went on far past a count that wins; the rest is not coached."
    note = f"Nothing is coached from the fault on line {cut} onward." if cut else note
    return Coaching(decisions, tuple(sorted(slips, key=lambda slip: (-slip.cost, slip.line))), note)


def _with_lines(steps: list[Step], judge: Judge) -> Iterator[tuple[int, Step]]:
    """Each step's line. An unwritten one has the line that follows it, and is dropped if none does."""
    lines: dict[Request, list[int]] = defaultdict(list)
    for line, request in judge.answered:
        lines[request].append(line)
    line = 0
    for step in reversed(steps):
        request = judge.match.history[step.turn].answers[step.place][0]
        if step.answer is not None and lines[request]:
            line = lines[request].pop()
        if line:
            yield line, step


def hint(solution: Solution, match: Match, vocabulary: Vocabulary) -> str:
    """The chance of winning after each answer to the open choice, the best first."""
    if match.request is None or match.request.chance:
        return "There is nothing to decide just now."
    if (node := Cursor.watching(solution.graph, match).catch_up()) is None:
        return "There is no hint once a player has gone far past a count that wins."
    table = match.table
    scores = table.scores[table.player], table.scores[1 - table.player]
    chances, best = solution.chances(node, *scores), solution.best(node, *scores)
    ranked = sorted(chances, key=lambda option: (option != best, -chances[option]))
    first, *others = (f"{_words(node.request, o, vocabulary)} ({chances[o]:.1%} to win)" for o in ranked)
    return f"Best: {first}." + f" Otherwise: {', '.join(others)}." * bool(others)


def _words(request: Request, answer: Any, vocabulary: Vocabulary) -> str:
    if answer is None:
        return "go on" if request.verb == "stop" else f"not {request.verb}"
    return vocabulary.write(request.move(answer))
