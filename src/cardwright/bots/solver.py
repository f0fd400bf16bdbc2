"""Perfect play for two in a race: the graph of a turn, swept over every pair of scores."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardwright.bots.races import Unsolvable
from cardwright.bots.turn_graph import TOO_LARGE, Exit, Graph, Node, explore
from cardwright.engine.rules import Terms
from cardwright.engine.ruleset import Ruleset

Values = NDArray[np.float64]
Indices = NDArray[np.intp]

_MOST_EDGES = 64_000
_MOST_WORK = 400_000_000
"""Edges times pairs of scores."""
_MOST_VALUES = 40_000_000
_TOLERANCE = 1e-10
_MEMORY, _LEAPS, _MOST_SWEEPS = 6, 60, 5000


class _Layer(NamedTuple):
    """Nodes of one kind and width, whose children are all worked out before them."""

    rows: slice
    children: Indices
    odds: Values | None


class Solution:
    """The chance of winning from every position, for the player whose turn it is."""

    def __init__(self, graph: Graph, progress: Callable[[int, int], None] | None = None) -> None:
        self.graph, target = graph, graph.target
        self._lay_out()
        if len(self._anchors) * target**2 > _MOST_VALUES:
            raise Unsolvable(TOO_LARGE)
        if not self._gains.any():
            raise Unsolvable("no turn can gain a point, so nobody ever wins")
        # By own score, opponent's score and anchor. The last column is for an opponent who has won.
        self._table = np.full((target, target + 1, len(self._anchors)), 0.5)
        self._table[:, target] = 0
        for done, total in enumerate(range(2 * target - 2, -1, -1), 1):
            self._settle(np.arange(max(0, total - target + 1), min(total, target - 1) + 1), total)
            if progress:
                progress(done, 2 * target - 1)
        self._values = lru_cache(maxsize=64)(self._values_at)
        self._policy = lru_cache(maxsize=40_000_000 // len(self._rows))(self._policy_at)

    @property
    def first_player_wins(self) -> float:
        mine, theirs = self.graph.scores
        return float(self._table[mine, theirs, 0])

    def chances(self, node: Node, mine: int, theirs: int) -> dict[Hashable, float]:
        """The chance of winning after each answer, if both play perfectly from then on."""
        values = self._values(mine, theirs)[self._children[node]]
        return dict(zip(node.edges, map(float, values), strict=True))

    def best(self, node: Node, mine: int, theirs: int) -> Any:
        """The perfect answer to a choice."""
        return list(node.edges)[self._policy(mine, theirs)[self._rows[node]]]

    def _lay_out(self) -> None:
        """Give each node a row, after the rows of the exits.

        An anchor is a node whose value is kept for every pair of scores: the start of a turn, or a point
        that a turn can come back to. An edge back to one is an exit too, which leaves no cycles.
        """
        anchors = {node: index for index, node in enumerate(self.graph.starts)}
        exits: dict[tuple[int, int], int] = {}
        heights: dict[Node, int] = {}
        links: dict[Node, list[Node | int]] = {}
        kinds: dict[tuple[int, bool, int], list[Node]] = defaultdict(list)
        for node in _children_first(self.graph):
            links[node] = []
            for edge in node.edges.values():
                if isinstance(edge, Exit):
                    links[node].append(exits.setdefault((edge.gained, anchors[edge.next]), len(exits)))
                elif edge in heights:
                    links[node].append(edge)
                else:
                    back = -1, anchors.setdefault(edge, len(anchors))
                    links[node].append(exits.setdefault(back, len(exits)))
            heights[node] = 1 + max(heights[link] if isinstance(link, Node) else 0 for link in links[node])
            kinds[heights[node], bool(node.odds), len(node.edges)].append(node)

        self._rows: dict[Node, int] = {}
        self._children: dict[Node, Indices] = {}
        self._layers: list[_Layer] = []
        for (_, chance, _), nodes in sorted(kinds.items()):
            first = len(exits) + len(self._rows)
            self._rows.update((node, first + index) for index, node in enumerate(nodes))
            rows = np.array([[self._rows[k] if isinstance(k, Node) else k for k in links[n]] for n in nodes])
            self._children.update(zip(nodes, rows, strict=True))
            odds = np.array([node.odds for node in nodes]) if chance else None
            self._layers.append(_Layer(slice(first, first + len(nodes)), rows, odds))
        gains, self._leads_to = np.array(list(exits)).T
        self._gains = np.maximum(gains, 0)
        self._loops, self._passes = np.flatnonzero(gains < 0), np.flatnonzero(gains == 0)
        self._anchors = np.array([self._rows[node] for node in anchors])

    def _exits(self, mine: Indices, theirs: Indices) -> Values:
        """A row for each exit and node and a column for each pair of scores, with the exits filled in."""
        values = np.empty((len(self._gains) + len(self._rows), len(mine)))
        after = np.minimum(mine + self._gains[:, None], self.graph.target)
        values[: len(after)] = 1 - self._table[theirs, after, self._leads_to[:, None]]
        values[self._loops] = self._table[mine, theirs, self._leads_to[self._loops, None]]
        return values

    def _sweep(self, values: Values) -> Values:
        for rows, children, odds in self._layers:
            if odds is None:
                np.maximum.reduce(values.take(children.T, 0), 0, out=values[rows])
            else:
                np.einsum("nk,nkp->np", odds, values.take(children, 0), out=values[rows])
        return values

    def _settle(self, mine: Indices, total: int) -> None:
        """Solve the pairs of scores with this total. They depend on each other by turns that gain nothing."""
        theirs = total - mine
        values = self._exits(mine, theirs)
        guess = self._table[np.minimum(mine + 1, self.graph.target - 1), theirs].T
        past: list[tuple[Values, Values]] = []
        for sweeps in range(_MOST_SWEEPS):
            values[self._passes] = 1 - guess[self._leads_to[self._passes], ::-1]
            values[self._loops] = guess[self._leads_to[self._loops]]
            found = self._sweep(values)[self._anchors]
            if np.abs(found - guess).max() < _TOLERANCE:
                self._table[mine, theirs] = found.T
                return
            past = [*past[-_MEMORY:], (found, found - guess)]
            guess = _leap(past) if 0 < sweeps < _LEAPS else found
        raise Unsolvable("play can go round in circles with nobody scoring")

    def _values_at(self, mine: int, theirs: int) -> Values:
        return self._sweep(self._exits(np.array([mine]), np.array([theirs])))[:, 0]

    def _policy_at(self, mine: int, theirs: int) -> NDArray[Any]:
        values = self._values_at(mine, theirs)
        values[: len(self._gains)] += 1e-12 * (self._gains > 0)  # Of two sure wins, take the one at hand.
        widest = max(layer.children.shape[1] for layer in self._layers)
        best = np.zeros(len(values), np.min_scalar_type(widest))
        for rows, children, odds in self._layers:
            if odds is None:
                best[rows] = values[children].argmax(1)
        return best


def _leap(past: list[tuple[Values, Values]]) -> Values:
    """Anderson's acceleration: the mix of the last sweeps whose errors cancel best, for each pair."""
    found, errors = (np.array(part) for part in zip(*past, strict=True))
    products = np.einsum("iap,jap->pij", errors, errors)
    products = products + products[::-1]  # A pair of scores and its mirror image are one problem.
    scale = np.sqrt(np.einsum("pii->pi", products)) + 1e-30
    products = products / scale[:, :, None] / scale[:, None, :] + 1e-10 * np.eye(len(past))
    mix = np.linalg.solve(products, 1 / scale[:, :, None])[:, :, 0] / scale
    leap: Values = np.einsum("pi,iap->ap", mix / mix.sum(1, keepdims=True), found).clip(0, 1)
    return leap


def _children_first(graph: Graph) -> Iterator[Node]:
    seen: set[Node] = set()
    for start in graph.starts:
        stack = [] if start in seen else [(start, iter(start.edges.values()))]
        seen.add(start)
        while stack:
            node, edges = stack[-1]
            child = next((edge for edge in edges if isinstance(edge, Node) and edge not in seen), None)
            if child is None:
                stack.pop()
                yield node
            else:
                seen.add(child)
                stack.append((child, iter(child.edges.values())))


def solve(ruleset: Ruleset, terms: Terms, progress: Callable[[int, int], None] | None = None) -> Solution:
    """Raises a refusal, soon, for a game that is too large or of another kind."""
    try:
        target = terms.settings.get("target")
        pairs = max(target, 1) ** 2 if isinstance(target, int | float) else 1
        return Solution(explore(ruleset, terms, min(_MOST_EDGES, int(_MOST_WORK // pairs))), progress)
    except Unsolvable as why:
        raise why.refusal(terms.game) from None
