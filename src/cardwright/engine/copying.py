"""Copying and comparing whatever the rules keep on `self`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from copy import deepcopy
from typing import Any

from cardwright.engine.pieces import Hand, Pile
from cardwright.engine.zones import PUBLIC, Copy, Player, Unshown, Zone
from cardwright.game.model import Card

_FIXED = frozenset({int, float, bool, str, type(None), frozenset, range, Card, Player})


def clone(value: Any, memo: dict[int, Any]) -> Any:
    """As `deepcopy`, several times faster on the lists and dicts of cards that a game's state is."""
    kind = type(value)
    if kind in _FIXED:
        return value
    if id(value) in memo:
        return memo[id(value)]
    twin: Any
    if kind is list or kind is tuple:
        twin = kind([item if type(item) in _FIXED else clone(item, memo) for item in value])
    elif kind is dict:
        twin = {key: item if type(item) in _FIXED else clone(item, memo) for key, item in value.items()}
    elif kind is set:
        twin = set(value)
    elif kind is Pile or kind is Hand:
        twin = value.__deepcopy__(memo)
    else:
        return deepcopy(value, memo)
    memo[id(value)] = twin
    return twin


def freeze(value: Any) -> Hashable:
    """A value that is equal for states that play alike."""
    if type(value) in _FIXED:
        return value  # type: ignore[no-any-return]
    if isinstance(value, Pile | Hand):
        return value.key()
    if isinstance(value, Zone):
        copies = [freeze(copy) for copy in value.copies]
        return tuple(copies) if value.ordered else frozenset(Counter(copies).items())
    if isinstance(value, Copy):
        card = None if type(value) is Unshown else value.card
        host = value.host and (
            value.host.zone.name,
            value.host.owner,
            value.host.zone.copies.index(value.host),
        )
        return card, value.zone.name, value.owner, value.seen == PUBLIC, freeze(value.counters), host
    if isinstance(value, list | tuple):
        return tuple(map(freeze, value))
    if isinstance(value, dict):
        return frozenset((key, freeze(item)) for key, item in value.items())
    if isinstance(value, set):
        return frozenset(value)
    return value if isinstance(value, Hashable) and not vars_of(value) else freeze(vars_of(value))


def vars_of(value: Any) -> dict[str, Any]:
    """An object's attributes, in slots or not; nothing for a class or an enum's member."""
    if isinstance(value, type) or hasattr(value, "_value_"):
        return {}
    slots = {name: getattr(value, name, None) for name in getattr(value, "__slots__", ())}
    return {**getattr(value, "__dict__", {}), **slots}
