"""An SVG as marks, where it is made only of what a PDF draws just as resvg does.

Such shapes stay vectors: sharp at any size, small, and quick to build. This is an allow-list. Any element,
attribute or value that it does not name sends the whole drawing to resvg.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar
from xml.etree.ElementTree import Element

from cardwright.press.graphics.colors import BLACK, parse_color
from cardwright.press.graphics.paths import NUMBER
from cardwright.press.graphics.svg import geometry
from cardwright.press.graphics.svg.elements import (
    UNDRAWN,
    by_id,
    declared,
    is_foreign,
    length,
    link,
    properties,
    style_sheets,
    tag,
)
from cardwright.press.marks import Box, Color, Group, Mark, Shape

T = TypeVar("T")

_CURRENT: Color = (-1, -1, -1, 1)
"""Stands for `currentColor` until the drawing is placed."""
_SIMPLE_COLOR = re.compile(
    r"#[0-9a-fA-F]+|[a-z]+|rgb\( *\d+ *, *\d+ *, *\d+ *\)|rgba\((?: *\d+ *,){3} *(?:[01]|[01]?\.\d+) *\)"
)
_OWN_ATTRIBUTES = {
    **geometry.ATTRIBUTES,
    "svg": {"x", "y", "width", "height", "viewBox", "preserveAspectRatio"},
    "g": set[str](),
    "a": {"href", "target"},
    "use": {"href", "x", "y", "width", "height"},
}
_PAINT = frozenset(
    {"fill", "fill-opacity", "fill-rule", "color", "stroke", "stroke-opacity", "stroke-width"}
    | {"stroke-linecap", "stroke-linejoin", "stroke-miterlimit", "stroke-dasharray"}
)
_GROUPING = frozenset({"transform", "clip-path", "opacity", "display"})
_NO_EFFECT = re.compile(
    r"\{.*|id|class|style|version|baseProfile|role|focusable|lang|overflow|enable-background|clip-rule"
    r"|(?:data|aria|font|text|stop|solid|-inkscape)-[\w-]+|(?:letter|word)-spacing|line-height|white-space"
    r"|(?:color|image)-rendering|color-interpolation-filters|writing-mode|direction|cursor|pointer-events"
)
_DEFAULTS = {
    **dict.fromkeys(("filter", "mask", "vector-effect"), ("none",)),
    **dict.fromkeys(("marker", "marker-start", "marker-mid", "marker-end"), ("none",)),
    "paint-order": ("normal", "fill markers stroke", "markers fill stroke", "fill stroke markers"),
    "shape-rendering": ("auto", "geometricPrecision"),
    "mix-blend-mode": ("normal",),
    "stroke-dashoffset": ("0",),
    "visibility": ("visible",),
    "isolation": ("auto", "isolate"),
}
"""What editors write out although it changes nothing."""

_DEEPEST = 24
_LONGEST_VALUE = 1000
_MOST_WORK = 10_000
"""In shapes. A heavier drawing is left to resvg, which can be stopped."""


@dataclass(frozen=True, slots=True)
class _Style:
    """What an element inherits."""

    color: Color = _CURRENT
    fill: Color | None = BLACK
    fill_opacity: float = 1.0
    even_odd: bool = False
    stroke: Color | None = None
    stroke_opacity: float = 1.0
    line: float = 1.0
    cap: int = 0
    join: int = 0
    miter: float = 4.0
    dash: tuple[float, ...] = ()


def plain_shapes(root: Element, view: Box) -> tuple[tuple[Mark, ...], float] | None:
    """The drawing's marks and its thinnest line, in the units of its viewBox. None if it is not plain."""
    if style_sheets(root):
        return None
    reader = _Reader(root, max(view[2:]))
    try:
        return tuple(reader.marks(root, _Style(), (1.0, 1.0), 0)), reader.thinnest
    except ValueError:
        return None


def colored(marks: tuple[Mark, ...], color: Color, tint: bool) -> tuple[Mark, ...]:
    """The marks with `currentColor`, or with `tint` every colour, painted in `color`."""

    def paint(own: Color | None) -> Color | None:
        if own and own[0] < 0:
            return (*color[:3], color[3] * own[3])
        return (*color[:3], own[3]) if own and tint else own

    def painted(mark: Mark) -> Mark:
        if isinstance(mark, Group):
            return replace(mark, marks=colored(mark.marks, color, tint))
        assert isinstance(mark, Shape)
        assert mark.fill is None or isinstance(mark.fill, tuple)
        fill, stroke = paint(mark.fill), paint(mark.stroke)
        return mark if (fill, stroke) == (mark.fill, mark.stroke) else replace(mark, fill=fill, stroke=stroke)

    return tuple(map(painted, marks))


