"""A picture of any kind, checked and ready to place."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from cardwright.core.messages import quote
from cardwright.core.problems import CardwrightError, Place, fault
from cardwright.core.units import INCH
from cardwright.press.graphics.photos import check_photo, read_picture, stamp_of
from cardwright.press.graphics.pixels import pixel_size, pixels_of
from cardwright.press.graphics.svg.surroundings import Surroundings
from cardwright.press.marks import Box, Color, Picture, Svg

SUFFIXES = (".svg", ".png", ".jpg", ".jpeg", ".webp")
_GLANCE = 128
"""Pixels that are enough to tell whether a picture has transparency."""


@dataclass(frozen=True, slots=True)
class Art:
    file: Path
    stamp: str
    width: float
    height: float
    """Upright, in pixels or in a drawing's own units."""
    part: str = ""
    dpi: float = 0.0
    """What a file of pixels says of itself, if anything."""
    color: Color | None = None
    """An icon's own colour, where the game gives it one."""
    svg: Svg | None = None
    """None for a file of pixels."""
    blank_corners: bool = False
    """It is made of pixels, and its four corners are clear or white."""
    opaque: bool = False
    """Whether it is known, without drawing it, to hide all that is behind it."""

    def picture(self, box: Box, color: Color | None = None, tint: bool = False) -> Picture:
        if self.color and not tint:
            color, tint = self.color, True
        color = color if tint or (self.svg and self.svg.takes_color) else None
        return Picture(self.file, self.stamp, box, self.part, color, tint, self.svg)


def open_art(file: Path, part: str, around: Surroundings, at: Place) -> Art:
    """`part` is an id in an SVG or a name in an icon pack. Raises CardwrightError at `at`."""
    try:
        if file.suffix.lower() not in (".svg", ".json"):
            return _photo(file, stamp_of(file))
        from cardwright.press.graphics.svg.loading import load_svg

        svg, stamp = load_svg(file, stamp_of(file), part, around, at)
    except ValueError as error:
        raise unusable(file, str(error), at) from None
    return Art(file, stamp, *svg.size, part, svg=svg)


@lru_cache(maxsize=256)
def has_transparency(art: Art) -> bool:
    """Raises ValueError with a message for the user."""
    if art.opaque:
        return False
    picture = art.picture((0, 0, art.width, art.height))
    size = pixel_size(picture, _GLANCE * INCH / max(art.width, art.height))
    return pixels_of(picture, size, compress=False).alpha is not None


def unusable(file: Path, why: str, at: Place) -> CardwrightError:
    message = f"the picture {quote(file.name)} cannot be used: {why}".rstrip(".")
    return fault(at, "bad-art", message if message.endswith("?") else f"{message}.")


@lru_cache(maxsize=4096)
def _photo(file: Path, stamp: str) -> Art:
    width, height, dpi, blank_corners, opaque = check_photo(read_picture(file))
    return Art(file, stamp, width, height, dpi=dpi, opaque=opaque, blank_corners=blank_corners)
