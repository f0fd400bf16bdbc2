"""Outlines as PDF path operators: from boxes, corner points and SVG path data."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from cardwright.press.marks import Box, Matrix

NUMBER = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?")
_ARGUMENTS = {"m": 2, "l": 2, "h": 1, "v": 1, "c": 6, "s": 4, "q": 4, "t": 2, "a": 7, "z": 0}
_ARC = r"[\s,]*".join([f"({NUMBER.pattern})"] * 3 + ["([01])"] * 2 + [f"({NUMBER.pattern})"] * 2)
_KAPPA = 0.5522847498

Segment = tuple[str, tuple[complex, ...]]


@lru_cache(maxsize=1024)
def numbers(*values: float) -> str:
    """Numbers as a PDF writes them: no exponent, and no needless digits."""
    return " ".join(map(_number, values))


@lru_cache(maxsize=256)
def matrix_numbers(matrix: Matrix) -> str:
    """What scales other numbers needs more digits than they do."""
    return " ".join(f"{value + 0.0:.7f}".rstrip("0").rstrip(".") for value in matrix)


@lru_cache(maxsize=8192)
def _number(value: float) -> str:
    return f"{value + 0.0:.4f}".rstrip("0").rstrip(".")


def rotation(degrees: float, x: float = 0, y: float = 0) -> Matrix:
    """A clockwise turn about x, y, when y grows downwards."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return cos, sin, -sin, cos, x - x * cos + y * sin, y - x * sin - y * cos


@lru_cache(maxsize=1024)
def rectangle(box: Box, radii: tuple[float, ...] = ()) -> str:
    """`radii` go clockwise from the top left corner."""
    if not any(radii):
        return f"{numbers(*box)} re"
    x, y, width, height = box
    corners = [complex(x, y), complex(x + width, y), complex(x + width, y + height), complex(x, y + height)]
    path: list[Segment] = []
    for corner, radius, onward in zip(corners, radii, (1, 1j, -1, -1j), strict=True):
        ahead = onward * min(radius, width / 2, height / 2)
        behind = ahead * 1j
        path.append(("l" if path else "m", (corner + behind,)))
        path.append(("c", (corner + behind * (1 - _KAPPA), corner + ahead * (1 - _KAPPA), corner + ahead)))
    return written([*path, ("h", ())])


@lru_cache(maxsize=1024)
def ellipse(box: Box) -> str:
    x, y, width, height = box
    arcs = [("m", (1 + 0j,)), *_unit_arcs(0, 2 * math.pi), ("h", ())]
    return written(arcs, (x + width / 2, y + height / 2, width / 2, height / 2))


def polygon(points: Iterable[tuple[float, float]], closed: bool = True) -> str:
    path = " ".join(f"{numbers(x, y)} {'l' if index else 'm'}" for index, (x, y) in enumerate(points))
    return f"{path} h" if closed and path else path


def star(box: Box, points: int, inner: float = 1.0, turn: float = 0.0) -> str:
    """A star, or with `inner` 1 a regular polygon, stretched to touch all four sides of `box`."""
    radii = [1.0] * points if inner == 1 else [1.0, inner] * points
    angles = [math.radians(turn + 360 * step / len(radii)) for step in range(len(radii))]
    xs = [radius * math.sin(angle) for radius, angle in zip(radii, angles, strict=True)]
    ys = [-radius * math.cos(angle) for radius, angle in zip(radii, angles, strict=True)]

    def spread(values: list[float], start: float, length: float) -> list[float]:
        low, high = min(values), max(values)
        return [start + length * (value - low) / (high - low) for value in values]

    return polygon(zip(spread(xs, box[0], box[2]), spread(ys, box[1], box[3]), strict=True))


@lru_cache(maxsize=1024)
def svg_path(data: str, frame: Box = (0, 0, 1, 1)) -> str:
    """SVG path data, moved to the corner of `frame` and scaled by its width and height."""
    return written(segments(data), frame)


