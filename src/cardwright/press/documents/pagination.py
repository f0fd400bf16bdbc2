"""Slugs to places on pages: columns that fill in turn, and are levelled where they end."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from cardwright.press.documents.setting import Setting

_MOST_TOGETHER = 8


@dataclass(frozen=True, eq=False)
class Slug:
    """What is never parted between columns. The space `above` it is dropped at the top of one."""

    settings: Sequence[Setting]
    height: float
    above: float
    below: float
    wide: bool = False
    leads: bool = False
    new_page: bool = False
    head: Slug | None = None
    """What is repeated above it at the top of a column."""
    box: Box | None = None

    @property
    def grows(self) -> bool:
        return bool(self.settings[0].node.keys.grow)


@dataclass(frozen=True, eq=False)
class Box:
    """A call-out's box, and the room inside it: `top` and `bottom` are its padding."""

    setting: Setting
    left: float
    width: float
    top: float
    bottom: float

    def around(self, slugs: list[Slug]) -> list[Slug]:
        """The slugs, moved into the box. A short box stays whole."""
        short = len(slugs) <= _MOST_TOGETHER and sum(slug.height for slug in slugs) < self.setting.room[1] / 3
        inside = [replace(self._moved(slug), leads=slug.leads or short) for slug in slugs]
        if inside:
            inside[0] = replace(inside[0], above=self.setting.above)
            inside[-1] = replace(inside[-1], below=self.setting.below, leads=False)
        return inside

    def _moved(self, slug: Slug) -> Slug:
        settings = [replace(setting, left=setting.left + self.left) for setting in slug.settings]
        return replace(slug, settings=settings, box=self, head=slug.head and self._moved(slug.head))


@dataclass(frozen=True)
class Spot:
    slug: Slug
    page: int
    column: int
    top: float
    height: float

    @property
    def foot(self) -> float:
        """Where it ends, with its box if that ends here too."""
        return self.top + self.height + (self.slug.box.bottom if self.slug.box else 0.0)


def paginate(slugs: list[Slug], columns: int, height: float) -> Iterator[Spot]:
    page, top = 0, 0.0
    for band, following in pairwise([*_bands(slugs, columns), []]):
        count = 1 if band[0].wide else columns
        # A heading across the columns must not end a page, though what it heads is another band.
        headed = [*band, *following[:2]] if following and all(slug.leads for slug in band) else []
        needed = min(sum(slug.above + slug.height + slug.below for slug in headed), height / 2)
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
                top = max(spot.foot + spot.slug.below for spot in spots)


def _bands(slugs: list[Slug], columns: int) -> Iterator[list[Slug]]:
    """Runs of slugs that share the same columns, broken where a new page is asked for."""
    for _, run in groupby(slugs, lambda slug: slug.wide and columns > 1):
        band: list[Slug] = []
        for slug in run:
            if slug.new_page and band:
                yield band
                band = []
            band.append(slug)
        yield band


def _fill(band: list[Slug], columns: int, start: float, end: float, page: int) -> tuple[list[Spot], int]:
    """As many of the slugs as fit between `start` and `end`, and how many those are."""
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


def _stacked(slugs: list[Slug], last: Spot | None, opening: Spot, end: float) -> list[Spot]:
    """The slugs one under another, after `last` or else from the column's `opening`."""
    spots = []
    for slug in slugs:
        if last and slug.box and slug.box is last.slug.box:
            top = last.top + last.height + last.slug.below + slug.above
        else:
            top = last.foot + last.slug.below + slug.above if last else opening.top
            top += slug.box.top if slug.box else 0.0
        tall = max(slug.height, end - top) if slug.grows and not slug.box else slug.height
        spots.append(last := replace(opening, slug=slug, top=top, height=tall))
    return spots


def _levelled(band: list[Slug], columns: int, start: float, end: float, page: int) -> list[Spot]:
    low = start + max(slug.height for slug in band)
    best = _fill(band, columns, start, end, page)[0]
    while end - low > 2:
        spots, used = _fill(band, columns, start, middle := (low + end) / 2, page)
        low, end, best = (
            (low, middle, spots)
            if used == len(band) and max(s.foot for s in spots) <= middle + 0.01
            else (middle, end, best)
        )
    return best
