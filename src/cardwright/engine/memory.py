"""What attentive players can work out about hidden cards in a real game. Bots imagine worlds that fit it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from random import Random

from cardwright.engine.zones import Copy, Zone
from cardwright.game.model import Card


def mingle(copies: Sequence[Copy], zones: Iterable[Zone], tag: int) -> None:
    """These copies have been mixed, so each may be any card that another may be. `tag` is a new one."""
    tags = {copy.tag for copy in copies} - {0}
    if len(tags) > 1:
        copies = [*copies, *(copy for zone in zones for copy in zone.copies if copy.tag in tags)]
    tag = min(tags, default=tag)
    for copy in copies:
        copy.tag = tag


def blur(copies: Sequence[Copy]) -> None:
    """Keep only what is known of all of these copies."""
    sets = {copy.may_be for copy in copies}
    if len(sets) > 1:
        either = None if None in sets else frozenset[Card]().union(*filter(None, sets))
        for copy in copies:
            copy.may_be = either


def rule_out(copies: Iterable[Copy], allowed: frozenset[Card]) -> None:
    """Everyone has seen that each of these copies is one of `allowed`."""
    narrowed: dict[frozenset[Card] | None, frozenset[Card]] = {None: allowed}
    for copy in copies:
        if copy.may_be not in narrowed:
            narrowed[copy.may_be] = allowed.intersection(copy.may_be or ())
        copy.may_be = narrowed[copy.may_be]


def leave_openly(leaving: Copy, hand: Iterable[Copy]) -> None:
    """Nobody learns which of a hand's copies was played: what was known of one like it goes with this one."""
    for copy in hand:
        if copy.card is leaving.card:
            copy.seen, leaving.seen = copy.seen & leaving.seen, copy.seen | leaving.seen
        if (
            copy.may_be
            and leaving.card in copy.may_be
            and (not leaving.may_be or copy.may_be < leaving.may_be)
        ):
            copy.may_be, leaving.may_be = leaving.may_be, copy.may_be


def redeal(zones: Iterable[Zone], seat: int, random: Random) -> None:
    """Make each copy that a seat does not know a card that it might be. The truth plays no part in which."""
    bit, mixed = 1 << seat, dict[int, list[Copy]]()
    for zone in zones:
        unknown = [copy for copy in zone.copies if not copy.seen & bit]
        if not zone.ordered and not zone.viewers & bit:
            unknown.sort(key=lambda copy: sorted(map(_order, copy.may_be)) if copy.may_be else [])
            known = sorted((copy for copy in zone.copies if copy.seen & bit), key=lambda c: _order(c.card))
            zone.rearrange(known + unknown)
        for copy in unknown:
            mixed.setdefault(copy.tag, []).append(copy)
    for copies in mixed.values():
        cards = sorted([copy.card for copy in copies], key=_order)
        random.shuffle(cards)
        holders: dict[int, Copy] = {}
        limited = [copy for copy in copies if copy.may_be]
        random.shuffle(limited)
        for copy in limited:
            _match(copy, cards, holders, set(), random)
        free = iter([card for index, card in enumerate(cards) if index not in holders])
        for index, copy in holders.items():
            copy.card = cards[index]
        rest = [copy for copy in copies if not copy.may_be]
        random.shuffle(rest)
        for copy, card in zip(rest, free, strict=True):
            copy.card = card


def _match(copy: Copy, cards: list[Card], holders: dict[int, Copy], tried: set[int], random: Random) -> bool:
    """Find a copy a card that it may be, moving others aside if need be."""
    fitting = [
        index for index, card in enumerate(cards) if card in (copy.may_be or ()) and index not in tried
    ]
    if free := [index for index in fitting if index not in holders]:
        holders[random.choice(free)] = copy
        return True
    for index in fitting:
        if index not in tried:
            tried.add(index)
            if _match(holders[index], cards, holders, tried, random):
                holders[index] = copy
                return True
    return False


def _order(card: Card) -> tuple[str, int]:
    return card.deck, card.number