def bounds(path: str) -> Box:
    """A box that holds all of a path of PDF operators."""
    xs: list[float] = []
    ys: list[float] = []
    for arguments, operator in re.findall(r"([^a-z]*)([a-z]+)", path):
        values = [float(value) for value in arguments.split()]
        if operator == "re":
            values[2:] = values[0] + values[2], values[1] + values[3]
        xs += values[::2]
        ys += values[1::2]
    return (min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)) if xs else (0, 0, 0, 0)


def written(path: Iterable[Segment], frame: Box = (0, 0, 1, 1)) -> str:
    x, y, across, down = frame
    words: list[str] = []
    for operator, points in path:
        for point in points:
            words += _number(x + point.real * across), _number(y + point.imag * down)
        words.append(operator)
    return " ".join(words)


def _commands(data: str) -> Iterator[tuple[str, list[float]]]:
    for letter, text in re.findall(r"([mlhvcsqtaz])([^mlhvcsqtaz]*)", data, re.IGNORECASE):
        count = _ARGUMENTS[letter.lower()]
        found = [n for arc in re.findall(_ARC, text) for n in arc] if count == 7 else NUMBER.findall(text)
        values = [value if -1e9 < value < 1e9 else math.copysign(1e9, value) for value in map(float, found)]
        if not count:
            yield letter, []
            continue
        for start in range(0, len(values) - count + 1, count):
            yield {"m": "l", "M": "L"}.get(letter, letter) if start else letter, values[start : start + count]


def segments(data: str) -> Iterator[Segment]:
    here = start = control = 0j
    before = ""
    for letter, values in _commands(data):
        kind, origin = letter.lower(), here if letter.islower() else 0j
        if not before and kind != "m":
            return
        points = [origin + complex(x, y) for x, y in zip(values[::2], values[1::2], strict=False)]
        if kind == "z":
            yield "h", ()
            points = [start]
        elif kind == "a":
            points = [origin + complex(values[5], values[6])]
            yield from _arc(here, points[0], *values[:5])
        elif kind in "cs":
            points = points if kind == "c" else [2 * here - control if before in "cs" else here, *points]
            control = points[1]
            yield "c", tuple(points)
        elif kind in "qt":
            control = points[0] if kind == "q" else 2 * here - control if before in "qt" else here
            yield "c", ((here + 2 * control) / 3, (points[-1] + 2 * control) / 3, points[-1])
        else:
            if kind == "h":
                points = [complex(origin.real + values[0], here.imag)]
            elif kind == "v":
                points = [complex(here.real, origin.imag + values[0])]
            start = points[0] if kind == "m" else start
            yield "m" if kind == "m" else "l", (points[0],)
        here, before = points[-1], kind


def _arc(
    start: complex, end: complex, rx: float, ry: float, tilt: float, large: float, sweep: float
) -> Iterator[Segment]:
    if abs(start - end) < 1e-9 or not rx or not ry:
        yield "l", (end,)
        return
    # Work where the ellipse is the unit circle and the chord's middle is the origin.
    turn = complex(math.cos(math.radians(tilt)), math.sin(math.radians(tilt)))
    half = (start - end) / 2 / turn
    half = complex(half.real / abs(rx), half.imag / abs(ry))
    grow = max(1.0, abs(half))
    rx, ry, half = abs(rx) * grow, abs(ry) * grow, half / grow
    centre = half * (1j if large == sweep else -1j) * math.sqrt(max(0.0, 1 / abs(half) ** 2 - 1))
    first, last = (math.atan2(p.imag, p.real) for p in (half - centre, -half - centre))
    angle = (last - first) % math.tau if sweep else -((first - last) % math.tau)
    for op, points in _unit_arcs(first, angle):
        moved = (point + centre for point in points)
        yield op, tuple((start + end) / 2 + turn * complex(p.real * rx, p.imag * ry) for p in moved)


def _unit_arcs(first: float, angle: float) -> Iterator[Segment]:
    count = max(1, math.ceil(abs(angle) / (math.pi / 2) - 1e-6))
    step = angle / count
    handle = 4 / 3 * math.tan(step / 4) * 1j
    for index in range(count):
        a, b = (complex(math.cos(t), math.sin(t)) for t in (first + index * step, first + (index + 1) * step))
        yield "c", (a + a * handle, b - b * handle, b)
