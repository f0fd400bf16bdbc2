"""What a card's `front` or `back` cell stands for: a picture, another row's face, or words."""

from __future__ import annotations

from collections import Counter
from functools import cache
from typing import NamedTuple

from cardwright.core.values import show
from cardwright.game.model import Card
from cardwright.press.graphics.art_files import is_file_name, is_web_address
from cardwright.press.layout.scope import LayoutScope

_MOST_KINDS_OF_BACK = 12


class SideCell(NamedTuple):
    """At most one of `picture`, `row` and `words` is set. With none, the deck's layout draws the side."""

    picture: str = ""
    row: Card | None = None
    words: bool = False
    shared: bool = False
    """Its words name one of a few piles, and are not the card's own."""


class _Column(NamedTuple):
    has_pictures: bool
    names_rows: bool
    names_piles: bool


class SideCells:
    def __init__(self, scope: LayoutScope) -> None:
        self.scope = scope
        self._column = cache(self._judge)

    def of(self, card: Card, side: str) -> SideCell:
        written = show(card.fields.get(side)).strip()
        if not written:
            return SideCell()
        if is_web_address(written):
            return SideCell(written) if self.scope.is_saved(card, side) else SideCell()
        if self._is_picture(card, side):
            return SideCell(written)
        column, row = self._column(card.deck, side), self._row(card, side)
        if row and (column.names_rows or not row.count):
            return SideCell(row=row)
        # Among pictures, one word is a picture that is missing.
        if column.has_pictures and " " not in written:
            return SideCell(written)
        return SideCell(words=True, shared=column.names_piles)

    def _is_picture(self, card: Card, side: str) -> bool:
        return is_file_name(show(card.fields[side])) or self.scope.picture(card, side) is not None

    def _row(self, card: Card, side: str) -> Card | None:
        row = self.scope.scopes.find(show(card.fields[side]).strip()) if side == "back" else None
        return None if row is None or row.at == card.at else row

    def _judge(self, deck: str, side: str) -> _Column:
        """A back that says Treasure is no face of the card Treasure, unless every back names another card."""
        cards = [card for card in self.scope.game.decks[deck].cards if show(card.fields.get(side)).strip()]
        others = [card for card in cards if not self._is_picture(card, side)]
        words = Counter(show(card.fields[side]) for card in others)
        return _Column(
            has_pictures=len(others) < len(cards),
            names_rows=all(self._row(card, side) for card in others),
            names_piles=len(words) <= min(_MOST_KINDS_OF_BACK, len(others) / 2),
        )
