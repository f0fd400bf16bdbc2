"""What compiled expressions call. Each works alike on a real game and on a log's unshown cards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain, combinations
from math import comb
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from cardwright.core.values import as_number, caseless, show
from cardwright.engine.choices import lets
from cardwright.engine.hindsight import Postponed as Postponed
from cardwright.engine.hindsight import parted
from cardwright.engine.pieces import RulesError
from cardwright.engine.zones import Copy, Piles, Player, Unshown, Zone
from cardwright.expressions.functions import items_of, number_of, same, truth
from cardwright.game.model import Card

if TYPE_CHECKING:
    from cardwright.engine.data.rules import DataRules

_MOST_KEPT, _MOST_SETS = 4096, 20_000
_card = attrgetter("card")
Measure = Mapping[Card, Any] | Callable[[Any], Any]


# Values whose kind could not be told before play


def as_copies(value: Any) -> list[Copy]:
    if isinstance(value, Zone):
        return value.copies
    if isinstance(value, (list, tuple)):
        return [copy for item in value for copy in ([item] if isinstance(item, Copy) else as_copies(item))]
    return [] if value is None else [_of_type(value, Copy, "a card or a zone")]


def as_players(value: Any) -> list[Player]:
    items = value if isinstance(value, (list, tuple)) else [] if value is None else [value]
    return [_of_type(item, Player, "a player") for item in items]


def as_zone(value: Any) -> Zone:
    return _of_type(value, Zone, "a zone")  # type: ignore[no-any-return]


def as_player(value: Any) -> Player:
    return value if type(value) is Player else _of_type(value, Player, "a player")


def as_copy(value: Any) -> Copy:
    return _of_type(value, Copy, "a card")  # type: ignore[no-any-return]


def _of_type(value: Any, kind: type, wanted: str) -> Any:
    if not isinstance(value, kind):
        raise RulesError(f"this needs {wanted}, but got {show(value) or 'nothing'}. Check that with an `if`.")
    return value


def as_amount(value: Any) -> int | float:
    if type(value) is Player:
        raise RulesError(f"this needs a number, but got the player {value}. For their place, add `.seat`.")
    return number_of(value)


def by_name(value: Any) -> Any:
    return value.name if type(value) is Player else value


def as_items(value: Any) -> list[Any]:
    if isinstance(value, (Player, Copy)):
        return [value]
    return [] if value is None else list(value) if isinstance(value, Zone) else items_of(value)


def is_called(card: Card, word: Any) -> bool:
    """Whether a word is a card's name, id, type or deck."""
    return card is word or caseless(show(word)) in map(caseless, (card.name, card.id, card.type, card.deck))


@lru_cache(_MOST_KEPT)
def _same_words(left: str, right: str) -> bool:
    """The card `+4` is not the card `4`."""
    return same(left, right) and left.startswith("+") == right.startswith("+")


def equal(left: Any, right: Any) -> bool:
    if type(left) is str and type(right) is str:
        return _same_words(left, right)
    for one, other in ((left, right), (right, left)):
        if isinstance(one, Copy) and isinstance(other, Card | str):
            return is_called(one.card, other)
        if isinstance(one, Player):
            return one is other or (isinstance(other, Player) and one == other) or one.name == other
    return same(left, right)


def within(part: Any, whole: Any) -> bool:
    if isinstance(whole, list | tuple | Mapping | Zone):
        return any(equal(part, item) for item in whole)
    return show(part) in show(whole)


def whole_if_it_is(number: float) -> float:
    return int(number) if number.is_integer() else number


def either(first: Any, then: Callable[[], Any], stop_at: bool) -> Any:
    return first if truth(first) is stop_at else then()


def along(table: DataRules, me: Player, way: int, *given: Any) -> Player:
    """`left(dealer, 2)`, in which either may be left out. A counter tells only in play which it holds."""
    steps = 1
    for value in given:
        if value is None or type(value) is Player:
            me = as_player(value)
        else:
            steps = int(number_of(value))
    return table.neighbour(me, way * steps)


def about(me: Player, subject: Any) -> tuple[Player, Copy | None]:
    """The player and the card of an event."""
    return (subject, None) if type(subject) is Player else (me, subject and as_copy(subject))


