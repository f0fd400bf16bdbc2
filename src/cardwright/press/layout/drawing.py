"""One game's layouts, fonts and art, and the drawing of a layout's item with them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import Literal

from cardwright.core.files import SHIPPED_LAYOUTS
from cardwright.core.problems import CardwrightError, Place, Problem, Problems, fault, forgiven, quote
from cardwright.core.units import INCH, Size, parse_size
from cardwright.core.values import show
from cardwright.expressions import markup
from cardwright.expressions.compiler import Scope
from cardwright.game.model import Card, Game
from cardwright.press.art_files import ArtFiles, is_file_name
from cardwright.press.covered_words import CoveredWords
from cardwright.press.graphics.art import Art, unusable
from cardwright.press.graphics.colors import parse_color
from cardwright.press.graphics.icons import Icons
from cardwright.press.graphics.paths import rectangle
from cardwright.press.graphics.svg.surroundings import Surroundings
from cardwright.press.graphics.svg.trial import tried
from cardwright.press.layout.arrange import Placed
from cardwright.press.layout.keys import Keys
from cardwright.press.layout.load import load_layout
from cardwright.press.layout.nodes import FLOWS, Node
from cardwright.press.layout.paint import Painter
from cardwright.press.layout.paint_art import find_paint_art
from cardwright.press.layout.paints import Fill
from cardwright.press.layout.parser import Parser
from cardwright.press.layout.resolve import Item, Resolver
from cardwright.press.layout.running_on import RunningOn, text_to_run_on
from cardwright.press.layout.scope import LayoutScope
from cardwright.press.layout.text_flowing import Overflow, arranged, placed_in
from cardwright.press.layout.text_items import TextItems
from cardwright.press.marks import Box, Face, Mark, Picture, Shape
from cardwright.press.text.fonts import Fonts

_LOWEST_DPI = 150
_SMALLEST_IN_DRAFT = 3.5


@dataclass(frozen=True)
class Look:
    """Ways to print that need no second layout."""

    draft: bool = False
    """Print in spite of errors: each becomes a warning, and is marked on its card."""
    low_ink: bool = False
    guides: bool = False
    """Show the cut line and the safe zone."""
    run_on: Literal["", "back", "card"] = ""
    """Where text goes that is too long for its card."""


class Resources:
    def __init__(self, game: Game, problems: Problems, look: Look) -> None:
        self.game, self.problems, self.look = game, problems, look
        self.fonts = Fonts(game)
        around = Surroundings(
            game.folder, self.fonts, lambda problem: self.warn_once(problem.message, problem)
        )
        self.art_files = ArtFiles(around)
        self.icons = Icons(game, self.art_files)
        self.names = LayoutScope(self.icons, look.low_ink, problems, self.report)
        self.faults: dict[Card, list[Problem]] = {}
        """The errors that a draft has printed through on each card."""
        self._resolvers: dict[tuple[str, Size], Resolver] = {}
        self._said: set[object] = set()
        self.covered = CoveredWords()
        self.texts = TextItems(game, self.fonts, self.icons, self.report)

    def resolver(self, named: str, size: Size, at: Place) -> Resolver:
        if (named, size) not in self._resolvers:
            mistakes = Problems()
            layout, scale = load_layout(named, self.game.folder, at, mistakes), 1.0
            if "scales-from" in layout.spec:
                try:
                    drawn = parse_size(layout.spec["scales-from"])
                except ValueError as error:
                    mistakes.error(layout.spec.place("scales-from"), "layout", str(error))
                    drawn = size
                ours, theirs = sorted((size.width, size.height)), sorted((drawn.width, drawn.height))
                scale = min(ours[0] / theirs[0], ours[1] / theirs[1])
            parser = Parser(scale, self.game.colors, INCH / layout.spec.get("dpi", 300))
            self._resolvers[named, size] = Resolver(layout, parser, mistakes)
        return self._resolvers[named, size]

    def report(self, error: CardwrightError, card: Card | None = None) -> None:
        """Note each problem. A layout's mistake is told once, with the first card that met it."""
        for problem in error.problems:
            problem = forgiven(problem) if self.look.draft else problem
            if card and problem.forgiven:
                self.faults.setdefault(card, []).append(problem)
            if (problem.at, problem.message) not in self._said:
                self._said.add((problem.at, problem.message))
                if card and f" of {card.name}:" not in problem.message and problem.code != "bad-font":
                    problem = replace(problem, message=f"on the card {quote(card.name)}, {problem.message}")
                self.problems.extend([problem])

    def warn_once(self, subject: object, problem: Problem) -> None:
        if subject not in self._said:
            self._said.add(subject)
            self.problems.extend([problem])


