"""Placed nodes to marks."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from cardwright.core.units import INCH, MM, Size
from cardwright.press.graphics import paths
from cardwright.press.graphics.art import Art
from cardwright.press.graphics.colors import WHITE, lightness, parse_color
from cardwright.press.graphics.outlines import card_outline, with_bleed
from cardwright.press.layout.arrange import Placed
from cardwright.press.layout.keys import Keys
from cardwright.press.layout.nodes import FLOWS
from cardwright.press.layout.text_painting import paint_text
from cardwright.press.marks import MAX_BLEED, Box, Color, Face, Gradient, Group, Mark, Picture, Shape
from cardwright.press.text.setting import Ink

_STARS = {
    "hexagon": (6, 1.0, 0.0),
    "octagon": (8, 1.0, 22.5),
    "diamond": (4, 1.0, 0.0),
    "triangle": (3, 1.0, 0.0),
    "star": (5, 0.45, 0.0),
    "burst": (14, 0.8, 0.0),
}
_DARK: Color = (0.15, 0.15, 0.15, 1)
_GREY: Color = (0.55, 0.55, 0.55, 1)
_PIP = 9 * MM
"""With little ink, a shape or picture that is no larger than this is a symbol, and keeps its colour."""
_TOUCHING = 0.05


@dataclass
class Painter:
    size: Size
    shape: str
    colors: Mapping[str, str]
    low_ink: bool = False
    art_dpi: list[tuple[Path, float]] = field(default_factory=list)

    def paint(self, placed: Placed, upright: bool = True) -> list[Mark]:
        keys, box = placed.node.keys, placed.box
        painted = keys.fill or keys.stroke or keys.clip or keys.rotate or keys.opacity < 1
        if not painted and placed.node.kind in ("text", *FLOWS):
            return self._content(placed, box, upright)
        turn = keys.rotate % 360
        upright = upright and not turn
        outline = self._outline(placed)
        plain = not keys.points and not keys.radius and keys.path is None and keys.shape == "rectangle"
        bled = self._bled(box) if upright and plain else box
        area = outline if bled == box else paths.rectangle(bled)
        if upright and keys.shape == "card" and box == (0, 0, self.size.width, self.size.height):
            bled, area = self._bled(box), with_bleed(self.shape, self.size, MAX_BLEED)
        fill, stroke = self._paints(placed)
        marks: list[Mark] = []
        if keys.shadow and (fill or placed.node.kind == "picture") and not self.low_ink:
            right, down, color = keys.shadow
            shadow = Shape(area, color, color if stroke else None, keys.stroke_width)
            marks.append(Group((shadow,), (1, 0, 0, 1, right, down)))
        if fill:
            marks.append(Shape(area, fill))
        width = 0.5 if self.low_ink and placed.node.kind != "line" else keys.stroke_width
        edge: list[Mark] = [Shape(outline, None, stroke, width, keys.dash)] if stroke and width else []
        content = self._content(placed, bled, upright)
        if keys.clip or (keys.clip is None and placed.node.kind == "picture"):
            marks += [Group(tuple(content), clip=area), *edge]
        else:
            marks += edge + content
        opacity = max(0.0, keys.opacity)
        if turn or opacity < 1:
            matrix = paths.rotation(turn, box[0] + box[2] / 2, box[1] + box[3] / 2) if turn else None
            return [Group(tuple(marks), matrix, opacity=min(opacity, 1.0))]
        return marks

    def _outline(self, placed: Placed) -> str:
        keys, box = placed.node.keys, placed.box
        x, y, width, height = box
        if points := keys.points or keys.line:
            return paths.polygon([(x + a.of(width), y + b.of(height)) for a, b in points], bool(keys.points))
        if keys.path is not None:
            return paths.svg_path(keys.path, (x, y, width / 100, height / 100)) or paths.rectangle(
                (x, y, 0, 0)
            )
        shape = keys.shape
        if shape == "ellipse":
            return paths.ellipse(box)
        if shape in _STARS and shape != "hexagon":
            return paths.star(box, *_STARS[shape])
        if shape == "hexagon" or (shape == "card" and self.shape != "rectangle"):
            return card_outline(self.shape if shape == "card" else shape, box)
        return paths.rectangle(box, tuple(radius.of(min(width, height)) for radius in keys.radius))

    def _bled(self, box: Box) -> Box:
        """`box`, reaching past each edge of the card that it touches."""
        left, top, right, bottom = box[0], box[1], box[0] + box[2], box[1] + box[3]
        width, height = self.size.width, self.size.height
        if min(left, top, width - right, height - bottom) > _TOUCHING:
            return box
        left, top = (min(edge, -MAX_BLEED) if edge <= _TOUCHING else edge for edge in (left, top))
        right = max(right, width + MAX_BLEED) if right >= width - _TOUCHING else right
        bottom = max(bottom, height + MAX_BLEED) if bottom >= height - _TOUCHING else bottom
        return left, top, right - left, bottom - top

    def _paints(self, placed: Placed) -> tuple[Color | Gradient | None, Color | None]:
        keys, (x, y, width, height) = placed.node.keys, placed.box
        colors = keys.fill
        colors = colors if any(color[3] for color in colors) else ()
        stroke = keys.stroke or (keys.color if placed.node.kind == "line" else None)
        stroke = stroke if stroke and stroke[3] else None
        if self.low_ink and not (placed.node.kind == "shape" and max(width, height) <= _PIP):
            # A panel becomes its outline. The ground, and what merely tints it, is not printed at all.
            solid = any(color[3] == 1 for color in colors) and self._bled(placed.box) == placed.box
            return WHITE if solid else None, _GREY if solid or stroke else None
        if len(colors) < 2:
            return self._ink(colors[0]) if colors else None, stroke
        centre, angle = complex(x + width / 2, y + height / 2), keys.gradient
        if angle == "radial":
            return Gradient(colors, (centre.real, centre.imag), (x, y), radial=True), stroke
        way = complex(math.cos(math.radians(angle)), math.sin(math.radians(angle)))
        reach = way * (abs(way.real) * width + abs(way.imag) * height) / 2
        start, end = centre - reach, centre + reach
        return Gradient(colors, (start.real, start.imag), (end.real, end.imag)), stroke

    def _ink(self, color: Color) -> Color:
        """With little ink the ground is white, so what was light must turn dark."""
        return (*_DARK[:3], color[3]) if self.low_ink and lightness(color) > 0.6 else color

    def _content(self, placed: Placed, bled: Box, upright: bool) -> list[Mark]:
        node = placed.node
        if placed.block:
            ink = Ink(self._ink(node.keys.color), lambda name: self._ink(parse_color(name, self.colors)))
            return paint_text(placed.block, placed.inner, node.keys, ink, self.low_ink)
        if node.figure:
            # A card that fills a face of its own size is that face, with its bleed.
            whole = (0, 0, self.size.width, self.size.height)
            fills = node.figure.size == self.size and math.dist(placed.inner, whole) < _TOUCHING
            return list(node.figure.marks) if fills else _figure(node.figure, placed.inner)
        if node.art:
            marks = self._picture(node.art, node.keys, placed.inner, bled if bled != placed.box else None)
            if self.low_ink and node.kind == "picture" and max(placed.box[2:]) > _PIP:
                # A finished face has its words in the picture, and they must stay readable.
                return [Group(tuple(marks), opacity=0.5 if node.keys.bleed == "auto" else 0.25)]
            return marks
        return [mark for child in placed.children for mark in self.paint(child, upright)]

    def _picture(self, art: Art, keys: Keys, box: Box, bled: Box | None) -> list[Mark]:
        bleed = _bleed_of(art, box) if keys.bleed == "auto" else keys.bleed.points if keys.bleed else 0
        x, y, width, height = box[0] - bleed, box[1] - bleed, box[2] + 2 * bleed, box[3] + 2 * bleed
        fit = keys.fit or ("fit" if keys.icon else "fill")
        scale = (max if fit == "fill" else min)(width / art.width, height / art.height)
        if fit != "stretch":
            across, down = keys.focus
            x += _focused(width, art.width * scale, across)
            y += _focused(height, art.height * scale, down)
            width, height = art.width * scale, art.height * scale
        if not art.svg and min(width, height) > 0:
            self.art_dpi.append((art.file, INCH * min(art.width / width, art.height / height)))
        color = self._ink(keys.tint or keys.color)
        picture = art.picture((x, y, width, height), color, keys.tint is not None)
        return [*(self._mirrored(picture) if bled else ()), picture]

    def _mirrored(self, picture: Picture) -> list[Mark]:
        """Reflections that carry a picture on past the cut, wherever it reaches the cut."""

        def flips(start: float, length: float, whole: float) -> list[tuple[int, float]]:
            # Each tucks a little under the picture, so that no seam shows.
            near = [(-1, 2 * start + 0.5)] if -MAX_BLEED < start <= _TOUCHING else []
            end = start + length
            return [(1, 0), *near, *([(-1, 2 * end - 0.5)] if -_TOUCHING <= end - whole < MAX_BLEED else [])]

        x, y, width, height = picture.box
        ways = [(a, b) for a in flips(x, width, self.size.width) for b in flips(y, height, self.size.height)]
        return [Group((picture,), (a[0], 0, 0, b[0], a[1], b[1])) for a, b in ways[:0:-1]]


def _focused(room: float, length: float, focus: float) -> float:
    """Where a picture starts: with its focus as near the middle as leaves no gap, or else aligned by it."""
    if length <= room:
        return (room - length) * focus
    return min(0.0, max(room - length, room / 2 - length * focus))


def _bleed_of(art: Art, box: Box) -> float:
    """The bleed that a finished picture has, judged by its proportions or, for a square, its pixels."""
    width, height = box[2], box[3]
    ratio = art.width / art.height
    if abs(width - height) > MM:
        bleed = (ratio * height - width) / (2 * (1 - ratio)) if ratio != 1 else 0.0
        return bleed if 0.9 * MM < bleed < 6.6 * MM else 0.0
    for dpi in (art.dpi if art.dpi > 100 else 300, 600):
        if 0.9 * MM < (bleed := (art.width / dpi * INCH - width) / 2) < 6.6 * MM:
            return bleed
    return 0.0


def _figure(face: Face, box: Box) -> list[Mark]:
    """A real card, cut out, as a document shows it."""
    width, height = face.size.width, face.size.height
    scale = min(box[2] / width, box[3] / height)
    if scale <= 0:
        return []
    outline = card_outline(face.shape, (0, 0, width, height), 3 * MM)
    marks = (
        Group((Shape(outline, WHITE), *face.marks), clip=outline),
        Shape(outline, None, _GREY, 0.4 / scale),
    )
    x, y = box[0] + (box[2] - width * scale) / 2, box[1] + (box[3] - height * scale) / 2
    return [Group(marks, (scale, 0, 0, scale, x, y))]
