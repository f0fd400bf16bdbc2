"""What all of a game's faces are drawn with: its layouts, fonts and art, and the way to print them."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

from cardwright.core.messages import quote
from cardwright.core.problems import CardwrightError, Place, Problem, Problems, forgiven
from cardwright.core.units import INCH, Size, parse_size
from cardwright.game.model import Card, Game
from cardwright.press.covered_words import CoveredWords
from cardwright.press.graphics.art_files import ArtFiles
from cardwright.press.graphics.icons import Icons
from cardwright.press.graphics.svg.surroundings import Surroundings
from cardwright.press.layout.load import load_layout
from cardwright.press.layout.parser import Parser
from cardwright.press.layout.resolve import Resolver
from cardwright.press.layout.scope import LayoutScope
from cardwright.press.layout.text_items import TextItems
from cardwright.press.text.fonts import Fonts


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
