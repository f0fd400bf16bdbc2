"""What a document says, whether it is printed or shown on a screen. All `words` are styled text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from cardwright.core.located import Map
from cardwright.core.problems import Place
from cardwright.press.graphics.art import Art


@dataclass(frozen=True)
class Heading:
    at: Place
    level: int
    words: str
    anchor: str
    """What a link to it has after its `#`."""


@dataclass(frozen=True)
class Paragraph:
    at: Place
    words: str
    picture: str = ""
    """The file of the picture that starts a list's item, as in a list of components."""


@dataclass(frozen=True)
class Listing:
    at: Place
    items: Sequence[Sequence[Element]]
    start: int | None
    """The first item's number, or None for bullets."""


@dataclass(frozen=True)
class Callout:
    """A box. A plain quotation has no kind and no title."""

    at: Place
    kind: str
    title: str
    elements: Sequence[Element]


@dataclass(frozen=True)
class Figure:
    """A picture or a card."""

    caption: str
    file: str = ""
    art: Art | None = None
    """None for a card, and for a picture that is missing."""
    card: str = ""
    side: str = "front"
    aspect: float = 1.0
    width: float = 0.0
    """In points, unless it is given as a share of the column."""
    share: float = 0.0


@dataclass(frozen=True)
class Figures:
    """One figure, or several side by side."""

    at: Place
    figures: Sequence[Figure]
    place: Literal["", "left", "right", "wide"] = ""


@dataclass(frozen=True)
class Table:
    at: Place
    rows: Sequence[Sequence[str]]
    """The first is its head."""
    sides: Sequence[str]
    """How each column is aligned."""
    cards: Sequence[str] = ()
    """The card to show beside each row but the head."""
    wide: bool = False


@dataclass(frozen=True)
class Example:
    at: Place
    lines: Sequence[str]


@dataclass(frozen=True)
class LayoutItem:
    at: Place
    spec: Map
    wide: bool


@dataclass(frozen=True)
class Marker:
    """Something that has no words of its own."""

    at: Place
    kind: Literal["rule", "new page", "contents"]


Element = Heading | Paragraph | Listing | Callout | Figures | Table | Example | LayoutItem | Marker


def every(elements: Sequence[Element]) -> Iterator[Element]:
    """Each element in reading order, with those inside lists and boxes."""
    for element in elements:
        yield element
        if isinstance(element, Callout):
            yield from every(element.elements)
        elif isinstance(element, Listing):
            for item in element.items:
                yield from every(item)


def contents(elements: Sequence[Element]) -> list[tuple[Heading, int]]:
    """The two highest levels of headings under the title, each with its depth from 0."""
    headings = [element for element in every(elements) if isinstance(element, Heading)]
    listed = headings[1:] if headings and headings[0] is elements[0] and headings[0].level == 1 else headings
    # A heading that only announces the list is not in it.
    announcing = {id(a) for a, b in pairwise(elements) if isinstance(b, Marker) and b.kind == "contents"}
    listed = [heading for heading in listed if id(heading) not in announcing]
    levels = sorted({heading.level for heading in listed})[:2]
    return [(heading, levels.index(heading.level)) for heading in listed if heading.level in levels]
