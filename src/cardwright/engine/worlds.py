"""Games that a seat can imagine: the same as the real one in all that it knows, and by chance in the rest."""

from __future__ import annotations

from collections.abc import Mapping
from random import Random
from typing import Any

from cardwright.core.problems import CardwrightError
from cardwright.engine import memory
from cardwright.engine.match import Match, NoCheckpoints
from cardwright.engine.picks import Pick
from cardwright.engine.pieces import Pile, RulesError
from cardwright.engine.requests import Deal, Request
from cardwright.engine.rules import Rules
from cardwright.engine.together import Batch, Switch
from cardwright.engine.zone_rules import ZoneRules
from cardwright.game.model import Card

_TRIES = 300


def imagine(match: Match, random: Random) -> Match:
    """A match of its own that asks the same player the same, with all that is hidden from them dealt anew.

    It keeps no checkpoints. Whoever has chosen at the same time is yet to choose in it.
    """
    if match.checkpoint is None:
        raise NoCheckpoints
    for _ in range(_TRIES):
        try:
            if world := _replay(match, random, _new_hands(match, random)):
                return world
        except (CardwrightError, RulesError):
            # This turn could not have been played so far with those hands.
            continue
    return _dealt_late(match, random)


def table_seen_by(match: Match, seat: int) -> Rules:
    """A copy of the table in which hands hide what this seat does not know, and zones hold guesses for it."""
    table = match.table.copy()
    for other, hand in enumerate(table.hands):
        if other != seat:
            hand.hide()
    if isinstance(table, ZoneRules):
        memory.redeal(table.all_zones(), seat, Random(0))
    return table


def _new_hands(match: Match, random: Random) -> dict[int, Card]:
    """Another card for each one dealt face down into another player's `Hand`, by the deal's number."""
    assert match.request
    dealt: dict[Pile, dict[int, Card]] = {}
    for seat, hand in enumerate(match.table.hands):
        for number, card, pile in hand.dealt() if seat != match.request.seat else ():
            dealt.setdefault(pile, {})[number] = card
    new: dict[int, Card] = {}
    for pile, held in dealt.items():
        cards = [*held.values(), *(card for card in pile.unseen for _ in range(pile.count(card)))]
        cards.sort(key=lambda card: (card.deck, card.number))
        new.update(zip(held, random.sample(cards, len(held)), strict=True))
    return new


def _replay(match: Match, random: Random, hands: Mapping[int, Card] | None) -> Match | None:
    """This turn again, with other hands and other secret choices; None if it then asks something else."""
    assert match.checkpoint and match.request
    asked, table = match.request, match.checkpoint.copy()
    if hands:
        for hand in table.hands:
            hand.put_back(hands)
        for hand in table.hands:
            hand.take_again(hands)
    world, answers = Match(table, checkpoints=False), match.played.answers
    sealed = next(
        (index for index, (request, _) in enumerate(answers) if request is asked.batch), len(answers)
    )
    for request, answer in answers[:sealed]:
        if not _same_question(world.request, request):
            return None
        assert world.request
        if hands is None:
            pass
        elif isinstance(request, Deal):
            answer = hands.get(request.number, answer)
        elif _is_secret_word(request, asked.seat, answer):
            answer = world.request.pick(random)
        elif not request.chance and type(answer) is not Switch and answer not in world.request.options:
            return None
        world.answer(answer)
    if isinstance(table, ZoneRules):
        memory.redeal(table.all_zones(), asked.seat, random)
    if asked.batch:
        world.answer(None)
        own = [
            answer
            for r, answer in answers[sealed + 1 :]
            if r.seat == asked.seat and type(answer) is not Switch
        ]
        for answer in own:
            world.switch(asked.seat)
            world.answer(answer)
        world.switch(asked.seat)
    if isinstance(table, ZoneRules):
        table.watched = False
    same = (
        world.request
        and _same_question(world.request, asked)
        and {*world.request.options} == {*asked.options}
    )
    return world if same else None


def _dealt_late(match: Match, random: Random) -> Match:
    """For a turn that hardly any deal fits: play it as it was, and only then change the hands."""
    world = _replay(match, random, None)
    assert world and world.request
    for seat, hand in enumerate(world.table.hands):
        if seat != world.request.seat:
            hand.hide()
    for hand in world.table.hands:
        hand.guess(random)
    return world


def _same_question(one: Request | None, other: Request) -> bool:
    return one is not None and (one.seat, one.verb, one.chance) == (other.seat, other.verb, other.chance)


def _is_secret_word(request: Request, seat: int, answer: Any) -> bool:
    """A secret choice of cards needs no new answer, since the cards themselves are dealt anew."""
    is_choice = not request.chance and not isinstance(request, Pick | Batch) and type(answer) is not Switch
    return request.secret and request.seat != seat and is_choice