# One card


def column_of(copy: Any, column: Mapping[Card, Any], otherwise: Any) -> Any:
    if type(copy) is Copy:
        return column[copy.card]
    return otherwise if copy is None else column[copy if isinstance(copy, Card) else as_copy(copy).card]


def counter_of(copy: Any, name: str, start: Any) -> Any:
    return start if copy is None or not as_copy(copy).counters else copy.counters.get(name, start)


def part_of(copy: Any, name: str) -> Any:
    return None if copy is None else getattr(copy if type(copy) is Copy else as_copy(copy), name)


def owned(values: Sequence[Any], player: Any, otherwise: Any) -> Any:
    return otherwise if player is None else values[as_player(player)]


def attached(table: DataRules, host: Any) -> list[Copy]:
    return [copy for zone in table.all_zones() for copy in zone.copies if host and copy.host is host]


def before(copy: Any) -> list[Copy]:
    return [] if copy is None else copy.zone.copies[: as_copy(copy).zone.copies.index(copy)]


# Several cards or players


def sift(table: DataRules, items: Sequence[Any], test: Any) -> list[Any]:
    if type(test) is frozenset:
        if table.hindsight:
            return table.hindsight.matching(items, test)
        # On a few cards, a loop takes less time than a comprehension.
        found = []
        for copy in items:
            if copy.card in test:
                found.append(copy)
        return found
    if callable(test):
        table.spend(len(items))
        return [item for item in items if test(item)]
    return list(items) if test else []


def sift_in(table: DataRules, zone: Zone, test: Any) -> list[Copy]:
    if type(zone) is Piles and type(test) is frozenset:
        return [*chain.from_iterable(pile for card, pile in zone.piles.items() if card in test)]
    return sift(table, zone.copies, test)


def pile_of(table: DataRules, zone: Zone, card: Card) -> list[Copy]:
    return zone.piles.get(card, [])[:] if type(zone) is Piles else sift(table, zone.copies, frozenset([card]))


def count_in(table: DataRules, zone: Zone, test: Any) -> int:
    if type(test) is frozenset and (type(zone) is Piles or not table.hindsight):
        return zone.count(test)
    return count_of(table, zone.copies, test)


def count_of(table: DataRules, items: Sequence[Any], test: Any) -> int:
    if type(test) is frozenset and table.hindsight:
        return sum(table.hindsight.values(items, {card: card in test for card in table.game.cards}, False))
    return len(sift(table, items, test))


def count_meets(table: DataRules, items: Sequence[Any], test: Any, meets: Callable[[int], bool]) -> bool:
    if type(test) is frozenset and table.hindsight:
        return table.hindsight.count_meets(items, test, meets)
    return meets(count_of(table, items, test))


def total_meets(table: DataRules, items: Sequence[Any], column: Any, meets: Callable[[Any], bool]) -> bool:
    found = table.hindsight.total_meets(items, column, meets) if table.hindsight else None
    return meets(sum(numbers(amounts(table, items, column)))) if found is None else found


def search(table: DataRules, pile: Zone, test: Any, count: int) -> list[Copy] | None:
    """In a log, the cards that a step takes from a shuffled pile, with no guess at where they lay."""
    is_plain = table.hindsight and pile.ordered and type(test) is frozenset
    return table.hindsight.search(pile, test, count) if table.hindsight and is_plain else None


def best_unshown(
    table: DataRules, items: Sequence[Copy], test: Any, measure: Measure, pick: Callable[..., Any]
) -> list[Any] | None:
    """As `best` of the items that pass. A log is asked value by value, which shows no other card."""
    if not table.hindsight or callable(measure) or callable(test) or not parted(items)[0]:
        return None
    kinds: dict[Any, set[Card]] = {}
    for card in table.hindsight.candidates(items):
        if lets(test, card):
            kinds.setdefault(numbers([measure[card]])[0], set()).add(card)
    for value in sorted(kinds, reverse=pick is max):
        if found := table.hindsight.matching(items, frozenset(kinds[value])):
            return found
    return []


