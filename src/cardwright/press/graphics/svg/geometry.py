"""The outlines and transforms of SVG's shapes. Each function raises ValueError for what it is not sure of."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from cardwright.press.graphics import paths
from cardwright.press.graphics.paths import Segment
from cardwright.press.graphics.svg.elements import length
from cardwright.press.marks import Matrix, multiply

ATTRIBUTES = {
    "path": {"d"},
    "rect": {"x", "y", "width", "height", "rx", "ry"},
    "circle": {"cx", "cy", "r"},
    "ellipse": {"cx", "cy", "rx", "ry"},
    "line": {"x1", "y1", "x2", "y2"},
    "polygon": {"points"},
    "polyline": {"points"},
}
"""Each kind of shape, and the attributes that give its outline."""

_FARTHEST = 30_000
"""Older PDF readers take no larger number."""
_GAP = r"\s*+,?+\s*+"
_NUMBER = rf"(?:(?>{paths.NUMBER.pattern}){_GAP})"
_COMMANDS = {
    "mlt": f"{_NUMBER}{{2}}",
    "hv": _NUMBER,
    "c": f"{_NUMBER}{{6}}",
    "sq": f"{_NUMBER}{{4}}",
    "a": f"{_NUMBER}{{3}}(?:[01]{_GAP}){{2}}{_NUMBER}{{2}}",
}
_COMMAND = "|".join(rf"[{letters}]\s*+(?:{arguments})++" for letters, arguments in _COMMANDS.items())
_PATH = re.compile(rf"\s*+(?:(?=m)(?:{_COMMAND}|z\s*+)++)?", re.IGNORECASE | re.ASCII)
_STEP = re.compile(rf"([a-zA-Z]++)\s*+\(\s*+({_NUMBER}++)\){_GAP}", re.ASCII)


@dataclass(frozen=True, slots=True)
class Outline:
    """A shape's path as PDF operators, without the stretches that a PDF would draw and SVG does not."""

    area: str
    """What a fill covers. A PDF draws an area of nothing as a hairline, so such parts are left out."""
    edge: str
    """What a stroke follows."""
    has_dots: bool
    """Whether a stretch of no length was left out of `edge`. A round or square cap would show it."""
    length: float
    """No less than the length of `edge`."""
    narrowest: float
    """The shorter side, if it is a plain bar: readers widen a thin one to a whole pixel."""


def outline(kind: str, attributes: Mapping[str, str]) -> Outline:
    return _outline(_path_data(kind, attributes))


def _path_data(kind: str, attributes: Mapping[str, str]) -> str:
    """Each shape starts and turns as SVG says, since that decides where its dashes fall."""

    def size(*keys: str) -> float:
        value = length(next((attributes[key] for key in keys if key in attributes), "0"))
        if value < 0 and keys[0] in ("r", "rx", "ry", "width", "height"):
            raise ValueError(keys[0])
        return value

    if kind == "path":
        return attributes.get("d", "")
    if kind == "line":
        return f"M{size('x1')} {size('y1')}L{size('x2')} {size('y2')}"
    if kind in ("polygon", "polyline"):
        if re.search("[a-df-zA-DF-Z]", points := attributes.get("points", "")):
            raise ValueError(points)
        return f"M{points}{'z' if kind == 'polygon' else ''}"
    if kind == "rect":
        x, y, width, height = size("x"), size("y"), size("width"), size("height")
        rx, ry = min(size("rx", "ry"), width / 2), min(size("ry", "rx"), height / 2)
        if not width or not height:
            return ""
        if not rx and not ry:
            return f"M{x} {y}h{width}v{height}h{-width}z"
        corner, across, down = f"a{rx} {ry} 0 0 1", width - 2 * rx, height - 2 * ry
        return (
            f"M{x + rx} {y}h{across}{corner} {rx} {ry}v{down}{corner} {-rx} {ry}"
            f"h{-across}{corner} {-rx} {-ry}v{-down}{corner} {rx} {-ry}z"
        )
    rx, ry = (size("r"),) * 2 if kind == "circle" else (size("rx", "ry"), size("ry", "rx"))
    half = f"a{rx} {ry} 0 0 1"
    return f"M{size('cx') + rx} {size('cy')}{half} {-2 * rx} 0{half} {2 * rx} 0z" if rx and ry else ""


@lru_cache(maxsize=1024)
def _outline(data: str) -> Outline:
    if not _PATH.fullmatch(data):
        raise ValueError(data)
    areas, edges, has_dots, total, narrowest = [], [], False, 0.0, math.inf
    for stretch in _stretches(data):
        points = [point for _, some in stretch for point in some]
        if max(map(abs, points)) > _FARTHEST:
            raise ValueError(data)
        long = sum([abs(b - a) for a, b in pairwise(points)]) + abs(points[-1] - points[0])
        if long < 1e-3:
            has_dots = has_dots or len(stretch) > 1
            continue
        total += long
        edges.append(paths.written(stretch))
        if _has_area(points):
            areas.append(edges[-1])
            if len(points) <= 5:
                xs, ys = [point.real for point in points], [point.imag for point in points]
                narrowest = min(narrowest, max(xs) - min(xs), max(ys) - min(ys))
    return Outline(" ".join(areas), " ".join(edges), has_dots, total, narrowest)


def _stretches(data: str) -> list[list[Segment]]:
    """The path, split wherever the pen is lifted."""
    stretches: list[list[Segment]] = []
    for segment in paths.segments(data):
        if segment[0] == "m":
            stretches.append([])
        elif stretches[-1][-1][0] == "h":
            stretches.append(stretches[-1][:1])
        stretches[-1].append(segment)
    return stretches


def _has_area(points: list[complex]) -> bool:
    first = points[0]
    way = next((point - first for point in points if abs(point - first) > 1e-6), 1 + 0j)
    return any(abs(((point - first) / way).imag * abs(way)) > 1e-6 for point in points)


def transform(text: str) -> Matrix | None:
    whole: Matrix | None = None
    if _STEP.sub("", text).strip():
        raise ValueError(text)
    for name, arguments in _STEP.findall(text):
        step: Matrix
        match name, [length(value) for value in paths.NUMBER.findall(arguments)]:
            case "matrix", [a, b, c, d, e, f]:
                step = a, b, c, d, e, f
            case "translate", [x]:
                step = 1, 0, 0, 1, x, 0
            case "translate", [x, y]:
                step = 1, 0, 0, 1, x, y
            case "scale", [x]:
                step = x, 0, 0, x, 0, 0
            case "scale", [x, y]:
                step = x, 0, 0, y, 0, 0
            case "rotate", [degrees]:
                step = paths.rotation(degrees)
            case "rotate", [degrees, x, y]:
                step = paths.rotation(degrees, x, y)
            case "skewX", [degrees]:
                step = 1, 0, math.tan(math.radians(degrees)), 1, 0, 0
            case "skewY", [degrees]:
                step = 1, math.tan(math.radians(degrees)), 0, 1, 0, 0
            case _:
                raise ValueError(text)
        whole = multiply(step, whole) if whole else step
    if whole and max(map(abs, whole)) > _FARTHEST:
        raise ValueError(text)
    return whole


def stretch_of(matrix: Matrix) -> tuple[float, float]:
    """The least and the most that it scales a length by."""
    a, b, c, d, _, _ = matrix
    turned, flipped = math.hypot(a + d, b - c) / 2, math.hypot(a - d, b + c) / 2
    return abs(turned - flipped), turned + flipped
