"""A deck's `shape` as a designer writes it: a name, corner points, SVG path data or an SVG file."""

from __future__ import annotations

import re

from cardwright.core.messages import quote, suggest
from cardwright.core.problems import fault
from cardwright.core.units import Size, parse_length
from cardwright.game.model import Deck
from cardwright.press.extents import box_around, moved
from cardwright.press.graphics import paths
from cardwright.press.graphics.art import Art
from cardwright.press.graphics.art_files import ArtFiles
from cardwright.press.graphics.outlines import PLAIN_SHAPES, Ring, area, rings, shape_of
from cardwright.press.marks import Shape, walk

_NAMED = {
    "triangle": "M50 0L100 100H0Z",
    "diamond": "M50 0L100 50L50 100L0 50Z",
    "octagon": "M29.29 0H70.71L100 29.29V70.71L70.71 100H29.29L0 70.71V29.29Z",
    "arch": "M0 100V30A50 30 0 0 1 100 30V100Z",
    "tab-left": "M0 100V3Q0 0 2 0H31Q33 0 33.5 3L35 12H100V100Z",
    "tab-center": "M0 100V12H31.5L33 3Q33.5 0 35.5 0H64.5Q66.5 0 67 3L68.5 12H100V100Z",
    "tab-right": "M0 100V12H65L66.5 3Q67 0 69 0H98Q100 0 100 3V100Z",
}
_OTHER_NAMES = {"circle": "round", "ellipse": "round", "hex": "hexagon", "tab-centre": "tab-center"}
_EXAMPLE = '"0 100%, 50% 0, 100% 100%"'
_MOST_CORNERS = 5000
_LEAST_AREA = 0.01


def deck_shape(deck: Deck, art_files: ArtFiles) -> str:
    """The shape of the deck's fronts, as a face has it. Raises CardwrightError."""
    written, at = deck.shape.strip(), deck.spec.place("shape")
    name = _OTHER_NAMES.get(written.lower(), written.lower())
    if name in PLAIN_SHAPES:
        return name
    try:
        if name.partition("#")[0].endswith(".svg"):
            ring = _drawn(art_files.find(written, (art_files.folder.root, deck.folder), at))
        else:
            ring = _typed(_NAMED.get(name, written), deck.size)
        return shape_of(_checked(ring))
    except ValueError as error:
        raise fault(at, "bad-value", f'"shape": {error}') from None


def _typed(text: str, size: Size) -> Ring:
    if re.match(r"[Mm]\s*[-+.\d]", text):
        return [point / 100 for point in _largest(rings(paths.svg_path(text)))]
    if not re.match(r"[-+.\d]", text):
        hint = suggest(text, [*PLAIN_SHAPES, *_NAMED])
        raise ValueError(f"it cannot be {quote(text)}. {hint} Or name an SVG file, or list the corners.")
    points = [point.split() for point in re.sub(r"(?<=\d) +(?=[a-z%])", "", text).split(",")]
    if any(len(point) != 2 for point in points):
        raise ValueError(f"write each corner as x and y, with commas between corners: {_EXAMPLE}.")
    return [complex(_share(x, size.width), _share(y, size.height)) for x, y in points]


def _share(text: str, whole: float) -> float:
    """A bare number is in millimetres, as in a layout."""
    if paths.NUMBER.fullmatch(text.removesuffix("%")):
        return float(text[:-1]) / 100 if text.endswith("%") else parse_length(f"{text}mm") / whole
    return parse_length(text) / whole


def _drawn(art: Art) -> Ring:
    """The largest outline in the drawing, stretched to touch all four sides."""
    if not art.svg or art.svg.shapes is None:
        raise ValueError(
            f"{quote(art.file.name)} holds more than an outline. Save just the outline, as one plain path."
        )
    found: list[Ring] = []
    for mark, matrix in walk(art.svg.shapes):
        if isinstance(mark, Shape):
            found += [[moved(point, matrix) for point in ring] for ring in rings(mark.path)]
    ring = _largest(found)
    if not area(ring):
        return ring
    left, top, width, height = box_around(ring)
    return [complex((p.real - left) / width, (p.imag - top) / height) for p in ring]


def _largest(found: list[Ring]) -> Ring:
    return max(found, key=lambda ring: abs(area(ring)), default=[])


def _checked(ring: Ring) -> Ring:
    if len(ring) > _MOST_CORNERS:
        raise ValueError(f"this outline is past the limit of {_MOST_CORNERS:,} corners. Simplify it.")
    if not all(-0.001 <= share <= 1.001 for point in ring for share in (point.real, point.imag)):
        raise ValueError("this outline reaches outside the deck's size. Keep it between 0 and 100%.")
    if abs(area(ring)) < _LEAST_AREA:
        raise ValueError(f"this outline has nothing inside it. List its corners in order, as in {_EXAMPLE}.")
    return ring
