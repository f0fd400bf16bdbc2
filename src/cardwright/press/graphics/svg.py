"""SVG as marks, where it is made of plain shapes; `pixels` has resvg draw all the rest.

Shapes stay vectors in the PDF: sharp at any size, small, and quick to build.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

from cardwright.press.graphics import paths
from cardwright.press.graphics.colors import BLACK, parse_color
from cardwright.press.marks import Box, Color, Group, Mark, Matrix, Shape, multiply

_UNITS = {"": 1.0, "px": 1.0, "pt": 96 / 72, "pc": 16.0, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96.0}
_UNDRAWN = {"defs", "symbol", "clipPath", "title", "desc", "metadata", "namedview"}
_INHERITED = (
    *("fill", "fill-opacity", "fill-rule", "color", "stroke", "stroke-opacity", "stroke-width"),
    *("stroke-linecap", "stroke-linejoin", "stroke-dasharray"),
)
_BEYOND_US = (
    *("filter", "mask", "marker", "marker-start", "marker-mid", "marker-end", "paint-order", "clip-rule"),
    *("vector-effect", "stroke-dashoffset", "mix-blend-mode", "visibility", "transform-origin"),
)
_MOST_ELEMENTS = 50_000


class NotPlain(Exception):
    """The drawing uses something that only resvg can draw."""


def tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def link(element: Element) -> str:
    return next((value for key, value in element.attrib.items() if key.rpartition("}")[2] == "href"), "")


def length(text: str) -> float:
    match = re.fullmatch(rf"\s*({paths.NUMBER.pattern})\s*([a-z]*)\s*", text)
    if not match or match[2] not in _UNITS or not abs(float(match[1])) < 1e9:
        raise NotPlain
    return float(match[1]) * _UNITS[match[2]]


def view_box(element: Element) -> Box | None:
    values = [float(value) for value in paths.NUMBER.findall(element.get("viewBox", ""))]
    if len(values) != 4:
        try:
            values = [0, 0, length(element.get("width", "")), length(element.get("height", ""))]
        except NotPlain:
            return None
    x, y, width, height = values
    return (x, y, width, height) if 0 < width < 1e9 and 0 < height < 1e9 else None


def plain_marks(root: Element, color: Color | None, tint: bool) -> tuple[Mark, ...]:
    """The drawing, in the units of its viewBox. Raises NotPlain."""
    if any(tag(element) == "style" and (element.text or "").strip() for element in root.iter()):
        raise NotPlain
    try:
        return tuple(_Reader(root, color or BLACK, tint).marks(root, {}, 0))
    except ValueError:
        raise NotPlain from None


class _Reader:
    def __init__(self, root: Element, color: Color, tint: bool) -> None:
        self.color, self.tint = color, tint
        self.by_id = {element.attrib["id"]: element for element in root.iter() if "id" in element.attrib}
        self.seen = 0

    def marks(self, element: Element, above: Mapping[str, str], depth: int) -> Iterator[Mark]:
        self.seen += 1
        if depth > 60 or self.seen > _MOST_ELEMENTS:
            raise NotPlain
        own = dict(element.attrib)
        for rule in own.get("style", "").split(";"):
            key, _, value = rule.partition(":")
            own[key.strip()] = value.strip()
        if own.get("display") == "none":
            return
        if any(
            own.get(key, "none") not in ("none", "0", "normal", "nonzero", "visible") for key in _BEYOND_US
        ):
            raise NotPlain
        style = {**above, **{key: own[key] for key in _INHERITED if own.get(key, "inherit") != "inherit"}}
        marks = tuple(self._content(element, style, depth))
        matrix, clip = _transform(own.get("transform", "")), self._clip(own.get("clip-path", "none"))
        opacity = float(own.get("opacity", 1))
        if marks and (matrix or clip or opacity < 1):
            yield Group(marks, matrix, clip, max(opacity, 0.0))
        else:
            yield from marks

    def _content(self, element: Element, style: Mapping[str, str], depth: int) -> Iterator[Mark]:
        kind = tag(element)
        if kind in ("g", "a", "symbol") or (kind == "svg" and not depth):
            for child in element:
                if tag(child) not in _UNDRAWN:
                    yield from self.marks(child, style, depth + 1)
        elif kind == "use":
            target = self._target(link(element))
            x, y = length(element.get("x", "0")), length(element.get("y", "0"))
            scale = 1.0
            if box := view_box(target) if tag(target) == "symbol" else None:
                width, height = length(element.get("width", "")), length(element.get("height", ""))
                scale = min(width / box[2], height / box[3])
                x += (width - box[2] * scale) / 2 - box[0] * scale
                y += (height - box[3] * scale) / 2 - box[1] * scale
            yield Group(tuple(self.marks(target, style, depth + 1)), (scale, 0, 0, scale, x, y))
        elif path := _outline(element):
            line = length(style.get("stroke-width", "1"))
            dash = tuple(float(step) for step in paths.NUMBER.findall(style.get("stroke-dasharray", "")))
            yield Shape(
                path,
                self._paint(style, "fill", "black") if kind != "line" else None,
                self._paint(style, "stroke", "none") if line > 0 else None,
                line,
                dash if sum(dash) > 0 and min(dash) >= 0 else (),
                ("butt", "round", "square").index(style.get("stroke-linecap", "butt")),
                ("miter", "round", "bevel").index(style.get("stroke-linejoin", "miter")),
                style.get("fill-rule") == "evenodd",
            )

    def _target(self, reference: str) -> Element:
        if not reference.startswith("#") or reference[1:] not in self.by_id:
            raise NotPlain
        return self.by_id[reference[1:]]

    def _paint(self, style: Mapping[str, str], key: str, default: str) -> Color | None:
        text = style.get(key, default)
        if text.lower() == "currentcolor":
            text = style.get("color", text)
        color = self.color if text.lower() == "currentcolor" else parse_color(text)
        red, green, blue, _ = self.color if self.tint else color
        opacity = color[3] * float(style.get(f"{key}-opacity", 1))
        return (red, green, blue, min(opacity, 1.0)) if opacity > 0 else None

    def _clip(self, reference: str) -> str:
        if reference == "none":
            return ""
        clip = self._target(reference.removeprefix("url(").rstrip(")").strip("'\""))
        shapes = [self._target(link(child)) if tag(child) == "use" else child for child in clip]
        moved = {"transform", "clip-path", "clipPathUnits", "clip-rule", "style"}
        # Several outlines in one PDF clip can cancel each other, where SVG joins them.
        if len(shapes) != 1 or any(moved & set(element.attrib) for element in (clip, *clip, *shapes)):
            raise NotPlain
        if tag(clip[0]) == "use" and {"x", "y"} & set(clip[0].attrib):
            raise NotPlain
        return _outline(shapes[0]) or "0 0 0 0 re"


def _outline(element: Element) -> str:
    def size(*keys: str) -> float:
        return length(next((element.attrib[key] for key in keys if key in element.attrib), "0"))

    match tag(element):
        case "path":
            return paths.svg_path(element.get("d", ""))
        case "rect" if size("rx", "ry") == size("ry", "rx"):
            box = size("x"), size("y"), size("width"), size("height")
            return paths.rectangle(box, (size("rx", "ry"),) * 4) if min(box[2:]) > 0 else ""
        case "circle" | "ellipse":
            across, down = size("r", "rx", "ry"), size("r", "ry", "rx")
            box = size("cx") - across, size("cy") - down, 2 * across, 2 * down
            return paths.ellipse(box) if min(across, down) > 0 else ""
        case "line":
            return paths.polygon([(size("x1"), size("y1")), (size("x2"), size("y2"))], closed=False)
        case "polygon" | "polyline" as kind:
            return paths.svg_path(f"M{element.get('points', '')}{'z' if kind == 'polygon' else ''}")
    raise NotPlain


def _transform(text: str) -> Matrix | None:
    whole: Matrix | None = None
    for name, arguments in re.findall(r"(\w+)\s*\(([^)]*)\)", text):
        step: Matrix
        match name, [length(value) for value in paths.NUMBER.findall(arguments)]:
            case "matrix", [a, b, c, d, e, f]:
                step = a, b, c, d, e, f
            case "translate", [x, *y]:
                step = 1, 0, 0, 1, x, y[0] if y else 0
            case "scale", [x, *y]:
                step = x, 0, 0, y[0] if y else x, 0, 0
            case "rotate", [degrees, *centre]:
                step = paths.rotation(degrees, *centre[:2])
            case "skewX", [degrees]:
                step = 1, 0, math.tan(math.radians(degrees)), 1, 0, 0
            case "skewY", [degrees]:
                step = 1, math.tan(math.radians(degrees)), 0, 1, 0, 0
            case _:
                raise NotPlain
        whole = multiply(step, whole) if whole else step
    return whole