class Drawing:
    """The making of one face or page."""

    def __init__(
        self,
        resources: Resources,
        resolver: Resolver,
        painter: Painter,
        bases: tuple[Path, ...],
        card: Card | None = None,
        figure: Callable[[str, str, Place], Face] | None = None,
    ) -> None:
        self.resources, self.resolver, self.painter = resources, resolver, painter
        self.bases, self.card, self.figure = bases, card, figure
        self.overflowing: list[Box] = []
        self.art_dpi: list[tuple[Path, float]] = []
        """The resolution of each picture of pixels that has been drawn."""
        self.source: Place | None = None
        """The block of a document that is being drawn."""

    def nodes(self, item: Item, scope: Scope) -> list[Node]:
        if self.resolver.mistakes:
            self.resources.report(CardwrightError(self.resolver.mistakes))
        try:
            return self._furnished(self.resolver.resolve(item, scope, self._report), item.needed)
        except CardwrightError as error:
            self._report(error)
            return []

    def _report(self, error: CardwrightError) -> None:
        """What trips up a built-in layout is to be mended in the card or block that it was given."""
        given = self.card.at if self.card else self.source or Place(self.resources.game.source)
        moved = (
            replace(problem, at=given)
            if problem.at.file and problem.at.file.parent == SHIPPED_LAYOUTS
            else problem
            for problem in error.problems
        )
        self.resources.report(CardwrightError(moved), self.card)

    def marks(self, node: Node, box: Box, room: tuple[float, float]) -> list[Mark]:
        return self._painted(*arranged(node, box, room, self.painter.outline))

    def fronts(self, node: Node, box: Box) -> tuple[list[list[Mark]], bool]:
        """A card's front and the faces that its text runs on to, and whether those take its back too."""
        assert self.card
        arrange = partial(arranged, node, box, box[2:], self.painter.outline)
        faces, on_back = [arrange()], False
        asked = self.resources.look.run_on or self.resources.game.spec.get("typography", {}).get("run-on")
        if text := text_to_run_on(faces[0][1], bool(asked)):
            on_back = (text.keys.run_on or asked) == "back" and not self.card.fields.get("back")
            running = RunningOn(node, text, arrange, self.resources.texts.run_on_marks(text, self.card))
            faces = running.faces(2 if on_back else 1) or [arrange()]
        if self.resources.look.draft and len(faces) == 1 and faces[0][1]:
            # Small print can still be read at the table, and words that are cut off cannot.
            _let_shrink(node)
            faces = [(arrange()[0], faces[0][1])]
        return [self._painted(*face) for face in faces], on_back

    def _painted(self, placed: Placed, over: list[Overflow]) -> list[Mark]:
        self.overflowing = []
        for item, amount in over:
            self._overflow(item, amount)
        marks, art_dpi = self.painter.painted(placed)
        marks = tried(marks, self._undrawable)
        self.art_dpi += art_dpi
        for file, dpi in art_dpi:
            if dpi < _LOWEST_DPI:
                whose = f" on {quote(self.card.name)}" if self.card else ""
                message = (
                    f"{quote(file.name)} prints at {dpi:.0f} dpi{whose}, and will look blurred. 300 is sharp."
                )
                at = self._place(file.stem, Place(file))
                self.resources.warn_once(file, Problem(at, "warning", "low-resolution", message))
        return marks + [Shape(rectangle(box), None, (1, 0, 0, 1), 1.5, (4, 3)) for box in self.overflowing]

    def check_covered(self, face: Face) -> None:
        """Warn of the card's words that something on `face` hides."""
        if self.card and not self.overflowing and (words := self.resources.covered.on(face)):
            message = (
                f"something is drawn over {quote(' '.join(words))}. Move one of them, or add "
                "`push-text: 1mm` to the item on top, so that the text flows round it."
            )
            at = self._place(max(words, key=len), self.card.at)
            self._report(CardwrightError([Problem(at, "warning", "covered-text", message)]))

    def _undrawable(self, picture: Picture, why: str) -> Mark:
        self._report(unusable(picture.file, why, self._place(picture.file.stem, Place(picture.file))))
        return Shape(rectangle(picture.box), (0.9, 0.9, 0.9, 1), (0.5, 0.5, 0.5, 1), 0.75, (3, 3))

    def _furnished(self, nodes: list[Node], needed: bool = False) -> list[Node]:
        """The nodes with their words, art and figures found. One that fails is reported and left out."""
        kept = []
        for node in nodes:
            try:
                if node.children:
                    node.children = self._furnished(node.children)
                self._furnish(node)
                if node.children or needed or node.kind not in FLOWS:
                    kept.append(node)
            except CardwrightError as error:
                self._report(error)
                if node.kind == "picture":
                    kept.append(self._placeholder(node, error.problems[0].code == "bad-art"))
        return kept

    def _furnish(self, node: Node) -> None:
        keys, at = node.keys, node.at
        if keys.mask or keys.pattern or (keys.fill and keys.fill.picture):
            find_paint_art(node, self.resources.icons, self.bases, self._place, self._report)
        if node.kind == "text":
            if not node.text.isascii():  # Icons and colours are marked with letters beyond it.
                node.text = self._drawable(node.text, at)
            for problem in self.resources.texts.measure(node, self.card, self._place):
                self._report(CardwrightError([problem]))
        elif node.kind == "picture":
            self._find_picture(node, self._place(keys.picture, at))
        elif node.kind == "icon":
            node.art = self._icon(keys.icon, at)
        elif node.kind == "card":
            if self.figure is None:
                raise fault(at, "layout", "a card cannot be shown here. Use a picture.")
            node.figure = self.figure(keys.card, keys.side, at)

    def _find_picture(self, node: Node, at: Place) -> None:
        name = node.keys.picture
        try:
            node.art = self.resources.art_files.find(name, self.bases, at)
        except CardwrightError as error:
            missing = error.problems[0].code == "missing-art" and not is_file_name(name) and "/" not in name
            if not (icon := missing and self.resources.names.icon_named(name.strip())):
                raise
            node.art, node.keys = self._icon(icon, at), replace(node.keys, fit="fit")

    def _icon(self, name: str, at: Place) -> Art:
        return self.resources.icons.find(name, self._icon_place(name, at))

    def _icon_place(self, name: str, at: Place) -> Place:
        return at if self.resources.icons.has(name) else self._place(f"{{{name}}}", self._place(name, at))

    def _drawable(self, text: str, at: Place) -> str:
        """Report each unknown icon and colour, and return the text without them, so that no word is lost."""
        for name in dict.fromkeys(markup.icons(text)):
            try:
                self.resources.texts.icon(name, self._icon_place(name, at))
            except CardwrightError as error:
                self._report(error)
                text = text.replace(markup.icon(name), f"{{{name}}}")
        try:
            for color in markup.colors(text):
                parse_color(color, self.resources.game.colors)
        except ValueError as error:
            self._report(fault(self._place("tint(", at), "bad-value", str(error)))
            return markup.without_colors(text)
        return text

    def _placeholder(self, picture: Node, is_there: bool) -> Node:
        """A labelled box where a picture is not drawn yet."""
        keys = Keys(size=8.0, min_size=2.0, align="center", valign="middle", grow=1)
        why, name = "Cannot be used" if is_there else "Missing", PureWindowsPath(picture.keys.picture).name
        label = Node("text", keys, [], picture.spec, picture.at, f"{why}: {name}"[:60])
        if self.resources.texts.measure(label, None, self._place):
            label.text = why if is_there else "Missing picture"
            self.resources.texts.measure(label, None, self._place)
        pale, grey = (0.95, 0.95, 0.95, 1), (0.5, 0.5, 0.5, 1)
        box = replace(picture.keys, fill=Fill((pale,)), stroke=grey, stroke_width=0.75, dash=(3, 3))
        return Node("stack", box, [label], picture.spec, picture.at)

    def _overflow(self, placed: Placed, amount: str) -> None:
        if self.resolver.mistakes.failed:
            return  # A length that was left out may be the cause.
        self.overflowing.append(placed.box)
        longest = max(
            (item for item in placed_in(placed) if item.block),
            key=lambda text: len(text.node.text),
            default=None,
        )
        at, message = placed.node.spec.at, f"this is {amount} for its box. Give it more room."
        if longest and longest.block:
            words = markup.plain(longest.node.text)
            at = self._place(words.split("\n")[-1][:12], self.card.at if self.card else at)
            goes_on = (
                "let it run on with --run-on back, " if self.card and longest.node.keys.lines > 1 else ""
            )
            message = (
                f"the text {quote(words)} is {amount} for its box, even at its smallest size of "
                f"{longest.block.size:.3g} pt. Shorten it, give it more room, {goes_on}"
                "or print anyway with --draft."
            )
        self._report(fault(at, "overflow", message))

    def _place(self, typed: str, otherwise: Place) -> Place:
        """The card's cell in which `typed` was typed, since that is where a designer would mend it."""
        if self.card is None:
            return otherwise
        cells = [(len(show(value)), key) for key, value in self.card.fields.items() if typed in show(value)]
        return self.card.place(max(cells)[1]) if cells else otherwise


def _let_shrink(root: Node) -> None:
    root.forget_sizes()
    for node in root.descendants():
        if node.kind == "text":
            smallest = min(_SMALLEST_IN_DRAFT, node.keys.min_size or node.keys.size)
            node.keys = replace(node.keys, min_size=smallest)