class _Reader:
    """Its methods raise ValueError at the first thing that is not plain."""

    def __init__(self, root: Element, size: float) -> None:
        self.root, self.ids, self.size = root, by_id(root), size
        self.work, self.thinnest = 0.0, math.inf

    def marks(
        self, element: Element, above: _Style, scale: tuple[float, float], depth: int
    ) -> Iterator[Mark]:
        """`scale` is the least and the most that the transforms around the element scale a length by."""
        self._spend(0.5)
        own = _allowed(element)
        if own.get("display") == "none":
            return
        matrix = geometry.transform(own["transform"]) if "transform" in own else None
        clip, opacity = self._clip(own.get("clip-path", "none")), _share(own.get("opacity", "1"))
        if depth > _DEEPEST or (tag(element) == "svg" and (depth or matrix or clip)):
            raise ValueError("nested too deeply, or a frame of its own")
        if clip and tag(element) == "use" and own.keys() & {"x", "y"}:
            raise ValueError("a clip that moves")
        if matrix:
            least, most = geometry.stretch_of(matrix)
            scale = scale[0] * least, scale[1] * most
        # A PDF's numbers have four decimals, and a limited range.
        if not self.size / 20_000 < scale[0] <= scale[1] < self.size * 2:
            raise ValueError("an extreme scale")
        self._spend(20 * (opacity < 1) + 2 * bool(clip))
        style = above if _PAINT.isdisjoint(own) else _styled(above, own)
        marks = tuple(self._content(element, style, scale, depth))
        if marks and (matrix or clip or opacity < 1):
            yield Group(marks, matrix, clip, opacity)
        else:
            yield from marks

    def _content(
        self, element: Element, style: _Style, scale: tuple[float, float], depth: int
    ) -> Iterator[Mark]:
        if tag(element) in geometry.ATTRIBUTES:
            yield from self._shapes(self._outline(element), style, scale[0])
        elif tag(element) == "use":
            x, y = length(element.get("x", "0")), length(element.get("y", "0"))
            marks = tuple(self.marks(self._target(link(element)), style, scale, depth + 1))
            yield from [Group(marks, (1, 0, 0, 1, x, y))] if x or y else marks
        else:
            for child in element:
                if tag(child) not in UNDRAWN and not is_foreign(child):
                    yield from self.marks(child, style, scale, depth + 1)

    def _outline(self, element: Element) -> geometry.Outline:
        self._spend(0.5 + len(element.get("d") or element.get("points") or "") / 250)
        return geometry.outline(tag(element), element.attrib)

    def _shapes(self, outline: geometry.Outline, style: _Style, scale: float) -> Iterator[Shape]:
        """The fill and the stroke are apart, since painting both at once hides one under the other."""
        if outline.area and (fill := _faded(style.fill, style.color, style.fill_opacity)):
            self.thinnest = min(self.thinnest, outline.narrowest * scale)
            yield Shape(outline.area, fill, even_odd=style.even_odd)
        if style.line and (stroke := _faded(style.stroke, style.color, style.stroke_opacity)):
            if outline.has_dots and style.cap:
                raise ValueError("a line of no length")
            self.thinnest = min(self.thinnest, style.line * scale)
            self._spend(outline.length / sum(style.dash) / 20 if style.dash else 0)
            if outline.edge:
                yield Shape(
                    outline.edge,
                    None,
                    stroke,
                    style.line,
                    style.dash,
                    style.cap,
                    style.join,
                    miter=style.miter,
                )

    def _spend(self, work: float) -> None:
        self.work += work
        if self.work > _MOST_WORK:
            raise ValueError("too much to draw")

    def _target(self, reference: str) -> Element:
        if not reference.startswith("#") or reference[1:] not in self.ids:
            raise ValueError(reference)
        return self.ids[reference[1:]]

    def _clip(self, reference: str) -> str:
        if reference == "none":
            return ""
        clip = self._target(reference.removeprefix("url(").removesuffix(")"))
        # Several outlines in one PDF clip can cancel each other, where SVG joins them.
        if tag(clip) != "clipPath" or len(clip) != 1 or clip.get("clipPathUnits") == "objectBoundingBox":
            raise ValueError(reference)
        shape = self._target(link(clip[0])) if tag(clip[0]) == "use" else clip[0]
        stated = {*properties(clip), *_allowed(clip[0]), *_allowed(shape)}
        moved = shape is not clip[0] and clip[0].attrib.keys() & {"x", "y"}
        if tag(shape) not in geometry.ATTRIBUTES or moved or stated & _GROUPING or self._has_unusual_clips:
            raise ValueError(reference)
        if not (area := self._outline(shape).area):
            raise ValueError(reference)
        return area

    @cached_property
    def _has_unusual_clips(self) -> bool:
        """Whether a clip may inherit a rule or a visibility other than the usual."""
        unusual = {("clip-rule", "evenodd"), ("visibility", "hidden"), ("visibility", "collapse")}
        return any(unusual & properties(element).items() for element in self.root.iter())


