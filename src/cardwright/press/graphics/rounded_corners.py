"""Squaring off a finished picture whose corners are rounded, so that no gap shows in the bleed."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageOps

from cardwright.core.units import MM
from cardwright.press.graphics import paths
from cardwright.press.graphics.art import Art
from cardwright.press.graphics.photos import open_pixels
from cardwright.press.marks import MAX_BLEED, Box, Color, Mark, Shape

_SAMPLE = 500
_ALIKE = 48
"""How far two pixels' channels may differ, out of 255, and still be one colour in a scan."""
# The corner's radius as a share of the shorter side: less is a blur, and more is a shape of its own.
_SMALLEST_RADIUS, _LARGEST_RADIUS = 0.015, 0.14

_Pixel = tuple[int, ...]


class _Corners(NamedTuple):
    radius: float
    """As a share of the picture's width."""
    colors: tuple[Color, ...]
    """Just inside each corner, clockwise from the top left."""
    border: Color | None
    """The colour of its whole edge, if it has one."""


def clean_corners(art: Art, box: Box) -> list[Mark]:
    """Return the marks that square off a picture with rounded corners, which lies at `box`."""
    corners = _corners_of(art) if art.blank_corners else None
    if corners is None:
        return []
    x, y, width, height = box
    radius = corners.radius * width
    if corners.border:
        rim = 0.25 * MM
        outside = (x - MAX_BLEED, y - MAX_BLEED, width + 2 * MAX_BLEED, height + 2 * MAX_BLEED)
        inside = paths.rectangle((x + rim, y + rim, width - 2 * rim, height - 2 * rim), (radius,) * 4)
        return [Shape(f"{paths.rectangle(outside)} {inside}", corners.border, even_odd=True)]
    # The picture is mirrored into the bleed, so each corner's gap is there four times: a star.
    star = "M50 0A50 50 0 0 0 100 50A50 50 0 0 0 50 100A50 50 0 0 0 0 50A50 50 0 0 0 50 0Z"
    points = ((x, y), (x + width, y), (x + width, y + height), (x, y + height))
    return [
        Shape(paths.svg_path(star, (a - radius, b - radius, radius / 50, radius / 50)), color, color, 1.5)
        for (a, b), color in zip(points, corners.colors, strict=True)
    ]


@lru_cache(maxsize=4096)
def _corners_of(art: Art) -> _Corners | None:
    with open_pixels(art.file.read_bytes()) as opened:
        opened.draft(None, (_SAMPLE, _SAMPLE))
        image = ImageOps.exif_transpose(opened).convert("RGBA")
    image.thumbnail((2 * _SAMPLE, 2 * _SAMPLE))
    right, bottom, shorter = image.width - 1, image.height - 1, min(image.size)
    if shorter < 100:
        return None
    depths, colors = [], []
    for x, y, across, down in ((0, 0, 1, 1), (right, 0, -1, 1), (right, bottom, -1, -1), (0, bottom, 1, -1)):
        diagonal = [_pixel(image, x + across * step, y + down * step) for step in range(shorter // 10)]
        depth = next(
            (step for step, pixel in enumerate(diagonal[:-3]) if not _is_blank(pixel, diagonal[0])), 0
        )
        depths.append(depth)
        colors.append(diagonal[depth + 3])
    radius = (max(depths) + 1) / (1 - math.sqrt(0.5))
    if min(depths) < max(depths) / 2 or not _SMALLEST_RADIUS < radius / shorter < _LARGEST_RADIUS:
        return None
    edge = [_pixel(image, right * n // 12, y) for n in range(2, 11) for y in (2, bottom - 2)]
    edge += [_pixel(image, x, bottom * n // 12) for n in range(2, 11) for x in (2, right - 2)]
    if sum(_is_blank(pixel, _pixel(image, 0, 0)) for pixel in edge) > len(edge) / 2:
        return None  # It has a blank margin all round.
    usual = sorted(edge, key=sum)[len(edge) // 2]
    plain = all(
        max(abs(a - b) for a, b in zip(pixel, usual, strict=True)) < _ALIKE for pixel in edge + colors
    )
    return _Corners(radius / image.width, tuple(map(_color, colors)), _color(usual) if plain else None)


def _pixel(image: Image.Image, x: int, y: int) -> _Pixel:
    pixel = image.getpixel((x, y))
    assert isinstance(pixel, tuple)
    return pixel


def _is_blank(pixel: _Pixel, corner: _Pixel) -> bool:
    """Where the corner is transparent, white is a colour like any other."""
    return pixel[3] < 128 or (corner[3] >= 128 and min(pixel[:3]) > 255 - _ALIKE)


def _color(pixel: _Pixel) -> Color:
    return pixel[0] / 255, pixel[1] / 255, pixel[2] / 255, 1.0
