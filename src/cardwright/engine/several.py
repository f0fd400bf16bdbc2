"""A choice of several cards, which may have to make a set."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import combinations, islice
from typing import Any

from cardwright.engine.hindsight import DeadEnd, Postponed, parted
from cardwright.engine.picks import Pick, card_of, passes
from cardwright.engine.pieces import RulesError
from cardwright.engine.requests import Steps
from cardwright.engine.zones import Copy

_MOST_SETS = 100_000


class Several:
    """From `least` to `most` cards, asked for one by one. `offer` is the first request."""

    def __init__(
        self,
        pick: Pick,
        least: int,
        most: int,
        fits: Callable[[list[Copy]], Any] | None = None,
        why: str = "",
    ) -> None:
        self._postponed = None
        if fits and (hindsight := pick.table.hindsight):
            fits = self._postponed = Postponed(hindsight, fits, lambda _: why, pick.rule)
        self._pick, self._fits, self._why = pick, fits, why
        self._most = min(most, len(pick.copies))
        self._least = min(least, self._most) if pick.choice.fallible and not fits else least
        self._sets: list[set[Copy]] | None = None
        if fits and not parted(pick.copies)[0]:
            self._sets = self._all_sets(fits)
        # A log that shows no set is believed that the hidden cards held none.
        is_hidden = self._sets is None or bool(self._postponed and self._postponed.waits)
        unsure = bool(fits) and is_hidden and pick.choice.fallible
        self.offer = self._next([], pick.optional or least <= 0 or unsure)
        if unsure and not pick.optional and pick.table.hindsight:
            pick.table.hindsight.trusted_counts = True

    def ask(self) -> Steps[list[Copy] | None]:
        """The cards in the order chosen; None if there were none to choose, or the player declined."""
        if self._most <= 0 and self._least <= 0:
            return []
        first = self.offer.resolve((yield self.offer)) if self.offer.asked else None
        if first is None:
            return [] if self._least <= 0 and not self._pick.optional else None
        return (yield from self.finish(first))

    def finish(self, first: Copy) -> Steps[list[Copy]]:
        chosen = [first]
        while len(chosen) < self._most:
            enough = len(chosen) >= self._least and self._is_whole(chosen)
            pick = self._next(chosen, enough)
            copy = pick.resolve((yield pick)) if pick.asked else None
            if copy is None:
                if enough or (self._pick.choice.fallible and not self._fits):
                    break
                if self._pick.table.hindsight:
                    raise DeadEnd
                raise RulesError(f"{pick.table.players[pick.seat]} has too few cards to {pick.verb}.")
            chosen.append(copy)
        if self._postponed:
            self._postponed.confirm([chosen])
        return chosen

    def _is_whole(self, chosen: list[Copy]) -> bool:
        return self._fits is None or bool(self._fits(chosen))

    def _next(self, chosen: list[Copy], optional: bool) -> Pick:
        first = self._pick
        if not chosen and optional == first.optional and not self._fits and 0 < self._most >= self._least:
            return first
        choice = first.choice if first.optional == optional else replace(first.choice, optional=optional)
        pick = first.without(chosen, choice)
        if chosen and not self._fits:
            return pick
        options = [label for label in pick.options if label is not None and 0 < self._most >= self._least]
        if self._sets is not None:
            held = Counter(copy.card for copy in chosen)
            rests = (Counter(copy.card for copy in cards) for cards in self._sets)
            onward = {card for rest in rests if not held - rest for card in rest - held}
            options = [label for label in options if card_of(label) in onward]
        elif len(chosen) == self._most - 1:
            options = [label for label in options if self._is_whole([*chosen, pick.values[label]])]
        pick.restrict(options, self._why)
        pick.unfinished = self._why if len(chosen) >= max(self._least, 1) and not optional else ""
        # What a log has named so far may be all that was played, so no card is added to make it a set.
        pick.written = bool(pick.unfinished and pick.table.hindsight) and not pick.secret
        return pick

    def _all_sets(self, fits: Callable[[list[Copy]], Any]) -> list[set[Copy]]:
        copies = [
            c for c in self._pick.copies if all(passes(c, test) for test in self._pick.conditions.tests)
        ]
        sizes = range(max(self._least, 1), self._most + 1)
        sets = list(islice((cards for size in sizes for cards in combinations(copies, size)), _MOST_SETS + 1))
        if len(sets) > _MOST_SETS:
            raise RulesError(
                f"there are over {_MOST_SETS:,} sets of cards to try. Give a limit, as in `1 to 4 cards`."
            )
        return [set(cards) for cards in sets if fits(list(cards))]
