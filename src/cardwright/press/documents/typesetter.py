"""A document's blocks to pages. A page is a face, so it is printed and imposed like any other."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from cardwright.core.problems import CardwrightError, Place, Problems, fault
from cardwright.core.units import MM, Size
from cardwright.expressions import markup
from cardwright.expressions.functions import ExpressionError
from cardwright.game.documents import check_examples
from cardwright.game.model import Card, Game
from cardwright.press.compose import Composer, Look
from cardwright.press.documents.blocks import Block, Manuscript, halves
from cardwright.press.documents.pagination import Slug, paginate
from cardwright.press.graphics.icons import credit
from cardwright.press.layout.arrange import flow_box
from cardwright.press.layout.drawing import Drawing, Resources, whole_face
from cardwright.press.layout.paint import Painter
from cardwright.press.layout.resolve import Item, item_spec
from cardwright.press.marks import Face, Mark, Picture, Piece, walk

_PLAIN = Look()
_LETTER_BY_A4 = Size(210 * MM, 279.4 * MM)
_GUTTER = 7 * MM
_TWO_COLUMNS_FROM = 175 * MM


@dataclass(frozen=True)
class Bookmark:
    title: str
    level: int
    page: int
    y: float
    """Levels and pages count from 0, and y from the top of the page."""


@dataclass(frozen=True)
class Document:
    title: str
    pages: tuple[Face, ...]
    bookmarks: tuple[Bookmark, ...]


def typeset(
    game: Game,
    path: Path,
    page: Size,
    problems: Problems,
    look: Look = _PLAIN,
    composed: Sequence[Piece] = (),
) -> Document:
    """What is wrong with the document is noted in `problems`.

    `composed` are cards that the caller has made with this `look` already, and that need not be made again.
    """
    check_examples(game, problems)
    try:
        # A figure shows no guides, so cards that have them are no use.
        pieces = {} if look.guides else {piece.card: piece for piece in reversed(composed)}
        return _Typesetter(game, path, page, problems, replace(look, guides=False), pieces).document()
    except CardwrightError as error:
        problems.extend(error.problems)
        return Document(game.title, (), ())


def check_documents(game: Game, problems: Problems) -> None:
    for path in game.documents.values():
        typeset(game, path, _LETTER_BY_A4, problems)


class _Typesetter:
    def __init__(
        self, game: Game, path: Path, page: Size, problems: Problems, look: Look, pieces: dict[Card, Piece]
    ) -> None:
        self.game, self.page, self.problems = game, page, problems
        self.manuscript = Manuscript(path, problems)
        options = self.manuscript.options
        resources = Resources(game, problems, look)
        # The cards' own problems are for whoever prints the cards to report.
        self.composer, self.pieces = Composer(game, Problems(), look), pieces
        self.resolver = resources.resolver(options.get("layout", "document"), page, options.place("layout"))
        bases = tuple(dict.fromkeys((path.parent, game.folder.root, game.folder.root / "art")))
        self.is_rulebook = path == game.documents.get("rulebook")
        names = {**resources.names.of_face(page, "rectangle", bases), "rulebook": self.is_rulebook}
        self.scope = resources.names.scopes.root.child(names)
        painter = Painter(page, "rectangle", game.colors, look.low_ink)
        self.drawing = Drawing(resources, self.resolver, painter, bases, figure=self._figure)
        self.margin = min(15 * MM, page.width / 14)
        self.columns = options.get("columns", 2 if page.width >= _TWO_COLUMNS_FROM else 1)
        self.width, self.height = page.width - 2 * self.margin, page.height - 2 * self.margin - 6 * MM
        self.column_width = (self.width + _GUTTER) / self.columns - _GUTTER
        self.parts: dict[str, Item] = {}

    def document(self) -> Document:
        blocks = list(self.manuscript.blocks(self.scope))
        for index in reversed(range(len(blocks) - 1)):
            # A heading spans the columns if what it heads does.
            if blocks[index].leads and blocks[index + 1].wide:
                blocks[index] = replace(blocks[index], wide=True)
        slugs = [slug for block in blocks for slug in self._slugs(block)]
        if self.is_rulebook:
            credits = item_spec(Place(self.manuscript.path), part="credits")
            slugs += self._slugs(Block(credits, {"words": "\n".join(self._icon_credits())}))
        pages: dict[int, list[Mark]] = {0: []}
        bookmarks: list[Bookmark] = []
        for spot in paginate(slugs, self.columns, self.height):
            slug, top = spot.slug, self.margin + spot.top
            left = self.margin + spot.column * (self.column_width + _GUTTER) + slug.left
            self.drawing.source = slug.block.spec.at
            marks = self.drawing.marks(
                slug.node, (left, top, slug.width, spot.height), (slug.width, self.height)
            )
            pages.setdefault(spot.page, []).extend(marks)
            if slug.block.level:
                level = min(max(slug.block.level - 2, 0), bookmarks[-1].level + 1 if bookmarks else 0)
                bookmarks.append(
                    Bookmark(markup.plain(slug.block.values["words"], icons=False), level, spot.page, top)
                )
        title = next(
            (markup.plain(b.values["words"], icons=False) for b in blocks if b.level == 1), self.game.title
        )
        faces = (
            self._page(marks, {"page": n + 1, "pages": len(pages), "words": title})
            for n, marks in pages.items()
        )
        return Document(title, tuple(faces), tuple(bookmarks))

    def _page(self, marks: list[Mark], values: dict[str, object]) -> Face:
        """The layout's own items are what every page has, such as its number."""
        whole, self.drawing.source = (0.0, 0.0, self.page.width, self.page.height), None
        item = self.resolver.prepare(whole_face(self.resolver.layout.spec))
        nodes = self.drawing.nodes(item, self.scope.child({**values, "margin": self.margin / MM}))
        under = [mark for node in nodes for mark in self.drawing.marks(node, whole, whole[2:])]
        return Face(self.page, "rectangle", (*under, *marks))

    def _slugs(self, block: Block) -> list[Slug]:
        room = (self.width if block.wide else self.column_width, self.height)
        try:
            item = self._item(block)
        except CardwrightError as error:
            self.problems.extend(error.problems)
            return []
        head = self._slugs(replace(block.head, wide=block.wide)) if block.head else []
        slugs: list[Slug] = []
        self.drawing.source = block.spec.at
        for node in self.drawing.nodes(item, self.scope.child(block.values)):
            (left, above, width, height), below = flow_box(node, room)
            if height > self.height and (split := halves(block)):
                return [slug for half in split for slug in self._slugs(half)]
            shown = replace(block, new_page=block.new_page and not slugs)
            slugs.append(Slug(shown, node, left, width, min(height, self.height), above, below, *head[:1]))
        return slugs

    def _item(self, block: Block) -> Item:
        if not block.values:
            return self.resolver.prepare(block.spec)
        name = block.spec["part"]
        if name not in self.parts:
            self.parts[name] = self.resolver.prepare(block.spec)
        return self.parts[name]

    def _piece(self, card: Card) -> Piece:
        if card not in self.pieces:
            self.pieces[card] = self.composer.pieces(card)[0]
        return self.pieces[card]

    def _figure(self, key: str, side: str, at: Place) -> Face:
        try:
            piece = self._piece(self.composer.resources.names.scopes.card(key))
        except ExpressionError as error:
            raise fault(at, "unknown-card", str(error)) from None
        return piece.back if side == "back" else piece.front

    def _icon_credits(self) -> Iterator[str]:
        """A line for each pack from which a card, or this document, takes an icon."""
        faces = [face for piece in map(self._piece, self.game.cards) for face in (piece.front, piece.back)]
        files = {mark.file for face in faces for mark, _ in walk(face.marks) if isinstance(mark, Picture)}
        files |= self.drawing.resources.icons.files
        return (credit(file) for file in sorted(files, key=lambda file: file.name) if file.suffix == ".json")
