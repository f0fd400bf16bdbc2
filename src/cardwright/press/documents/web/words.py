"""Styled text as HTML. Whatever a designer typed is escaped."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from markupsafe import Markup

from cardwright.core.problems import CardwrightError, Place
from cardwright.expressions import markup
from cardwright.press.documents.context import Context
from cardwright.press.documents.web.pictures import WebPictures
from cardwright.press.graphics.colors import BLACK, lightness, mix, parse_color, to_hex
from cardwright.press.marks import Color

NOTHING = Markup()
_LIGHTEST_TEXT = 0.36


def tag(name: str, content: Iterable[Markup] | Markup, **attributes: object) -> Markup:
    """An element whose attributes are escaped. An empty attribute is left out."""
    written = (
        Markup(' {}="{}"').format(key.rstrip("_"), value) for key, value in attributes.items() if value
    )
    inner = content if isinstance(content, Markup) else NOTHING.join(content)
    return Markup("<{0}{1}>{2}</{0}>").format(name, NOTHING.join(written), inner)


@dataclass
class WebWords:
    context: Context
    pictures: WebPictures

    def color(self, name: str) -> Color:
        try:
            return parse_color(name, self.context.game.colors)
        except ValueError:
            return BLACK

    def readable(self, name: str) -> str:
        """The colour, darkened until it can be read on white."""
        color = (*self.color(name)[:3], 1.0)
        while lightness(color) > _LIGHTEST_TEXT:
            color = mix(color, BLACK, 0.12)
        return to_hex(color)

    def html(self, words: str, ink: str = "ink", keywords: bool = False) -> Markup:
        """`ink` is the colour of the icons that have none of their own."""
        parts, line = [], self.context.resources.texts.as_printed(list(markup.spans(words)), keywords)
        for target, spans in groupby(line, lambda span: span.link):
            inner = NOTHING.join(self._span(span, ink) for span in spans)
            parts.append(tag("a", inner, href=target) if target else inner)
        return NOTHING.join(parts)

    def _span(self, span: markup.Span, ink: str) -> Markup:
        if span.icon:
            return self.icon(span.text, span.color or ink, tint=bool(span.color))
        text = Markup("<br>").join(span.text.split("\n"))
        text = tag("strong", text) if span.bold else text
        text = tag("em", text) if span.italic else text
        text = tag("span", text, class_="small-caps") if span.small_caps else text
        return tag("span", text, style=f"color: {self.readable(span.color)}") if span.color else text

    def icon(self, name: str, color: str, kind: str = "icon", pixels: int = 56, tint: bool = False) -> Markup:
        try:
            art, number = self.context.resources.texts.icon(name, Place(self.context.path))
        except CardwrightError:
            return Markup.escape(f"{{{name}}}")
        picture = self.pictures.art(art, pixels * art.width / art.height, self.color(color), tint)
        alt = Path(name.removesuffix(f":{number}").rpartition(":")[2]).stem
        image = self.pictures.tag(picture, alt, kind)
        return tag("span", image + tag("b", Markup.escape(number)), class_="numbered") if number else image
