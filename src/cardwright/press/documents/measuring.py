"""Blocks measured and drawn by a document's layout, for one size of page."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from functools import cached_property

from cardwright.core.located import Map
from cardwright.core.problems import CardwrightError
from cardwright.core.units import MM, Size
from cardwright.press.documents.blocks import Block
from cardwright.press.documents.context import Context
from cardwright.press.layout.arrange import Arranger, Placed
from cardwright.press.layout.drawing import Drawing
from cardwright.press.layout.nodes import Node, Room
from cardwright.press.layout.paint import Painter
from cardwright.press.layout.resolve import Item
from cardwright.press.layout.sizes import flow_box
from cardwright.press.marks import Group, Mark

USUAL_PAGE = Size(210 * MM, 279.4 * MM)
"""As narrow as A4 and as short as Letter. Documents are checked on this page."""
GUTTER = 7 * MM
_TWO_COLUMNS_FROM = 175 * MM
_NARROWEST_COLUMN = 38 * MM
_FOOTER = 6 * MM


@dataclass(frozen=True, eq=False)
class PageItem:
    """One node, measured. Lengths are in points on the page, from the top left of its column or chunk."""

    block: Block
    node: Node
    drawing: Drawing
    room: Room
    left: float
    width: float
    height: float
    above: float
    below: float
    top: float = 0.0
    scale: float = 1.0
    """It was laid out this many times smaller than it is drawn."""

    @cached_property
    def trial(self) -> tuple[Placed, bool]:
        """How it would be arranged, and whether anything would overflow."""
        over: list[Placed] = []
        box = (0, 0, self.width, min(self.height, self.room[1]))
        return Arranger(lambda placed, _: over.append(placed)).place(self.node, box, self.room), bool(over)

    def texts(self) -> list[Placed]:
        return self.trial[0].texts()

    def marks(self, left: float, top: float, height: float | None = None) -> list[Mark]:
        """Draw it. What overflows is now reported."""
        self.drawing.blame.source = self.block.spec.at
        x, y, tall = left + self.left, top + self.top, self.height if height is None else height
        if self.scale == 1:
            return self.drawing.marks(self.node, (x, y, self.width, tall), (self.width, self.room[1]))
        box = (0, 0, self.width / self.scale, self.height / self.scale)
        marks = self.drawing.marks(self.node, box, (box[2], self.room[1]))
        return [Group(tuple(marks), (self.scale, 0, 0, self.scale, x, y))]


@dataclass
class Measurer:
    context: Context
    options: Map
    page: Size
    _parts: dict[str, Item] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.margin = min(15 * MM, self.page.width / 14)
        self.width = self.page.width - 2 * self.margin
        self.height = self.page.height - 2 * self.margin - _FOOTER
        asked = self.options.get("columns", 2 if self.page.width >= _TWO_COLUMNS_FROM else 1)
        self.columns = max(min(asked, int((self.width + GUTTER) // (_NARROWEST_COLUMN + GUTTER))), 1)
        self.column = (self.width + GUTTER) / self.columns - GUTTER
        self.scope = self.context.scope_for(self.page)
        self.drawing = self._drawing(self.options.get("layout", "document"))

    def _drawing(self, layout: str) -> Drawing:
        context, resources = self.context, self.context.resources
        resolver = resources.resolver(layout, self.page, self.options.place("layout"))
        painter = Painter(self.page, "rectangle", context.game.colors, resources.look.low_ink)
        return Drawing(resources, resolver, painter, context.bases, figure=context.cards.face)

    @cached_property
    def _built_in(self) -> Drawing:
        """It draws the parts that a designer's own layout lacks."""
        return self._drawing("document")

    @cached_property
    def _usual(self) -> Measurer:
        return Measurer(self.context, self.options, USUAL_PAGE)

    def measure(self, block: Block, width: float, height: float | None = None) -> list[PageItem]:
        """The block's nodes in a room of this width, as tall as they come."""
        known = not block.part or block.part in self.drawing.resolver.layout.section("parts")
        drawing, room = self.drawing if known else self._built_in, (width, height or self.height)
        drawing.blame.source = block.spec.at
        try:
            prepared = self._parts.get(block.part) or drawing.resolver.prepare(block.spec)
        except CardwrightError as error:
            self.context.resources.report(error)
            return []
        if block.part:
            self._parts[block.part] = prepared
        items = []
        for node in drawing.nodes(prepared, self.scope.child(block.values)):
            (left, above, wide, tall), below = flow_box(node, room)
            items.append(PageItem(block, node, drawing, room, left, wide, tall, above, below))
        return items

    def fitted(self, block: Block, items: list[PageItem]) -> list[PageItem]:
        """The items, with each that overflows its room drawn as on the usual page, but smaller.

        So a document that is sound on the usual page can be printed on any paper.
        """
        if not any(item.trial[1] for item in items) or self.page == USUAL_PAGE:
            return [replace(item, height=min(item.height, item.room[1])) for item in items]
        width, height = items[0].room
        usual = self._usual
        own = self.width if block.wide else self.column
        fitted = []
        for item in usual.measure(block, (usual.width if block.wide else usual.column) - (own - width)):
            tall = min(item.height, usual.height)
            scale = min(width / item.room[0], height / max(tall, 1), 1.0)
            left = (width - item.room[0] * scale) / 2 + item.left * scale
            fitted.append(
                replace(item, left=left, width=item.width * scale, height=tall * scale, scale=scale)
            )
        return fitted

    def page_marks(self, values: dict[str, object]) -> list[Mark]:
        """The layout's own items, which every page has, such as its number."""
        whole, drawing = (0.0, 0.0, self.page.width, self.page.height), self.drawing
        drawing.blame.source = None
        nodes = drawing.nodes(drawing.resolver.face, self.scope.child({**values, "margin": self.margin / MM}))
        return [mark for node in nodes for mark in drawing.marks(node, whole, whole[2:])]


def height_of(items: list[PageItem]) -> float:
    return math.fsum(item.height for item in items)
