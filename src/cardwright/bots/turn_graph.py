"""Every turn of a race game as one graph, found by replaying its rules with every answer."""

from __future__ import annotations

import math
import sys
from collections import deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random, getstate
from typing import Any, NamedTuple

from cardwright.bots.alike import CardsDiffer, MergedPile, Merging
from cardwright.bots.paused import paused_state
from cardwright.bots.races import HIDDEN, SeatsDiffer, Turns, Unsolvable, turns_of
from cardwright.engine.blame import watching
from cardwright.engine.chance import Shuffle
from cardwright.engine.choices import Offer, OneOf
from cardwright.engine.copying import freeze
from cardwright.engine.race import Race
from cardwright.engine.requests import UNSEEN, Request
from cardwright.engine.rules import GameOver, Rules, Terms
from cardwright.engine.ruleset import Ruleset
from cardwright.engine.zone_rules import ZoneRules

_Outcomes = list[tuple[Any, float]]

_MOST_STARTS = 2000
_LONGEST_TURN = 1000
_MOST_EDGES_WITH_ZONES = 12_000
"""Fewer, since each takes longer to find."""

TOO_LARGE = "it has too many positions with these cards, settings and variants, or a count with no end"
_NOT_ALIKE = "its rules can tell apart cards that its `Pile` calls alike, and it then has too many positions"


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

    def label(self, answer: Any) -> Hashable:
        """Equal for answers that play alike."""
        return self.request.pile.group(answer) if isinstance(self.request.pile, MergedPile) else answer


@dataclass(frozen=True)
class Graph:
    nodes: list[Node]
    """The first is where the game opens."""
    starts: dict[Node, Rules]
    """Where turns begin, each with a table on which it does."""
    scores: tuple[int, ...]
    target: int


def explore(ruleset: Ruleset, terms: Terms, most_edges: int) -> Graph:
    outside = _outside_state(ruleset)
    with watching(ruleset.game.rules):
        graph = _explore(ruleset, terms, most_edges)
        if _outside_state(ruleset) != outside:
            raise Unsolvable("its rules keep something outside `self`, or use `random`")
    return graph


def _explore(ruleset: Ruleset, terms: Terms, most_edges: int) -> Graph:
    """Seats, and cards that are called alike, are taken for the same until the rules tell them apart."""
    seats_differ = cards_differ = False
    while True:
        try:
            turns = turns_of(ruleset, terms, seats_differ)
            merging = Merging(None if cards_differ else turns.opening)
            # Where the rules can tell the seats apart, each has a graph of its own, and room for it.
            return _graph(turns, merging, terms, most_edges, 2 if seats_differ else 1)
        except SeatsDiffer:
            seats_differ = True
        except CardsDiffer:
            cards_differ = True
        except Unsolvable as why:
            if cards_differ and why.args == (TOO_LARGE,):
                raise Unsolvable(_NOT_ALIKE) from None
            raise


def _graph(turns: Turns, merging: Merging, terms: Terms, most_edges: int, seats: int) -> Graph:
    target = math.ceil(terms.settings["target"])
    if not all(0 <= score < target for score in turns.scores):
        raise Unsolvable("its scores do not start between 0 and the target")
    has_zones = isinstance(turns.opening, ZoneRules)
    room = min(most_edges, _MOST_EDGES_WITH_ZONES) if has_zones else most_edges * seats
    explorer = _Explorer(turns, merging, target, room)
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

    def __init__(self, turns: Turns, merging: Merging, origin: Rules, path: Sequence[Any]) -> None:
        """The first answer of a path is None, which starts the turn."""
        self._turns, self._merging, self.table = turns, merging, origin.copy()
        self._steps = turns.run(self.table)
        self.reached: Request | int = 0
        self.was_open = False
        """After the last answer, the rules saw something that another card of a group could change."""
        for answer in path:
            self.answer(answer)

    def answer(self, answer: Any) -> None:
        asked, merging = self.reached, self._merging
        given: Any = asked.settle(answer) if isinstance(asked, Request) else None
        merging.is_watching, merging.was_open = True, False
        try:
            if isinstance(asked, Request) and isinstance(asked.pile, MergedPile):
                given = asked.pile.drawn(given)
            reached = self._steps.send(given)
            while _is_silent(reached):
                reached = self._steps.send(UNSEEN if reached.chance else None)
            self.reached = reached
        except StopIteration as stop:
            self.reached = stop.value
        finally:
            merging.is_watching, self.was_open = False, merging.was_open

    def key(self) -> tuple[Hashable, Hashable]:
        """The position but for the sizes of merged piles, and then those."""
        self._merging.sizes = sizes = list[Hashable]()
        request, table = self.reached, self._turns.key(self.table)
        if not isinstance(request, Request):
            return (table, request), tuple(sizes)
        paused = paused_state(getattr(self._steps, "gi_yieldfrom", None))
        asked = tuple(request.options) if request.pile is None else freeze(request.pile)
        odds = request.weights and tuple(request.weights)
        return (table, paused, asked, odds), tuple(sizes)


