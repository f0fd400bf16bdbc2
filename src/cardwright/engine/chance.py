"""What chance does to zones. In a log, a secret answer is `UNSEEN`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import repeat, starmap
from random import Random
from typing import Any

from cardwright.engine.hindsight import DeadEnd, Hindsight, Outcome, parted
from cardwright.engine.requests import TABLE, Move, Refusal, Request
from cardwright.engine.zones import PUBLIC, Copy
from cardwright.game.model import Card


class Shuffle(Request):
    """The answer is the new order of so many cards."""

    __slots__ = ("size",)

    def __init__(self, size: int) -> None:
        Request.__init__(self, TABLE, "shuffle", (None,), True)
        self.size, self.secret = size, True

    def pick(self, random: Random) -> list[int]:
        keys = [*starmap(random.random, repeat((), self.size))]
        return sorted(range(self.size), key=keys.__getitem__)


class Show(Request):
    """One of some hidden copies is turned face up, so a log must say which card it is."""

    __slots__ = ("copies", "hindsight")

    def __init__(self, seat: int, verb: str, copies: Sequence[Copy], hindsight: Hindsight | None) -> None:
        self.copies, self.hindsight = copies, hindsight
        cards = hindsight.candidates(copies) if hindsight else [copies[0].card]
        super().__init__(seat, verb, cards, chance=True)
        self.written = not hindsight or bool(hindsight.hidden(copies)) or len(cards) > 1

    def outcomes(self) -> list[tuple[Any, float]]:
        """The odds are exact only while the deals have one mix, and no clue."""
        if not self.hindsight or not (unshown := parted(self.copies)[0]):
            return [(self.options[0], 1.0)]
        deals = self.hindsight.deals
        left = Counter(
            deals.witness[slot] for slot, g in deals.open.items() if g == deals.open[unshown[0].tag]
        )
        return [(card, left[card] / left.total()) for card in self.options if left[card]]

    def accepts(self, answer: Any) -> bool:
        return bool(self._known(answer) or self._suppose(answer))

    def refusal(self, move: Move) -> Refusal | None:
        card = move.value
        if move.verb != self.verb or not isinstance(card, Card) or self.accepts(card):
            return None
        clues = self.hindsight.clues_against(self.copies, card) if self.hindsight else ()
        return Refusal(f"no {card} can come from {self.copies[0].zone} now", "", clues)

    def resolve(self, card: Card) -> Copy:
        if (copy := self._known(card)) is None:
            unshown = parted(self.copies)[0]
            if not self.hindsight or not (outcome := self._suppose(card)):
                raise DeadEnd
            self.hindsight.accept(unshown, outcome)
            copy = unshown[0]
        copy.seen = PUBLIC
        return copy

    def _known(self, card: Card) -> Copy | None:
        return next((copy for copy in parted(self.copies)[1] if copy.card is card), None)

    def _suppose(self, card: Card) -> Outcome | None:
        if not (hindsight := self.hindsight):
            return None
        clue = hindsight.clue(frozenset([card]), seat=self.seat, verb=self.verb, card=card)
        return hindsight.if_one(parted(self.copies)[0], clue, shown=True)
