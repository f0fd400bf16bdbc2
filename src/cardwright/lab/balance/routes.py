"""How each card reaches a player, as seen in a few random games. That decides how its edge is measured."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum
from random import Random
from typing import Any

from cardwright.bots.card_numbers import key_of
from cardwright.engine.match import LONGEST_GAME
from cardwright.engine.picks import Pick, card_of
from cardwright.engine.requests import Request
from cardwright.engine.rules import Terms
from cardwright.engine.ruleset import Ruleset
from cardwright.engine.zones import Copy, Piles
from cardwright.game.model import Card
from cardwright.lab.balance.luck import Dealer
from cardwright.lab.playing import cards_on_offer

_GAMES = 40
_OFTEN = 0.25
_SWAPPED = 0.25
"""The share of a player's own deck that makes way for cards that are in no deck."""


class Route(Enum):
    BOUGHT = "bought"
    """It is on offer in every game, and a player may build a plan on it."""
    PICKED = "picked"
    """Luck puts it on offer, in a hand that is passed on or in a row, and then a player takes it."""
    DEALT = "dealt"
    """Luck gives it, from a shared pile or from a player's own deck."""


@dataclass(frozen=True)
class Routes:
    verbs: frozenset[str]
    """Those with which a player takes a card that was not theirs."""
    by_card: Mapping[str, Route]
    """A card that nobody drew or could take has none."""
    held: frozenset[str]
    """The cards that players used, however they came by them."""


def find_routes(ruleset: Ruleset, terms: Terms) -> Routes:
    watcher, random = _Watcher(ruleset), Random(0)
    for _ in range(_GAMES):
        watcher.watch(with_mixed_decks(ruleset, terms, random), random)
    verbs = frozenset(
        verb
        for verb, taken in watcher.taken.items()
        if taken > _OFTEN * watcher.chosen[verb] and watcher.kinds[verb] > _OFTEN * watcher.kinds[""]
    )
    verbs = frozenset() if ruleset.takes_decks else verbs
    routes = {}
    for card in terms.game.cards:
        offers = sum(watcher.offers[verb, card] for verb in verbs)
        if offers:
            lucky = sum(watcher.lucky_offers[verb, card] for verb in verbs) > offers / 2
            routes[key_of(card)] = Route.PICKED if lucky else Route.BOUGHT
        elif card in watcher.drawable:
            routes[key_of(card)] = Route.DEALT
    if ruleset.takes_decks:
        decks = {card.deck for card in watcher.drawable}
        routes |= {key_of(card): Route.DEALT for card in terms.game.cards if card.deck in decks}
    return Routes(verbs, routes, frozenset(map(key_of, watcher.held)))


def with_mixed_decks(ruleset: Ruleset, terms: Terms, random: Random) -> Terms:
    """Each player gets any of the decks, with a few cards swapped for those that no deck holds."""
    decks = list(terms.decks.values() or ruleset.files.ready_decks)
    if not decks:
        return terms
    listed, spare = {card for deck in decks for card in deck}, dict[str, list[Card]]()
    for card in terms.game.cards:
        spare.setdefault(card.deck, []).extend([card] * (card not in listed))
    share = min(_SWAPPED, 1 - len(listed) / len(terms.game.cards))

    def swapped(card: Card) -> Card:
        return random.choice(spare[card.deck]) if spare[card.deck] and random.random() < share else card

    mixed = {seat: tuple(map(swapped, random.choice(decks))) for seat in range(len(terms.players))}
    return replace(terms, decks=mixed)


class _Watcher:
    def __init__(self, ruleset: Ruleset) -> None:
        self.dealer = Dealer(ruleset)
        self.chosen, self.taken = Counter[str](), Counter[str]()
        """For each verb, its choices of a card, and those that made a card the chooser's."""
        self.kinds = Counter[str]()
        """The different cards in a game that each verb chose, and under no verb those that luck gave."""
        self.offers, self.lucky_offers = Counter[tuple[str, Card]](), Counter[tuple[str, Card]]()
        """In how many games a card was offered, and in how many of those luck had brought it."""
        self.drawable, self.held = set[Card](), set[Card]()

    def watch(self, terms: Terms, random: Random) -> None:
        match, dealer = self.dealer.start(terms), self.dealer
        offered, used, copies = dict[tuple[str, Card], bool](), set[tuple[str, int, Card]](), []
        came, counted, moved = set[tuple[int, Card]](), 0, set[Copy]()
        for _ in range(LONGEST_GAME):
            if (request := match.request) is None:
                break
            answer = request.pick(random)
            if request.chance:
                dealer.note(match, request, answer)
            elif answer is not None and (card := card_of((move := request.move(answer)).value)):
                came.update((seat, card) for seat, cards, _ in dealer.draws[counted:] for card in cards)
                counted, seat = len(dealer.draws), request.seat
                for option, taking in cards_on_offer(request, move.verb).items():
                    if (move.verb, option) not in offered:
                        # A card of the starting decks is dealt, and may be on sale besides.
                        on_sale = (own := _copy_of(request, taking)) and isinstance(own.zone, Piles)
                        was_dealt = any((s, option) in came for s in match.table.seats)
                        offered[move.verb, option] = was_dealt and not on_sale
                if copy := _copy_of(request, answer):
                    self.chosen[move.verb] += 1
                    dealt_to = dealer.given.get(copy, copy.zone.owner)
                    if copy not in moved and dealt_to != seat and copy.zone.owner in (seat, None):
                        copies.append((move.verb, seat, copy))
                    moved.add(copy)
                elif (move.verb, seat, card) not in used:
                    # Without copies to follow, go by who has had a card of that name.
                    self.chosen[move.verb] += 1
                    self.taken[move.verb] += (seat, card) not in came and all(c is not card for *_, c in used)
                used.add((move.verb, seat, card))
            match.answer(answer)
        self.taken.update(verb for verb, seat, copy in copies if copy.owner == seat)
        self.kinds.update(verb for verb, _ in {(verb, card) for verb, _, card in used})
        self.kinds[""] += len({card for _, cards, _ in dealer.draws for card in cards})
        self.offers.update(list(offered))
        self.lucky_offers.update(offer for offer, lucky in offered.items() if lucky)
        self.drawable.update(card for *_, odds in dealer.draws for card in odds)
        self.held.update(card for *_, card in used)


def _copy_of(request: Request, answer: Any) -> Copy | None:
    verb, label = request.move(answer)
    picks = (part for part in request.parts() if isinstance(part, Pick) and part.verb == verb)
    return next((pick.values[label] for pick in picks if label in pick.values), None)
