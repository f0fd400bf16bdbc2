"""Measured blocks to places on pages: columns that fill in turn, and are levelled where they end."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from cardwright.press.documents.blocks import Block
from cardwright.press.layout.nodes import Node

_MOST_TOGETHER = 8


@dataclass(frozen=True, eq=False)
class Slug:
    """A block as it is set, in points. The space `above` it is dropped at the top of a column."""

    block: Block
    node: Node
    left: float
    width: float
    height: float
    above: float
    below: float
    head: Slug | None = None


@dataclass(frozen=True)
class Spot:
    slug: Slug
    page: int
    column: int
    top: float
    height: float


def paginate(slugs: list[Slug], columns: int, height: float) -> Iterator[Spot]:
    page, top = 0, 0.0
    for band in _bands(slugs):
        count = 1 if band[0].block.wide else columns
        if band[0].block.new_page and top:
            page, top = page + 1, 0.0
        while band:
            spots, used = _fill(band, count, top, height, page)
            if used == len(band) and count > 1:
                spots = _levelled(band, count, top, height, page)
            yield from spots
            band = band[used:]
            if band:
                page, top = page + 1, 0.0
            else:
                top = max(spot.top + spot.height + spot.slug.below for spot in spots)


def _bands(slugs: list[Slug]) -> Iterator[list[Slug]]:
    """Runs of blocks that share the same columns, broken where a new page is asked for."""
    for _, run in groupby(slugs, lambda slug: slug.block.wide):
        band: list[Slug] = []
        for slug in run:
            if slug.block.new_page and band:
                yield band
                band = []
            band.append(slug)
        yield band


def _fill(band: list[Slug], columns: int, start: float, end: float, page: int) -> tuple[list[Spot], int]:
    """As many of the blocks as fit between `start` and `end`, and how many those are."""
    spots: list[Spot] = []
    used = 0
    for column in range(columns):
        top, opening = start, True
        while used < len(band):
            last = used
            while band[last].block.leads and last + 1 < len(band) and last - used < _MOST_TOGETHER:
                last += 1
            together = band[used : last + 1]
            if opening and together[0].head:
                together.insert(0, together[0].head)
            trial, foot = [], top
            for slug in together:
                foot += slug.above if foot > start else 0.0
                tall = max(slug.height, end - foot) if slug.node.keys.grow else slug.height
                trial.append(Spot(slug, page, column, foot, tall))
                foot += tall + slug.below
            if trial[-1].top + trial[-1].height > end + 0.01:
                if opening and not start and not spots:
                    # No later page would have more room, so the first block goes here by itself.
                    spots, used = [Spot(band[used], page, column, 0.0, band[used].height)], used + 1
                break
            spots, used, top, opening = spots + trial, last + 1, foot, False
    return spots, used


def _levelled(band: list[Slug], columns: int, start: float, end: float, page: int) -> list[Spot]:
    low = start + max(slug.height for slug in band)
    best = _fill(band, columns, start, end, page)[0]
    while end - low > 2:
        spots, used = _fill(band, columns, start, middle := (low + end) / 2, page)
        low, end, best = (low, middle, spots) if used == len(band) else (middle, end, best)
    return best