def _allowed(element: Element) -> dict[str, str]:
    """The element's properties, if it is a plain one and has none that is not understood."""
    kind, own = tag(element), properties(element)
    if kind not in _OWN_ATTRIBUTES or is_foreign(element):
        raise ValueError(kind)
    if "style" in own and not declared(element).keys().isdisjoint({"transform", *_OWN_ATTRIBUTES[kind]}):
        raise ValueError("geometry in a style")
    for key in own.keys() - _OWN_ATTRIBUTES[kind] - _PAINT - _GROUPING:
        if not _NO_EFFECT.fullmatch(key) and own[key] not in _DEFAULTS.get(key, ()):
            raise ValueError(key)
    if any(len(own[key]) > _LONGEST_VALUE for key in own.keys() & (_PAINT | _GROUPING)):
        raise ValueError("too long to read quickly")
    if own.get("display", "inline") not in ("inline", "block", "none") or "!" in own.get("style", ""):
        raise ValueError("display")
    return own


def _styled(above: _Style, own: Mapping[str, str]) -> _Style:
    def read(key: str, parse: Callable[[str], T], inherited: T) -> T:
        return parse(own[key]) if key in own else inherited

    def paint(text: str) -> Color | None:
        return None if text == "none" else _color(text, _CURRENT)

    style = _Style(
        color=read("color", lambda text: _color(text, above.color), above.color),
        fill=read("fill", paint, above.fill),
        fill_opacity=read("fill-opacity", _share, above.fill_opacity),
        even_odd=read("fill-rule", lambda text: bool(("nonzero", "evenodd").index(text)), above.even_odd),
        stroke=read("stroke", paint, above.stroke),
        stroke_opacity=read("stroke-opacity", _share, above.stroke_opacity),
        line=read("stroke-width", length, above.line),
        cap=read("stroke-linecap", ("butt", "round", "square").index, above.cap),
        join=read("stroke-linejoin", ("miter", "round", "bevel").index, above.join),
        miter=read("stroke-miterlimit", _number, above.miter),
        dash=read("stroke-dasharray", _dash, above.dash),
    )
    if not 0 <= style.line < 10_000 or not 1 <= style.miter < 10_000:
        raise ValueError("an impossible stroke")
    return style


def _color(text: str, current: Color) -> Color:
    if text == "currentColor":
        return current
    if not _SIMPLE_COLOR.fullmatch(text) or text == "none":
        raise ValueError(text)
    return parse_color(text)


def _number(text: str) -> float:
    if not NUMBER.fullmatch(text):
        raise ValueError(text)
    return float(text)


def _share(text: str) -> float:
    return min(1.0, max(0.0, _number(text[:-1]) / 100 if text.endswith("%") else _number(text)))


def _dash(text: str) -> tuple[float, ...]:
    dash = () if text == "none" else tuple(map(length, re.split(r"\s*,\s*|\s+", text.strip())))
    if any(step < 0.001 for step in dash):
        raise ValueError(text)
    return dash * 2 if len(dash) % 2 else dash


def _faded(color: Color | None, current: Color, opacity: float) -> Color | None:
    color = current if color is _CURRENT else color
    return (*color[:3], color[3] * opacity) if color and color[3] * opacity > 0 else None
