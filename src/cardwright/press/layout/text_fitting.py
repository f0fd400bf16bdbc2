"""The size at which a text fits its box."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import partial

from cardwright.press.layout.nodes import Node
from cardwright.press.text.arcs import wrap_on_arc
from cardwright.press.text.lines import Block, share, wrap
from cardwright.press.text.obstacles import free_room

SMALLEST_SIZE = 6.0
"""Points. Text shrinks no further unless its layout says so."""
SLACK = 0.05
"""Points by which something may be too large and still fit."""

_ROUND = {"top": 180.0, "bottom": -180.0}


def smallest_size(node: Node) -> float:
    return node.keys.min_size or min(node.keys.size, SMALLEST_SIZE)


def fit_text(node: Node, width: float, height: float, squeeze: float) -> Block:
    """The text at the largest size, down to its smallest, at which it fits.

    `squeeze` is the share of its size that it may have. At 0, or if nothing else fits, it is set tight.
    """
    smallest = smallest_size(node)

    def fits(block: Block) -> bool:
        lines = len(block.lines) <= node.keys.lines
        return lines and block.width <= width + SLACK and block.height <= height + SLACK

    largest = max(smallest, node.keys.size * squeeze)
    if squeeze and fits(block := _block(node, largest, width)):
        return block
    if not squeeze or not fits(_block(node, smallest, width)):
        usual, tight = _block(node, smallest, width), _block(node, smallest, width, tight=True)
        return usual if fits(usual) and usual.height <= tight.height and usual.width <= tight.width else tight
    low, high = 0, math.ceil((largest - smallest) * 4)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if fits(_block(node, smallest + middle / 4, width)) else (low, middle)
    return _block(node, smallest + low / 4, width)


def text_height(node: Node, width: float, squeeze: float) -> float:
    """The height that a text asks for. Where it lies is not known yet, so neither is what is in its way."""
    block = fit_text(
        replace(node, obstacles=(), blocks={}) if node.obstacles else node, width, math.inf, squeeze
    )
    return block.height + node.extra_lines * block.leading * block.size


def lacks_lines(node: Node, width: float, height: float, squeeze: float) -> bool:
    """Whether a text got the height that it asked for, and needs more to get round what is in its way."""
    return (
        text_height(node, width, squeeze) - SLACK
        <= height
        < fit_text(node, width, math.inf, squeeze).height - SLACK
    )


def _block(node: Node, size: float, width: float, tight: bool = False) -> Block:
    if (block := node.blocks.get(asked := (size, width, tight))) is None:
        block = node.blocks[asked] = _wrapped(node, size, width, tight, 0.0)
    return block


def _wrapped(node: Node, size: float, width: float, tight: bool, lowered: float) -> Block:
    keys = node.keys
    paragraphs = node.tight_paragraphs() if tight and node.tight_paragraphs else node.paragraphs or []
    if keys.arc:
        degrees = _ROUND[keys.arc] if isinstance(keys.arc, str) else keys.arc
        return wrap_on_arc(paragraphs, size, width, keys.leading, keys.paragraph_gap, degrees)
    free = partial(free_room, node.obstacles, width, lowered) if node.obstacles else None
    return wrap(paragraphs, size, width, keys.leading, keys.paragraph_gap, free, keys.align == "justify")


def lowered(node: Node, block: Block, width: float, height: float) -> Block:
    """Text that flows round something, moved down its box as near as it can be to where `valign` wants it."""
    wanted, tries = share(node.keys.valign), [(math.inf, 0.0, block)]
    for step in range(int(4 * height / block.size) + 1 if wanted else 0):
        down = step * block.size / 4
        moved = _wrapped(node, block.size, width, False, down)
        if down + moved.height <= height + SLACK and len(moved.lines) <= node.keys.lines:
            tries.append((abs(down - (height - moved.height) * wanted), down, moved))
    _, down, best = min(tries, key=lambda tried: tried[0])
    lines = [replace(line, top=line.top + down / block.size) for line in best.lines]
    return replace(best, lines=lines, height=max(height, best.height))
