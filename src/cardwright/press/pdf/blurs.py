"""Soft shadows and glows. A PDF cannot blur, so each is a small picture under what stays sharp."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from PIL import Image, ImageFilter, ImageOps

from cardwright.core.units import INCH, Size
from cardwright.press.graphics.colors import CLEAR, to_hex
from cardwright.press.graphics.pixels import Pixels, stream_of
from cardwright.press.marks import Blur, Face, Group, Mark, Run
from cardwright.press.pdf.pdfium import coverage

_MOST_PIXELS = 4_000_000

Sketch = Callable[[Face], bytes]
"""Makes a PDF of one face, in which a point is a pixel."""


def blur_pixels(blur: Blur, sketch: Sketch, compress: bool) -> Pixels:
    x, y, width, height = blur.box
    dpi = 150 if blur.radius >= 2 else 300 if blur.radius >= 0.7 else 600
    scale = min(dpi / INCH, math.sqrt(_MOST_PIXELS / (width * height)))
    size = Size(math.ceil(width * scale), math.ceil(height * scale))
    across, down = size.width / width, size.height / height
    moved = Group(tuple(map(_as_shapes, blur.marks)), (across, 0, 0, down, -x * across, -y * down))
    alpha = coverage(sketch(Face(size, "rectangle", (moved,))))
    alpha = ImageOps.invert(alpha) if blur.inverted else alpha
    alpha = alpha.filter(ImageFilter.GaussianBlur(blur.radius / 2 * scale))
    alpha = alpha.point(_levels(blur.strength, blur.color[3]))
    return replace(_solid(alpha.size, to_hex(blur.color)[:7], compress), alpha=stream_of(alpha, compress))


@lru_cache(maxsize=64)
def _levels(strength: float, opacity: float) -> list[int]:
    """A stronger blur is as if it were laid on that many times."""
    return [round(255 * opacity * (1 - (1 - level / 255) ** strength)) for level in range(256)]


def _solid(size: tuple[int, int], color: str, compress: bool) -> Pixels:
    image = Image.new("RGB", size, color)
    return stream_of(image.getchannel("R") if color[1:3] == color[3:5] == color[5:7] else image, compress)


def _as_shapes(mark: Mark) -> Mark:
    """Letters as their outlines, which spares embedding their font."""
    if isinstance(mark, Group):
        return replace(mark, marks=tuple(map(_as_shapes, mark.marks)))
    if isinstance(mark, Run) and mark.color[3] and not mark.style.colored:
        return replace(mark, color=CLEAR, outline=mark.color, line=0.01, link="")
    return mark
