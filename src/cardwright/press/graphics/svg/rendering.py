"""An SVG as pixels. resvg may hang or crash on a file, so it runs where it can be stopped."""

from __future__ import annotations

import io
from functools import partial
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from PIL import Image

from cardwright.core.bounded import run_bounded
from cardwright.core.problems import CardwrightError, Place
from cardwright.press.graphics.colors import BLACK, to_hex
from cardwright.press.graphics.svg.elements import NAMESPACE
from cardwright.press.graphics.svg.resvg import to_png
from cardwright.press.marks import Box, Color, Svg

_MEASURING_SIDE = 1500


class Rendering(NamedTuple):
    image: Image.Image
    seconds: float


def as_text(root: Element) -> str:
    if not root.tag.startswith("{"):
        root.set("xmlns", NAMESPACE)
    return ElementTree.tostring(root, encoding="unicode")


def render(svg: Svg, width: int, height: int, color: Color | None) -> Rendering:
    """The drawing, stretched to that many pixels. Raises ValueError with a message for the user."""
    given = f'width="{width}" height="{height}"'
    if svg.takes_color:
        given += f' color="{to_hex(color or BLACK)}"'
    source = svg.source.replace(" ", f" {given} ", 1)
    work = partial(to_png, source, [str(file) for file in svg.fonts], svg.family or "serif")
    try:
        png, seconds = run_bounded(work, Place(Path()), "drawing it", "Make it simpler, or save it as a PNG.")
    except CardwrightError as error:
        raise ValueError(error.problems[0].message) from None
    except ValueError as error:
        raise ValueError(f"it cannot be drawn ({error})") from None
    return Rendering(Image.open(io.BytesIO(png), formats=["PNG"]).convert("RGBA"), seconds)


def inked_box(svg: Svg) -> Box:
    """The part of its view on which the drawing leaves a mark."""
    x, y, width, height = svg.view
    side = _MEASURING_SIDE // 3 if svg.slow else _MEASURING_SIDE
    across, down = (max(1, round(side * length / max(width, height))) for length in (width, height))
    left, top, right, bottom = render(svg, across, down, None).image.getbbox() or (0, 0, across, down)
    wide, tall = width / across, height / down
    return x + left * wide, y + top * tall, (right - left) * wide, (bottom - top) * tall
