"""One game between bots, and what the lab notes about it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from cardwright.engine.match import LONGEST_GAME, Bot, Match, random_bot
from cardwright.engine.requests import Request
from cardwright.engine.rules import Ending
from cardwright.game.model import Card
from cardwright.lab.effects import Lottery, Picks


class GameRecord(NamedTuple):
    ending: Ending
    turns: int
    picks: Picks
    chosen: Sequence[Card] = ()
    """The cards that a bot picked with a reason, or had to pick."""
    reasoned: bool = False
    """Whether there was a choice among cards that luck did not make."""


def lottery_of(request: Request) -> Lottery:
    weights = request.weights if request.pile is None else request.pile.copies
    options = tuple(request.options)
    if not weights and len(set(options)) < len(options):
        options, weights = zip(*Counter(options).items(), strict=True)
    return Lottery(request.verb, request.seat, options, tuple(weights) if weights else None)


def play(match: Match, bots: Sequence[Bot], random: Random, whims: float = 0) -> GameRecord:
    """Play to the end. `whims` is the share of the bots' choices among cards that luck makes for them."""
    picks: Picks = {}
    chosen: list[Card] = []
    reasoned = False
    for _ in range(LONGEST_GAME):
        if (request := match.request) is None:
            assert match.table.ending
            return GameRecord(match.table.ending, match.table.turns, picks, chosen, reasoned)
        if request.chance:
            if type(answer := request.pick(random)) is Card:
                picks.setdefault(lottery_of(request), []).append(answer)
        else:
            bot = bots[request.seat]
            answer = bot(match, random) if len(request.options) > 1 else request.options[0]
            verb, card = request.move(answer) if answer is not None else ("", None)
            if type(card) is Card:
                rivals = _cards_for(request, verb)
                whim = whims and random.random() < whims
                if whim:
                    card = random.choice(list(rivals))
                    answer = rivals[card]
                if len(rivals) > 1 and (whim or bot is random_bot):
                    picks.setdefault(Lottery(verb, request.seat, tuple(rivals), None), []).append(card)
                else:
                    chosen.append(card)
                    reasoned |= len(rivals) > 1
        match.answer(answer)
    raise match.endless(len(match.played.answers) > LONGEST_GAME // 2)


def _cards_for(request: Request, verb: str) -> dict[Card, Any]:
    """The cards that this verb may be done with, each with the answer that does it."""
    moves = ((request.move(option), option) for option in request.options if option is not None)
    return {move.value: option for move, option in moves if move.verb == verb and type(move.value) is Card}
