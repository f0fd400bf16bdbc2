"""Small pictures of cards, to stand inside an HTML page."""

from __future__ import annotations

import base64
import io
from collections.abc import Sequence

from cardwright.core.problems import Problems
from cardwright.core.units import INCH
from cardwright.game.model import Card, Game
from cardwright.press.compose import compose
from cardwright.press.marks import Face
from cardwright.press.pdf.raster import Frame, pictures

_PICTURE_WIDTH = 200


def thumbnails(game: Game, cards: Sequence[Card]) -> dict[Card, str]:
    """Each card's front as a data address. A face with problems is still shown: `validate` reports them."""
    fronts: dict[Card, Face] = {}
    for piece in compose(game, cards, Problems()):
        fronts.setdefault(piece.card, piece.front)
    widest = max((face.size.width for face in fronts.values()), default=1)
    frame, addresses = Frame(_PICTURE_WIDTH * INCH / widest), {}
    for card, picture in zip(fronts, pictures(list(fronts.values()), frame), strict=True):
        picture.save(content := io.BytesIO(), "WEBP", quality=85)
        addresses[card] = "data:image/webp;base64," + base64.b64encode(content.getvalue()).decode()
    return addresses
