"""The exact chance of a hand."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import comb
from typing import Any

from cardwright.core.messages import plural
from cardwright.core.problems import Problem, wrong_call
from cardwright.expressions.functions import ExpressionError
from cardwright.game.model import Card, Game
from cardwright.game.scopes import Scopes
from cardwright.game.selection import Selection, select


@dataclass(frozen=True)
class Odds:
    game: Game
    copies: int
    matching: int
    draw: int
    chance: float
    exactly: Mapping[int, float]
    """The chance of each number of matches."""
    decks: tuple[str, ...]
    warnings: tuple[Problem, ...]

    def to_json(self) -> dict[str, Any]:
        sizes = {"copies": self.copies, "matching": self.matching, "draw": self.draw}
        return {"chance": self.chance, **sizes, "exactly": {str(n): p for n, p in self.exactly.items()}}


def hand_odds(
    game: Game,
    cards: Sequence[Card],
    draw: int,
    of: str,
    at_least: int,
    at_most: int | None,
    warnings: tuple[Problem, ...],
) -> Odds:
    try:
        wanted = set(select(game, Selection(only=[of])) if game.find(of) else Scopes(game).where(of))
    except ExpressionError as error:
        raise wrong_call(f"--of: {error}") from None
    copies, matching = (sum(card.count for card in group) for group in (cards, wanted.intersection(cards)))
    if not 0 <= draw <= copies:
        message = f"--draw is {draw:,}, but there are {plural(copies, 'copy', 'copies')} to draw from."
        raise wrong_call(message)
    hands, good, exactly = comb(copies, draw), 0, {}
    for hits, ways in _hands(matching, copies - matching, draw):
        exactly[hits] = ways / hands
        if hits >= at_least and (at_most is None or hits <= at_most):
            good += ways
    decks = tuple(dict.fromkeys(card.deck for card in cards))
    return Odds(game, copies, matching, draw, good / hands, exactly, decks, warnings)


def _hands(good: int, bad: int, draw: int) -> Iterator[tuple[int, int]]:
    """For each possible number of good cards, how many hands hold just that many."""
    fewest = max(draw - bad, 0)
    ways = comb(good, fewest) * comb(bad, draw - fewest)
    for hits in range(fewest, min(good, draw) + 1):
        yield hits, ways
        ways = ways * ((good - hits) * (draw - hits)) // ((hits + 1) * (bad - draw + hits + 1))
