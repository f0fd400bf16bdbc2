"""What is drawn, as HTML: figures, the cards beside a table's rows, and layout items."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from markupsafe import Markup

from cardwright.core.problems import CardwrightError, Place
from cardwright.core.units import MM, Size
from cardwright.expressions import markup
from cardwright.press.documents.blocks import Block
from cardwright.press.documents.elements import Figure, LayoutItem
from cardwright.press.documents.measuring import Measurer, PageItem
from cardwright.press.documents.web.words import NOTHING, WebWords, tag
from cardwright.press.layout.nodes import Node
from cardwright.press.marks import Face

_SCREEN = 4.3 / MM
"""A page's point in a screen's pixels: a printed column is about as wide as a phone."""
_SHARPNESS = 2
"""A phone has at least this many dots to a pixel."""
_WHOLE_WIDTH, _CARD_WIDTH, _THUMBNAIL_WIDTH = 680, 190, 44
_EDGE = 2.0


class WebFigures:
    def __init__(self, words: WebWords, measurer: Measurer) -> None:
        self.words, self.pictures, self.measurer = words, words.pictures, measurer

    def figure(self, figure: Figure) -> Markup:
        pixels = figure.share * _WHOLE_WIDTH or figure.width * _SCREEN
        alt, parts = markup.plain(figure.caption, icons=False), []
        if figure.art:
            parts = [self.pictures.tag(self.pictures.art(figure.art, pixels * _SHARPNESS), alt)]
        elif face := self._face(figure.card, figure.side):
            parts = self.pictures.cards([face], pixels * _SHARPNESS, [alt or figure.card])
        if figure.caption:
            parts.append(tag("figcaption", self.words.html(figure.caption)))
        width = f"{figure.share:.0%}" if figure.share else f"{pixels:.0f}px"
        return tag("figure", parts, style=f"--width: {width}")

    def thumbnails(self, cards: Sequence[str]) -> list[Markup]:
        faces = [self._face(key, "front") for key in cards]
        found = [face for face in faces if face]
        images = iter(self.pictures.cards(found, _THUMBNAIL_WIDTH * _SHARPNESS, [""] * len(found)))
        return [next(images) if face else NOTHING for face in faces]

    def _face(self, key: str, side: str) -> Face | None:
        """None for a card that is unknown, as it may be in a draft."""
        with suppress(CardwrightError):
            return self.words.context.cards.face(key, side, Place()) if key else None
        return None

    def layout_item(self, element: LayoutItem) -> Markup:
        """Rows of cards flow to the screen's width. Any other item is a picture, as it is printed."""
        items = self.measurer.measure(
            Block(element.spec), self.measurer.width if element.wide else self.measurer.column
        )
        if element.spec.get("part") != "cards":
            return NOTHING.join(tag("div", self._drawn(item), class_="drawn") for item in items)
        cells = [cell for item in items for cell in item.node.children]
        shown = [(n.figure, _words_in(cell)) for cell in cells for n in cell.descendants() if n.figure]
        alts = [markup.plain(words, icons=False) for _, words in shown]
        images = self.pictures.cards([face for face, _ in shown], _CARD_WIDTH * _SHARPNESS, alts)
        captions = [tag("figcaption", self.words.html(words)) for _, words in shown]
        return tag(
            "div", (tag("figure", pair) for pair in zip(images, captions, strict=True)), class_="cards"
        )

    def _drawn(self, item: PageItem) -> Markup:
        least = self.measurer.height * 0.7 if item.node.keys.grow else 1
        height = min(max(item.height, least), self.measurer.height)
        size = Size(item.room[0] + 2 * _EDGE, height + 2 * _EDGE)
        face, pixels = (
            Face(size, "rectangle", tuple(item.marks(_EDGE, _EDGE, height))),
            size.width * _SCREEN,
        )
        (picture,) = self.pictures.faces([face], pixels * _SHARPNESS)
        alt = markup.plain(_words_in(item.node), icons=False)
        return self.pictures.tag(picture, alt, style=f"--width: {pixels:.0f}px")


def _words_in(node: Node) -> str:
    return " ".join(inner.text for inner in node.descendants() if inner.text)
