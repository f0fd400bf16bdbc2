"""A layout's items for one card, as a tree of typed values."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from cardwright.core.located import Map
from cardwright.core.problems import Place
from cardwright.press.graphics.art import Art
from cardwright.press.layout.keys import Keys
from cardwright.press.marks import Face
from cardwright.press.text.lines import Block
from cardwright.press.text.obstacles import Obstacle
from cardwright.press.text.words import Paragraph

Kind = Literal["shape", "text", "picture", "icon", "card", "line", "row", "stack", "group"]
FLOWS: tuple[Kind, ...] = ("row", "stack", "group")
KINDS: tuple[Kind, ...] = ("text", "picture", "icon", "card", "line", *FLOWS)
"""The keys that give an item its content. An item with none of them is just a shape."""

Room = tuple[float, float]
"""The width and height that percentages are shares of."""
Sizes = tuple[tuple[float, ...], tuple[float, ...]]
"""The widths of the items of a stack, or of one line of a row, and their heights."""


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """An item with its values worked out."""

    kind: Kind
    keys: Keys
    children: list[Node]
    spec: Map
    """The item as it was typed, which knows the line of each key."""
    at: Place
    """Where its content was typed."""
    text: str = ""

    # What `furnishing.py` finds for it.
    paragraphs: list[Paragraph] | None = None
    tight_paragraphs: Callable[[], list[Paragraph]] | None = None
    """The words as they are set when nothing else fits."""
    art: Art | None = None
    figure: Face | None = None
    fill_art: Art | None = None
    pattern_art: Art | None = None
    mask_art: Art | None = None

    # What `text_flowing.py` has found in a text's way.
    obstacles: tuple[Obstacle, ...] = ()
    extra_lines: int = 0
    """How many more lines the text asks room for, because of them."""

    # What `sizes.py` has measured, since each row or stack around a node asks again.
    blocks: dict[tuple[float, float, bool], Block] = field(default_factory=dict)
    """By type size, width and tightness."""
    heights: dict[tuple[float, Room, float], float] = field(default_factory=dict)
    """By width, room and squeeze."""
    lines: dict[tuple[Room, float], tuple[Sizes, ...]] = field(default_factory=dict)
    """A row's, by room and squeeze."""

    def descendants(self) -> Iterator[Node]:
        """This node, and all that are inside it."""
        yield self
        for child in self.children:
            yield from child.descendants()

    def forget_sizes(self) -> None:
        """Call this on the outermost node, once a text inside it has changed."""
        for node in self.descendants():
            node.heights.clear()
            node.lines.clear()
