"""Trying each SVG that resvg must draw while a card is checked, so that whatever passes will print."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import lru_cache

from cardwright.press.graphics.pixel_cache import print_pixels
from cardwright.press.graphics.pixels import PRINT_DPI, pixel_size
from cardwright.press.marks import Blur, Group, Mark, Picture, Svg, pictures_in

_SMALL = 400
"""A picture with no longer side is drawn in earnest at once."""
_SHRINK = 8
_QUICK_SECONDS = 2.0
"""A picture that seems to need less than this at full size is far enough from the limits."""


def tried(marks: list[Mark], instead: Callable[[Picture, str], Mark]) -> list[Mark]:
    """The marks, with each picture that cannot be drawn swapped for `instead(picture, why)`."""
    failed = {
        picture: why
        for picture in pictures_in(marks)
        if picture.svg and not picture.is_vector and min(picture.box[2:]) > 0
        if (why := _failure(replace(picture, box=(0, 0, 0, 0)), pixel_size(picture, PRINT_DPI)))
    }
    swaps = {picture: instead(picture, why) for picture, why in failed.items()}
    return list(_swapped(marks, swaps)) if swaps else marks


def _swapped(marks: Iterable[Mark], swaps: Mapping[Picture, Mark]) -> tuple[Mark, ...]:
    def swapped(mark: Mark) -> Mark:
        if isinstance(mark, Group):
            return replace(mark, marks=_swapped(mark.marks, swaps), mask=_swapped(mark.mask, swaps))
        if isinstance(mark, Blur):
            return replace(mark, marks=_swapped(mark.marks, swaps))
        return swaps.get(mark, mark) if isinstance(mark, Picture) else mark

    return tuple(map(swapped, marks))


@lru_cache(maxsize=1024)
def _failure(picture: Picture, size: tuple[int, int]) -> str:
    assert picture.svg
    try:
        if max(size) <= _SMALL or not _is_quick(picture.svg, size):
            print_pixels(picture, size)
    except ValueError as error:
        return str(error)
    return ""


def _is_quick(svg: Svg, size: tuple[int, int]) -> bool:
    """Judge by a small copy, which spares the preview and `images` a drawing at print size."""
    from cardwright.press.graphics.svg.rendering import render

    if svg.slow or svg.patterned:
        return False
    seconds = render(svg, max(1, size[0] // _SHRINK), max(1, size[1] // _SHRINK), None).seconds
    if seconds * _SHRINK**2 < _QUICK_SECONDS:
        return True
    # Reading the file, its fonts and its pictures takes as long at any size.
    reading = render(svg, 1, 1, None).seconds
    return reading + (seconds - reading) * _SHRINK**2 < _QUICK_SECONDS
