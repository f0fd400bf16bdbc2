"""Placed nodes to marks."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cardwright.core.units import INCH, MM, Size
from cardwright.press.graphics import paths
from cardwright.press.graphics.art import Art, has_transparency
from cardwright.press.graphics.colors import BLACK, WHITE, lightness, parse_color
from cardwright.press.graphics.outlines import card_outline, with_bleed
from cardwright.press.layout.arrange import Placed
from cardwright.press.layout.fill_painting import PATTERNS, gradient, mask_gradient, pattern, tiled
from cardwright.press.layout.keys import Keys
from cardwright.press.layout.nodes import Node
from cardwright.press.layout.paints import Shadow
from cardwright.press.layout.picture_painting import TOUCHING, picture_box, reflections
from cardwright.press.layout.shadow_painting import shadow_of
from cardwright.press.layout.text_painting import hard_shadows, paint_text
from cardwright.press.marks import (
    EVERYWHERE,
    MAX_BLEED,
    Box,
    Color,
    Face,
    Gradient,
    Group,
    Mark,
    Shape,
)
from cardwright.press.text.line_marks import Ink

_STARS = {
    "octagon": (8, 1.0, 22.5),
    "diamond": (4, 1.0, 0.0),
    "triangle": (3, 1.0, 0.0),
    "star": (5, 0.45, 0.0),
    "burst": (14, 0.8, 0.0),
}
_DARK: Color = (0.15, 0.15, 0.15, 1)
_GREY: Color = (0.55, 0.55, 0.55, 1)
_MOST_PANELS = 2000
_PIP = 9 * MM
"""With little ink, a shape or picture that is no larger than this is a symbol, and keeps its colour."""


class _Panel(NamedTuple):
    """An item's own box, apart from what is in it."""

    bled: Box
    area: str
    """All that it covers, with its bleed, as a path."""
    ground: list[Mark]
    edge: list[Mark]
    stroked: bool


