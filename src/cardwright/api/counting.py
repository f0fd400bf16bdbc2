"""`list`, `stats` and `odds`: what a game holds."""

from __future__ import annotations

from cardwright.analysis.listing import Listing
from cardwright.analysis.odds import Odds, hand_odds
from cardwright.analysis.statistics import Statistics, summarise
from cardwright.game.selection import Selection, select
from cardwright.game.source import GameLike, read_game


def list_cards(game: GameLike, selection: Selection | None = None, *, partly: bool = False) -> Listing:
    """The chosen cards of a game, with every field.

    With `partly`, a bare list gives the cards that could be read, and its errors are among the `warnings`.
    """
    loaded, warnings = read_game(game, selection.where if selection else None, partly=partly)
    return Listing(loaded, tuple(select(loaded, selection)), warnings)


def stats(game: GameLike, selection: Selection | None = None, *, by: str | None = None) -> Statistics:
    """Totals and curves, weighted by copies: of the field or expression `by`, or else of all that suit."""
    loaded, warnings = read_game(game, selection.where if selection else None)
    return summarise(loaded, select(loaded, selection), by, warnings)


def odds(
    game: GameLike,
    selection: Selection | None = None,
    *,
    draw: int,
    of: str,
    at_least: int = 1,
    at_most: int | None = None,
) -> Odds:
    """The exact chance that `draw` of the chosen copies hold enough of `of`: a condition or a name."""
    loaded, warnings = read_game(game, of, selection.where if selection else None)
    cards = select(loaded, selection)
    return hand_odds(loaded, cards, draw, of, at_least, at_most, warnings)
