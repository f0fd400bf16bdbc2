"""What `build`, `images` and `export` have in common: the faces that they start from, and their options."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from cardwright.api.games import GameLike, Selection, doubt_values, open_game, select
from cardwright.deck.model import Card, Game
from cardwright.deck.problems import CardwrightError, Place, Problems, fault, wrong_call
from cardwright.deck.sizes import MM, parse_length
from cardwright.press.compose import Composer, Look
from cardwright.press.marks import Piece
from cardwright.press.progress import Report
from cardwright.press.sources import art_of


def open_cards(source: GameLike, selection: Selection | None, problems: Problems) -> tuple[Game, list[Card]]:
    """A game that has no errors, and at least one of its cards."""
    game = open_game(source, problems)
    problems.check()
    cards = [card for card in select(game, selection) if card.count]
    doubt_values(game, selection.where if selection else None, problems)
    if not game.copies:
        raise fault(Place(game.source), "no-cards", "there are no cards to print. Add one.")
    if not cards:
        error = wrong_call("no card is left to print. Loosen --only, --where or --deck.")
        raise CardwrightError([*problems, *error.problems])
    return game, cards


def compose_cards(
    game: Game, cards: Sequence[Card], problems: Problems, look: Look, report: Report
) -> list[Piece]:
    composer, pieces = Composer(game, problems, look), []
    for done, card in enumerate(cards, 1):
        pieces += composer.pieces(card)
        report(done, len(cards))
    return pieces


def folder_for(game: Game, out: str | Path | None, inner: str = "") -> Path:
    return Path("build", game.name, inner) if out is None else Path(out)


def sources_of(game: Game, pieces: Sequence[Piece]) -> set[Path]:
    """The game's own files, which no output may replace."""
    art = art_of(face for piece in pieces for face in (piece.front, piece.back))
    return {game.source, *(deck.source for deck in game.decks.values()), *art}


def length(option: str, text: str, most: float, least: float = 0.0) -> float:
    """An option's value in points."""
    try:
        value = parse_length(text)
    except ValueError as error:
        raise wrong_call(f"{option}: {error}") from None
    if not least - 1e-6 <= value <= most + 1e-6:
        raise wrong_call(f"{option} must be from {least / MM:g}mm to {most / MM:g}mm.")
    return value
