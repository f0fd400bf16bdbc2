"""Which copies must be printed again after an edit, and which taken out."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from pathlib import Path

from cardwright.core.problems import NOWHERE, Problems
from cardwright.game.earlier import open_edition, titled_as
from cardwright.game.model import Game
from cardwright.game.source import GameLike, Source, open_game
from cardwright.press.compose import Look, compose
from cardwright.press.marks import Piece


def reprints(old: list[Piece], new: list[Piece]) -> tuple[list[Piece], list[Piece]]:
    """The copies to print and the copies to take out. A copy stays if both its sides look the same."""
    return _beyond(new, old), _beyond(old, new)


def _beyond(pieces: list[Piece], others: list[Piece]) -> list[Piece]:
    spare: Counter[tuple[str, str]] = Counter()
    for piece in others:
        spare[piece.front.key, piece.back.key] += piece.count
    left = []
    for piece in pieces:
        kept = min(piece.count, spare[piece.front.key, piece.back.key])
        spare[piece.front.key, piece.back.key] -= kept
        if kept < piece.count:
            left.append(replace(piece, count=piece.count - kept))
    return left


def since_edition(
    source: GameLike, game: Game, since: str | Path, pieces: list[Piece], problems: Problems, look: Look
) -> tuple[list[Piece], list[Piece]]:
    chosen = {piece.card for piece in pieces}
    passed_over = {(card.deck, card.id) for card in game.cards if card.count and card not in chosen}
    with open_edition(str(since), source.game if isinstance(source, Source) else source) as path:
        faults = Problems()
        old = open_game(
            replace(source, game=path) if isinstance(source, Source) else path,
            faults,
            strict_box=False,
            draft=look.draft,
        )
        cards = [card for card in old.cards if (card.deck, card.id) not in passed_over]
        on_the_table = compose(titled_as(old, game), cards, faults, look)
    # The old edition is printed already, so its errors stop nothing.
    if error := next((fault for fault in faults if fault.severity == "error"), None):
        message = f"{since} has errors, so some cards may be reprinted needlessly. The first: {error.text}"
        problems.warn(NOWHERE, "old-edition", message)
    return reprints(on_the_table, pieces)
