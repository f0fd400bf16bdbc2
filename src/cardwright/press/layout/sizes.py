"""How large each node asks to be: by what it states, and by what is in it."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from cardwright.press.layout.keys import Keys
from cardwright.press.layout.nodes import Node, Room, Sizes
from cardwright.press.layout.parser import Length
from cardwright.press.layout.text_fitting import SLACK, fit_text, text_height
from cardwright.press.marks import Box


def _length(value: Length | str | None, whole: float) -> float | None:
    return value.of(whole) if isinstance(value, Length) else None


class Stated(NamedTuple):
    """The lengths that an item states, in points, and the width or height that follows from its aspect."""

    width: float | None
    height: float | None
    aspect: float | None
    min_width: float
    min_height: float
    max_height: float
    padding: tuple[float, float, float, float]
    """Top, right, bottom and left."""


def stated_of(node: Node, room: Room) -> Stated:
    figure = node.figure and node.figure.size
    return _stated_by(node.keys, room, node.kind == "icon", figure and figure.width / figure.height)


@lru_cache(maxsize=4096)
def _stated_by(keys: Keys, room: Room, is_icon: bool, figure_aspect: float | None) -> Stated:
    padding: tuple[float, float, float, float] = 0, 0, 0, 0
    if keys.padding:
        top, right, bottom, left = keys.padding
        padding = top.of(room[1]), right.of(room[0]), bottom.of(room[1]), left.of(room[0])
    width, height = _length(keys.width, room[0]), _length(keys.height, room[1])
    if is_icon and width is None and height is None:
        height = keys.size + sum(padding[::2])
    aspect = keys.aspect or figure_aspect or (1.0 if is_icon else None)
    if aspect and width is None and height is not None:
        width = height * aspect
    elif aspect and height is None and width is not None:
        height = width / aspect
    least = _length(keys.min_width, room[0]) or 0.0, _length(keys.min_height, room[1]) or 0.0
    return Stated(width, height, aspect, *least, _length(keys.max_height, room[1]) or math.inf, padding)


def gap_of(keys: Keys, whole: float) -> float:
    return keys.gap.of(whole) if keys.gap else 0.0


def natural_width(node: Node, room: Room, squeeze: float) -> float:
    stated = stated_of(node, room)
    if stated.width is not None:
        return stated.width
    _, right, _, left = stated.padding
    inner = (max(room[0] - left - right, 0.0), room[1])
    if node.kind == "text":
        width = fit_text(node, inner[0], math.inf, squeeze).width
    else:
        widths = [natural_width(child, inner, squeeze) for child in node.children]
        if node.kind == "row":
            width = with_gaps(node.keys, widths, inner[0])
        else:
            width = max(widths, default=inner[0] if node.kind in ("picture", "card") else 0.0)
    return min(room[0], max(width + left + right, stated.min_width))


def natural_height(node: Node, width: float, room: Room, squeeze: float) -> float:
    if (height := node.heights.get(asked := (width, room, squeeze))) is None:
        height = node.heights[asked] = _natural_height(node, width, room, squeeze)
    return height


def _natural_height(node: Node, width: float, room: Room, squeeze: float) -> float:
    stated = stated_of(node, room)
    if stated.height is not None:
        return stated.height
    top, right, bottom, left = stated.padding
    inner = (max(width - left - right, 0.0), room[1])
    if stated.aspect:
        height = width / stated.aspect - top - bottom
    elif node.kind == "text":
        height = text_height(node, inner[0], squeeze)
    elif node.art:
        height = 0.0 if node.keys.grow else inner[0] * node.art.height / node.art.width
    elif node.kind == "stack":
        height = with_gaps(node.keys, stack_sizes(node, inner, squeeze)[1], inner[1])
    elif node.kind == "row":
        height = with_gaps(node.keys, [max(own) for _, own in row_lines(node, inner, squeeze)], inner[1])
    else:
        # A group is as tall as what is in it. What only fills it, or hangs from its foot, does not count.
        boxes = [free_box(child, (inner[0], 0.0), squeeze, math.inf) for child in node.children]
        height = max((box[1] + box[3] for box in boxes), default=0.0)
    return min(max(height + top + bottom, stated.min_height), stated.max_height)


def with_gaps(keys: Keys, lengths: Sequence[float], whole: float) -> float:
    return sum(lengths) + gap_of(keys, whole) * (len(lengths) - 1) if lengths else 0.0


def stack_sizes(node: Node, room: Room, squeeze: float) -> Sizes:
    widths, heights = [], []
    for child in node.children:
        hugs = child.keys.width == "auto"
        width = natural_width(child, room, squeeze) if hugs else stated_of(child, room).width
        widths.append(width := room[0] if width is None else width)
        heights.append(natural_height(child, width, room, squeeze))
    return tuple(widths), tuple(heights)


def row_lines(node: Node, room: Room, squeeze: float) -> tuple[Sizes, ...]:
    """The children's sizes, in one line or, with `wrap`, in as many as they need."""
    if (lines := node.lines.get((room, squeeze))) is None:
        sizes = [_line_sizes(node, *line, room, squeeze) for line in _wrapped(node, room, squeeze)]
        lines = node.lines[room, squeeze] = tuple(sizes)
    return lines


