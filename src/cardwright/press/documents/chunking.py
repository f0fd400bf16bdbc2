"""Blocks to chunks, each of which fits in a column: divided, side by side, or with words round a figure."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from cardwright.core import limits
from cardwright.core.problems import Place
from cardwright.core.units import MM
from cardwright.expressions import markup
from cardwright.press.documents.blocks import Block, part_block
from cardwright.press.documents.dividing import broken, divided, is_long, with_words, words_of
from cardwright.press.documents.elements import Figures, Table
from cardwright.press.documents.figure_rows import GAP, Cell, figure_rows, stands_aside
from cardwright.press.documents.measuring import Measurer, PageItem, height_of
from cardwright.press.documents.pagination import CalloutBox, Chunk
from cardwright.press.documents.tables import TableFitter

MOST_PAGES = 500
_RUNNING = ("paragraph", "bullet", "component")
"""The parts whose words run on from column to column, and round a figure."""
_LONGEST_WORDS = (64, 40, 28, 20, 12, 6, 3, 1)


class Chunker:
    def __init__(self, measurer: Measurer) -> None:
        self.measurer = measurer
        self.length = 0.0
        self._tables: dict[int, TableFitter] = {}

    def chunks(self, blocks: Sequence[Block]) -> list[Chunk]:
        chunks: list[Chunk] = []
        for _, run in groupby(self._widened(blocks), lambda block: id(block.box)):
            waiting = deque(run)
            box = self._box(waiting[0].box)
            made = []
            while waiting:
                block = waiting.popleft()
                own = list(self._chunks(block, waiting, box))
                made += [replace(chunk, new_page=block.new_page and not n) for n, chunk in enumerate(own)]
            chunks += box.around(made) if box else made
        return chunks

    def _widened(self, blocks: Sequence[Block]) -> list[Block]:
        """A table spans the columns if it must, and a heading does if what it heads does."""
        widened = list(blocks)
        for index, block in reversed(list(enumerate(blocks))):
            wide = block.leads and index + 1 < len(blocks) and widened[index + 1].wide
            if isinstance(block.element, Table):
                table = self._tables[id(block.element)] = TableFitter(block, block.element, self.measurer)
                wide = not table.fits(table.columns, self.measurer.column)
            if wide and not block.box and self.measurer.columns > 1:
                widened[index] = replace(block, wide=True)
        return widened

    def _box(self, block: Block | None) -> CalloutBox | None:
        items = self.measurer.measure(block, self.measurer.column) if block else []
        if not items:
            return None
        x, y, width, height = replace(items[0], height=self.measurer.height).trial[0].inner
        left = items[0].left + x
        return CalloutBox(items[0], left, width, y, self.measurer.height - y - height)

    def _chunks(self, block: Block, waiting: deque[Block], box: CalloutBox | None) -> Iterator[Chunk]:
        width = box.width if box else self.measurer.width if block.wide else self.measurer.column
        height = self.measurer.height - (box.top + box.bottom if box else 0)
        if isinstance(block.element, Table):
            made = self._table(block, self._tables[id(block.element)], width, height)
        elif isinstance(block.element, Figures):
            made = self._figures(block, block.element, waiting, width, height)
        else:
            made = self._text(block, width, height)
        for chunk in made:
            self.length += max(chunk.height, 2 * MM) * (self.measurer.columns if chunk.wide else 1)
            if self.length > MOST_PAGES * self.measurer.height * self.measurer.columns:
                raise limits.exceeded(Place(block.spec.at.file, block.spec.at.line), f"{MOST_PAGES} pages")
            yield chunk

    def _text(self, block: Block, width: float, height: float) -> Iterator[Chunk]:
        """A block, in as many parts as it needs. Running text comes in short ones, to fill each column."""
        running = block.part in _RUNNING
        tallest = min(height, self.measurer.height / 5) if running else height
        rest: Block | None = with_words(block, [broken(words, 400) for words in words_of(block)])
        while rest:
            first = rest is block or not rest.values.get("continued")
            items, rest = self._first_part(rest, width, tallest, height)
            for item in self.measurer.fitted(items[0].block, items) if items else ():
                above = item.above if first or not running else 0.0
                below = 0.0 if rest and running else item.below
                yield Chunk([item], item.height, above, below, block.wide, item.block.leads)

    def _first_part(
        self, block: Block, width: float, tallest: float, height: float
    ) -> tuple[list[PageItem], Block | None]:
        """As much of the block as is no taller than `tallest`, and the rest."""

        def measured(part: Block) -> list[PageItem]:
            return self._unshrunk(part, width, height)

        if not is_long(block):
            items = measured(block)
            # A line or two are not worth a part of their own.
            if not words_of(block) or height_of(items) <= min(1.25 * tallest, height):
                return items, None
            block = items[0].block
        first, rest = divided(block, lambda part: height_of(measured(part)) <= tallest)
        return measured(first), rest

    def _unshrunk(self, block: Block, width: float, height: float) -> list[PageItem]:
        """The block, with its longest words broken if they would overflow or shrink it."""
        whole = self.measurer.measure(block, width, height)
        if not block.values or not any(map(_is_cramped, whole)):
            return whole
        tries = (tuple(broken(text, longest) for text in words_of(block)) for longest in _LONGEST_WORDS)
        for words in dict.fromkeys(tries):
            items = self.measurer.measure(with_words(block, list(words)), width, height)
            if not any(map(_is_cramped, items)):
                return items
        return whole

    def _table(self, block: Block, table: TableFitter, width: float, height: float) -> Iterator[Chunk]:
        for head, *rows in table.parts(width):
            heads = list(self._text(replace(head, wide=block.wide), width, height))
            yield from heads
            repeated = heads[0] if len(heads) == 1 and heads[0].height < height / 4 else None
            room = height - (repeated.height + repeated.above + repeated.below if repeated else 0)
            for row in rows:
                yield from (
                    replace(chunk, head=repeated)
                    for chunk in self._text(replace(row, wide=block.wide), width, room)
                )

    def _figures(
        self, block: Block, figures: Figures, waiting: deque[Block], width: float, height: float
    ) -> Iterator[Chunk]:
        overlong: list[Block] = []
        for cells in figure_rows(figures, width, 0.7 * height):
            items = [item for cell in cells for item in self._figure(block, cell, overlong)]
            if not items:
                continue
            foot = max(item.top + item.height for item in items)
            chunk = Chunk(items, foot, items[0].above, items[0].below, block.wide)
            if not stands_aside(figures, width):
                yield chunk
            elif figures.place == "left":
                start = cells[-1].left + cells[-1].width + GAP
                yield self._with_words_round(chunk, waiting, start, width - start)
            else:
                yield self._with_words_round(chunk, waiting, 0, cells[0].left - GAP)
        waiting.extendleft(reversed(overlong))

    def _figure(self, block: Block, cell: Cell, overlong: list[Block]) -> list[PageItem]:
        """A caption that is taller than a quarter of the page joins `overlong`, to follow as a paragraph."""
        figure, at, height = cell.figure, block.spec.at, cell.picture_width / cell.figure.aspect
        drawn = part_block("card-figure" if figure.card else "figure", at, words=figure.caption).but(
            file=figure.file,
            card=figure.card,
            side=figure.side,
            width=cell.picture_width / MM,
            height=height / MM,
        )
        items = [] if is_long(drawn) else self._unshrunk(drawn, cell.width, self.measurer.height)
        if figure.caption and not 0 < height_of(items) <= height + self.measurer.height / 4:
            overlong.append(part_block("paragraph", at, words=markup.styled("i", figure.caption)))
            items = self.measurer.measure(drawn.but(words=""), cell.width)
        return [replace(item, left=item.left + cell.left, top=cell.top) for item in items]

    def _with_words_round(self, figure: Chunk, waiting: deque[Block], left: float, width: float) -> Chunk:
        """Take running text from `waiting`, and set it beside the figure down to the figure's foot."""
        items, top, foot = list(figure.items), 0.0, figure.height + figure.below
        below = figure.below
        while top < foot and waiting and waiting[0].part in _RUNNING and not waiting[0].new_page:
            block = waiting.popleft()
            line = 1.01 * height_of(self.measurer.measure(block.but(words="x"), width))
            own, rest = self._first_part(
                block, width, max(foot - top + 0.8 * line, line), self.measurer.height
            )
            if any(item.trial[1] for item in own):
                waiting.appendleft(block)
                break
            for item in own:
                items.append(replace(item, left=item.left + left, top=top))
                below = 0.0 if rest else item.below
                top += item.height + below
            if rest:
                waiting.appendleft(rest)
                break
        height = max(figure.height, top - below)
        return replace(figure, items=items, height=height, above=0.0, below=max(foot, top) - height)


def _is_cramped(item: PageItem) -> bool:
    """Whether it is too narrow for a word. Too little height is mended by dividing it."""
    if item.height > item.room[1]:
        item = replace(item, room=(item.room[0], item.height))
    shrunk = (text.block and text.block.size < text.node.keys.size for text in item.texts())
    return item.trial[1] or any(shrunk)
