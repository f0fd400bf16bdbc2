"""What `build`, `images` and `export` have in common: the faces that they start from, and their options."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

from cardwright.core.problems import CardwrightError, Place, Problems, fault, wrong_call
from cardwright.core.progress import Report
from cardwright.core.saving import Contents
from cardwright.game.model import Card, Game
from cardwright.game.selection import Selection, doubt_values, select
from cardwright.game.source import GameLike, open_game
from cardwright.press.compose import Composer, Look, compose
from cardwright.press.marks import Piece, art_of


def open_cards(
    source: GameLike, selection: Selection | None, problems: Problems, look: Look
) -> tuple[Game, list[Card]]:
    """Return a game that can be printed, and at least one of its cards."""
    game = open_game(source, problems, draft=look.draft)
    return game, choose_cards(game, selection, problems)


def choose_cards(game: Game, selection: Selection | None, problems: Problems) -> list[Card]:
    problems.check()
    cards = [card for card in select(game, selection) if card.count]
    doubt_values(game, selection.where if selection else None, problems)
    if not game.copies:
        raise fault(Place(game.source), "no-cards", "there are no cards to print. Add one.")
    if not cards:
        error = wrong_call("no card is left to print. Loosen --only, --where or --deck.")
        raise CardwrightError([*problems, *error.problems])
    return cards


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


def contents_of(
    game: Game, pieces: Sequence[Piece], selection: Selection | None, *, for_upload: bool = False
) -> Contents:
    """What saving must know of the run."""
    chosen = bool(selection and (selection.only or selection.where or selection.decks))
    return Contents(
        sum(piece.count for piece in pieces), game.language, partial=chosen, for_upload=for_upload
    )


def player_deck(game: Game, cards: list[Card], path: Path, problems: Problems, look: Look) -> list[Piece]:
    from cardwright.game.decklists.deck_file import read_player_deck

    wanted = read_player_deck(game, path, problems)
    problems.check()
    chosen = [card for card in cards if wanted.get(card)]
    if not chosen:
        raise wrong_call("no card of this player's deck is left to print.")
    boxed: dict[Card, list[Piece]] = {}
    for piece in compose(game, chosen, problems, look):
        boxed.setdefault(piece.card, []).append(piece)
    # Where each copy has a face of its own, a player may want more than the box holds: start over.
    return [
        replace(piece, count=count)
        for card, own in boxed.items()
        for piece, count in Counter(islice(cycle(own), wanted[card])).items()
    ]
