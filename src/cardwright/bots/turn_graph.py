"""Every turn of a race game as one graph, found by replaying its rules with every answer."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from random import Random
from typing import Any, NamedTuple, NoReturn

from cardwright.core.problems import NOWHERE, CardwrightError, refusal
from cardwright.engine.blame import watching
from cardwright.engine.match import Match, Played
from cardwright.engine.race import Race
from cardwright.engine.requests import Nameless, Request, Steps
from cardwright.engine.rules import GameOver, Rules, Terms
from cardwright.engine.ruleset import Ruleset
from cardwright.game.model import Game

_Outcomes = list[tuple[Any, float]]

_MOST_STARTS = 1000
_LONGEST_TURN = 1000
_CHECKED_ANSWERS = 10_000


class Unsolvable(Exception):
    """The argument finishes the sentence "the game cannot be solved, because …"."""

    def refusal(self, game: Game) -> CardwrightError:
        message = (
            f"{game.title} cannot be solved exactly, because {self}. "
            "Use `cardwright simulate` with --bots search,search for an estimate."
        )
        return refusal(NOWHERE, "unsolvable", message)


TOO_LARGE = "it has too many positions with these cards, settings and variants, or a count with no end"


class Exit(NamedTuple):
    """The end of a turn."""

    gained: int
    next: Node
    """Where the opponent starts."""


@dataclass(eq=False, slots=True)
class Node:
    """A point in a turn, whatever the scores are."""

    request: Request
    count: int
    stake: int
    edges: dict[Hashable, Node | Exit] = field(default_factory=dict)
    """By `label`."""
    odds: tuple[float, ...] = ()
    """For each edge, where chance answers."""


@dataclass(frozen=True)
class Graph:
    nodes: list[Node]
    """The first is where the game opens."""
    starts: dict[Node, Race]
    """Where turns begin, each with a table on which it does."""
    scores: tuple[int, ...]
    target: int


def label(request: Request, answer: Any) -> Hashable:
    """Equal for answers that play alike."""
    card = answer.card if isinstance(answer, Nameless) else answer
    return card if request.pile is None else request.pile.group(card)


def explore(ruleset: Ruleset, terms: Terms, most_edges: int) -> Graph:
    rules = ruleset.rules
    if not issubclass(rules, Race):
        raise Unsolvable("it is not a race, in which players take turns to collect points up to a target")
    if len(terms.players) != 2:
        raise Unsolvable("it is not between two players")
    if rules.turn is not Race.turn or rules.next_player is not Rules.next_player:
        raise Unsolvable("its rules have their own `turn` or `next_player`")
    with watching(ruleset.game.rules):
        match = ruleset.start(terms)
        opening = match.checkpoint
        if not isinstance(opening, Race) or opening.turns != 1 or opening.player:
            raise Unsolvable("it does not always open in the same way, with the first player")
        target = math.ceil(terms.settings["target"])
        if not all(0 <= score < target for score in opening.scores):
            raise Unsolvable("its scores do not start between 0 and the target")
        explorer = _Explorer(opening.copy(), target, most_edges)
        graph = Graph(list(explorer.nodes.values()), explorer.starts, tuple(opening.scores), target)
        _check(graph, ruleset, terms)
    return graph


class _Unread:
    """Stands in for the scores, which a turn must not depend on."""

    def _refuse(self, *_: object) -> NoReturn:
        raise _ScoresRead

    __getitem__ = __setitem__ = __iter__ = __getattr__ = _refuse

    def __deepcopy__(self, memo: object) -> _Unread:
        return self


class _ScoresRead(BaseException):
    """No `Exception`, so that the rules are not blamed for it."""


class _Turn:
    """One turn, run by itself. `reached` is its open request, or the points that it gained."""

    def __init__(self, table: Race, path: tuple[Any, ...] = ()) -> None:
        self.table, table.count = table, 0
        self._steps: Steps[int] = table.run()
        self.reached: Request | int = 0
        self.answer(None)
        for answer in path:
            self.answer(answer)

    def answer(self, answer: Any) -> None:
        try:
            asked = self.reached
            self.reached = self._steps.send(asked.settle(answer) if isinstance(asked, Request) else None)
        except StopIteration as stop:
            self.reached = stop.value


class _Explorer:
    def __init__(self, opening: Race, target: int, most_edges: int) -> None:
        self.nodes: dict[Hashable, Node] = {}
        self.starts: dict[Node, Race] = {}
        self._target, self._room = target, most_edges
        self._todo: deque[tuple[Node, _Outcomes, Race, tuple[Any, ...], _Turn]] = deque()
        opening.scores = _Unread()  # type: ignore[assignment]
        try:
            self._start(opening)
            while self._todo:
                self._expand(*self._todo.popleft())
        except _ScoresRead:
            raise Unsolvable("its `run` reads or changes the scores") from None
        except GameOver:
            raise Unsolvable("a turn can end it before anyone reaches the target") from None

    def _start(self, table: Race) -> Node:
        origin = table.copy()
        node = self._node(_Turn(table), origin, ())
        self.starts.setdefault(node, origin)
        return node

    def _node(self, turn: _Turn, origin: Race, path: tuple[Any, ...]) -> Node:
        request, table = turn.reached, turn.table
        if not isinstance(request, Request):
            raise Unsolvable("a turn can pass with no draw, roll or choice")
        key = table.key(), request.verb, request.chance, request.pile is None and tuple(request.options)
        if (node := self.nodes.get(key)) is None:
            if request.secret or (request.seat != table.player and not request.chance):
                raise Unsolvable("it has hidden cards, or choices out of turn")
            outcomes = request.outcomes()
            self._room -= len(outcomes)
            if self._room < 0 or len(path) > _LONGEST_TURN or len(self.starts) > _MOST_STARTS:
                raise Unsolvable(TOO_LARGE)
            node = self.nodes[key] = Node(request, table.count, table.at_stake())
            self._todo.append((node, outcomes, origin, path, turn))
        return node

    def _expand(
        self, node: Node, outcomes: _Outcomes, origin: Race, path: tuple[Any, ...], live: _Turn
    ) -> None:
        request = node.request
        node.odds = tuple(chance for _, chance in outcomes) if request.chance else ()
        # A generator cannot be copied, so all answers but one need the turn played again.
        turns = [live, *(_Turn(origin.copy(), path) for _ in outcomes[1:])]
        for turn, (answer, _) in zip(turns, outcomes, strict=True):
            turn.answer(answer)
        # A count may have no end, so play is followed only a little past a sure win.
        enough = max(self._target, 40) + 10
        won = not request.chance and any(isinstance(t.reached, int) and t.reached >= enough for t in turns)
        for turn, (answer, _) in zip(turns, outcomes, strict=True):
            gained = turn.reached
            if not isinstance(gained, Request):
                if not isinstance(gained, int):
                    raise Unsolvable(f"`run` returned {gained!r}, and points must be whole numbers")
                if gained < 0:
                    raise Unsolvable("a turn can take points away")
                node.edges[label(request, answer)] = Exit(gained, self._start(turn.table))
            elif not won:
                node.edges[label(request, answer)] = self._node(turn, origin, (*path, answer))


class Step(NamedTuple):
    """An answer that was given in a match, and where in the graph."""

    node: Node
    played: Played
    request: Request
    answer: Any
    led_to: Node | Exit | None
    scores: tuple[int, int]
    """The player's, then the opponent's."""


class Cursor:
    """Follows one match through the graph. `node` is None where play has gone far past a sure win."""

    def __init__(self, graph: Graph, match: Match) -> None:
        self.graph, self.match = graph, match
        self.node: Node | None = graph.nodes[0]
        self._turn, self._answers = 1, 0

    def steps(self) -> Iterator[Step]:
        """Catch up with the match."""
        history = self.match.history
        while self._turn < len(history):
            played, before = history[self._turn], history[self._turn - 1].scores or self.graph.scores
            scores = before[played.seat], before[1 - played.seat]
            for request, answer in islice(played.answers, self._answers, None):
                self._answers += 1
                if (node := self.node) is not None:
                    edge = _edge(node, request, answer)
                    self.node = edge.next if isinstance(edge, Exit) else edge
                    yield Step(node, played, request, answer, edge, scores)
            if played.scores is None:
                return
            self._turn, self._answers = self._turn + 1, 0
            if len(self.graph.starts) == 1:
                self.node = self.graph.nodes[0]

    def catch_up(self) -> Node | None:
        deque(self.steps(), maxlen=0)
        return self.node


def _edge(node: Node, request: Request, answer: Any) -> Node | Exit | None:
    edge = node.edges.get(label(request, answer))
    if edge is None and isinstance(answer, Nameless):
        # Earlier nameless cards may have been taken for this one; any other of its type plays the same.
        others = (card for card in node.request.options if card.type == answer.card.type)
        return next((node.edges[label(request, card)] for card in others), None)
    return edge


def _check(graph: Graph, ruleset: Ruleset, terms: Terms) -> None:
    """Play real games beside the graph: a turn that keeps something off `self` would be solved wrongly."""
    random, left = Random(0), _CHECKED_ANSWERS
    while left > 0:
        match, boldness = ruleset.start(terms, checkpoints=False), random.random()
        cursor = Cursor(graph, match)
        while (request := match.request) and (node := cursor.node) and (left := left - 1) > 0:
            outcomes = {label(request, answer): chance for answer, chance in request.outcomes()}
            same = request.chance == node.request.chance and node.edges.keys() <= outcomes.keys()
            if same and request.chance:
                same = all(math.isclose(outcomes[k], p) for k, p in zip(node.edges, node.odds, strict=True))
            if same:
                goes_on = request.optional and random.random() < boldness
                match.answer(None if goes_on else request.pick(random))
                same = all(map(_agrees, list(cursor.steps())))
            if not same:
                raise Unsolvable(
                    "its turns depend on something that `run` does not keep on `self`, such as a local "
                    "variable, the seat or the turn's number"
                )


def _agrees(step: Step) -> bool:
    after, edge = step.played.scores, step.led_to
    if isinstance(edge, Exit):
        return after is not None and after[step.played.seat] == step.scores[0] + edge.gained
    return after is None if edge else not step.request.chance
