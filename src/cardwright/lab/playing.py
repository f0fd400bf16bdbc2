"""One game between bots, and what the lab notes about it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import repeat
from math import floor
from random import Random
from typing import Any, NamedTuple

from cardwright.engine.match import LONGEST_GAME, Bot, Match, random_bot
from cardwright.engine.picks import card_of
from cardwright.engine.requests import Request
from cardwright.engine.rules import Ending
from cardwright.game.model import Card
from cardwright.lab.effects import Picks


class GameRecord(NamedTuple):
    ending: Ending
    turns: int
    picks: Picks
    chosen: Sequence[Card] = ()
    """The cards that a bot picked with a reason, or had to pick."""
    reasoned: bool = False
    """Whether there was a choice among cards that luck did not make."""
    lucky: Collection[str] = ()
    """The verbs of the picks that were no player's choice."""


def play(match: Match, bots: Sequence[Bot], random: Random, whims: float = 0) -> GameRecord:
    """Play to the end. `whims` is the share of the bots' choices among cards that luck makes for them."""
    picks: Picks = []
    chosen: list[Card] = []
    lucky: set[str] = set()
    weights: Sequence[float]
    card: Card | None
    reasoned, luck, give = False, random.random, match.answer
    for _ in repeat(None, LONGEST_GAME):
        if (request := match.request) is None:
            assert match.table.ending
            return GameRecord(match.table.ending, match.table.turns, picks, chosen, reasoned, lucky)
        options = request.options
        if request.chance:
            if type(answer := request.pick(random)) is Card:
                if request.pile is None:
                    options, weights = zip(*request.outcomes(), strict=True)
                else:
                    weights = request.pile.copies
                picks.append((request.verb, request.seat, options, weights, answer))
                lucky.add(request.verb)
            give(answer)
            continue
        bot, count = bots[request.seat], len(options)
        if count == 1:
            answer = options[0]
        else:
            answer = options[floor(luck() * count)] if bot is random_bot else bot(match, random)
        whim = whims and answer is not None and luck() < whims
        if type(answer) is Card and not whim and type(options[-1]) is Card:
            # The usual case: the options are plain cards, and perhaps declining.
            if count - request.optional < 2:
                chosen.append(answer)
            elif bot is random_bot:
                rivals = options[1:] if request.optional else options
                picks.append((request.verb, request.seat, rivals, None, answer))
            else:
                chosen.append(answer)
                reasoned = True
        elif answer is not None and (card := card_of((move := request.move(answer)).value)):
            answers = cards_on_offer(request, move.verb)
            if whim:
                answer = answers[card := random.choice([*answers])]
            if len(answers) > 1 and (whim or bot is random_bot):
                picks.append((move.verb, request.seat, [*answers], None, card))
            else:
                chosen.append(card)
                reasoned |= len(answers) > 1
        give(answer)
    raise match.why_endless(random, bots)


def cards_on_offer(request: Request, verb: str) -> dict[Card, Any]:
    """The cards that this verb may be done with, each with an answer that does it."""
    if request.verb:
        return {card: option for option in request.options if (card := card_of(option))}
    moves = ((request.move(option), option) for option in request.options if option is not None)
    return {card: option for move, option in moves if move.verb == verb and (card := card_of(move.value))}
