"""Elements to blocks for paper: each is an item for the layout to draw, and the values that it shows."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from cardwright.core.located import Map
from cardwright.core.problems import Place
from cardwright.expressions import markup
from cardwright.press.documents.elements import (
    Callout,
    Element,
    Example,
    Figures,
    Heading,
    LayoutItem,
    Listing,
    Marker,
    Paragraph,
    Table,
    contents,
)
from cardwright.press.layout.resolve import item_spec

_BULLETS = "•–"
_DEEPEST = 6
"""Lists that are deeper than this are indented no further, or they would leave no room for words."""


@dataclass(frozen=True)
class Block:
    spec: Map
    values: Mapping[str, Any] = field(default_factory=dict)
    wide: bool = False
    """It runs across all the columns."""
    leads: bool = False
    """It must not be the last in its column."""
    new_page: bool = False
    box: Block | None = None
    """The call-out's box that it stands in."""
    element: Element | None = None
    """The heading, table or figures that it is. The last two are divided once their room is known."""

    @property
    def part(self) -> str:
        """The layout's part that draws it, or nothing for an item that the document spells out."""
        return str(self.spec["part"]) if self.values else ""

    def but(self, **values: Any) -> Block:
        return replace(self, values={**self.values, **values})


def part_block(name: str, at: Place, **values: Any) -> Block:
    return Block(item_spec(at, part=name), {"depth": 0, "marker": None, "quoted": False, **values})


def blocks_of(elements: Sequence[Element]) -> list[Block]:
    blocks: list[Block] = []
    new_page = False
    for block in _Flattener(elements).blocks(elements, 0, None):
        if block is None:
            new_page = True
        else:
            blocks.append(replace(block, new_page=True) if new_page else block)
            new_page = False
    return blocks


class _Flattener:
    def __init__(self, elements: Sequence[Element]) -> None:
        self.whole = elements
        self.title = next((e for e in elements if isinstance(e, Heading) and e.level == 1), None)
        self.listed = False

    def blocks(self, elements: Sequence[Element], depth: int, box: Block | None) -> Iterator[Block | None]:
        """None stands for a new page."""
        for element in elements:
            if isinstance(element, Listing):
                yield from self._listing(element, depth + 1, box)
            elif isinstance(element, Callout):
                yield from self._callout(element, depth, box)
            elif isinstance(element, Marker) and element.kind == "new page":
                yield None
            else:
                for block in self._simple(element, min(depth, _DEEPEST)):
                    yield replace(block, box=box, wide=False) if box else block

    def _simple(self, element: Element, depth: int) -> Iterator[Block]:
        at = element.at
        match element:
            case Heading(level=level, words=words):
                name = ("title", "heading", "subheading")[min(level, 3) - 1]
                block = part_block(name, at, words=words, first=element is self.title)
                yield replace(block, wide=level == 1, leads=element is not self.title, element=element)
            case Paragraph(words=words, picture=picture) if words or picture:
                name = "component" if picture else "bullet" if depth else "paragraph"
                block = part_block(name, at, words=words, depth=depth, picture=picture)
                yield replace(block, leads=markup.plain(words[-50:]).endswith(":"))
            case Figures():
                yield replace(part_block("figure", at), element=element, wide=element.place == "wide")
            case Table():
                yield replace(part_block("table-row", at), element=element, wide=element.wide)
            case Example(lines=lines):
                yield part_block("example", at, words="\n".join(map(_keeping_indent, lines)))
            case LayoutItem(spec=spec, wide=wide):
                yield Block(spec, wide=wide)
            case Marker(kind="rule"):
                yield part_block("rule", at)
            case Marker(kind="contents") if not self.listed:
                self.listed = True
                for heading, level in contents(self.whole):
                    values = {
                        "words": markup.linked(f"#{heading.anchor}", heading.words),
                        "anchor": heading.anchor,
                    }
                    yield part_block("contents-line", heading.at, **values, depth=level, page=888)

    def _listing(self, listing: Listing, depth: int, box: Block | None) -> Iterator[Block | None]:
        for index, item in enumerate(listing.items):
            marker = _BULLETS[(depth - 1) % 2] if listing.start is None else f"{listing.start + index}."
            blocks = list(self.blocks(item, depth, box))
            first = blocks[0] if blocks and isinstance(item[0], Paragraph) else None
            if first and first.part == "bullet":
                blocks[0] = first.but(marker=marker)
            elif first and first.part == "component":
                blocks[0] = first.but(marker=None if listing.start is None else marker)
            else:
                values = {"words": "", "marker": marker, "depth": min(depth, _DEEPEST)}
                yield replace(part_block("bullet", listing.at, **values), box=box, leads=bool(blocks))
            yield from blocks

    def _callout(self, callout: Callout, depth: int, outer: Block | None) -> Iterator[Block | None]:
        """A box inside a box is only indented."""
        match callout:
            case Callout(kind="", elements=[Paragraph(words=words, picture="")]) if not outer:
                yield part_block("quote", callout.at, words=words, depth=min(depth, _DEEPEST), quoted=True)
                return
        box = outer or part_block("callout", callout.at, kind=callout.kind)
        if callout.title:
            title = part_block("callout-title", callout.at, words=callout.title, kind=callout.kind)
            yield replace(title, box=box, leads=bool(callout.elements))
        yield from self.blocks(callout.elements, depth + 1 if outer else 0, box)


def _keeping_indent(line: str) -> str:
    line = line.expandtabs(4)
    return "\xa0" * min(len(line) - len(line.lstrip(" ")), 24) + line.lstrip(" ") if line.strip() else ""
