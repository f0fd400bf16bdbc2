"""Conditions and amounts that are worked out once for all cards, and looked up from then on."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from cardwright.engine.choices import Conditions
from cardwright.engine.zones import Zone
from cardwright.game.model import Card

_MOST_CARDS_KEPT = 400_000
LookUp = Callable[..., Any]
"""It takes the values that the answer rests on besides the card: its key."""
Keyed = tuple[LookUp, Sequence[int]]
"""A look-up, and the places of its own key's values in a longer key."""


def per_card(cards: Sequence[Card], formula: Callable[[], Callable[..., Any]], as_set: bool) -> LookUp:
    """The set of cards that meet a formula, or each card's amount. `formula` gives it once compiled."""

    def work_out(*key: Any) -> Any:
        function = formula()
        values = {card: function(card, *key) for card in cards}
        return frozenset(card for card, value in values.items() if value) if as_set else values

    return _remembered(work_out, cards)


def per_choice(
    cards: Sequence[Card], tests: Sequence[Keyed], wishes: Sequence[Keyed], ranked: bool
) -> LookUp:
    """All the `Conditions` of a choice."""

    def work_out(*key: Any) -> Conditions:
        def looked_up(parts: Sequence[Keyed]) -> list[Any]:
            return [look_up(*(key[place] for place in places)) for look_up, places in parts]

        conditions = Conditions(looked_up(tests), looked_up(wishes))
        return conditions.with_ranks(cards) if ranked else conditions

    return _remembered(work_out, cards)


def _remembered(work_out: LookUp, cards: Sequence[Card]) -> LookUp:
    @cache
    def look_up(*key: Any) -> Any:
        # To forget all now and then is quicker than to keep track of what was used last.
        if look_up.cache_info().currsize * (len(cards) + 10) > _MOST_CARDS_KEPT:
            look_up.cache_clear()
        return work_out(*key)

    return look_up


def frozen(value: Any) -> Any:
    """A value as part of a key."""
    if isinstance(value, Mapping):
        return _Table(value)
    return tuple(map(frozen, value)) if isinstance(value, list | tuple | Zone) else value


class _Table(dict[Any, Any]):
    def __hash__(self) -> int:  # type: ignore[override]
        return len(self)
