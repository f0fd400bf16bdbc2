"""What documents need of a game's cards: faces for figures, and the icon packs to credit."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from cardwright.core.problems import Place, Problems
from cardwright.game.model import Card, Game
from cardwright.press.compose import Composer, Look
from cardwright.press.graphics.icons import credit
from cardwright.press.marks import Face, Piece, art_of


class CardFaces:
    """One of these serves all of a game's documents on every paper, so that no card is composed twice."""

    def __init__(
        self,
        game: Game,
        look: Look | None = None,
        composed: Iterable[Piece] = (),
        art_files: Collection[Path] | None = None,
    ) -> None:
        """`composed` are cards that the caller has made with this `look`.

        `art_files` are the files that all the cards draw on. Without them, the other cards are composed to
        find out.
        """
        self.game, self.look = game, replace(look or Look(), guides=False)
        self._given: dict[Card, Piece] = {}
        for piece in composed:
            self._given.setdefault(piece.card, piece)
        # A figure shows no guides, so cards that have them are no use for one.
        self._pieces = {} if look and look.guides else dict(self._given)
        self._art_files = art_files

    @cached_property
    def _composer(self) -> Composer:
        # The cards' own problems are for whoever prints the cards to report.
        return Composer(self.game, Problems(), self.look)

    def face(self, key: str, side: str, at: Place) -> Face:
        card = self._composer.resources.names.card(key, at)
        if card not in self._pieces:
            self._pieces[card] = self._composer.pieces(card if card.count else replace(card, count=1))[0]
        return self._pieces[card].back if side == "back" else self._pieces[card].front

    def icon_credits(self, more: Collection[Path]) -> list[str]:
        """A line for each pack from which a card takes an icon, or that is among `more` files."""
        if self._art_files is None:
            known, files = self._pieces | self._given, set[Path]()
            for card in self.game.cards:
                piece = known.get(card) or self._composer.pieces(card)[0]
                files |= art_of((piece.front, piece.back))
            self._art_files = files
        packs = sorted({*self._art_files, *more}, key=lambda file: file.name)
        return [credit(file) for file in packs if file.suffix == ".json"]
