"""Drawing a board's pages: each tile with its marks, and the key that shows how to join them."""

from __future__ import annotations

from cardwright.core.units import MM, Size
from cardwright.press.graphics.colors import BLACK, WHITE
from cardwright.press.graphics.outlines import card_outline
from cardwright.press.graphics.paths import rectangle
from cardwright.press.imposition.paper import FOLD_DASH, Line, Paper
from cardwright.press.imposition.slots import Slot
from cardwright.press.imposition.tiles import RIM, Tiling
from cardwright.press.marks import Face, Group, Shape

_BLEED = 1.5 * MM
_HIDDEN = 0.3 * MM
"""The line that a tile is glued up to lies this far under that tile, so that none of it shows."""
_STEPS = (
    "1. Print every tile at actual size (100%).",
    "2. Cut each tile out. Lay a ruler between the solid marks at its corners.",
    "3. Start with A1. Glue each tile onto the strip that bears its name, just covering the dashed line.",
)
_BUTTED = "3. Lay the tiles edge to edge as shown, and tape them from behind."


def draw_tile(paper: Paper, face: Face, slot: Slot, tiling: Tiling, index: int, marks: bool) -> None:
    window = tiling.window(index)
    width, height = window.width, window.height
    with paper.inside(slot):
        shown = rectangle((-_BLEED, -_BLEED, width + 2 * _BLEED, height + 2 * _BLEED))
        with paper.clipped(shown, origin=(-window.x, window.bottom - face.size.height)):
            paper.place_cut_out(face, _BLEED)
            if marks and face.shape != "rectangle":
                paper.outline(face)
    if not marks:
        return
    ticks: list[Line] = []
    for x, y in ((0, 0), (width, 0), (0, height), (width, height)):
        across, down = (1 if x else -1), (1 if y else -1)
        ticks.append((*slot.on_page(x + across * _BLEED, y), *slot.on_page(x + across * RIM, y)))
        ticks.append((*slot.on_page(x, y + down * _BLEED), *slot.on_page(x, y + down * RIM)))
    paper.rule(ticks)
    if tiling.overlap:
        _mark_overlaps(paper, slot, tiling, index)


def _mark_overlaps(paper: Paper, slot: Slot, tiling: Tiling, index: int) -> None:
    width, height = tiling.tile.width, tiling.tile.height
    x, y = width - tiling.overlap + _HIDDEN, height - tiling.overlap + _HIDDEN
    if (beside := tiling.beside(index)) is not None:
        paper.rule([(*slot.on_page(x, -RIM), *slot.on_page(x, height + RIM))], dash=FOLD_DASH, halo=True)
        words, spot = f"glue {tiling.name(beside)} on this strip", slot.on_page(width + RIM, height / 2)
        paper.write(words, *spot, 6, "center", turn=(slot.turn + 270) % 360)
    if (below := tiling.below(index)) is not None:
        paper.rule([(*slot.on_page(-RIM, y), *slot.on_page(width + RIM, y))], dash=FOLD_DASH, halo=True)
        words, spot = f"glue {tiling.name(below)} on this strip", slot.on_page(width / 2, height + RIM)
        paper.write(words, *spot, 6, "center", turn=slot.turn)


def draw_key(paper: Paper, face: Face, tiling: Tiling, title: str, margin: float) -> None:
    """The whole board, small, with each tile's name on it."""
    page, board = paper.size, face.size
    middle, small = page.width / 2, min(page.width / (190 * MM), 1.0)
    top = margin + 14 * MM * small
    paper.write(title[:48], middle, top, 18 * small, "center", bold=True)
    facts = f"{board}, in {tiling.columns} × {tiling.rows} tiles"
    facts += f" that overlap by {tiling.overlap / MM:.3g} mm" if tiling.overlap else ""
    paper.write(facts, middle, top + 7 * MM * small, 10 * small, "center")
    top += 14 * MM * small
    room = Size(0.7 * page.width, min(0.7 * page.width, page.height - top - margin - 36 * MM * small))
    scale = min(room.width / board.width, room.height / board.height)
    size = Size(board.width * scale, board.height * scale)
    slot = Slot.of(size, middle - size.width / 2, top)
    cut = card_outline(face.shape, (0, 0, board.width, board.height))
    marks = Group(face.marks, clip=cut), Shape(cut, stroke=BLACK, line=0.5 / scale)
    shrunk = Group(marks, (scale, 0, 0, scale, 0, 0))
    paper.place(Face(size, "rectangle", (shrunk,)), slot, (1, 1, 1, 1))
    _name_tiles(paper, slot, tiling, scale)
    for row, step in enumerate(_STEPS if tiling.overlap else (*_STEPS[:2], _BUTTED)):
        paper.write(step, middle - 75 * MM * small, slot.bottom + (12 + 6 * row) * MM * small, 9 * small)


def _name_tiles(paper: Paper, slot: Slot, tiling: Tiling, scale: float) -> None:
    step = Size((tiling.tile.width - tiling.overlap) * scale, (tiling.tile.height - tiling.overlap) * scale)
    xs = [slot.x + column * step.width for column in range(1, tiling.columns)]
    ys = [slot.y + row * step.height for row in range(1, tiling.rows)]
    lines = [(x, slot.y, x, slot.bottom) for x in xs] + [(slot.x, y, slot.right, y) for y in ys]
    paper.rule(lines, 0.8, halo=True)
    size = min(14, step.width / 3, step.height / 2)
    tag = Size(2.4 * size, 1.5 * size)
    ground = Shape(rectangle((0, 0, tag.width, tag.height), (size / 3,) * 4), WHITE, BLACK, 0.5)
    for index in range(tiling.count):
        centre = complex(slot.x, slot.y) + tiling.window(index).centre * scale
        spot = Slot.of(tag, centre.real - tag.width / 2, centre.imag - tag.height / 2)
        paper.place(Face(tag, "rectangle", (ground,)), spot, (1, 1, 1, 1))
        paper.write(tiling.name(index), centre.real, centre.imag + 0.35 * size, size, "center", bold=True)
