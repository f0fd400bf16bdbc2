"""All that a game's rules.py needs. See docs/rules.md."""

from cardwright.engine.pieces import Hand, Pile
from cardwright.engine.requests import TABLE, Move, Request, Steps
from cardwright.engine.rules import BadSetting, Board, Objection, Race, Rules, Verb
from cardwright.game.model import Card, Effect, Game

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
