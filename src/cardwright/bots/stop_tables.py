"""When perfect play stops, as tables to print."""

from __future__ import annotations

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from cardwright.bots.solver import Solution
from cardwright.bots.turn_graph import Exit, Node
from cardwright.core.words import plural_of
from cardwright.engine.pieces import Pile
from cardwright.engine.rules import Rules

_MOST_COLUMNS = 25
_NEGLIGIBLE = 1e-15


@dataclass(frozen=True)
class StopTable:
    title: str
    note: str
    down: str
    across: str
    rows: Sequence[int]
    columns: Sequence[int]
    cells: dict[tuple[int, int], int | None]
    """The count at which to stop, by row and column; None for never."""


def stop_count(solution: Solution, start: Node, mine: int, theirs: int) -> int | None:
    """The lowest count at which perfect play stops more often than not, in a turn that begins here."""
    stops: dict[int, float] = defaultdict(float)
    order = count()
    # Lowest counts first, so that the ways to a node have mostly met before it is left.
    queue, reach = [(0, next(order), start)], {start: 1.0}
    while queue:
        node = heapq.heappop(queue)[2]
        chance = reach.pop(node)
        best = None if node.odds else node.edges[solution.best(node, mine, theirs)]
        if any(isinstance(edge, Exit) for edge in node.edges.values()) and best is not None:
            stops[node.count] += chance if isinstance(best, Exit) else -chance
        ways = zip(node.edges.values(), node.odds, strict=True) if best is None else [(best, 1.0)]
        for edge, odds in ways:
            if isinstance(edge, Node) and chance * odds > _NEGLIGIBLE:
                if edge not in reach:
                    heapq.heappush(queue, (edge.count, next(order), edge))
                reach[edge] = reach.get(edge, 0) + chance * odds
    return min((at for at, balance in stops.items() if balance > 0), default=None)


def stop_tables(solution: Solution) -> Iterator[StopTable]:
    graph = solution.graph
    step = next(n for n in (1, 2, 5, 10, 20, 50, 100) if graph.target <= n * _MOST_COLUMNS)
    scores = range(0, graph.target, step)
    cells = {(a, b): stop_count(solution, graph.nodes[0], a, b) for a in scores for b in scores}
    note = "For a turn that begins with the cards as the game does." if len(graph.starts) > 1 else ""
    yield StopTable("By the scores", note, "Your score", "Opponent's score", scores, scores, cells)

    # Where two kinds of card tell the turns apart, they make a second table.
    left = {start: _cards_left(table) for start, table in graph.starts.items()}
    opening = left[graph.nodes[0]]
    kinds = [kind for kind, _ in opening.most_common() if len({cards[kind] for cards in left.values()}) > 1]
    if len(kinds) == 2:
        starts = {(cards[kinds[0]], cards[kinds[1]]): start for start, cards in reversed(left.items())}
        rows, columns = (sorted({spot[axis] for spot in starts}, reverse=True) for axis in (0, 1))
        down, across = (f"{plural_of(kind).capitalize()} left" for kind in kinds)
        cells = {spot: stop_count(solution, start, *graph.scores) for spot, start in starts.items()}
        note = "Count the cards as your turn begins. This is for the opening scores."
        yield StopTable("By the cards left", note, down, across, rows, columns, cells)


def _cards_left(table: Rules) -> Counter[str]:
    left: Counter[str] = Counter()
    for pile in vars(table).values():
        for card in pile.kinds if isinstance(pile, Pile) else ():
            left[card.type] += pile.count(card)
    return left
