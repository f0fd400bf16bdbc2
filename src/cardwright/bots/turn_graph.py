"""Every turn of a race game as one graph, found by replaying its rules with every answer."""

from __future__ import annotations

import math
import sys
from collections import deque
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from random import Random, getstate
from typing import Any, NamedTuple

from cardwright.bots.paused import paused_state
from cardwright.bots.races import HIDDEN, SeatsDiffer, Turns, Unsolvable, turns_of
from cardwright.engine.blame import watching
from cardwright.engine.chance import Shuffle
from cardwright.engine.choices import Offer, OneOf
from cardwright.engine.copying import freeze
from cardwright.engine.match import Match, Played
from cardwright.engine.race import Race
from cardwright.engine.requests import UNSEEN, Nameless, Request
from cardwright.engine.rules import GameOver, Rules, Terms
from cardwright.engine.ruleset import Ruleset
from cardwright.engine.zone_rules import ZoneRules

_Outcomes = list[tuple[Any, float]]

_MOST_STARTS = 1000
_LONGEST_TURN = 1000
_MOST_EDGES_WITH_ZONES = 12_000
"""Fewer, since each takes longer to find."""
_CHECKED_ANSWERS = 10_000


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
    edges: dict[Hashable, Node | Exit] = field(default_factory=dict)
    """By `label`."""
    odds: tuple[float, ...] = ()
    """For each edge, where chance answers."""


@dataclass(frozen=True)
class Graph:
    nodes: list[Node]
    """The first is where the game opens."""
    starts: dict[Node, Rules]
    """Where turns begin, each with a table on which it does."""
    scores: tuple[int, ...]
    target: int


def label(request: Request, answer: Any) -> Hashable:
    """Equal for answers that play alike."""
    card = answer.card if isinstance(answer, Nameless) else answer
    return card if request.pile is None else request.pile.group(card)


def explore(ruleset: Ruleset, terms: Terms, most_edges: int) -> Graph:
    outside = _outside_state(ruleset)
    with watching(ruleset.game.rules):
        try:
            graph = _explore(turns_of(ruleset, terms, seats_differ=False), terms, most_edges)
        except SeatsDiffer:
            graph = _explore(turns_of(ruleset, terms, seats_differ=True), terms, most_edges)
        if _outside_state(ruleset) != outside:
            raise Unsolvable("its rules keep something outside `self`, or use `random`")
        _check(graph, ruleset, terms)
    return graph


def _explore(turns: Turns, terms: Terms, most_edges: int) -> Graph:
    target = math.ceil(terms.settings["target"])
    if not all(0 <= score < target for score in turns.scores):
        raise Unsolvable("its scores do not start between 0 and the target")
    has_zones = isinstance(turns.opening, ZoneRules)
    explorer = _Explorer(turns, target, min(most_edges, _MOST_EDGES_WITH_ZONES) if has_zones else most_edges)
    nodes = list(explorer.nodes.values())
    gains = {node: [e.gained for e in node.edges.values() if isinstance(e, Exit)] for node in nodes}
    turns.check_end(max((gain for own in gains.values() for gain in own), default=0))
    for node in nodes if has_zones else ():
        # Rules as data name no count: it is what ending the turn here would collect.
        node.count = max(gains[node], default=0)
    return Graph(nodes, explorer.starts, turns.scores, target)


def _outside_state(ruleset: Ruleset) -> Hashable:
    """The values that a rules.py could change besides those on `self`."""
    module = sys.modules.get(ruleset.rules.__module__) if ruleset.game.runs_code else None
    spaces = [vars(module), vars(ruleset.rules)] if module else []
    values = [value for space in spaces for name, value in space.items() if not name.startswith("_")]
    return getstate(), freeze([v.getstate() if isinstance(v, Random) else v for v in values if _is_data(v)])


def _is_data(value: Any) -> bool:
    return isinstance(value, int | float | str | list | dict | set | tuple | Random)


class _Turn:
    """One turn, run by itself. `reached` is its open request, or the points that it gained."""

    def __init__(self, turns: Turns, table: Rules, path: tuple[Any, ...] = ()) -> None:
        self.table, self.steps = table, turns.run(table)
        self.reached: Request | int = 0
        self.answer(None)
        for answer in path:
            self.answer(answer)

    def answer(self, answer: Any) -> None:
        try:
            asked = self.reached
            reached = self.steps.send(asked.settle(answer) if isinstance(asked, Request) else None)
            while _is_silent(reached):
                reached = self.steps.send(UNSEEN if reached.chance else None)
            self.reached = reached
        except StopIteration as stop:
            self.reached = stop.value


def _is_silent(request: Request) -> bool:
    """Whether it is no point in the graph: a shuffle, or a choice with nothing to choose."""
    return isinstance(request, Shuffle) or (isinstance(request, Offer | OneOf) and not request.moves)


class _Explorer:
    def __init__(self, turns: Turns, target: int, most_edges: int) -> None:
        self.nodes: dict[Hashable, Node] = {}
        self.starts: dict[Node, Rules] = {}
        self._turns, self._target, self._room = turns, target, most_edges
        self._todo: deque[tuple[Node, _Outcomes, Rules, tuple[Any, ...], _Turn]] = deque()
        try:
            self._start(turns.opening.copy())
            while self._todo:
                self._expand(*self._todo.popleft())
        except GameOver:
            raise Unsolvable("a turn can end it before anyone reaches the target") from None

    def _start(self, table: Rules) -> Node:
        origin = table.copy()
        node = self._node(_Turn(self._turns, table), origin, ())
        self.starts.setdefault(node, origin)
        return node

    def _node(self, turn: _Turn, origin: Rules, path: tuple[Any, ...]) -> Node:
        request, table = turn.reached, turn.table
        if not isinstance(request, Request):
            raise Unsolvable("a turn can pass with no draw, roll or choice")
        key = (
            self._turns.key(table),
            paused_state(getattr(turn.steps, "gi_yieldfrom", None)),
            request.pile is None and tuple(request.options),
        )
        if (node := self.nodes.get(key)) is None:
            if request.secret or (request.seat != vars(table)["player"] and not request.chance):
                raise Unsolvable(HIDDEN)
            outcomes = request.outcomes()
            self._room -= len(outcomes)
            if self._room < 0 or len(path) > _LONGEST_TURN or len(self.starts) > _MOST_STARTS:
                raise Unsolvable(TOO_LARGE)
            node = self.nodes[key] = Node(request, table.count if isinstance(table, Race) else 0)
            self._todo.append((node, outcomes, origin, path, turn))
        return node

    def _expand(
        self, node: Node, outcomes: _Outcomes, origin: Rules, path: tuple[Any, ...], live: _Turn
    ) -> None:
        request = node.request
        node.odds = tuple(chance for _, chance in outcomes) if request.chance else ()
        # A generator cannot be copied, so all answers but one need the turn played again.
        turns = [live, *(_Turn(self._turns, origin.copy(), path) for _ in outcomes[1:])]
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
                if (node := self.node) is not None and not _is_silent(request):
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
    """Play real games beside the graph, in case cards that a `Pile` calls alike do not play alike."""
    random, left = Random(0), 0 if ruleset.has_zones else _CHECKED_ANSWERS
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
                raise Unsolvable("cards that its `Pile` calls alike do not play alike")


def _agrees(step: Step) -> bool:
    after, edge = step.played.scores, step.led_to
    if isinstance(edge, Exit):
        return after is not None and after[step.played.seat] == step.scores[0] + edge.gained
    return after is None if edge else not step.request.chance