def or_else(found: Any, plain: Callable[[], Any]) -> Any:
    return plain() if found is None else found


def card_meets(table: DataRules, copy: Any, meets: Callable[[Any], bool]) -> bool:
    if type(copy) is not Unshown or not table.hindsight:
        return meets(copy)
    allowed = frozenset(card for card in table.game.cards if meets(Copy(card, copy.zone)))
    return table.hindsight.holds_any([copy], allowed, likely=False)


def may_be_same(one: Any, other: Any) -> bool:
    """A choice tries its conditions on copies that lie nowhere. Each may be any unshown copy of its zone."""
    if one is other or one is None or other is None:
        return one is other
    tried, unshown = (other, one) if type(one) is Unshown else (one, other)
    return type(unshown) is Unshown and tried.zone is unshown.zone and tried not in tried.zone.copies


def any_of(
    table: DataRules, items: Sequence[Any], test: Any, seat: int | None, words: str, rule: str
) -> bool:
    if type(test) is frozenset and table.hindsight:
        return table.hindsight.holds_any(items, test, likely=False, seat=seat, words=words, rule=rule)
    if type(test) is frozenset:
        return not test.isdisjoint(map(_card, items))
    return any(map(test, table.spent_on(items))) if callable(test) else bool(sift(table, items, test))


def amounts(table: DataRules, items: Sequence[Any], measure: Measure) -> list[Any]:
    """Each item's value. Those of unshown cards come in no particular order."""
    if callable(measure):
        return [measure(item) for item in table.spent_on(items)]
    return table.hindsight.values(items, measure) if table.hindsight else [measure[c.card] for c in items]


def numbers(values: Iterable[Any]) -> list[Any]:
    return [value if type(value) is int else as_amount(value) for value in values]


def best(table: DataRules, items: Sequence[Any], measure: Measure, pick: Callable[..., Any]) -> list[Any]:
    """All the items that have the highest, or lowest, value."""
    found: list[Any] = []
    most, is_function = 0, callable(measure)
    for item in table.spent_on(items) if is_function else items:
        value = measure(item) if is_function else measure[item.card]  # type: ignore[index, operator]
        if type(value) is not int:
            value = as_amount(value)
        if not found or (value > most if pick is max else value < most):
            most, found = value, [item]
        elif value == most:
            found.append(item)
    return found


def sets_of(table: DataRules, copies: Sequence[Copy], size: float | None = None) -> list[list[Copy]]:
    sizes = range(1, len(copies) + 1) if size is None else [max(int(size), 0)]
    if sum(comb(len(copies), each) for each in sizes[:30]) > _MOST_SETS:
        raise RulesError(f"there are over {_MOST_SETS:,} sets of cards to try. Give fewer cards, or a size.")
    return [*table.spent_on([list(cards) for each in sizes for cards in combinations(copies, each)])]


def groups(values: Iterable[Any]) -> list[int]:
    """How many there are of each different value."""
    return list(Counter(show(value) for value in values if value is not None).values())


def longest_run(values: Iterable[Any]) -> int:
    found, longest, length = sorted({n for n in map(as_number, values) if n is not None}), 0, 0
    for index, number in enumerate(found):
        length = length + 1 if index and number == found[index - 1] + 1 else 1
        longest = max(longest, length)
    return longest


def unique(values: Iterable[Any]) -> list[Any]:
    return list({v if type(v) is str else show(v): v for v in values if v is not None}.values())


def empty_piles(zone: Zone) -> int:
    if not isinstance(zone, Piles):
        raise RulesError(f"{zone} has no piles. Give it `piles: yes` under `zones`.")
    piles = zone.piles.values()
    return 0 if all(piles) else sum(not pile for pile in piles)


def end_of(items: Sequence[Any], index: int) -> Any:
    return items[index] if items else None


def top(copies: Sequence[Copy], count: int) -> list[Copy]:
    """The topmost first."""
    return list(copies[: -count - 1 : -1]) if count > 0 else []


def position(value: Any, items: Any) -> int:
    """From 1, or 0 if it is not there."""
    for index, item in enumerate(items if type(items) is list else as_items(items), 1):
        if equal(value, item):
            return index
    return 0
