"""Chunks to places on pages: columns that fill in turn, and are levelled where they end."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from cardwright.press.documents.measuring import PageItem

_MOST_TOGETHER = 8


@dataclass(frozen=True, eq=False)
class Chunk:
    """What is never parted between columns. The space `above` it is dropped at the top of one."""

    items: Sequence[PageItem]
    height: float
    above: float
    below: float
    wide: bool = False
    leads: bool = False
    new_page: bool = False
    head: Chunk | None = None
    """What is repeated above it at the top of a column."""
    box: CalloutBox | None = None

    @property
    def grows(self) -> bool:
        return bool(self.items[0].node.keys.grow)


@dataclass(frozen=True, eq=False)
class CalloutBox:
    """A call-out's box, and the room inside it: `top` and `bottom` are its padding."""

    item: PageItem
    left: float
    width: float
    top: float
    bottom: float

    def around(self, chunks: list[Chunk]) -> list[Chunk]:
        """The chunks, moved into the box. A short box stays whole."""
        short = (
            len(chunks) <= _MOST_TOGETHER and sum(chunk.height for chunk in chunks) < self.item.room[1] / 3
        )
        inside = [replace(self._moved(chunk), leads=chunk.leads or short) for chunk in chunks]
        if inside:
            inside[0] = replace(inside[0], above=self.item.above)
            inside[-1] = replace(inside[-1], below=self.item.below, leads=False)
        return inside

    def _moved(self, chunk: Chunk) -> Chunk:
        items = [replace(item, left=item.left + self.left) for item in chunk.items]
        return replace(chunk, items=items, box=self, head=chunk.head and self._moved(chunk.head))


@dataclass(frozen=True)
class Spot:
    chunk: Chunk
    page: int
    column: int
    top: float
    height: float

    @property
    def foot(self) -> float:
        """Where it ends, with its box if that ends here too."""
        return self.top + self.height + (self.chunk.box.bottom if self.chunk.box else 0.0)


def paginate(chunks: list[Chunk], columns: int, height: float) -> Iterator[Spot]:
    page, top = 0, 0.0
    for band, following in pairwise([*_bands(chunks, columns), []]):
        count = 1 if band[0].wide else columns
        # A heading across the columns must not end a page, though what it heads is another band.
        headed = [*band, *following[:2]] if following and all(chunk.leads for chunk in band) else []
        needed = min(sum(chunk.above + chunk.height + chunk.below for chunk in headed), height / 2)
        if top and (band[0].new_page or top + needed > height):
            page, top = page + 1, 0.0
        top += band[0].above if top else 0.0
        while band:
            spots, used = _fill(band, count, top, height, page)
            if used == len(band) and count > 1:
                spots = _levelled(band, count, top, height, page)
            yield from spots
            band = band[used:]
            if band:
                page, top = page + 1, 0.0
            else:
                top = max(spot.foot + spot.chunk.below for spot in spots)


def _bands(chunks: list[Chunk], columns: int) -> Iterator[list[Chunk]]:
    """Runs of chunks that share the same columns, broken where a new page is asked for."""
    for _, run in groupby(chunks, lambda chunk: chunk.wide and columns > 1):
        band: list[Chunk] = []
        for chunk in run:
            if chunk.new_page and band:
                yield band
                band = []
            band.append(chunk)
        yield band


def _fill(band: list[Chunk], columns: int, start: float, end: float, page: int) -> tuple[list[Spot], int]:
    """As many of the chunks as fit between `start` and `end`, and how many those are."""
    spots: list[Spot] = []
    used = 0
    for column in range(columns):
        last: Spot | None = None
        while used < len(band):
            count = 1
            while band[used + count - 1].leads and used + count < len(band) and count <= _MOST_TOGETHER:
                count += 1
            heads = [head] if last is None and (head := band[used].head) else []
            trial = _stacked(
                heads + band[used : used + count], last, Spot(band[used], page, column, start, 0), end
            )
            if last is None and not start and not spots:
                # No later page would have more room, so what should stay together must part.
                while count > 1 and trial[-1].foot > end + 0.01:
                    trial, count = trial[:-1], count - 1
            elif trial[-1].foot > end + 0.01:
                break
            spots += trial
            used, last = used + count, trial[-1]
    return spots, used


def _stacked(chunks: list[Chunk], last: Spot | None, opening: Spot, end: float) -> list[Spot]:
    """The chunks one under another, after `last` or else from the column's `opening`."""
    spots = []
    for chunk in chunks:
        if last and chunk.box and chunk.box is last.chunk.box:
            top = last.top + last.height + last.chunk.below + chunk.above
        else:
            top = last.foot + last.chunk.below + chunk.above if last else opening.top
            top += chunk.box.top if chunk.box else 0.0
        tall = max(chunk.height, end - top) if chunk.grows and not chunk.box else chunk.height
        spots.append(last := replace(opening, chunk=chunk, top=top, height=tall))
    return spots


def _levelled(band: list[Chunk], columns: int, start: float, end: float, page: int) -> list[Spot]:
    low = start + max(chunk.height for chunk in band)
    best = _fill(band, columns, start, end, page)[0]
    while end - low > 2:
        spots, used = _fill(band, columns, start, middle := (low + end) / 2, page)
        low, end, best = (
            (low, middle, spots)
            if used == len(band) and max(s.foot for s in spots) <= middle + 0.01
            else (middle, end, best)
        )
    return best
