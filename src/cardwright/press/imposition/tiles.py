"""A board that is larger than the paper, as overlapping tiles. This is geometry only: nothing here draws."""

from __future__ import annotations

import math
from dataclasses import dataclass

from cardwright.core.problems import column_letters
from cardwright.core.units import MM, Size
from cardwright.press.imposition.slots import SLACK, Slot

OVERLAP = 10 * MM
RIM = 4 * MM
"""Room for marks, between a tile and the margin."""
CAPTION = 4 * MM
"""Room for the footer, under the rim."""


@dataclass(frozen=True)
class Tiling:
    """Each tile but the last of its row and column runs on by `overlap`, and the next is glued onto that."""

    board: Size
    columns: int
    rows: int
    overlap: float
    turn: int
    """Degrees clockwise, by which every tile lies turned on its page."""

    @property
    def count(self) -> int:
        return self.columns * self.rows

    @property
    def tile(self) -> Size:
        """All tiles have one size, so that none is a sliver."""
        return Size(
            (self.board.width - self.overlap) / self.columns + self.overlap,
            (self.board.height - self.overlap) / self.rows + self.overlap,
        )

    def window(self, index: int) -> Slot:
        """The part of the board that a tile shows. Tiles are counted in rows from the top left."""
        row, column = divmod(index, self.columns)
        tile = self.tile
        return Slot.of(tile, column * (tile.width - self.overlap), row * (tile.height - self.overlap))

    def name(self, index: int) -> str:
        """A tile is named like a spreadsheet's cell."""
        row, column = divmod(index, self.columns)
        return f"{column_letters(column + 1)}{row + 1}"

    def beside(self, index: int) -> int | None:
        return index + 1 if (index + 1) % self.columns else None

    def below(self, index: int) -> int | None:
        return index + self.columns if index + self.columns < self.count else None


@dataclass(frozen=True)
class Tile:
    """What a page shows of a board."""

    tiling: Tiling
    title: str
    index: int | None
    """None for the key, which shows how the tiles lie."""


def tiling_for(board: Size, paper: Size, margin: float, overlap: float) -> Tiling | None:
    """The tiling that takes the fewest pages, or None if a page holds no more than its overlaps."""
    room = Size(paper.width - 2 * (margin + RIM), paper.height - 2 * (margin + RIM + CAPTION))
    if min(room.width, room.height) < max(2 * overlap, 50 * MM):
        return None

    def needed(length: float, most: float) -> int:
        return max(math.ceil((length - overlap - SLACK) / (most - overlap)), 1)

    ways = (
        Tiling(board, needed(board.width, most.width), needed(board.height, most.height), overlap, turn)
        for turn, most in ((0, room), (90, room.turned()))
    )
    return min(ways, key=lambda tiling: tiling.count)
