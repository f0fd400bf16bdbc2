"""Drawing imposed pages: the cards, their marks and the footer."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from cardwright.core.progress import Report, ignore
from cardwright.game.model import Game
from cardwright.press.imposition.cut_marks import ARM, TICK, crosses, ticks
from cardwright.press.imposition.footer import find_footer
from cardwright.press.imposition.pages import MARGIN, Page, Setup
from cardwright.press.imposition.paper import FOLD_DASH, Paper
from cardwright.press.imposition.slots import Sides, bleeds, bounds
from cardwright.press.layout.paint import card_outline


def card_sheets(game: Game, pages: Sequence[Page], setup: Setup, report: Report = ignore) -> bytes:
    paper = Paper(f"{game.title}: cards", setup.paper, setup.duplex)
    # Most pages have the same slots.
    bleeds_of = cache(lambda slots: bleeds(slots, setup.reach))
    for done, page in enumerate(pages, 1):
        for face, slot, bleed in zip(page.faces, page.slots, bleeds_of(page.slots), strict=True):
            paper.place(face, slot, bleed)
        # Text stays where printers can print it, however small a margin the cards were allowed.
        footer = find_footer(setup.paper, max(setup.margin, MARGIN), bounds(page.slots), setup.reach)
        if setup.marks:
            room = footer.room if footer else (TICK,) * 4
            left, top, right, bottom = (min(side, setup.reach + TICK) for side in room)
            _mark(paper, page, setup.reach, (left, top, right, bottom))
        if footer:
            side = "" if page.fold else f", {page.side}"
            facts = f"sheet {page.sheet} of {pages[-1].sheet}{side} · edition {game.edition}"
            footer.draw(paper, game.title, facts)
        paper.end_page()
        report(done, len(pages))
    return paper.pdf.finish()


def _mark(paper: Paper, page: Page, bleed: float, ends: Sides) -> None:
    if page.side == "backs":
        # A mark on a back would land off the cut, and tell that card from the others.
        paper.rule(ticks(page.slots, bleed, ends))
        return
    fronts = page.slots[: len(page.slots) // 2] if page.fold else page.slots
    paper.rule([*crosses(fronts), *ticks(page.slots, ARM, ends)], halo=True)
    for face, slot in zip(page.faces, fronts, strict=False):
        if face.shape != "rectangle":
            with paper.inside(slot):
                paper.stroke(card_outline(face.shape, (0, 0, face.size.width, face.size.height)), halo=True)
    if page.fold:
        block, (left, top, right, bottom) = bounds(page.slots), ends
        x, y = paper.size.width / 2, paper.size.height / 2
        down, across = (
            (x, block.y - top, x, block.bottom + bottom),
            (block.x - left, y, block.right + right, y),
        )
        paper.rule([down if page.fold == "sideways" else across], 0.5, FOLD_DASH, halo=True)
