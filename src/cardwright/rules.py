"""All that a game's rules.py needs. See docs/rules-python.md."""

from cardwright.engine.pieces import Hand, Pile
from cardwright.engine.python_rules import function, step
from cardwright.engine.race import Race
from cardwright.engine.requests import TABLE, Move, Request, Steps
from cardwright.engine.rules import BadSetting, Board, Objection, Rules, Verb
from cardwright.engine.together import together
from cardwright.engine.zone_rules import ZoneRules
from cardwright.engine.zones import Copy, Zone
from cardwright.game.model import Card, Effect, Game

__all__ = [
    "TABLE",
    "BadSetting",
    "Board",
    "Card",
    "Copy",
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
    "Zone",
    "ZoneRules",
    "function",
    "step",
    "together",
]
