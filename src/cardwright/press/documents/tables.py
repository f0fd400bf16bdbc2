"""A table to rows, whose columns are as wide as their words need."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from cardwright.core.units import MM
from cardwright.press.documents.blocks import Block
from cardwright.press.documents.elements import Table
from cardwright.press.documents.measuring import Measurer
from cardwright.press.layout.text_fitting import fit_text

_SPARE = 0.3
_NARROWEST = 4 * MM
_MOST_COLUMNS = 30


@dataclass(frozen=True)
class Column:
    number: int
    least: float
    """The width of its longest word."""
    most: float
    """The width at which no cell wraps."""


class TableFitter:
    def __init__(self, block: Block, table: Table, measurer: Measurer) -> None:
        self.block, self.table, self.measurer = block, table, measurer
        self.columns = [self._measured(number) for number in range(len(table.sides))]

    def _row(self, index: int, cells: Sequence[tuple[str, float, str]]) -> Block:
        cards = self.table.cards
        return replace(self.block, element=None, new_page=False).but(
            cells=[{"words": words, "share": share, "side": side} for words, share, side in cells],
            row=index,
            last=index == len(self.table.rows) - 1,
            pictured=bool(cards),
            shown=cards[index - 1] if cards and index else None,
        )

    def _measured(self, number: int) -> Column:
        head, *body = (row[number] for row in self.table.rows)
        least = most = _NARROWEST
        for index, words in enumerate((head, "\n".join(dict.fromkeys(body)))):
            row = self._row(0, [(words, 1, "")]).but(row=index)
            for item in self.measurer.measure(row, 1e6, 1e9):
                for text in item.texts():
                    narrowest = fit_text(text.node, 0.01, math.inf, 1.0)
                    least = max(least, narrowest.width * text.node.keys.size / narrowest.size + _SPARE)
                    most = max(most, least, fit_text(text.node, 1e6, math.inf, 1.0).width + _SPARE)
        return Column(number, least, most)

    def _room(self, count: int, width: float) -> float:
        """What the row's padding and gaps leave for this many cells."""
        items = self.measurer.measure(self._row(0, [(".", 1, "")] * count), width)
        return sum(text.inner[2] for item in items for text in item.texts()) or width / 2

    def fits(self, columns: Sequence[Column], width: float) -> bool:
        """Whether these columns can stand side by side. Only a word as long as an address may be broken."""
        return len(columns) <= _MOST_COLUMNS and sum(_least(columns, width)) <= self._room(
            len(columns), width
        )

    def parts(self, width: float) -> Iterator[list[Block]]:
        """The rows. Columns that do not fit follow as a table of their own, after the first column again."""
        first, *waiting = self.columns
        group = [first]
        if not self.fits(self.columns, width):
            for column in waiting:
                if len(group) > 1 and not self.fits([*group, column], width):
                    yield self._rows(group, width)
                    group = [first]
                group.append(column)
        yield self._rows(group if len(group) > 1 else self.columns, width)

    def _rows(self, columns: Sequence[Column], width: float) -> list[Block]:
        shares, rows = _widths(columns, width, self._room(len(columns), width)), []
        count = len(self.table.rows)
        for index, row in enumerate(self.table.rows):
            cells = [
                (row[c.number], share, self.table.sides[c.number])
                for c, share in zip(columns, shares, strict=True)
            ]
            # A short table stays whole, and a long one leaves no row by itself.
            leads = index < count - 1 and (count <= 6 or index < 2 or index == count - 2)
            rows.append(replace(self._row(index, cells), leads=leads))
        return rows


def _least(columns: Sequence[Column], width: float) -> list[float]:
    return [min(column.least, 0.55 * width) for column in columns]


def _widths(columns: Sequence[Column], width: float, room: float) -> list[float]:
    """Each column gets its longest word, and then those with the longest cells get most of what is left."""
    widths = _least(columns, width)
    if sum(column.most for column in columns) <= room:
        return [column.most for column in columns]
    for _ in columns:
        wants = [math.sqrt(max(c.most - own, 0)) for c, own in zip(columns, widths, strict=True)]
        if (spare := room - sum(widths)) < 0.1 or not any(wants):
            break
        grown = zip(columns, widths, wants, strict=True)
        widths = [min(column.most, own + spare * want / sum(wants)) for column, own, want in grown]
    return widths
