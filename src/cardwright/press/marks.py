"""A face as a list of marks: all that a layout decided, ready to draw.

Lengths are points from the top left corner of the cut, and y grows downwards. Marks are plain values, so
equal faces are drawn once, and a face can be sent to another process. They are never changed, but the
commonest are not `frozen`, which would make them several times as slow to create.
"""

from __future__ import annotations

import hashlib
import marshal
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from cardwright.core.units import MM, Size
from cardwright.game.model import Card

MAX_BLEED = 10 * MM
"""What touches the cut is drawn this far past it. Whoever places a face clips it to the bleed they want."""

_HAIRLINE = 0.2
"""Points: nearly a pixel at 300 dpi."""

Color = tuple[float, float, float, float]
"""Red, green, blue and opacity, each from 0 to 1."""
Box = tuple[float, float, float, float]
"""Left, top, width and height."""
Matrix = tuple[float, float, float, float, float, float]

EVERYWHERE: Box = (-30000, -30000, 60000, 60000)


@dataclass(frozen=True, slots=True)
class Gradient:
    colors: tuple[Color, ...]
    stops: tuple[float, ...]
    """Where each colour is, from 0 at `start` to 1 at `end`."""
    start: tuple[float, float]
    end: tuple[float, float]
    radial: bool = False


@dataclass(slots=True, unsafe_hash=True)
class Shape:
    path: str
    """PDF path operators."""
    fill: Color | Gradient | None = None
    stroke: Color | None = None
    line: float = 1.0
    dash: tuple[float, ...] = ()
    cap: int = 1
    join: int = 1
    even_odd: bool = False
    miter: float = 4.0
    """How far a sharp corner may reach, in line widths."""


class RunStyle(NamedTuple):
    """How letters become glyphs."""

    features: tuple[tuple[str, int], ...] = ()
    """OpenType features to turn on or off."""
    language: str = ""
    right_to_left: bool = False
    spacing: float = 0.0
    """In ems, after each letter."""
    thickened: bool = False
    """Made heavier, since its font has no bold."""
    capitals: bool = False
    """Small letters are drawn as capitals, since their font has no small capitals."""
    stamp: str = ""
    """A digest of the font's file and weight."""
    weight: int = 0
    """For a variable font."""
    member: int = 0
    """For a file of several fonts."""
    colored: bool = False
    """The glyphs have colours of their own, as emoji do."""


@dataclass(slots=True, unsafe_hash=True)
class Run:
    """Letters in one font, starting on the baseline at x, y."""

    text: str
    font: Path
    style: RunStyle
    pieces: tuple[str | float, ...]
    """From left to right: words, each of which is shaped alone, and extra gaps in ems."""
    size: float
    x: float
    y: float
    width: float
    color: Color
    outline: Color | None = None
    line: float = 0.0
    link: str = ""
    centre: tuple[float, float] | None = None
    """What the baseline is bent round."""


@dataclass(frozen=True, slots=True, weakref_slot=True, eq=False)
class Svg:
    """A drawing that was checked, with all that is needed to draw it in any process."""

    source: str
    """For resvg, with no width or height."""
    size: tuple[float, float]
    view: Box
    """What is shown, in the drawing's own units."""
    page: Box
    """What its whole file shows. Only a part's view is less than that."""
    shapes: tuple[Mark, ...] | None
    """The drawing as marks, if it is plain."""
    thinnest: float
    """The width of their thinnest line."""
    takes_color: bool
    """Whether it uses a `currentColor` that it leaves to others."""
    fonts: tuple[Path, ...] = ()
    family: str = ""
    """For text that names no font."""
    links: tuple[Path, ...] = ()
    slow: bool = False
    """Whether it has a filter whose cost grows far faster than its pixels."""
    patterned: bool = False


@dataclass(slots=True, unsafe_hash=True)
class Picture:
    """A picture file, stretched over `box`."""

    file: Path
    stamp: str
    """A digest of the file's content."""
    box: Box
    part: str = ""
    """The id of one drawing in an SVG file."""
    color: Color | None = None
    """What `currentColor` means in an SVG."""
    tint: bool = False
    """Paint all of it in `color`."""
    svg: Svg | None = field(default=None, compare=False, repr=False)

    @property
    def look(self) -> tuple[object, ...]:
        """Equal for pictures that differ only in their place and size."""
        return self.stamp, self.part, self.color, self.tint

    @property
    def is_vector(self) -> bool:
        """Printers and viewers widen a hairline to a whole dot, so a drawing with one is made pixels."""
        if not self.svg or self.svg.shapes is None:
            return False
        scale = min(self.box[2] / self.svg.view[2], self.box[3] / self.svg.view[3])
        return self.svg.thinnest * scale >= _HAIRLINE


@dataclass(frozen=True, slots=True)
class Blur:
    """A soft shadow or glow: all that `marks` cover, blurred and in one colour. The marks are not drawn."""

    marks: tuple[Mark, ...]
    box: Box
    """As far as it reaches."""
    radius: float
    color: Color
    strength: float = 1.0
    inverted: bool = False
    """It is of all that the marks leave bare."""


