"""Where each node goes: free placing, rows and stacks, and text that shrinks to fit."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from cardwright.core.units import MM
from cardwright.press.layout.keys import Keys
from cardwright.press.layout.nodes import Node, Room, Sizes
from cardwright.press.layout.parser import Length
from cardwright.press.layout.sizes import (
    free_box,
    gap_of,
    row_lines,
    shared,
    stack_sizes,
    stated_of,
    with_gaps,
)
from cardwright.press.layout.text_fitting import SLACK, fit_text, lacks_lines, lowered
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

    def descendants(self) -> Iterator[Placed]:
        """This item, and all that are inside it."""
        yield self
        for child in self.children:
            yield from child.descendants()

    def texts(self) -> list[Placed]:
        return [item for item in self.descendants() if item.block]


def _starts(keys: Keys, lengths: Sequence[float], whole: float, alignment: str) -> list[float]:
    gap = gap_of(keys, whole)
    spare = max(0.0, whole - (sum(lengths) + gap * (len(lengths) - 1)))
    if alignment == "spread" and len(lengths) > 1:
        gap += spare / (len(lengths) - 1)
    starts = [spare * share(alignment)]
    for length in lengths[:-1]:
        starts.append(starts[-1] + length + gap)
    return starts


class Arranger:
    """Places nodes. `overflow` is told of each that is over, with the words that say how much."""

    def __init__(self, overflow: Callable[[Placed, str], None]) -> None:
        self.overflow = overflow

    def place(self, node: Node, box: Box, room: Room, squeeze: float = 1.0) -> Placed:
        top, right, bottom, left = stated_of(node, room).padding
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
                boxes, over = [free_box(child, size, squeeze, size[1]) for child in node.children], 0.0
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
            boxes, over = _row_boxes(node.keys, row_lines(node, room, squeeze), room)
        else:
            grows = tuple([child.keys.grow for child in node.children])
            boxes, over = _stack_boxes(node.keys, stack_sizes(node, room, squeeze), grows, room)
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
    spare = room[1] - with_gaps(keys, asked, room[1])
    heights = shared(asked, spare, grows) if spare > 0 else asked
    across, tops = share(keys.align), _starts(keys, heights, room[1], keys.valign)
    placed = zip(widths, tops, heights, strict=True)
    return [(max(0.0, room[0] - width) * across, top, width, height) for width, top, height in placed], -spare


@lru_cache(maxsize=1024)
def _row_boxes(keys: Keys, lines: tuple[Sizes, ...], room: Room) -> tuple[list[Box], float]:
    heights = [max(own) for _, own in lines]
    spare = room[1] - with_gaps(keys, heights, room[1])
    heights = [room[1]] if spare > 0 and len(lines) == 1 else heights
    boxes, valign = list[Box](), keys.valign
    for line, height, y in zip(lines, heights, _starts(keys, heights, room[1], valign), strict=True):
        for width, own, x in zip(*line, _starts(keys, line[0], room[0], keys.align), strict=True):
            own = height if valign == "stretch" else own
            boxes.append((x, y + (height - own) * share(valign), width, own))
    return boxes, -spare
