"""What saving must know of a run that prints cards."""

from __future__ import annotations

from collections.abc import Sequence

from cardwright.core.saving import Contents
from cardwright.game.model import Game
from cardwright.game.selection import Selection
from cardwright.press.marks import Piece


def contents_of(
    game: Game, pieces: Sequence[Piece], selection: Selection | None, *, for_upload: bool = False
) -> Contents:
    chosen = bool(selection and (selection.only or selection.where or selection.decks))
    return Contents(
        sum(piece.count for piece in pieces), game.language, partial=chosen, for_upload=for_upload
    )