class Lattice(NamedTuple):
    """Copies in a grid, and how far apart they are."""

    columns: int
    rows: int
    across: float
    down: float


@dataclass(slots=True, unsafe_hash=True)
class Group:
    marks: tuple[Mark, ...]
    matrix: Matrix | None = None
    clip: str = ""
    opacity: float = 1.0
    blend: str = ""
    """How it mixes with what is under it, by the name that CSS gives the mode."""
    mask: tuple[Mark, ...] = ()
    """It shows only where these are light."""
    hole: str = ""
    """It does not show inside this path."""
    lattice: Lattice | None = None


Mark = Shape | Run | Picture | Blur | Group


def walk(marks: tuple[Mark, ...], matrix: Matrix | None = None) -> Iterator[tuple[Mark, Matrix | None]]:
    """Every mark outside or inside a group, with the matrix that takes it to the face."""
    for mark in marks:
        if isinstance(mark, Group):
            both = multiply(mark.matrix, matrix) if mark.matrix and matrix else mark.matrix or matrix
            yield from walk(mark.marks, both)
        else:
            yield mark, matrix


def pictures_in(marks: Iterable[Mark]) -> Iterator[Picture]:
    """Every picture that drawing `marks` needs, also as a mask."""
    for mark in marks:
        if isinstance(mark, Picture):
            yield mark
        elif isinstance(mark, Group):
            yield from pictures_in(mark.marks + mark.mask)


def art_of(faces: Iterable[Face]) -> set[Path]:
    """The user's files that the faces were made from."""
    pictures = [picture for face in set(faces) for picture in pictures_in(face.marks)]
    linked = {file for picture in pictures if picture.svg for file in picture.svg.links}
    return linked | {picture.file for picture in pictures}


def multiply(first: Matrix, then: Matrix) -> Matrix:
    a, b, c, d, e, f = first
    g, h, i, j, k, m = then
    return a * g + b * i, a * h + b * j, c * g + d * i, c * h + d * j, e * g + f * i + k, e * h + f * j + m


@dataclass(frozen=True, eq=False)
class Face:
    """One side of a card, as it will be drawn."""

    size: Size
    shape: str
    """Its outline, as `graphics/outlines.py` describes."""
    marks: tuple[Mark, ...]
    art_dpi: tuple[tuple[Path, float], ...] = field(default=(), repr=False)
    """Each picture that is made of pixels, and its resolution at the printed size."""

    @cached_property
    def key(self) -> str:
        """Equal for faces that look the same, wherever their games' folders are."""
        # This is several times as quick as `repr`. Version 2 writes equal values alike, shared or not.
        looks = marshal.dumps((self.size.width, self.size.height, repr(self.shape), _looks(self.marks)), 2)
        return hashlib.sha256(looks).hexdigest()[:20]


def turned_face(face: Face, side: str) -> Face:
    """A back is turned the other way, so that a card which is flipped over still reads upright."""
    width, height = face.size.width, face.size.height
    turn = (0, 1, -1, 0, height, 0) if side == "front" else (0, -1, 1, 0, 0, width)
    return replace(face, size=face.size.turned(), marks=(Group(face.marks, turn),))


def _looks(marks: tuple[Mark, ...]) -> list[object]:
    return list(map(_look, marks))


def _look(mark: Mark) -> object:
    """All that shows of a mark, in Python's plainest types."""
    if isinstance(mark, Run):
        where = mark.x, mark.y, mark.width, mark.centre
        return repr(mark.text), _style_look(mark.style), mark.size, where, mark.color, mark.outline, mark.line
    if isinstance(mark, Shape):
        fill = repr(mark.fill) if isinstance(mark.fill, Gradient) else mark.fill
        pen = mark.stroke, mark.line, mark.dash, mark.cap, mark.join, mark.miter
        return mark.path, fill, mark.even_odd, pen
    if isinstance(mark, Group):
        effects = mark.opacity, repr((mark.blend, mark.lattice)), _looks(mark.mask), mark.hole
        return _looks(mark.marks), mark.matrix, mark.clip, effects
    if isinstance(mark, Blur):
        return _looks(mark.marks), mark.box, mark.radius, mark.color, mark.strength, mark.inverted
    return mark.stamp, mark.box, repr(mark.part), mark.color, mark.tint


@lru_cache(maxsize=256)
def _style_look(style: RunStyle) -> str:
    return repr(style[:7])


@dataclass(frozen=True)
class Piece:
    """`count` copies of a card that look alike on both sides."""

    card: Card
    front: Face
    back: Face
    count: int
    own_back: bool = True
    """The designer chose its back, and did not leave it to the built-in one."""


def copies_in(pieces: Iterable[Piece]) -> Counter[Card]:
    copies = Counter[Card]()
    for piece in pieces:
        copies[piece.card] += piece.count
    return copies
