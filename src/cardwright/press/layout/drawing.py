"""The drawing of a layout's item: resolved, furnished, arranged and painted, with a word on what is wrong."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from pathlib import Path

from cardwright.core.messages import quote
from cardwright.core.problems import CardwrightError, Place, Problem, fault
from cardwright.expressions import markup
from cardwright.expressions.compiler import Scope
from cardwright.game.model import Card
from cardwright.press.covered_words import white_on_white
from cardwright.press.graphics.art import unusable
from cardwright.press.graphics.paths import rectangle
from cardwright.press.graphics.svg.trial import tried
from cardwright.press.layout.arrange import Placed
from cardwright.press.layout.blame import Blame
from cardwright.press.layout.furnishing import FindFace, Furnisher
from cardwright.press.layout.nodes import Node
from cardwright.press.layout.paint import Painter
from cardwright.press.layout.resolve import Item, Resolver
from cardwright.press.layout.resources import Resources
from cardwright.press.layout.running_on import RunningOn, text_to_run_on
from cardwright.press.layout.text_flowing import Overflow, arranged
from cardwright.press.marks import Box, Face, Mark, Picture, Shape

_LOWEST_DPI = 150
_SMALLEST_IN_DRAFT = 3.5


class Drawing:
    """The making of one face or page."""

    def __init__(
        self,
        resources: Resources,
        resolver: Resolver,
        painter: Painter,
        bases: tuple[Path, ...],
        card: Card | None = None,
        figure: FindFace | None = None,
    ) -> None:
        self.resources, self.resolver, self.painter = resources, resolver, painter
        self.card, self.blame = card, Blame(resources, card)
        self._furnisher = Furnisher(self.blame, bases, figure)
        self.overflowing: list[Box] = []
        self.art_dpi: list[tuple[Path, float]] = []
        """The resolution of each picture of pixels that has been drawn."""

    def nodes(self, item: Item, scope: Scope) -> list[Node]:
        if self.resolver.mistakes:
            self.resources.report(CardwrightError(self.resolver.mistakes))
        try:
            nodes = self.resolver.resolve(item, scope, self.blame.report)
            return self._furnisher.furnished(nodes, item.needed)
        except CardwrightError as error:
            self.blame.report(error)
            return []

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
                at = self.blame.place(file.stem, Place(file))
                self.resources.warn_once(file, Problem(at, "warning", "low-resolution", message))
        return marks + [Shape(rectangle(box), None, (1, 0, 0, 1), 1.5, (4, 3)) for box in self.overflowing]

    def check_covered(self, face: Face) -> None:
        """Warn of the card's words that cannot be seen on `face`."""
        if self.card and (unseen := white_on_white(face)):
            message = (
                f"{quote(unseen)} is white on white. Give the layout a `background`, or the text a `color`. "
                "If the background comes from a column, check that this card has a value in it."
            )
            at = self.blame.place(unseen, self.card.at)
            self.blame.report(CardwrightError([Problem(at, "warning", "white-text", message)]))
        if self.card and not self.overflowing and (words := self.resources.covered.on(face)):
            message = (
                f"something is drawn over {quote(' '.join(words))}. Move one of them, or add "
                "`push-text: 1mm` to the item on top, so that the text flows round it."
            )
            at = self.blame.place(max(words, key=len), self.card.at)
            self.blame.report(CardwrightError([Problem(at, "warning", "covered-text", message)]))

    def _undrawable(self, picture: Picture, why: str) -> Mark:
        self.blame.report(
            unusable(picture.file, why, self.blame.place(picture.file.stem, Place(picture.file)))
        )
        return Shape(rectangle(picture.box), (0.9, 0.9, 0.9, 1), (0.5, 0.5, 0.5, 1), 0.75, (3, 3))

    def _overflow(self, placed: Placed, amount: str) -> None:
        if self.resolver.mistakes.failed:
            return  # A length that was left out may be the cause.
        self.overflowing.append(placed.box)
        longest = max(placed.texts(), key=lambda text: len(text.node.text), default=None)
        at, message = placed.node.spec.at, f"this is {amount} for its box. Give it more room."
        if longest and longest.block:
            words = markup.plain(longest.node.text)
            at = self.blame.place(words.split("\n")[-1][:12], self.card.at if self.card else at)
            goes_on = (
                "let it run on with --run-on back, " if self.card and longest.node.keys.lines > 1 else ""
            )
            message = (
                f"the text {quote(words)} is {amount} for its box, even at its smallest size of "
                f"{longest.block.size:.3g} pt. Shorten it, give it more room, {goes_on}"
                "or print anyway with --draft."
            )
        self.blame.report(fault(at, "overflow", message))


def _let_shrink(root: Node) -> None:
    root.forget_sizes()
    for node in root.descendants():
        if node.kind == "text":
            smallest = min(_SMALLEST_IN_DRAFT, node.keys.min_size or node.keys.size)
            node.keys = replace(node.keys, min_size=smallest)