def _is_silent(request: Request) -> bool:
    """Whether it is no point in the graph: a shuffle, or a choice with nothing to choose."""
    return isinstance(request, Shuffle) or (isinstance(request, Offer | OneOf) and not request.moves)


class _Open(NamedTuple):
    """A node whose edges are still to be found."""

    node: Node
    outcomes: _Outcomes
    origin: Rules
    path: tuple[Any, ...]
    turn: _Turn
    position: Hashable
    """The first half of its key."""


class _Explorer:
    def __init__(self, turns: Turns, merging: Merging, target: int, most_edges: int) -> None:
        self.nodes: dict[Hashable, Node] = {}
        self.starts: dict[Node, Rules] = {}
        self._merging, self._target, self._room = merging, target, most_edges
        self._play = partial(_Turn, turns, merging)
        self._todo: deque[_Open] = deque()
        try:
            self._start(self._play(turns.opening, ()))
            while self._todo:
                self._expand(self._todo.popleft())
        except GameOver:
            raise Unsolvable("a turn can end it before anyone reaches the target") from None

    def _start(self, before: _Turn) -> Node:
        """Where the turn after this one begins."""
        origin = before.table
        turn = self._play(origin, (None,))
        if turn.was_open:
            self._prove(self._play(origin, ()).key()[0], origin, (None,), turn)
        node = self._node(turn, origin, (None,))
        self.starts.setdefault(node, origin)
        return node

    def _node(self, turn: _Turn, origin: Rules, path: tuple[Any, ...]) -> Node:
        request, table = turn.reached, turn.table
        if not isinstance(request, Request):
            raise Unsolvable("a turn can pass with no draw, roll or choice")
        if (node := self.nodes.get(key := turn.key())) is None:
            if request.secret or (request.seat != vars(table)["player"] and not request.chance):
                raise Unsolvable(HIDDEN)
            outcomes = _outcomes(request)
            self._room -= len(outcomes)
            if self._room < 0 or len(path) > _LONGEST_TURN or len(self.starts) > _MOST_STARTS:
                raise Unsolvable(TOO_LARGE)
            node = self.nodes[key] = Node(request, table.count if isinstance(table, Race) else 0)
            self._todo.append(_Open(node, outcomes, origin, path, turn, key[0]))
        return node

    def _expand(self, opened: _Open) -> None:
        node, outcomes, origin, path, live, position = opened
        request = node.request
        node.odds = tuple(chance for _, chance in outcomes) if request.chance else ()
        # A generator cannot be copied, so all answers but one need the turn played again.
        turns = [live, *(self._play(origin, path) for _ in outcomes[1:])]
        for turn, (answer, _) in zip(turns, outcomes, strict=True):
            turn.answer(answer)
            if turn.was_open:
                self._prove((position, node.label(answer)), origin, (*path, answer), turn)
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
                node.edges[node.label(answer)] = Exit(gained, self._start(turn))
            elif not won:
                node.edges[node.label(answer)] = self._node(turn, origin, (*path, answer))

    def _prove(self, start: Hashable, origin: Rules, path: tuple[Any, ...], played: _Turn) -> None:
        """Check that the last answer of a path leads where it did, whichever alike cards there are."""

        def prepare() -> Callable[[], Hashable]:
            turn = self._play(origin, path[:-1])

            def play() -> Hashable:
                turn.answer(path[-1])
                return turn.key()

            return play

        if not self._merging.is_proved(start):
            self._merging.prove(start, prepare, played.key())


def _outcomes(request: Request) -> _Outcomes:
    if (pile := request.pile) is None or isinstance(pile, MergedPile):
        return request.outcomes()
    return [(card, pile.count(card) / len(pile)) for card in pile.cards]
