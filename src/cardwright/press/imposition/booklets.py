"""A typeset document on paper: page by page, or as a booklet to fold."""

from __future__ import annotations

from cardwright.core.units import MM, Size
from cardwright.press.documents import Document
from cardwright.press.imposition.pages import Duplex
from cardwright.press.imposition.paper import Paper
from cardwright.press.imposition.slots import Slot


def plain_pages(document: Document, duplex: Duplex) -> bytes:
    size = document.pages[0].size
    paper = Paper(document.title, size, duplex)
    for number, page in enumerate(document.pages):
        paper.place(page, Slot.of(size, 0, 0))
        for bookmark in document.bookmarks:
            if bookmark.page == number:
                paper.pdf.bookmark(bookmark.title, bookmark.level, size.height - bookmark.y)
        for link in document.links:
            if link.page == number:
                (x, y, width, height), to = link.box, link.target
                target = to if isinstance(to, str) else (to.page, size.height - to.y)
                paper.pdf.link((x, size.height - y - height, width, height), target)
        paper.end_page()
    return paper.pdf.finish()


def booklet_page(sheet: Size) -> Size:
    """The size to typeset a booklet at."""
    return Size(sheet.upright().height / 2, sheet.upright().width)


def booklet_order(pages: int) -> list[tuple[int, int]]:
    """The left and right page, from 0, on each side of each sheet. Numbers past the last are blanks."""
    last = -(-pages // 4) * 4 - 1
    return [(side, last - side) if side % 2 else (last - side, side) for side in range((last + 1) // 2)]


def booklet(document: Document) -> bytes:
    """Landscape sheets that read in order once they are stacked, folded and stapled."""
    size = document.pages[0].size
    paper = Paper(document.title, Size(2 * size.width, size.height), "short-edge")
    for side, spread in enumerate(booklet_order(len(document.pages))):
        for half, number in enumerate(spread):
            if number < len(document.pages):
                paper.place(document.pages[number], Slot.of(size, half * size.width, 0))
        if side == 0:
            staples = (size.height / 4, size.height * 3 / 4)
            paper.rule([(size.width, y - 6 * MM, size.width, y + 6 * MM) for y in staples], halo=True)
        paper.end_page()
    return paper.pdf.finish()
