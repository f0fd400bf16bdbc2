"""Drawing imposed pages: the cards, their marks and the footer."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

from cardwright.core.progress import Report, ignore
from cardwright.game.model import Game
from cardwright.press.imposition.board_sheets import draw_key, draw_tile
from cardwright.press.imposition.cut_marks import ARM, TICK, crosses, ticks
from cardwright.press.imposition.footer import Footer, find_footer
from cardwright.press.imposition.honeycomb import cells
from cardwright.press.imposition.pages import MARGIN, Page, Setup
from cardwright.press.imposition.paper import FOLD_DASH, Paper
from cardwright.press.imposition.slots import Sides, Slot, bleeds, bounds
from cardwright.press.imposition.tiles import Tile


def card_sheets(game: Game, pages: Sequence[Page], setup: Setup, report: Report = ignore) -> Iterator[bytes]:
    """The PDF, in pieces, since a deck of photos may be too large to hold."""
    paper = Paper(f"{game.title}: cards", setup.paper, setup.duplex)
    # Most pages have the same slots, and so the same bleeds and marks.
    bleeds_of, cells_of, cuts_of = cache(bleeds), cache(cells), cache(partial(_cuts, paper, setup.reach))
    for done, page in enumerate(pages, 1):
        what = "" if page.fold else f", {page.side}"
        footer = _footer(page, setup)
        if page.tile:
            what = _draw_board(paper, page, page.tile, setup)
        elif page.staggered:
            areas = cells_of(page.slots, page.faces[0].shape, setup.reach)
            for face, slot, cell in zip(page.faces, page.slots, areas, strict=True):
                paper.place_in_cell(face, slot, cell, setup.reach)
        elif page.slots:
            for face, slot, bleed in zip(
                page.faces, page.slots, bleeds_of(page.slots, setup.reach), strict=True
            ):
                paper.place(face, slot, bleed, setup.reach)
        if setup.marks and page.slots and not page.tile:
            room = footer.room if footer else (TICK,) * 4
            left, top, right, bottom = (min(side, setup.reach + TICK) for side in room)
            ends, shape = (left, top, right, bottom), page.faces[0].shape
            paper.stroke(cuts_of(replace(page, sheet=0, faces=()), shape, ends), halo=page.side == "fronts")
            _outlines_and_fold(paper, page, ends)
        if footer:
            facts = f"sheet {page.sheet} of {pages[-1].sheet}{what} · edition {game.edition}"
            footer.draw(paper, f"{page.tile.title}, {game.title}" if page.tile else game.title, facts)
        paper.end_page()
        report(done, len(pages))
    return paper.pdf.finish_in_pieces()


def _footer(page: Page, setup: Setup) -> Footer | None:
    if not page.slots:
        return None
    # Text stays where printers can print it, however small a margin the cards were allowed.
    margin = setup.margin if page.tile else max(setup.margin, MARGIN)
    return find_footer(setup.paper, margin, bounds(page.slots), 0 if page.tile else setup.reach)


def _draw_board(paper: Paper, page: Page, tile: Tile, setup: Setup) -> str:
    """Draw the page, and give the words by which its footer names it."""
    if tile.index is None:
        draw_key(paper, page.faces[0], tile.tiling, tile.title, setup.margin)
        return ", key"
    draw_tile(paper, page.faces[0], page.slots[0], tile.tiling, tile.index, setup.marks)
    return f", tile {tile.tiling.name(tile.index)}"


def _fronts(page: Page) -> Sequence[Slot]:
    return page.slots[: len(page.slots) // 2] if page.fold else page.slots


def _cuts(paper: Paper, bleed: float, page: Page, shape: str, ends: Sides) -> str:
    """The marks for straight cuts, as a path."""
    if page.staggered:
        return ""
    if page.side == "backs":
        # A mark on a back would land off the cut, and tell that card from the others.
        return paper.path(ticks(page.slots, bleed, ends))
    corners = crosses(_fronts(page)) if shape == "rectangle" else ()
    return paper.path([*corners, *ticks(page.slots, ARM, ends)])


def _outlines_and_fold(paper: Paper, page: Page, ends: Sides) -> None:
    if page.side == "fronts" and page.faces[0].shape != "rectangle":
        for face, slot in zip(page.faces, _fronts(page), strict=False):
            with paper.inside(slot):
                paper.outline(face)
    if page.fold:
        block, (left, top, right, bottom) = bounds(page.slots), ends
        x, y = paper.size.width / 2, paper.size.height / 2
        down, across = (
            (x, block.y - top, x, block.bottom + bottom),
            (block.x - left, y, block.right + right, y),
        )
        paper.rule([down if page.fold == "sideways" else across], 0.5, FOLD_DASH, halo=True)
