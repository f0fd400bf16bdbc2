"""A document as one web page that needs no other file, and reads well on a phone."""

from __future__ import annotations

import base64
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from markupsafe import Markup

from cardwright.core.problems import CardwrightError, Place, Problems
from cardwright.core.units import MM, Size
from cardwright.expressions import markup
from cardwright.press.documents import elements
from cardwright.press.documents.blocks import Block, part_block
from cardwright.press.documents.card_faces import CardFaces
from cardwright.press.documents.context import Context
from cardwright.press.documents.elements import Element, Figure, Heading
from cardwright.press.documents.manuscript import Manuscript, read_manuscript
from cardwright.press.documents.setting import USUAL_PAGE, Setter, Setting
from cardwright.press.documents.web_pictures import WebPictures
from cardwright.press.graphics.colors import WHITE, lightness, mix, parse_color, to_hex
from cardwright.press.layout.nodes import Node
from cardwright.press.marks import Color, Face, Run, walk

_PAGE = Markup(Path(__file__).with_name("web_page.html").read_text(encoding="utf-8"))
_STYLE = Markup(Path(__file__).with_name("web_page.css").read_text(encoding="utf-8"))
_SCREEN = 4.3 / MM
"""A page's point in a screen's pixels: a printed column is about as wide as a phone."""
_SHARPNESS = 2.5
_LARGEST_FONT = 150_000
_EDGE = 2.0
_NOTHING = Markup()


def web_page(path: Path, cards: CardFaces) -> str:
    """The page for a document that has been typeset without errors. Raises CardwrightError."""
    # The document's problems were reported when it was typeset.
    context = Context(path, USUAL_PAGE, cards, Problems())
    return str(_Writer(context, read_manuscript(context, on_paper=False)).page())


def _tag(name: str, content: Iterable[Markup] | Markup, **attributes: object) -> Markup:
    """An element whose attributes are escaped. An empty attribute is left out."""
    written = (
        Markup(' {}="{}"').format(key.rstrip("_"), value) for key, value in attributes.items() if value
    )
    inner = content if isinstance(content, Markup) else _NOTHING.join(content)
    return Markup("<{0}{1}>{2}</{0}>").format(name, _NOTHING.join(written), inner)


