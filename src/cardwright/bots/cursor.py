"""Following a game through the graph of its turns."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from cardwright.bots.turn_graph import Exit, Graph, Node
from cardwright.engine.match import Match
from cardwright.engine.requests import UNSEEN, Nameless
from cardwright.engine.views import answers_seen

Record = Callable[[int, int], tuple[Sequence[Any], bool]]
"""For a turn and a place in it, the answers from there on as `answers_seen`, and whether the turn is over."""


class Step(NamedTuple):
    """An answer that was given, and where: in the graph, and in the game's history."""

    node: Node
    answer: Any
    turn: int
    place: int


class Cursor:
    """`node` is None where play has gone far past a sure win."""

    def __init__(self, graph: Graph, record: Record) -> None:
        self._graph, self._record = graph, record
        self.node: Node | None = graph.nodes[0]
        self._turn, self._place = 1, 0

    @classmethod
    def watching(cls, graph: Graph, match: Match) -> Cursor:
        return cls(graph, lambda turn, start: answers_seen(match, None, turn, start))

    def steps(self) -> Iterator[Step]:
        """Catch up with the game."""
        while True:
            answers, is_over = self._record(self._turn, self._place)
            for answer in answers:
                self._place += 1
                if (node := self.node) is not None and answer is not UNSEEN:
                    edge = _edge(node, answer)
                    self.node = edge.next if isinstance(edge, Exit) else edge
                    yield Step(node, answer, self._turn, self._place - 1)
            if not is_over:
                return
            self._turn, self._place = self._turn + 1, 0
            if len(self._graph.starts) == 1:
                self.node = self._graph.nodes[0]

    def catch_up(self) -> Node | None:
        for _ in self.steps():
            pass
        return self.node


def _edge(node: Node, answer: Any) -> Node | Exit | None:
    if not isinstance(answer, Nameless):
        return node.edges.get(node.label(answer))
    # Earlier nameless cards may have been taken for this one; any other of its type plays the same.
    kinds = node.request.pile.kinds if node.request.pile is not None else ()
    labels = (node.label(card) for card in (answer.card, *kinds) if card.type == answer.card.type)
    return next((node.edges[label] for label in labels if label in node.edges), None)
