"""What an edit changed: each card of a new edition, matched with the one that it was."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

from cardwright.core.values import caseless, show
from cardwright.game.effects import as_written
from cardwright.game.model import Card, Game
from cardwright.importers.columns import spare_column

# With no more unmatched pairs than this, all are tried; past it, only those that share a rare value.
_ALL_PAIRS = 10_000
_RARE = 5

Differences = Mapping[str, tuple[Any, Any]]


@dataclass(frozen=True)
class Change:
    old: Card
    new: Card
    fields: Differences
    """Each field's value before and after. None is no value."""


@dataclass(frozen=True)
class Changes:
    added: tuple[Card, ...]
    removed: tuple[Card, ...]
    changed: tuple[Change, ...]
    game: Differences
    """What differs in game.yaml, by a path such as `settings.hp.default`."""
    earlier: Mapping[Card, Card]
    """The old card that each new one was."""


def changes(old: Game, new: Game) -> Changes:
    # A bare list's one deck has no name of its own to change.
    has_decks = len(old.decks) > 1 or len(new.decks) > 1
    values = {card: _values(card, has_decks) for card in (*old.cards, *new.cards)}
    earlier: dict[Card, Card] = {}
    gone, come = list(old.cards), list(new.cards)

    def settle(pairs: Iterator[tuple[Card, Card]]) -> None:
        earlier.update(pairs)
        taken = set(earlier.values())
        gone[:] = [card for card in gone if card not in taken]
        come[:] = [card for card in come if card not in earlier]

    for key in (
        lambda card: (card.id, repr(sorted((k, show(v)) for k, v in values[card].items()))),
        lambda card: (card.deck, card.id),
        lambda card: card.id,
        lambda card: (card.deck, caseless(card.name)),
        lambda card: caseless(card.name),
    ):
        settle(_alike(gone, come, key))
    settle(_renamed(gone, come, values))
    changed = [
        Change(earlier[card], card, fields)
        for card in new.cards
        if card in earlier and (fields := _differences(values[earlier[card]], values[card]))
    ]
    described = _differences(dict(_leaves(old.spec)), dict(_leaves(new.spec)))
    return Changes(tuple(come), tuple(gone), tuple(changed), described, earlier)


def _values(card: Card, has_decks: bool) -> dict[str, Any]:
    values = {"name": card.name, **card.fields, "count": card.count}
    if has_decks:
        if "deck" in values:
            values[spare_column("deck")] = values.pop("deck")
        values = {"name": card.name, "deck": card.deck, **values}
    values["effects"] = [as_written(effect) for effect in card.effects]
    return {field: value for field, value in values.items() if value != []}


def _plain(value: Any) -> Any:
    """A value as text, so that giving a column a type changes nothing."""
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list) else show(value)


def _differences(old: Mapping[str, Any], new: Mapping[str, Any]) -> Differences:
    pairs = {field: (old.get(field), new.get(field)) for field in {**new, **old}}
    return {field: (a, b) for field, (a, b) in pairs.items() if a != b and _plain(a) != _plain(b)}


def _leaves(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(value, list) and any(isinstance(item, Mapping) for item in value):
        value = dict(enumerate(value, 1))
    if not isinstance(value, Mapping):
        yield path, value
        return
    for key, item in value.items():
        yield from _leaves(item, f"{path}.{key}" if path else key)


def _alike(
    gone: list[Card], come: list[Card], key: Callable[[Card], Hashable]
) -> Iterator[tuple[Card, Card]]:
    waiting: dict[Hashable, deque[Card]] = {}
    for card in gone:
        waiting.setdefault(key(card), deque()).append(card)
    for card in come:
        if olds := waiting.get(key(card)):
            yield card, olds.popleft()


def _renamed(
    gone: list[Card], come: list[Card], values: Mapping[Card, Mapping[str, Any]]
) -> Iterator[tuple[Card, Card]]:
    """Pair the cards that are left by what else they share, the surest first."""
    traits = {
        card: {(k, repr(_plain(v))) for k, v in fields.items() if k not in ("name", "id", "deck", "count")}
        for card, fields in values.items()
    }
    seen = Counter(trait for found in traits.values() for trait in found)
    holders: dict[tuple[str, str], list[Card]] = {}
    for card in gone:
        for trait in traits[card]:
            holders.setdefault(trait, []).append(card)
    scored: list[tuple[float, int, int, int, Card, Card]] = []
    for new in come:
        near = (
            old
            for trait in traits[new]
            if len(holders.get(trait, ())) <= _RARE
            for old in holders.get(trait, ())
        )
        for old in gone if len(gone) * len(come) <= _ALL_PAIRS else dict.fromkeys(near):
            if score := _likeness(old, new, traits[old], traits[new], seen):
                scored.append((-score, new.number, old.number, len(scored), new, old))
    used: set[Card] = set()
    for *_, new, old in sorted(scored):
        if new not in used and old not in used:
            used |= {new, old}
            yield new, old


def _likeness(
    old: Card, new: Card, was: set[tuple[str, str]], now: set[tuple[str, str]], seen: Counter[tuple[str, str]]
) -> float:
    """How surely one card became the other, or 0."""
    if "id" in old.fields and "id" in new.fields:
        return 0
    shared, fields = was & now, {field for field, _ in was | now}
    share = len(shared) / len(fields) if fields else 1
    spelling = SequenceMatcher(None, caseless(old.name)[:100], caseless(new.name)[:100]).ratio()
    # A value that no other card of either edition has.
    own = [trait for trait in shared if seen[trait] == 2]
    telling = any(field in ("text", "flavor", "art", "front") or len(text) > 20 for field, text in own)
    in_place = (old.deck, old.number, old.count) == (new.deck, new.number, new.count)
    if share == 1 and (own or (in_place and len(fields) > 1)):
        return 3 + spelling + in_place
    if (share >= 0.5 and (telling or spelling >= 0.8)) or (telling and spelling >= 0.6):
        return share + spelling + telling
    return 0