class _Writer:
    def __init__(self, context: Context, manuscript: Manuscript) -> None:
        self.context, self.manuscript, self.game = context, manuscript, context.game
        self.setter, self.pictures = Setter(context, manuscript.options, USUAL_PAGE), WebPictures()
        self.at = Place(context.path)

    def page(self) -> Markup:
        body = list(self.manuscript.elements)
        first = body[0] if body else None
        title = first if isinstance(first, Heading) and first.level == 1 else None
        main = self._elements(body[1:] if title else body)
        header, credits = self._header(title), self._credits() if self.context.is_rulebook else ""
        return _PAGE.format(
            language=self.game.language or "en",
            title=self.manuscript.title,
            style=self._font() + self._colors() + _STYLE + self.pictures.style(),
            header=header,
            menu=self._menu(),
            main=main,
            credits=credits,
        )

    def _color(self, name: str) -> Color:
        try:
            return parse_color(name, self.game.colors)
        except ValueError:
            return parse_color("black")

    def _readable(self, name: str) -> str:
        """The colour, darkened until it can be read on white."""
        color = self._color(name)
        for _ in range(20):
            color = mix(color, parse_color("black"), 0.12) if lightness(color) > 0.36 else color
        return to_hex(color)

    def _colors(self) -> Markup:
        primary, accent = self._color("primary"), self._color("accent")
        colors = {
            "ink": self._readable("ink"),
            "primary": self._readable("primary"),
            "accent": to_hex(accent),
            "band": to_hex(mix(accent, WHITE, 0.25 if lightness(accent) > 0.6 else 0.7)),
            "pale": to_hex(mix(primary, WHITE, 0.92)),
            "warm": to_hex(mix(accent, WHITE, 0.82)),
        }
        return Markup(":root {{ {} }}\n").format(
            " ".join(f"--{key}: {value};" for key, value in colors.items())
        )

    def _font(self) -> Markup:
        """The headings' font, unless it would make the page heavy."""
        settings = self.setter.set(part_block("heading", self.at, words="Aa"), self.setter.width)
        marks = tuple(mark for setting in settings for mark in setting.marks(0, 0))
        file = next((mark.font for mark, _ in walk(marks) if isinstance(mark, Run)), None)
        if file is None or file.stat().st_size > _LARGEST_FONT:
            return _NOTHING
        rule = Markup(
            "@font-face {{ font-family: Title; font-weight: 700; src: url(data:font/ttf;base64,{}); }}\n"
        )
        return rule.format(base64.b64encode(file.read_bytes()).decode())

    def _header(self, title: Heading | None) -> Markup:
        game, parts = self.game, []
        if title and game.title not in title.words:
            parts.append(_tag("p", self._words(game.title), class_="game"))
        parts.append(_tag("h1", self._words(title.words if title else game.title), id=title and title.anchor))
        if self.context.is_rulebook and game.spec.get("tagline"):
            parts.append(_tag("p", self._words(game.spec["tagline"]), class_="tagline"))
        if self.context.is_rulebook:
            for setting in self.setter.set(part_block("facts", self.at), self.setter.width):
                facts = (self._node_words(fact, "white") for fact in setting.node.children)
                parts.append(_tag("ul", (_tag("li", fact) for fact in facts), class_="facts"))
        cover = self.manuscript.options.get("cover")
        name, files = cover if isinstance(cover, str) else "art/cover", self.context.resources.art_files
        if files.locate(name, self.context.bases, self.at):
            parts.append(
                self.pictures.tag(
                    self.pictures.art(files.find(name, self.context.bases, self.at), 1000), "", "cover"
                )
            )
        return _NOTHING.join(parts)

    def _menu(self) -> Markup:
        """The contents, at hand wherever the reader has got to."""
        if len(elements.contents(self.manuscript.elements)) < 3:
            return _NOTHING
        # It shows while it is the address's target, so following any link in it closes it, with no script.
        menu = Markup(
            '<a class="menu" href="#!contents" aria-label="{label}">☰</a>'
            '<nav id="!contents"><a class="menu" href="#!" aria-label="×">×</a>{links}</nav>'
        )
        return menu.format(label=self.game.words.get("Contents", "Contents"), links=self._contents())

    def _contents(self) -> Markup:
        links = (
            _tag(
                "li",
                _tag("a", self._words(markup.plain(h.words, icons=False)), href=f"#{h.anchor}"),
                class_="sub" * depth,
            )
            for h, depth in elements.contents(self.manuscript.elements)
        )
        return _tag("ul", links, class_="contents")

    def _credits(self) -> Markup:
        lines = "\n".join(self.context.cards.icon_credits(self.context.resources.icons.files))
        settings = self.setter.set(part_block("credits", self.at, words=lines), self.setter.width)
        return _NOTHING.join(_tag("p", self._words(text.node.text)) for s in settings for text in s.texts())

    def _elements(self, found: Iterable[Element]) -> Markup:
        return Markup("\n").join(map(self._element, found))

    def _element(self, element: Element) -> Markup:
        self.at = element.at
        match element:
            case Heading(level=level):
                return _tag(f"h{level}", self._words(element.words), id=element.anchor)
            case elements.Paragraph(words=words, picture=picture):
                beside = self._icon(picture, "ink", "beside", 160) if picture else _NOTHING
                return _tag("p", beside + _tag("span", self._words(words)), class_="pictured" * bool(picture))
            case elements.Listing(items=items, start=start):
                entries = (_tag("li", self._elements(item)) for item in items)
                return _tag("ul", entries) if start is None else _tag("ol", entries, start=str(start))
            case elements.Callout(kind=kind, title=title):
                heading = _tag("p", self._words(title), class_="title") if title else _NOTHING
                return _tag(
                    "aside" if kind else "blockquote", heading + self._elements(element.elements), class_=kind
                )
            case elements.Figures(figures=figures, place=place):
                return _tag("div", map(self._figure, figures), class_=f"figures {place}")
            case elements.Table():
                return _tag("div", _tag("table", self._rows(element)), class_="table")
            case elements.Example(lines=lines):
                return _tag("pre", Markup("\n").join(map(self._words, lines)))
            case elements.LayoutItem():
                return self._layout_item(element)
        return {"rule": Markup("<hr>"), "contents": self._contents()}.get(element.kind, _NOTHING)

    def _figure(self, figure: Figure) -> Markup:
        pixels = figure.share * 680 or figure.width * _SCREEN
        alt = markup.plain(figure.caption, icons=False)
        try:
            if figure.card:
                face = self.context.cards.face(figure.card, figure.side, self.at)
                image = self.pictures.tag(
                    self.pictures.card(face, pixels * _SHARPNESS), alt or figure.card, "card"
                )
            else:
                image = (
                    self.pictures.tag(self.pictures.art(figure.art, pixels * _SHARPNESS), alt)
                    if figure.art
                    else _NOTHING
                )
        except CardwrightError:
            image = _NOTHING
        caption = _tag("figcaption", self._words(figure.caption)) if figure.caption else _NOTHING
        width = f"{figure.share:.0%}" if figure.share else f"{pixels:.0f}px"
        return _tag("figure", image + caption, style=f"--width: {width}")

    def _rows(self, table: elements.Table) -> Iterator[Markup]:
        for index, row in enumerate(table.rows):
            name = "td" if index else "th"
            cells = [
                _tag(name, self._words(words, "ink" if index else "white"), class_=side)
                for words, side in zip(row, table.sides, strict=True)
            ]
            if table.cards:
                key = table.cards[index - 1] if index else ""
                image = (
                    self.pictures.tag(
                        self.pictures.card(self.context.cards.face(key, "front", self.at), 100), "", "card"
                    )
                    if key
                    else _NOTHING
                )
                cells.insert(0, _tag(name, image, class_="shown"))
            yield _tag("tr", cells)

    def _layout_item(self, item: elements.LayoutItem) -> Markup:
        """Rows of cards flow to the screen's width. Any other item is a picture, as it is printed."""
        width = self.setter.width if item.wide else self.setter.column
        settings = self.setter.set(Block(item.spec), width)
        if item.spec.get("part") == "cards":
            cells = (cell for setting in settings for cell in setting.node.children)
            return _tag("div", map(self._card_cell, cells), class_="cards")
        return _NOTHING.join(_tag("div", self._drawn(setting), class_="drawn") for setting in settings)

    def _card_cell(self, cell: Node) -> Markup:
        words = [node.text for node in _nodes(cell) if node.text]
        alt = markup.plain(" ".join(words), icons=False)
        images = [
            self.pictures.tag(self.pictures.card(node.figure, 380), alt, "card")
            for node in _nodes(cell)
            if node.figure
        ]
        return _tag("figure", [*images, _tag("figcaption", self._words(" ".join(words)))])

    def _drawn(self, setting: Setting) -> Markup:
        least = self.setter.height * 0.7 if setting.node.keys.grow else 1
        height = min(max(setting.height, least), self.setter.height)
        size = Size(setting.room[0] + 2 * _EDGE, height + 2 * _EDGE)
        face = Face(size, "rectangle", tuple(setting.marks(_EDGE, _EDGE, height)))
        alt = " ".join(markup.plain(node.text, icons=False) for node in _nodes(setting.node) if node.text)
        pixels = size.width * _SCREEN
        return self.pictures.tag(
            self.pictures.clear(face, pixels * _SHARPNESS), alt, style=f"--width: {pixels:.0f}px"
        )

    def _node_words(self, node: Node, color: str) -> Markup:
        parts = (
            self._icon(n.keys.icon, color) if n.kind == "icon" else self._words(n.text) for n in _nodes(node)
        )
        return Markup(" ").join(filter(None, parts))

    def _icon(
        self, name: str, color: str, kind: str = "icon", pixels: int = 56, tint: bool = False
    ) -> Markup:
        try:
            art = self.context.resources.icons.find(name, self.at)
        except CardwrightError:
            return Markup.escape(f"{{{name}}}")
        picture = self.pictures.art(art, pixels * art.width / art.height, self._color(color), tint)
        return self.pictures.tag(picture, Path(name.rpartition(":")[2]).stem, kind)

    def _words(self, words: str, ink: str = "ink") -> Markup:
        parts = []
        for target, spans in groupby(markup.spans(words), lambda span: span.link):
            inner = _NOTHING.join(self._span(span, ink) for span in spans)
            parts.append(_tag("a", inner, href=target) if target else inner)
        return _NOTHING.join(parts)

    def _span(self, span: markup.Span, ink: str) -> Markup:
        if span.icon:
            return self._icon(span.text, span.color or ink, tint=bool(span.color))
        text = Markup("<br>").join(span.text.split("\n"))
        text = _tag("strong", text) if span.bold else text
        text = _tag("em", text) if span.italic else text
        return _tag("span", text, style=f"color: {self._readable(span.color)}") if span.color else text


def _nodes(node: Node) -> Iterator[Node]:
    yield node
    for child in node.children:
        yield from _nodes(child)
