"""Where each node goes: free placing, rows and stacks, and text that shrinks to fit."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from cardwright.core.units import MM
from cardwright.press.layout.keys import Keys
from cardwright.press.layout.nodes import Node, Room, Sizes
from cardwright.press.layout.parser import Length
from cardwright.press.layout.text_fitting import SLACK, fit_text, lacks_lines, lowered, text_height
from cardwright.press.marks import Box
from cardwright.press.text.lines import Block, share

_SQUEEZES = (*(step / 100 for step in range(96, 39, -4)), 0.0)


@dataclass(slots=True)
class Placed:
    node: Node
    box: Box
    inner: Box
    """The box less its padding."""
    children: list[Placed]
    block: Block | None = None
    lacks_lines: bool = False
    """The text should ask for a taller box, to get round what is in its way."""


def _length(value: Length | str | None, whole: float) -> float | None:
    return value.of(whole) if isinstance(value, Length) else None


class _Stated(NamedTuple):
    """The lengths that an item states, in points, and the width or height that follows from its aspect."""

    width: float | None
    height: float | None
    aspect: float | None
    min_width: float
    min_height: float
    max_height: float
    padding: tuple[float, float, float, float]
    """Top, right, bottom and left."""


def _stated(node: Node, room: Room) -> _Stated:
    figure = node.figure and node.figure.size
    return _stated_by(node.keys, room, node.kind == "icon", figure and figure.width / figure.height)


@lru_cache(maxsize=4096)
def _stated_by(keys: Keys, room: Room, is_icon: bool, figure_aspect: float | None) -> _Stated:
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
    return _Stated(width, height, aspect, *least, _length(keys.max_height, room[1]) or math.inf, padding)


def _gap(keys: Keys, whole: float) -> float:
    return keys.gap.of(whole) if keys.gap else 0.0


def natural_width(node: Node, room: Room, squeeze: float) -> float:
    stated = _stated(node, room)
    if stated.width is not None:
        return stated.width
    _, right, _, left = stated.padding
    inner = (max(room[0] - left - right, 0.0), room[1])
    if node.kind == "text":
        width = fit_text(node, inner[0], math.inf, squeeze).width
    else:
        widths = [natural_width(child, inner, squeeze) for child in node.children]
        if node.kind == "row":
            width = _total(node.keys, widths, inner[0])
        else:
            width = max(widths, default=inner[0] if node.kind in ("picture", "card") else 0.0)
    return min(room[0], max(width + left + right, stated.min_width))


def natural_height(node: Node, width: float, room: Room, squeeze: float) -> float:
    if (height := node.heights.get(asked := (width, room, squeeze))) is None:
        height = node.heights[asked] = _natural_height(node, width, room, squeeze)
    return height


def _natural_height(node: Node, width: float, room: Room, squeeze: float) -> float:
    stated = _stated(node, room)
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
        height = _total(node.keys, _stack_sizes(node, inner, squeeze)[1], inner[1])
    elif node.kind == "row":
        height = _total(node.keys, [max(own) for _, own in _row_lines(node, inner, squeeze)], inner[1])
    else:
        # A group is as tall as what is in it. What only fills it, or hangs from its foot, does not count.
        boxes = [_free_box(child, (inner[0], 0.0), squeeze, math.inf) for child in node.children]
        height = max((box[1] + box[3] for box in boxes), default=0.0)
    return min(max(height + top + bottom, stated.min_height), stated.max_height)


def _total(keys: Keys, lengths: Sequence[float], whole: float) -> float:
    return sum(lengths) + _gap(keys, whole) * (len(lengths) - 1) if lengths else 0.0


def _stack_sizes(node: Node, room: Room, squeeze: float) -> Sizes:
    widths, heights = [], []
    for child in node.children:
        hugs = child.keys.width == "auto"
        width = natural_width(child, room, squeeze) if hugs else _stated(child, room).width
        widths.append(width := room[0] if width is None else width)
        heights.append(natural_height(child, width, room, squeeze))
    return tuple(widths), tuple(heights)


def _row_lines(node: Node, room: Room, squeeze: float) -> tuple[Sizes, ...]:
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
        width = _stated(child, room).min_width if grows else natural_width(child, room, squeeze)
        if wraps and widths and _total(node.keys, [*widths, width], room[0]) > room[0] + SLACK:
            yield children, widths
            children, widths = [], []
        children.append(child)
        widths.append(width)
    yield children, widths


def _line_sizes(row: Node, children: list[Node], asked: list[float], room: Room, squeeze: float) -> Sizes:
    spare = room[0] - _total(row.keys, asked, room[0])
    if spare < 0:
        # In a row that is too full, what has no stated width gives way.
        weights = [w * (_stated(c, room).width is None) for c, w in zip(children, asked, strict=True)]
    else:
        weights = [child.keys.grow for child in children]
    widths = _shared(asked, spare, weights)
    heights = [natural_height(c, w, room, squeeze) for c, w in zip(children, widths, strict=True)]
    return tuple(widths), tuple(heights)


def _shared(lengths: Sequence[float], spare: float, weights: Sequence[float]) -> Sequence[float]:
    if not (whole := sum(weights)):
        return lengths
    return [
        max(0.0, length + spare * weight / whole) for length, weight in zip(lengths, weights, strict=True)
    ]


def _starts(keys: Keys, lengths: Sequence[float], whole: float, alignment: str) -> list[float]:
    gap = _gap(keys, whole)
    spare = max(0.0, whole - (sum(lengths) + gap * (len(lengths) - 1)))
    if alignment == "spread" and len(lengths) > 1:
        gap += spare / (len(lengths) - 1)
    starts = [spare * share(alignment)]
    for length in lengths[:-1]:
        starts.append(starts[-1] + length + gap)
    return starts


def _free_box(node: Node, room: Room, squeeze: float, floor: float) -> Box:
    """A box in a group. What is not stated stretches to the edges; `floor` is as low as text may reach."""
    keys, stated = node.keys, _stated(node, room)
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
    left, _, width, _ = _free_box(node, room, 1.0, room[1])
    above, below = (_length(edge, room[1]) or 0.0 for edge in (node.keys.y, node.keys.bottom))
    return (left, above, width, natural_height(node, width, room, 1.0)), below


class Arranger:
    """Places nodes. `overflow` is told of each that is over, with the words that say how much."""

    def __init__(self, overflow: Callable[[Placed, str], None]) -> None:
        self.overflow = overflow

    def place(self, node: Node, box: Box, room: Room, squeeze: float = 1.0) -> Placed:
        top, right, bottom, left = _stated(node, room).padding
        inner = (
            box[0] + left,
            box[1] + top,
            max(box[2] - left - right, 0.0),
            max(box[3] - top - bottom, 0.0),
        )
        placed = Placed(node, box, inner, [])
        if isinstance(node.keys.height, Length):
            squeeze = 1.0
        if node.kind == "text":
            self._text(placed, squeeze)
        elif node.children:
            size = inner[2], inner[3]
            boxes: Sequence[Box]
            if node.kind == "group":
                boxes, over = [_free_box(child, size, squeeze, size[1]) for child in node.children], 0.0
            else:
                boxes, squeeze, over = _flow(node, size, squeeze)
            for child, (x, y, width, height) in zip(node.children, boxes, strict=True):
                placed.children.append(
                    self.place(child, (inner[0] + x, inner[1] + y, width, height), size, squeeze)
                )
            if over > SLACK:
                self.overflow(placed, f"{over / MM:.1f} mm too tall")
            elif node.kind == "row" and (over := max(b[0] + b[2] for b in boxes) - size[0]) > SLACK:
                self.overflow(placed, f"{over / MM:.1f} mm too wide")
        return placed

    def _text(self, placed: Placed, squeeze: float) -> None:
        _, _, width, height = placed.inner
        block = placed.block = fit_text(placed.node, width, height, squeeze)
        if placed.node.obstacles:
            placed.block = lowered(placed.node, block, width, height)
            placed.lacks_lines = lacks_lines(placed.node, width, height, squeeze)
        extra_lines = len(block.lines) - placed.node.keys.lines
        if block.width > width + SLACK:
            self.overflow(placed, f"{(block.width - width) / MM:.1f} mm too wide")
        elif block.height > height + SLACK:
            self.overflow(placed, f"{(block.height - height) / MM:.1f} mm too tall")
        elif extra_lines > 0:
            self.overflow(placed, f"{extra_lines:.0f} line{'s' * (extra_lines > 1)} too long")


def _flow(node: Node, room: Room, most: float) -> tuple[Sequence[Box], float, float]:
    """A row's or stack's boxes, how far its text was squeezed to fit, and how much is still over."""
    for squeeze in _squeezes(most):
        if node.kind == "row":
            boxes, over = _row_boxes(node.keys, _row_lines(node, room, squeeze), room)
        else:
            grows = tuple([child.keys.grow for child in node.children])
            boxes, over = _stack_boxes(node.keys, _stack_sizes(node, room, squeeze), grows, room)
        if over <= SLACK:
            break
    return boxes, squeeze, over


@lru_cache(maxsize=32)
def _squeezes(most: float) -> tuple[float, ...]:
    return most, *(step for step in _SQUEEZES if step < most)


# Whatever their words, most cards have items of the same sizes as an earlier card. So these two remember.
@lru_cache(maxsize=1024)
def _stack_boxes(keys: Keys, sizes: Sizes, grows: tuple[float, ...], room: Room) -> tuple[list[Box], float]:
    widths, asked = sizes
    spare = room[1] - _total(keys, asked, room[1])
    heights = _shared(asked, spare, grows) if spare > 0 else asked
    across, tops = share(keys.align), _starts(keys, heights, room[1], keys.valign)
    placed = zip(widths, tops, heights, strict=True)
    return [(max(0.0, room[0] - width) * across, top, width, height) for width, top, height in placed], -spare


@lru_cache(maxsize=1024)
def _row_boxes(keys: Keys, lines: tuple[Sizes, ...], room: Room) -> tuple[list[Box], float]:
    heights = [max(own) for _, own in lines]
    spare = room[1] - _total(keys, heights, room[1])
    heights = [room[1]] if spare > 0 and len(lines) == 1 else heights
    boxes, valign = list[Box](), keys.valign
    for line, height, y in zip(lines, heights, _starts(keys, heights, room[1], valign), strict=True):
        for width, own, x in zip(*line, _starts(keys, line[0], room[0], keys.align), strict=True):
            own = height if valign == "stretch" else own
            boxes.append((x, y + (height - own) * share(valign), width, own))
    return boxes, -spare