def _wrapped(node: Node, room: Room, squeeze: float) -> Iterator[tuple[list[Node], list[float]]]:
    """The children of each line of a row, and the widths that they ask for."""
    wraps, children, widths = node.keys.wrap, list[Node](), list[float]()
    for child in node.children:
        grows = child.keys.grow and not wraps
        width = stated_of(child, room).min_width if grows else natural_width(child, room, squeeze)
        if wraps and widths and with_gaps(node.keys, [*widths, width], room[0]) > room[0] + SLACK:
            yield children, widths
            children, widths = [], []
        children.append(child)
        widths.append(width)
    yield children, widths


def _line_sizes(row: Node, children: list[Node], asked: list[float], room: Room, squeeze: float) -> Sizes:
    spare = room[0] - with_gaps(row.keys, asked, room[0])
    if spare < 0:
        # In a row that is too full, what has no stated width gives way.
        weights = [w * (stated_of(c, room).width is None) for c, w in zip(children, asked, strict=True)]
    else:
        weights = [child.keys.grow for child in children]
    widths = shared(asked, spare, weights)
    heights = [natural_height(c, w, room, squeeze) for c, w in zip(children, widths, strict=True)]
    return tuple(widths), tuple(heights)


def shared(lengths: Sequence[float], spare: float, weights: Sequence[float]) -> Sequence[float]:
    if not (whole := sum(weights)):
        return lengths
    return [
        max(0.0, length + spare * weight / whole) for length, weight in zip(lengths, weights, strict=True)
    ]


def free_box(node: Node, room: Room, squeeze: float, floor: float) -> Box:
    """A box in a group. What is not stated stretches to the edges; `floor` is as low as text may reach."""
    keys, stated = node.keys, stated_of(node, room)
    (left, right, cx), (top, bottom, cy) = _anchors(keys, room)
    width, height = stated.width, stated.height
    if width is None:
        across = max(0.0, room[0] - (left or 0) - (right or 0))
        width = natural_width(node, (across, room[1]), squeeze) if keys.width == "auto" else across
    if height is None:
        flows = node.kind in ("text", "row", "stack") and (top is None or bottom is None)
        if flows or stated.aspect or keys.height == "auto" or floor == math.inf:
            drawn = node.kind == "picture" and not stated.aspect and floor == math.inf
            height = 0.0 if drawn else natural_height(node, width, room, squeeze)
            height = min(height, floor - (top or 0) - (bottom or 0)) if flows else height
        else:
            height = room[1] - (top or 0) - (bottom or 0)
    height = max(height, 0.0)
    return _start(left, right, cx, width, room[0]), _start(top, bottom, cy, height, room[1]), width, height


@lru_cache(maxsize=4096)
def _anchors(keys: Keys, room: Room) -> tuple[tuple[float | None, ...], tuple[float | None, ...]]:
    """Across and then down: an item's distances from the near and far edges, and where its middle is."""
    top, right, bottom, left = keys.inset or (None,) * 4
    across = keys.x or left, keys.right or right, keys.cx
    down = keys.y or top, keys.bottom or bottom, keys.cy
    return tuple(_length(one, room[0]) for one in across), tuple(_length(one, room[1]) for one in down)


def _start(near: float | None, far: float | None, middle: float | None, length: float, whole: float) -> float:
    if middle is not None:
        return middle - length / 2
    return whole - far - length if near is None and far is not None else near or 0.0


def flow_box(node: Node, room: Room) -> tuple[Box, float]:
    """A box in a document's column, where `y` is the space above it; and the space below it."""
    left, _, width, _ = free_box(node, room, 1.0, room[1])
    above, below = (_length(edge, room[1]) or 0.0 for edge in (node.keys.y, node.keys.bottom))
    return (left, above, width, natural_height(node, width, room, 1.0)), below
