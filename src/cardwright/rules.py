"""All that a game's rules.py needs. See docs/rules.md."""

from cardwright.deck.model import Card, Effect, Game
from cardwright.referee.pieces import Hand, Pile
from cardwright.referee.requests import TABLE, Move, Request, Steps
from cardwright.referee.table import BadSetting, Board, Objection, Race, Rules, Verb

__all__ = [
    "TABLE",
    "BadSetting",
    "Board",
    "Card",
    "Effect",
    "Game",
    "Hand",
    "Move",
    "Objection",
    "Pile",
    "Race",
    "Request",
    "Rules",
    "Steps",
    "Verb",
]
