"""A document to pages. A page is a face, so it is printed and imposed like any other."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from cardwright.core import limits
from cardwright.core.problems import CardwrightError, Place, Problems, forgiven
from cardwright.core.units import Size
from cardwright.expressions import markup
from cardwright.game.documents import check_examples
from cardwright.game.model import Game
from cardwright.press.documents.blocks import Block, blocks_of, part_block
from cardwright.press.documents.card_faces import CardFaces
from cardwright.press.documents.chunking import MOST_PAGES, Chunker
from cardwright.press.documents.context import Context
from cardwright.press.documents.dividing import broken
from cardwright.press.documents.elements import Heading
from cardwright.press.documents.manuscript import Manuscript, read_manuscript
from cardwright.press.documents.measuring import GUTTER, USUAL_PAGE, Measurer, PageItem
from cardwright.press.documents.pagination import Spot, paginate
from cardwright.press.extents import run_boxes
from cardwright.press.marks import Box, Face, Mark, Run, walk

_LONGEST_FOOTER = 90


@dataclass(frozen=True)
class Bookmark:
    title: str
    level: int
    page: int
    y: float
    """Levels and pages count from 0, and y from the top of the page."""


@dataclass(frozen=True)
class Link:
    page: int
    box: Box
    target: str | Bookmark
    """An address, or a heading."""


@dataclass(frozen=True)
class Document:
    title: str
    pages: tuple[Face, ...]
    bookmarks: tuple[Bookmark, ...]
    links: tuple[Link, ...] = ()


def typeset(
    game: Game, path: Path, page: Size, problems: Problems, cards: CardFaces | None = None
) -> Document:
    """What is wrong with the document is noted in `problems`. One that cannot be read has no pages.

    It is drawn with the look of `cards`.
    """
    cards, own = cards or CardFaces(game), Problems()
    try:
        context = Context(path, page, cards, own)
        manuscript = read_manuscript(context)
        check_examples(game, own)
        document = _Typesetter(context, manuscript).document()
    except CardwrightError as error:
        own.extend(error.problems)
        document = Document(game.title, (), ())
    problems.extend(map(forgiven, own) if cards.look.draft else own)
    return document


def check_documents(game: Game, problems: Problems, art_files: Collection[Path]) -> None:
    """`art_files` are those that the game's cards draw on."""
    cards = CardFaces(game, art_files=art_files)
    for path in game.documents.values():
        typeset(game, path, USUAL_PAGE, problems, cards)


class _Typesetter:
    def __init__(self, context: Context, manuscript: Manuscript) -> None:
        self.context, self.manuscript = context, manuscript
        self.measurer = Measurer(context, manuscript.options, context.page)
        self.marks: dict[int, list[Mark]] = defaultdict(list, {0: []})
        self.headings: dict[str, Bookmark] = {}

    def document(self) -> Document:
        measurer, chunker = self.measurer, Chunker(self.measurer)
        blocks = blocks_of(self.manuscript.elements)
        covers = self._cover(blocks)
        chunks = chunker.chunks(blocks)
        if self.context.is_rulebook:
            lines = self.context.cards.icon_credits(self.context.resources.icons.files)
            chunks += chunker.chunks(
                [part_block("credits", Place(self.context.path), words="\n".join(lines))]
            )
        spots = [
            replace(spot, page=spot.page + covers)
            for spot in paginate(chunks, measurer.columns, measurer.height)
        ]
        if late := next((spot for spot in spots if spot.page >= MOST_PAGES), None):
            raise limits.exceeded(late.chunk.items[0].block.spec.at, f"{MOST_PAGES} pages")
        self._find_headings(spots)
        for _, column in groupby(spots, lambda spot: (spot.page, spot.column, spot.chunk.box)):
            self._draw(list(column))
        title, count = self.manuscript.title, max(self.marks) + 1
        footer = broken(title if len(title) <= _LONGEST_FOOTER else f"{title[:_LONGEST_FOOTER]}…", 28)
        pages = []
        for number in range(count):
            values = {"page": number + 1, "pages": count, "words": footer}
            under = [] if number < covers else measurer.page_marks(values)
            pages.append(Face(measurer.page, "rectangle", (*under, *self.marks[number])))
        return Document(title, tuple(pages), tuple(self.headings.values()), tuple(self._links()))

    def _cover(self, blocks: list[Block]) -> int:
        """Draw the cover, if one is asked for, in place of a title at the start. Return its pages."""
        options, measurer = self.manuscript.options, self.measurer
        if not (picture := options.get("cover")):
            return 0
        words = self.context.game.title
        if (
            blocks
            and isinstance(title := blocks[0].element, Heading)
            and title.level == 1
            and len(title.words) < 120
        ):
            words = blocks.pop(0).values["words"]
            self.headings[title.anchor] = Bookmark(markup.plain(words, icons=False), 0, 0, 0)
        file = picture if isinstance(picture, str) else ""
        cover = replace(
            part_block("cover", options.place("cover"), words=broken(words, 28), file=file), wide=True
        )
        height = measurer.page.height - 2 * measurer.margin
        for item in measurer.fitted(cover, measurer.measure(cover, measurer.width, height)):
            self.marks[0] += item.marks(measurer.margin, measurer.margin, height)
        return 1

    def _find_headings(self, spots: Sequence[Spot]) -> None:
        found = [(h, spot) for spot in spots if isinstance(h := spot.chunk.items[0].block.element, Heading)]
        # Under a lone title, the next headings are at the top of the viewer's list too.
        top = 1 if any(heading.level == 1 for heading, _ in found[1:]) else 2
        level = 0 if self.headings else -1
        for heading, spot in found:
            level = min(max(heading.level - top, 0), level + 1)
            title = markup.plain(heading.words, icons=False)[:200]
            self.headings.setdefault(
                heading.anchor, Bookmark(title, level, spot.page, self.measurer.margin + spot.top)
            )

    def _draw(self, spots: list[Spot]) -> None:
        """Draw spots that follow each other in a column, and are all in one box or in none."""
        first, measurer = spots[0], self.measurer
        marks, left = self.marks[first.page], measurer.margin + first.column * (measurer.column + GUTTER)
        if box := first.chunk.box:
            top = first.top - box.top
            marks += box.item.marks(left, measurer.margin + top, spots[-1].foot - top)
        for spot in spots:
            for item in spot.chunk.items:
                height = spot.height if spot.chunk.grows else None
                marks += self._numbered(item).marks(left, measurer.margin + spot.top, height)

    def _numbered(self, item: PageItem) -> PageItem:
        """A line of the contents is measured before its page is known, and is set again here."""
        if item.block.part != "contents-line" or item.scale != 1:
            return item
        heading = self.headings.get(item.block.values["anchor"])
        again = self.measurer.measure(item.block.but(page=heading.page + 1 if heading else ""), item.room[0])
        return replace(item, node=again[0].node) if again else item

    def _links(self) -> Iterator[Link]:
        for page, marks in self.marks.items():
            for run, matrix in walk(tuple(marks)):
                if not isinstance(run, Run) or not run.link:
                    continue
                if target := self.headings.get(run.link[1:]) if run.link[0] == "#" else run.link:
                    yield from (Link(page, box, target) for box in run_boxes(run, matrix))
