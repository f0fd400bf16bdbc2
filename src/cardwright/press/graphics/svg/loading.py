"""An SVG file, a part of one or an icon in a pack, checked and made ready to draw."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from xml.etree.ElementTree import Element

from cardwright.core import limits
from cardwright.core.problems import Place
from cardwright.press.graphics.colors import parse_color, to_hex
from cardwright.press.graphics.icon_packs import icon_source, read_pack
from cardwright.press.graphics.photos import read_picture
from cardwright.press.graphics.svg import elements
from cardwright.press.graphics.svg.elements import tag
from cardwright.press.graphics.svg.flowed_text import unflow
from cardwright.press.graphics.svg.lettering import SvgFonts
from cardwright.press.graphics.svg.links import Links
from cardwright.press.graphics.svg.parts import Parts
from cardwright.press.graphics.svg.rendering import as_text, inked_box
from cardwright.press.graphics.svg.shapes import plain_shapes
from cardwright.press.graphics.svg.surroundings import Surroundings
from cardwright.press.marks import Box, Svg

_NEWER_COLOR = re.compile(
    r"\b(?:(?:rgba?|hsla?|hwb|(?:ok)?(?:lab|lch)|color)\([^(),]{1,80}\)|rebeccapurple\b)"
)
"""The CSS colours that resvg does not know."""
_COLOR_KEYS = ("style", "fill", "stroke", "color", "stop-color", "flood-color", "lighting-color")
_MOST_INNER = 100
_DEEPEST_INNER = 4


def load_svg(file: Path, stamp: str, part: str, around: Surroundings, at: Place) -> tuple[Svg, str]:
    """The drawing, and a stamp for it with all that it uses.

    Raises ValueError with a message for the user, or CardwrightError for a link or a letter.
    """
    if svg := _self_contained(file, stamp, part):
        return svg, stamp
    root, framed = _read(file, stamp, part)
    settler = _Settler(around, file, at)
    settler.settle(root, file.parent, 0)
    fonts = settler.fonts
    svg = _finished(root, framed, tuple(fonts.used), fonts.family)
    stamps = [stamp, *settler.links.files.values(), *(font.stamp for font in fonts.used.values())]
    return replace(svg, links=tuple(settler.links.files)), "+".join(stamps)


@lru_cache(maxsize=1024)
def _self_contained(file: Path, stamp: str, part: str) -> Svg | None:
    """A drawing with no text or links, which is the same in every game."""
    root, framed = _read(file, stamp, part)
    for element in root.iter():
        outward = any(not element.attrib[key].startswith("#") for key in elements.link_keys(element))
        if outward or tag(element) in ("text", "flowRoot", "foreignObject", "image", "feImage"):
            return None
    return _finished(root, framed)


def _read(file: Path, stamp: str, part: str) -> tuple[Element, bool]:
    """A new tree, and whether its viewBox is its own, where a part may have only its file's."""
    if file.suffix.lower() == ".json":
        return elements.parse(icon_source(read_pack(file, stamp), part).encode()), True
    if part:
        return _parts(file, stamp).alone(part)
    return elements.parse(read_picture(file, limits.FILE_BYTES)), True


@lru_cache(maxsize=8)
def _parts(file: Path, stamp: str) -> Parts:
    return Parts(elements.parse(read_picture(file, limits.FILE_BYTES)))


class _Settler:
    """Checks the links and text of a drawing, and of each SVG inside it."""

    def __init__(self, around: Surroundings, file: Path, at: Place) -> None:
        self.links = Links(around.folder, file, at)
        self.fonts = SvgFonts(around.fonts, file, at, around.warn)
        self.inner_count = 0

    def settle(self, root: Element, base: Path, depth: int) -> None:
        def inner(data: bytes, folder: Path) -> str:
            self.inner_count += 1
            if depth >= _DEEPEST_INNER or self.inner_count > _MOST_INNER:
                limit = f"{_MOST_INNER} SVGs inside one, {_DEEPEST_INNER} deep"
                raise ValueError(f"it is past the limit of {limit}. Does it link to itself?")
            self.settle(tree := elements.parse(data), folder, depth + 1)
            return as_text(tree)

        ids = elements.by_id(root)
        used = elements.in_use(root, ids)
        self.links.settle(root, used, ids, base, inner, nested=depth > 0)
        if unflow(used, self.fonts):
            used = elements.in_use(root, ids)
        self.fonts.settle(used)


def _finished(root: Element, framed: bool, fonts: tuple[Path, ...] = (), family: str = "") -> Svg:
    if (box := elements.view_box(root)) is None:
        raise ValueError("it has no viewBox, so its size is unknown")
    _colors_as_hex(root)
    view, size = _view(root, box)
    shapes, thinnest = plain_shapes(root, view) or (None, 0.0)
    root.attrib.pop("width", None)
    root.attrib.pop("height", None)
    root.set("viewBox", _numbers(box))
    if view == box:
        root.set("preserveAspectRatio", "none")
    kinds = set() if shapes is not None else {tag(element) for element in root.iter()}
    source = as_text(root)
    svg = Svg(
        source=source,
        size=size,
        view=view,
        page=view,
        shapes=shapes,
        thinnest=thinnest,
        takes_color="color" not in root.attrib and "currentcolor" in source.lower(),
        fonts=fonts,
        family=family,
        slow="feMorphology" in kinds,
        patterned="pattern" in kinds,
    )
    return svg if framed else _cropped(svg, root, box)


def _cropped(svg: Svg, root: Element, box: Box) -> Svg:
    """A part, shown only where it leaves a mark. It keeps its file's frame, on which percentages depend."""
    view = inked_box(svg)
    root.attrib.update(zip(("x", "y", "width", "height"), map(str, box), strict=True), overflow="visible")
    frame = Element(root.tag, viewBox=_numbers(view), preserveAspectRatio="none")
    frame.append(root)
    size = svg.size[0] * view[2] / svg.view[2], svg.size[1] * view[3] / svg.view[3]
    return replace(svg, source=as_text(frame), size=size, view=view)


def _view(root: Element, box: Box) -> tuple[Box, tuple[float, float]]:
    """What the drawing shows, and its size. A width and height of other proportions show more, or less."""
    size = elements.stated_size(root)
    x, y, width, height = box
    if size is None or abs(size[0] / size[1] * height / width - 1) < 0.002:
        return box, (width, height)
    words = root.get("preserveAspectRatio", "")
    if "none" in words:
        return box, size
    scale = (max if "slice" in words else min)(size[0] / width, size[1] / height)
    wide, tall = size[0] / scale, size[1] / scale
    across, down = (0 if f"{axis}Min" in words else 1 if f"{axis}Max" in words else 0.5 for axis in "xY")
    return (x + (width - wide) * across, y + (height - tall) * down, wide, tall), (wide, tall)


def _colors_as_hex(root: Element) -> None:
    def as_hex(match: re.Match[str]) -> str:
        try:
            return to_hex(parse_color(match[0]))
        except ValueError:
            return match[0]

    for element in root.iter():
        for key in element.attrib.keys() & _COLOR_KEYS:
            element.set(key, _NEWER_COLOR.sub(as_hex, element.attrib[key]))
        if element.text and tag(element) == "style":
            element.text = _NEWER_COLOR.sub(as_hex, element.text)


def _numbers(box: Box) -> str:
    return " ".join(map(str, box))
