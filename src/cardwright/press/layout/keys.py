"""Every key of a layout's item: its type, how it is read, and its default.

To add a key, add a field to `Keys` and use it in `sizes.py`, `arrange.py` or `paint.py`. In a layout its
name has dashes in place of underscores. The schema and the manual describe it, and a test checks both.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Annotated, Any, Literal, NamedTuple, get_args

from cardwright.core.units import MM
from cardwright.press.graphics.colors import BLACK, CLEAR
from cardwright.press.layout import paints
from cardwright.press.layout.parser import Length, Parser, choice
from cardwright.press.marks import Color

SHAPES = ("rectangle", "ellipse", "hexagon", "octagon", "diamond", "triangle", "star", "burst", "card")
BLENDS = (
    *("normal", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge", "color-burn"),
    *("hard-light", "soft-light", "difference", "exclusion", "hue", "saturation", "color", "luminosity"),
)

HANDED_DOWN = "handed down"
"""Marks a key that an item hands down to those inside it."""

Distance = Annotated[Length | None, Parser.length]
Extent = Annotated[Length | Literal["auto"] | None, Parser.extent]
Sides = Annotated[tuple[Length, ...], Parser.sides]
Points = Annotated[tuple[tuple[Length, Length], ...], Parser.pairs]
Number = Annotated[float, Parser.number]
Positive = Annotated[float, Parser.positive]
Flag = Annotated[bool, Parser.flag]
Word = Annotated[str, Parser.word]


@dataclass(slots=True, kw_only=True, eq=False, repr=False)
class Keys:
    """An item's keys, worked out for one card. Lengths are in points, and None means "not stated".

    Cards that give an item the same values share one, so what follows from it can be remembered.
    """

    # Content
    picture: Word = ""
    icon: Word = ""
    line: Points = ()
    card: Word = ""
    side: Annotated[str, choice("front", "back")] = "front"

    # Place and size
    x: Distance = None
    y: Distance = None
    right: Distance = None
    bottom: Distance = None
    cx: Distance = None
    cy: Distance = None
    inset: Sides = ()
    width: Extent = None
    height: Extent = None
    aspect: Annotated[float | None, Parser.positive] = None
    min_width: Distance = None
    min_height: Distance = None
    max_height: Distance = None
    padding: Sides = ()
    rotate: Number = 0
    opacity: Number = 1.0

    # Rows and stacks
    gap: Distance = None
    grow: Number = 0
    wrap: Flag = False
    align: Annotated[str, choice("left", "center", "right", "justify", "spread")] = ""
    valign: Annotated[str, choice("top", "middle", "bottom", "spread", "stretch")] = "top"

    # Shape and paint
    shape: Annotated[str, choice(*SHAPES)] = "rectangle"
    radius: Sides = ()
    points: Points = ()
    path: Annotated[str | None, Parser.word] = None
    fill: Annotated[paints.Fill | None, paints.fill] = None
    gradient: Annotated[paints.Direction, paints.direction] = paints.DOWNWARDS
    pattern: Word = ""
    pattern_size: Annotated[float, lambda parser, value: max(parser.fixed(value), 0.5)] = 5 * MM
    pattern_gap: Annotated[float, Parser.fixed] = 0.0
    pattern_rotate: Number = 0
    pattern_color: Annotated[Color | None, Parser.color] = None
    tile: Annotated[tuple[float, float] | None, paints.steps] = None
    stroke: Annotated[Color | None, Parser.color] = None
    stroke_width: Annotated[float, Parser.points] = 1.0
    dash: Annotated[tuple[float, ...], Parser.dash] = ()
    clip: Annotated[bool | None, Parser.flag] = None

    # Effects
    shadow: Annotated[tuple[paints.Shadow, ...], paints.shadows] = ()
    glow: Annotated[paints.Shadow | None, paints.glow] = None
    mask: Annotated[paints.Fill | None, paints.mask] = None
    blend: Annotated[str, choice(*BLENDS)] = "normal"

    # Pictures
    fit: Annotated[str, choice("fill", "fit", "stretch")] = ""
    focus: Annotated[tuple[float, float], Parser.focus] = (0.5, 0.5)
    bleed: Extent = None
    tint: Annotated[Color | None, Parser.color] = None
    in_place: Flag = False

    # Text
    font: Annotated[Word, HANDED_DOWN] = "body"
    size: Annotated[float, Parser.size, HANDED_DOWN] = 9.0
    min_size: Annotated[float | None, Parser.readable_size, HANDED_DOWN] = None
    lines: Positive = math.inf
    color: Annotated[Color, Parser.color, HANDED_DOWN] = BLACK
    bold: Annotated[Flag, HANDED_DOWN] = False
    italic: Annotated[Flag, HANDED_DOWN] = False
    caps: Annotated[Flag, HANDED_DOWN] = False
    leading: Annotated[Positive, HANDED_DOWN] = 1.2
    paragraph_gap: Annotated[Number, HANDED_DOWN] = 0.3
    spacing: Annotated[Number, HANDED_DOWN] = 0.0
    outline: Annotated[Color, Parser.color, HANDED_DOWN] = CLEAR
    outline_width: Annotated[float | None, Parser.points, HANDED_DOWN] = None
    small_caps: Annotated[Flag, HANDED_DOWN] = False
    features: Annotated[tuple[tuple[str, int], ...], Parser.features, HANDED_DOWN] = ()
    language: Annotated[str, Parser.language, HANDED_DOWN] = ""
    hyphenate: Annotated[bool | None, Parser.flag, HANDED_DOWN] = None
    quotes: Annotated[bool | None, Parser.flag, HANDED_DOWN] = None
    keywords: Annotated[bool | None, Parser.flag, HANDED_DOWN] = None
    arc: Annotated[float | Literal["top", "bottom"], Parser.arc] = 0
    push_text: Distance = None
    run_on: Annotated[str, choice("back", "card")] = ""


class Key(NamedTuple):
    field: str
    parse: Callable[[Parser, Any], object]
    handed_down: bool


KEYS = {
    field.name.replace("_", "-"): Key(field.name, notes[1], HANDED_DOWN in notes)
    for field in fields(Keys)
    if (notes := get_args(field.type))
}
"""Each key, by the name that it has in a layout."""
