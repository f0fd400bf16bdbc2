"""A document's elements as HTML, on a page with its title, a menu and the credits."""

from __future__ import annotations

import base64
from collections.abc import Iterable, Iterator
from pathlib import Path

from markupsafe import Markup

from cardwright.core.problems import Place, Problems
from cardwright.expressions import markup
from cardwright.press.documents import elements
from cardwright.press.documents.blocks import part_block
from cardwright.press.documents.card_faces import CardFaces
from cardwright.press.documents.context import Context
from cardwright.press.documents.elements import Element, Heading
from cardwright.press.documents.manuscript import Manuscript, read_manuscript
from cardwright.press.documents.measuring import USUAL_PAGE, Measurer
from cardwright.press.documents.web.figures import WebFigures
from cardwright.press.documents.web.pictures import WebPictures
from cardwright.press.documents.web.words import NOTHING, WebWords, tag
from cardwright.press.graphics.colors import WHITE, lightness, mix, to_hex
from cardwright.press.layout.nodes import Node
from cardwright.press.marks import Run, walk

_PAGE = Markup(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
_STYLE = Markup(Path(__file__).with_name("page.css").read_text(encoding="utf-8"))
_LARGEST_FONT = 150_000


def web_page(path: Path, cards: CardFaces) -> str:
    """The page for a document that has been typeset without errors. Raises CardwrightError."""
    # The document's problems were reported when it was typeset.
    context = Context(path, USUAL_PAGE, cards, Problems())
    return str(_Writer(context, read_manuscript(context, on_paper=False)).page())


class _Writer:
    def __init__(self, context: Context, manuscript: Manuscript) -> None:
        self.context, self.manuscript, self.game = context, manuscript, context.game
        self.measurer, self.pictures = Measurer(context, manuscript.options, USUAL_PAGE), WebPictures()
        self.words, self.at = WebWords(context, self.pictures), Place(context.path)
        self.figures = WebFigures(self.words, self.measurer)

    def page(self) -> Markup:
        body = list(self.manuscript.elements)
        first = body[0] if body else None
        title = first if isinstance(first, Heading) and first.level == 1 else None
        main = self._elements(body[1:] if title else body)
        header, credits = self._header(title), self._credits() if self.context.is_rulebook else ""
        return _PAGE.format(
            language=self.context.resources.texts.language or "en",
            title=self.manuscript.title,
            style=self._font() + self._colors() + _STYLE + self.pictures.style(),
            header=header,
            menu=self._menu(),
            main=main,
            credits=credits,
        )

    def _colors(self) -> Markup:
        primary, accent = self.words.color("primary"), self.words.color("accent")
        colors = {
            "ink": self.words.readable("ink"),
            "primary": self.words.readable("primary"),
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
        items = self.measurer.measure(part_block("heading", self.at, words="Aa"), self.measurer.width)
        marks = tuple(mark for item in items for mark in item.marks(0, 0))
        file = next((mark.font for mark, _ in walk(marks) if isinstance(mark, Run)), None)
        if file is None or file.stat().st_size > _LARGEST_FONT:
            return NOTHING
        rule = Markup(
            "@font-face {{ font-family: Title; font-weight: 700; src: url(data:font/ttf;base64,{}); }}\n"
        )
        return rule.format(base64.b64encode(file.read_bytes()).decode())

    def _header(self, title: Heading | None) -> Markup:
        game, parts = self.game, []
        if title and game.title not in title.words:
            parts.append(tag("p", self.words.html(game.title), class_="game"))
        parts.append(
            tag("h1", self.words.html(title.words if title else game.title), id=title and title.anchor)
        )
        if self.context.is_rulebook and game.spec.get("tagline"):
            parts.append(tag("p", self.words.html(game.spec["tagline"]), class_="tagline"))
        if self.context.is_rulebook:
            for item in self.measurer.measure(part_block("facts", self.at), self.measurer.width):
                facts = (self._fact(fact) for fact in item.node.children)
                parts.append(tag("ul", (tag("li", fact) for fact in facts), class_="facts"))
        cover = self.manuscript.options.get("cover")
        name, files = cover if isinstance(cover, str) else "art/cover", self.context.resources.art_files
        if files.locate(name, self.context.bases, self.at):
            parts.append(
                self.pictures.tag(
                    self.pictures.art(files.find(name, self.context.bases, self.at), 1000), "", "cover"
                )
            )
        return NOTHING.join(parts)

    def _menu(self) -> Markup:
        """The contents, at hand wherever the reader has got to."""
        if len(elements.contents(self.manuscript.elements)) < 3:
            return NOTHING
        # It shows while it is the address's target, so following any link in it closes it, with no script.
        menu = Markup(
            '<a class="menu" href="#!contents" aria-label="{label}">☰</a>'
            '<nav id="!contents"><a class="menu" href="#!" aria-label="×">×</a>{links}</nav>'
        )
        return menu.format(label=self.game.words.get("Contents", "Contents"), links=self._contents())

    def _contents(self) -> Markup:
        links = (
            tag(
                "li",
                tag("a", self.words.html(markup.plain(h.words, icons=False)), href=f"#{h.anchor}"),
                class_="sub" * depth,
            )
            for h, depth in elements.contents(self.manuscript.elements)
        )
        return tag("ul", links, class_="contents")

    def _credits(self) -> Markup:
        lines = "\n".join(self.context.cards.icon_credits(self.context.resources.icons.files))
        items = self.measurer.measure(part_block("credits", self.at, words=lines), self.measurer.width)
        return NOTHING.join(
            tag("p", self.words.html(text.node.text)) for item in items for text in item.texts()
        )

    def _elements(self, found: Iterable[Element]) -> Markup:
        return Markup("\n").join(map(self._element, found))

    def _element(self, element: Element) -> Markup:
        match element:
            case Heading(level=level):
                return tag(f"h{level}", self.words.html(element.words), id=element.anchor)
            case elements.Paragraph(words=words, picture=picture):
                beside = self.words.icon(picture, "ink", "beside", 160) if picture else NOTHING
                text = tag("span", self.words.html(words, keywords=True))
                return tag("p", beside + text, class_="pictured" * bool(picture))
            case elements.Listing(items=items, start=start):
                entries = (tag("li", self._elements(item)) for item in items)
                return tag("ul", entries) if start is None else tag("ol", entries, start=str(start))
            case elements.Callout(kind=kind, title=title):
                heading = tag("p", self.words.html(title), class_="title") if title else NOTHING
                return tag(
                    "aside" if kind else "blockquote", heading + self._elements(element.elements), class_=kind
                )
            case elements.Figures(figures=figures, place=place):
                return tag("div", map(self.figures.figure, figures), class_=f"figures {place}")
            case elements.Table():
                return tag("div", tag("table", self._rows(element)), class_="table")
            case elements.Example(lines=lines):
                return tag("pre", Markup("\n").join(map(self.words.html, lines)))
            case elements.LayoutItem():
                return self.figures.layout_item(element)
        return {"rule": Markup("<hr>"), "contents": self._contents()}.get(element.kind, NOTHING)

    def _rows(self, table: elements.Table) -> Iterator[Markup]:
        shown = [NOTHING, *self.figures.thumbnails(table.cards)]
        for index, row in enumerate(table.rows):
            name, ink = ("td", "ink") if index else ("th", "white")
            cells = [tag(name, shown[index], class_="shown")] if table.cards else []
            for words, side in zip(row, table.sides, strict=True):
                cells.append(tag(name, self.words.html(words, ink, keywords=index > 0), class_=side))
            yield tag("tr", cells)

    def _fact(self, fact: Node) -> Markup:
        parts = (markup.icon(node.keys.icon) or node.text for node in fact.descendants())
        return self.words.html(" ".join(parts).strip(), "white")
