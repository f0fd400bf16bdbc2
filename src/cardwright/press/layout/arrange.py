"""Where each node goes: free placing, rows and stacks, and text that shrinks to fit."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from cardwright.core.units import MM
from cardwright.press.layout.nodes import Node, Room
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


def _padding(node: Node, room: Room) -> tuple[float, float, float, float]:
    """Top, right, bottom and left."""
    return _sides(node.keys.padding, room) if node.keys.padding else (0, 0, 0, 0)


@lru_cache(maxsize=1024)
def _sides(lengths: tuple[Length, ...], room: Room) -> tuple[float, float, float, float]:
    top, right, bottom, left = lengths
    return top.of(room[1]), right.of(room[0]), bottom.of(room[1]), left.of(room[0])


def _gap(node: Node, whole: float) -> float:
    return node.keys.gap.of(whole) if node.keys.gap else 0.0


def _fixed(node: Node, room: Room) -> tuple[float | None, float | None]:
    """The width and height that the node states."""
    if node.kind != "icon" and not node.keys.width and not node.keys.height:
        return None, None
    width, height = _length(node.keys.width, room[0]), _length(node.keys.height, room[1])
    if node.kind == "icon" and width is None and height is None:
        height = node.keys.size + sum(_padding(node, room)[::2])
    aspect = _aspect(node)
    if aspect and width is None and height is not None:
        width = height * aspect
    elif aspect and height is None and width is not None:
        height = width / aspect
    return width, height


def _aspect(node: Node) -> float | None:
    if node.keys.aspect:
        return node.keys.aspect
    if node.figure:
        return node.figure.size.width / node.figure.size.height
    return 1.0 if node.kind == "icon" else None


def natural_width(node: Node, room: Room, squeeze: float) -> float:
    width = _fixed(node, room)[0]
    if width is not None:
        return width
    _, right, _, left = _padding(node, room)
    inner = (max(room[0] - left - right, 0.0), room[1])
    widths = [natural_width(child, inner, squeeze) for child in node.children]
    if node.kind == "text":
        width = fit_text(node, inner[0], math.inf, squeeze).width
    elif node.kind == "row":
        width = sum(widths) + _gap(node, inner[0]) * (len(widths) - 1)
    else:
        width = max(widths, default=inner[0] if node.kind in ("picture", "card") else 0.0)
    return min(room[0], max(width + left + right, _length(node.keys.min_width, room[0]) or 0.0))


def natural_height(node: Node, width: float, room: Room, squeeze: float) -> float:
    if (height := node.heights.get(asked := (width, room, squeeze))) is None:
        height = node.heights[asked] = _natural_height(node, width, room, squeeze)
    return height


def _natural_height(node: Node, width: float, room: Room, squeeze: float) -> float:
    height = _fixed(node, room)[1]
    if height is not None:
        return height
    top, right, bottom, left = _padding(node, room)
    inner = (max(width - left - right, 0.0), room[1])
    if aspect := _aspect(node):
        height = width / aspect - top - bottom
    elif node.kind == "text":
        height = text_height(node, inner[0], squeeze)
    elif node.art:
        height = 0.0 if node.keys.grow else inner[0] * node.art.height / node.art.width
    elif node.kind == "stack":
        height = _total(node, [size[1] for size in _stack_sizes(node, inner, squeeze)], inner[1])
    elif node.kind == "row":
        height = _total(
            node, [max(h for _, _, h in line) for line in _row_lines(node, inner, squeeze)], inner[1]
        )
    else:
        # A group is as tall as what is in it. What only fills it, or hangs from its foot, does not count.
        boxes = [_free_box(child, (inner[0], 0.0), squeeze, math.inf) for child in node.children]
        height = max((box[1] + box[3] for box in boxes), default=0.0)
    least, most = node.keys.min_height, node.keys.max_height
    height = max(height + top + bottom, least.of(room[1]) if least else 0.0)
    return min(height, most.of(room[1]) or math.inf) if most else height


def _total(node: Node, lengths: list[float], whole: float) -> float:
    return sum(lengths) + _gap(node, whole) * max(len(lengths) - 1, 0)


def _stack_sizes(node: Node, room: Room, squeeze: float) -> list[Room]:
    sizes = []
    for child in node.children:
        hugs = child.keys.width == "auto"
        width = natural_width(child, room, squeeze) if hugs else _fixed(child, room)[0]
        width = room[0] if width is None else width
        sizes.append((width, natural_height(child, width, room, squeeze)))
    return sizes


def _row_lines(node: Node, room: Room, squeeze: float) -> list[list[tuple[Node, float, float]]]:
    """The children with their widths and heights, in one line or, with `wrap`, in as many as they need."""
    gap = _gap(node, room[0])
    lines: list[list[tuple[Node, float]]] = [[]]
    for child in node.children:
        grows = child.keys.grow and not node.keys.wrap
        width = (
            (_length(child.keys.min_width, room[0]) or 0.0) if grows else natural_width(child, room, squeeze)
        )
        if node.keys.wrap and lines[-1] and sum(w + gap for _, w in lines[-1]) + width > room[0] + SLACK:
            lines.append([])
        lines[-1].append((child, width))
    sized = []
    for line in lines:
        children, widths = [child for child, _ in line], [width for _, width in line]
        spare = room[0] - _total(node, widths, room[0])
        # In a row that is too full, what has no stated width gives way.
        loose = [w if _fixed(child, room)[0] is None else 0.0 for child, w in line]
        widths = _shared(widths, spare, loose if spare < 0 else [c.keys.grow for c in children])
        sized.append(
            [(c, w, natural_height(c, w, room, squeeze)) for c, w in zip(children, widths, strict=True)]
        )
    return sized


def _shared(lengths: list[float], spare: float, weights: list[float]) -> list[float]:
    if not (whole := sum(weights)):
        return lengths
    return [
        max(0.0, length + spare * weight / whole) for length, weight in zip(lengths, weights, strict=True)
    ]


def _starts(node: Node, lengths: list[float], whole: float, alignment: str) -> list[float]:
    gap = _gap(node, whole)
    spare = max(0.0, whole - (sum(lengths) + gap * (len(lengths) - 1)))
    if alignment == "spread" and len(lengths) > 1:
        gap += spare / (len(lengths) - 1)
    starts = [spare * share(alignment)]
    for length in lengths[:-1]:
        starts.append(starts[-1] + length + gap)
    return starts


def _free_box(node: Node, room: Room, squeeze: float, floor: float) -> Box:
    """A box in a group. What is not stated stretches to the edges; `floor` is as low as text may reach."""
    keys = node.keys
    inset = keys.inset or (None,) * 4
    top, bottom = _length(keys.y or inset[0], room[1]), _length(keys.bottom or inset[2], room[1])
    left, right = _length(keys.x or inset[3], room[0]), _length(keys.right or inset[1], room[0])
    cx, cy = _length(keys.cx, room[0]), _length(keys.cy, room[1])
    width, height = _fixed(node, room)
    across = max(0.0, room[0] - (left or 0) - (right or 0))
    if width is None:
        width = natural_width(node, (across, room[1]), squeeze) if node.keys.width == "auto" else across
    if height is None:
        flows = node.kind in ("text", "row", "stack") and (top is None or bottom is None)
        if flows or _aspect(node) or node.keys.height == "auto" or floor == math.inf:
            drawn = node.kind == "picture" and not _aspect(node) and floor == math.inf
            height = 0.0 if drawn else natural_height(node, width, room, squeeze)
            height = min(height, floor - (top or 0) - (bottom or 0)) if flows else height
        else:
            height = room[1] - (top or 0) - (bottom or 0)
    height = max(height, 0.0)

    def start(
        near: float | None, far: float | None, middle: float | None, length: float, whole: float
    ) -> float:
        if middle is not None:
            return middle - length / 2
        return whole - far - length if near is None and far is not None else near or 0.0

    return start(left, right, cx, width, room[0]), start(top, bottom, cy, height, room[1]), width, height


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
        top, right, bottom, left = _padding(node, room)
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
            if node.kind == "group":
                boxes, over = [_free_box(child, size, squeeze, size[1]) for child in node.children], 0.0
            else:
                boxes, squeeze, over = self._flow(node, size, squeeze)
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

    def _flow(self, node: Node, room: Room, most: float) -> tuple[list[Box], float, float]:
        """A row's or stack's boxes, how far its text was squeezed to fit, and how much is still over."""
        for squeeze in _squeezes(most):
            if node.kind == "row":
                lines = _row_lines(node, room, squeeze)
                heights = [max([height for _, _, height in line]) for line in lines]
            else:
                sizes = _stack_sizes(node, room, squeeze)
                heights = [height for _, height in sizes]
            if (spare := room[1] - _total(node, heights, room[1])) >= -SLACK:
                break
        if node.kind == "row":
            heights = [room[1]] if spare > 0 and len(lines) == 1 else heights
            return _row_boxes(node, lines, heights, room), squeeze, -spare
        if spare > 0:
            heights = _shared(heights, spare, [child.keys.grow for child in node.children])
        across, tops = share(node.keys.align), _starts(node, heights, room[1], node.keys.valign)
        boxes = [
            (max(0.0, room[0] - width) * across, top, width, height)
            for (width, _), top, height in zip(sizes, tops, heights, strict=True)
        ]
        return boxes, squeeze, -spare


@lru_cache(maxsize=32)
def _squeezes(most: float) -> tuple[float, ...]:
    return most, *(step for step in _SQUEEZES if step < most)


def _row_boxes(
    node: Node, lines: list[list[tuple[Node, float, float]]], heights: list[float], room: Room
) -> list[Box]:
    boxes, valign = list[Box](), node.keys.valign
    for line, height, y in zip(lines, heights, _starts(node, heights, room[1], valign), strict=True):
        starts = _starts(node, [width for _, width, _ in line], room[0], node.keys.align)
        for (_, width, own), x in zip(line, starts, strict=True):
            own = height if valign == "stretch" else own
            boxes.append((x, y + (height - own) * share(valign), width, own))
    return boxes
