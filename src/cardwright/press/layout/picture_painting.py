"""Where a picture lies in its box, and how it runs on into the bleed."""

from __future__ import annotations

from cardwright.core.units import INCH, MM, Size
from cardwright.press.graphics.art import Art
from cardwright.press.layout.keys import Keys
from cardwright.press.marks import MAX_BLEED, Box, Group, Mark, Picture

TOUCHING = 0.05
"""Points. What is this near to the cut reaches it."""


def picture_box(art: Art, keys: Keys, box: Box) -> Box:
    """Where all of the picture lies, which with `fit: fill` is more than its item's `box`."""
    svg = art.svg if keys.in_place else None
    wide, tall = art.width, art.height
    if svg:
        wide, tall = wide * svg.page[2] / svg.view[2], tall * svg.page[3] / svg.view[3]
    bleed = (
        _bleed_of(wide, tall, art.dpi, box)
        if keys.bleed == "auto"
        else keys.bleed.points
        if keys.bleed
        else 0
    )
    x, y, width, height = box[0] - bleed, box[1] - bleed, box[2] + 2 * bleed, box[3] + 2 * bleed
    fit = keys.fit or ("fit" if keys.icon else "fill")
    scale = (max if fit == "fill" else min)(width / wide, height / tall)
    if fit != "stretch":
        x += _focused(width, wide * scale, keys.focus[0])
        y += _focused(height, tall * scale, keys.focus[1])
        width, height = wide * scale, tall * scale
    if not svg:
        return x, y, width, height
    across, down = width / svg.page[2], height / svg.page[3]
    left, top = x + (svg.view[0] - svg.page[0]) * across, y + (svg.view[1] - svg.page[1]) * down
    return left, top, svg.view[2] * across, svg.view[3] * down


def reflections(picture: Picture, card: Size) -> list[Mark]:
    """Mirror images that carry a picture on past the cut, wherever it reaches the cut."""

    def flips(start: float, length: float, whole: float) -> list[tuple[int, float]]:
        # Each tucks a little under the picture, so that no seam shows.
        near = [(-1, 2 * start + 0.5)] if -MAX_BLEED < start <= TOUCHING else []
        end = start + length
        return [(1, 0), *near, *([(-1, 2 * end - 0.5)] if -TOUCHING <= end - whole < MAX_BLEED else [])]

    x, y, width, height = picture.box
    ways = [(a, b) for a in flips(x, width, card.width) for b in flips(y, height, card.height)]
    return [Group((picture,), (a[0], 0, 0, b[0], a[1], b[1])) for a, b in ways[:0:-1]]


def _focused(room: float, length: float, focus: float) -> float:
    """Where a picture starts: with its focus as near the middle as leaves no gap, or else aligned by it."""
    if length <= room:
        return (room - length) * focus
    return min(0.0, max(room - length, room / 2 - length * focus))


def _bleed_of(wide: float, tall: float, own_dpi: float, box: Box) -> float:
    """The bleed that a finished picture has, judged by its proportions or, for a square, its pixels."""
    width, height = box[2], box[3]
    ratio = wide / tall
    if abs(width - height) > MM:
        bleed = (ratio * height - width) / (2 * (1 - ratio)) if ratio != 1 else 0.0
        return bleed if 0.9 * MM < bleed < 6.6 * MM else 0.0
    for dpi in (own_dpi if own_dpi > 100 else 300, 600):
        if 0.9 * MM < (bleed := (wide / dpi * INCH - width) / 2) < 6.6 * MM:
            return bleed
    return 0.0
