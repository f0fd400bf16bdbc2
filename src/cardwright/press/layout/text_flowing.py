"""Arranging a face so that its text flows round the items that push it."""

from __future__ import annotations

from collections.abc import Callable

from cardwright.press.extents import moved
from cardwright.press.graphics import paths
from cardwright.press.graphics.outlines import rings
from cardwright.press.layout.arrange import Arranger, Placed
from cardwright.press.layout.nodes import Node, Room
from cardwright.press.layout.text_fitting import SLACK
from cardwright.press.marks import Box
from cardwright.press.text.obstacles import Obstacle

_MOST_ROUNDS = 200

Outline = Callable[[Placed], str]
"""A placed item to its outline, as a PDF path."""
Overflow = tuple[Placed, str]
"""What is over, and the words that say by how much."""


def arranged(root: Node, box: Box, room: Room, outline: Outline) -> tuple[Placed, list[Overflow]]:
    """Place `root`, and say what does not fit.

    Text that gives way grows, which may move it or what is in its way. So it is placed until all is still.
    """
    over: list[Overflow] = []
    arranger = Arranger(lambda placed, amount: over.append((placed, amount)))
    placed = arranger.place(root, box, room)
    for _ in range(_MOST_ROUNDS if _pushes(root) else 0):
        if not _note_obstacles(placed, outline):
            break
        over.clear()
        root.forget_sizes()
        placed = arranger.place(root, box, room)
    return placed, over


def _pushes(node: Node) -> bool:
    return node.keys.push_text is not None or any(map(_pushes, node.children))


def _note_obstacles(root: Placed, outline: Outline) -> bool:
    """Tell each text what is in its way, and return whether that is news to any."""
    items, changed = list(root.descendants()), False
    pushers = [(item, _corners(item, outline)) for item in items if item.node.keys.push_text is not None]
    for text in items:
        node, (x, y, width, _) = text.node, text.inner
        if text.block is None or node.keys.arc or node.keys.rotate:
            continue
        obstacles = []
        for pusher, corners in pushers:
            assert pusher.node.keys.push_text is not None
            distance = pusher.node.keys.push_text.of(pusher.box[2])
            # Text that lies wholly on an item is its label.
            if (
                corners
                and not _holds(pusher.box, text.inner)
                and not any(text is item for item in pusher.descendants())
            ):
                ring = tuple(complex(round(p.real - x, 2), round(p.imag - y, 2)) for p in corners)
                if min(p.real for p in ring) - distance < width and max(p.real for p in ring) + distance > 0:
                    obstacles.append(Obstacle(ring, distance))
        if tuple(obstacles) != node.obstacles:
            node.obstacles, changed = tuple(obstacles), True
            node.blocks.clear()
        elif text.lacks_lines:
            # One line at a time, since text that hangs from its foot moves out of the way as it grows.
            node.extra_lines, changed = node.extra_lines + 1, True
    return changed


def _corners(item: Placed, outline: Outline) -> list[complex]:
    x, y, width, height = item.box
    turn = paths.rotation(item.node.keys.rotate, x + width / 2, y + height / 2)
    return [moved(point, turn) for ring in rings(outline(item)) for point in ring]


def _holds(outer: Box, inner: Box) -> bool:
    return all(
        outer[axis] - SLACK <= inner[axis]
        and inner[axis] + inner[axis + 2] <= outer[axis] + outer[axis + 2] + SLACK
        for axis in (0, 1)
    )