class Painter:
    """Paints faces of one size and shape."""

    def __init__(self, size: Size, shape: str, colors: Mapping[str, str], low_ink: bool = False) -> None:
        self.size, self.shape, self.colors, self.low_ink = size, shape, colors, low_ink
        self._art_dpi: list[tuple[Path, float]] = []
        self._panels: dict[object, _Panel] = {}

    def painted(self, placed: Placed) -> tuple[list[Mark], list[tuple[Path, float]]]:
        """The marks, and the resolution of each picture among them that is made of pixels."""
        self._art_dpi = []
        return self._paint(placed, True), self._art_dpi

    def _paint(self, placed: Placed, upright: bool) -> list[Mark]:
        node, keys, box = placed.node, placed.node.keys, placed.box
        turn = keys.rotate % 360
        upright = upright and not turn
        bled, area, ground, edge, stroked = self._panel(placed, upright)
        marks = ground.copy()
        shadows, inner = list[Shadow](), list[Mark]()
        if (keys.shadow or keys.glow) and not self.low_ink:
            shadows = [*keys.shadow[::-1], *filter(None, [keys.glow])]
            inner = [shadow_of([Shape(area, BLACK)], shadow) for shadow in shadows if shadow.inside]
        layers = self._layers(placed, bled) if node.fill_art or keys.pattern else []
        content = self._content(placed, bled, upright)
        if inner and node.art:
            content.append(Group(tuple(inner), clip=area))
        elif inner:
            layers += inner
        if layers:
            marks.append(Group(tuple(layers), clip=area))
        if keys.clip or (keys.clip is None and node.kind == "picture"):
            marks += [Group(tuple(content), clip=area), *edge]
        else:
            marks += edge + content
        if keys.mask and (mask := self._mask(placed, bled)):
            marks = [Group(tuple(marks), mask=tuple(mask))]
        if shadows:
            silhouette = Shape(area, BLACK, BLACK if stroked else None, keys.stroke_width)
            marks = _shadows(node, shadows, marks, silhouette) + marks
        blend = "" if keys.blend == "normal" or self.low_ink else keys.blend
        if turn or keys.opacity < 1 or blend:
            matrix = paths.rotation(turn, box[0] + box[2] / 2, box[1] + box[3] / 2) if turn else None
            marks = [Group(tuple(marks), matrix, opacity=min(max(0.0, keys.opacity), 1.0), blend=blend)]
        if keys.tile:
            return [tiled(marks, box, keys.tile, self._bled((0, 0, self.size.width, self.size.height)))]
        return marks

    def _panel(self, placed: Placed, upright: bool) -> _Panel:
        """Most cards have their frames and badges where an earlier card had them."""
        node = placed.node
        covered = _is_covered(node) and not self.low_ink
        same = node.keys, node.kind, placed.box, upright, covered, node.fill_art is None
        if (panel := self._panels.get(same)) is None:
            if len(self._panels) > _MOST_PANELS:
                self._panels.clear()
            panel = self._panels[same] = self._new_panel(placed, upright, covered)
        return panel

    def _new_panel(self, placed: Placed, upright: bool, covered: bool) -> _Panel:
        keys, box, outline = placed.node.keys, placed.box, self.outline(placed)
        plain = not keys.points and not keys.radius and keys.path is None and keys.shape == "rectangle"
        bled = self._bled(box) if upright and plain else box
        area = outline if bled == box else paths.rectangle(bled)
        if upright and keys.shape == "card" and box == (0, 0, self.size.width, self.size.height):
            bled, area = self._bled(box), with_bleed(self.shape, self.size, MAX_BLEED)
        fill, stroke = self._paints(placed)
        width = 0.5 if self.low_ink and placed.node.kind != "line" else keys.stroke_width
        ground: list[Mark] = [Shape(area, fill)] if fill and not covered else []
        edge: list[Mark] = [Shape(outline, None, stroke, width, keys.dash)] if stroke and width else []
        return _Panel(bled, area, ground, edge, bool(stroke))

    def _layers(self, placed: Placed, bled: Box) -> list[Mark]:
        """The picture that fills the box, and the pattern over that."""
        node, keys, layers = placed.node, placed.node.keys, list[Mark]()
        if node.fill_art and not self.low_ink:
            # On a picture, the keys for pictures are that one's.
            own = Keys(color=keys.color) if node.art else keys
            layers += self._picture(node.fill_art, own, placed.box, bled != placed.box)
        if (node.pattern_art or keys.pattern in PATTERNS) and not self.low_ink:
            layers.append(pattern(keys, node.pattern_art, placed.box, bled))
        return layers

    def _mask(self, placed: Placed, bled: Box) -> list[Mark]:
        keys, art = placed.node.keys, placed.node.mask_art
        if art:
            picture = art.picture(placed.box, WHITE, tint=has_transparency(art))
            return [*(reflections(picture, self.size) if bled != placed.box else ()), picture]
        if keys.mask and len(keys.mask.colors) > 1:
            return [Shape(paths.rectangle(EVERYWHERE), mask_gradient(keys.mask, keys.gradient, placed.box))]
        return []

    def outline(self, placed: Placed) -> str:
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
        if shape in _STARS:
            return paths.star(box, *_STARS[shape])
        if shape == "hexagon" or (shape == "card" and self.shape != "rectangle"):
            return card_outline(self.shape if shape == "card" else shape, box)
        return paths.rectangle(box, tuple(radius.of(min(width, height)) for radius in keys.radius))

    def _bled(self, box: Box) -> Box:
        """`box`, reaching past each edge of the card that it touches."""
        left, top, right, bottom = box[0], box[1], box[0] + box[2], box[1] + box[3]
        width, height = self.size.width, self.size.height
        if min(left, top, width - right, height - bottom) > TOUCHING:
            return box
        left, top = (min(edge, -MAX_BLEED) if edge <= TOUCHING else edge for edge in (left, top))
        right = max(right, width + MAX_BLEED) if right >= width - TOUCHING else right
        bottom = max(bottom, height + MAX_BLEED) if bottom >= height - TOUCHING else bottom
        return left, top, right - left, bottom - top

    def _paints(self, placed: Placed) -> tuple[Color | Gradient | None, Color | None]:
        keys, (_, _, width, height) = placed.node.keys, placed.box
        colors = keys.fill.colors if keys.fill and any(color[3] for color in keys.fill.colors) else ()
        stroke = keys.stroke or (keys.color if placed.node.kind == "line" else None)
        stroke = stroke if stroke and stroke[3] else None
        if self.low_ink and not (placed.node.kind == "shape" and max(width, height) <= _PIP):
            # A panel becomes its outline. The ground, and what merely tints it, is not printed at all.
            opaque = placed.node.fill_art or any(color[3] == 1 for color in colors)
            solid = opaque and self._bled(placed.box) == placed.box
            return WHITE if solid else None, _GREY if solid or stroke else None
        if len(colors) < 2 or not keys.fill:
            return self._ink(colors[0]) if colors else None, stroke
        return gradient(keys.fill, keys.gradient, placed.box), stroke

    def _ink(self, color: Color) -> Color:
        """With little ink the ground is white, so what was light must turn dark."""
        return (*_DARK[:3], color[3]) if self.low_ink and lightness(color) > 0.6 else color

    def _named_ink(self, name: str) -> Color:
        return self._ink(parse_color(name, self.colors))

    def _content(self, placed: Placed, bled: Box, upright: bool) -> list[Mark]:
        node = placed.node
        if placed.block:
            ink = Ink(self._ink(node.keys.color), self._named_ink)
            return paint_text(placed.block, placed.inner, node.keys, ink, self.low_ink)
        if node.figure:
            # A card that fills a face of its own size is that face, with its bleed.
            whole = (0, 0, self.size.width, self.size.height)
            fills = node.figure.size == self.size and math.dist(placed.inner, whole) < TOUCHING
            return list(node.figure.marks) if fills else _figure(node.figure, placed.inner)
        if node.art:
            marks = self._picture(node.art, node.keys, placed.inner, bled != placed.box)
            if self.low_ink and node.kind == "picture" and max(placed.box[2:]) > _PIP:
                # A finished face has its words in the picture, and they must stay readable.
                return [Group(tuple(marks), opacity=0.5 if node.keys.bleed == "auto" else 0.25)]
            return marks
        marks = []
        for child in placed.children:
            marks += self._paint(child, upright)
        return marks

    def _picture(self, art: Art, keys: Keys, box: Box, bleeds: bool) -> list[Mark]:
        place = picture_box(art, keys, box)
        if not art.svg and min(place[2:]) > 0:
            self._art_dpi.append((art.file, INCH * min(art.width / place[2], art.height / place[3])))
        picture = art.picture(place, self._ink(keys.tint or keys.color), keys.tint is not None)
        return [*(reflections(picture, self.size) if bleeds else ()), picture]


