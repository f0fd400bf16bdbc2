"""Where a designer would mend what is wrong on a face: in a card's cell, a document or the layout."""

from __future__ import annotations

from dataclasses import replace

from cardwright.core.files import SHIPPED_LAYOUTS
from cardwright.core.problems import CardwrightError, Place
from cardwright.core.values import show
from cardwright.game.model import Card
from cardwright.press.layout.resources import Resources


class Blame:
    def __init__(self, resources: Resources, card: Card | None) -> None:
        self.resources, self.card = resources, card
        self.source: Place | None = None
        """The block of a document that is being drawn."""

    def report(self, error: CardwrightError) -> None:
        """What trips up a built-in layout is to be mended in the card or block that it was given."""
        given = self.card.at if self.card else self.source or Place(self.resources.game.source)
        moved = (
            replace(problem, at=given)
            if problem.at.file and problem.at.file.parent == SHIPPED_LAYOUTS
            else problem
            for problem in error.problems
        )
        self.resources.report(CardwrightError(moved), self.card)

    def place(self, typed: str, otherwise: Place) -> Place:
        """The card's cell in which `typed` was typed, since that is where a designer would mend it."""
        if self.card is None:
            return otherwise
        cells = [(len(show(value)), key) for key, value in self.card.fields.items() if typed in show(value)]
        return self.card.place(max(cells)[1]) if cells else otherwise
