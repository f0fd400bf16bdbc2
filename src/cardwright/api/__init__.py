"""One function for each command; the only place where the stages meet."""

from cardwright.api.games import Selection, Source
from cardwright.deck.cardlist import Reading
from cardwright.deck.model import Card, Deck, Effect, Game
from cardwright.deck.problems import CardwrightError, Place, Problem

__all__ = [
    "Card",
    "CardwrightError",
    "Deck",
    "Effect",
    "Game",
    "Place",
    "Problem",
    "Reading",
    "Selection",
    "Source",
]