def _is_covered(node: Node) -> bool:
    """Whether a picture hides all of its box, so that a fill under it would only slow the drawing."""
    keys, solid = node.keys, node.kind == "picture" and node.art is not None and node.art.opaque
    return (
        solid
        and keys.fit != "fit"
        and not (keys.padding or keys.tint or keys.bleed or keys.points or keys.path)
    )


def _shadows(node: Node, shadows: list[Shadow], marks: list[Mark], box: Shape) -> list[Mark]:
    """What lies under an item: the shadows of its `box` if that is filled, or else of its `marks`."""
    keys, cast = node.keys, list[Mark]()
    colors = keys.fill.colors if keys.fill else ()
    filled = any(color[3] for color in colors) or bool(node.fill_art and node.fill_art.opaque)
    for shadow in shadows:
        if shadow.inside or (node.kind == "text" and shadow in hard_shadows(keys)):
            continue
        if not shadow.blur and not keys.mask and (filled or node.kind == "picture"):
            hard = replace(box, fill=shadow.color, stroke=box.stroke and shadow.color)
            cast.append(Group((hard,), (1, 0, 0, 1, shadow.right, shadow.down)))
        elif keys.mask or not (filled or _is_covered(node)):
            cast.append(shadow_of(marks, shadow))
        else:
            # As in CSS, it does not darken a box that can be seen through.
            hole = box.path if any(color[3] < 1 for color in colors) else ""
            cast.append(Group((shadow_of([box], shadow),), hole=hole))
    return cast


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
