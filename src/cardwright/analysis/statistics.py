"""What a deck holds: totals and curves, weighted by copies."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from cardwright.core.problems import Problem, wrong_call
from cardwright.core.values import as_number, show
from cardwright.expressions import markup
from cardwright.expressions.functions import ExpressionError
from cardwright.game.groups import values_of
from cardwright.game.model import Card, Game
from cardwright.game.scopes import Scopes

_NOT_COUNTED = ("name", "id", "count", "art", "text", "flavor", "front", "back", "aliases")
_MOST_GROUPS = 20


@dataclass(frozen=True)
class Group:
    value: str | int | float | None
    """None for the cards that have no value."""
    cards: int
    copies: int


@dataclass(frozen=True)
class Total:
    """The numbers in one field, weighted by copies. The mean is over the copies that have one."""

    field: str
    sum: int | float
    mean: float
    least: int | float
    most: int | float
    left_out: int
    """The copies whose value is no number, such as X."""


@dataclass(frozen=True)
class Statistics:
    game: Game
    cards: int
    copies: int
    curves: Mapping[str, tuple[Group, ...]]
    """The groups of each field that is worth counting, the chief one first."""
    totals: tuple[Total, ...]
    icons: Mapping[str, int]
    """How often each icon appears in the text of all the copies."""
    warnings: tuple[Problem, ...]

    def to_json(self) -> dict[str, Any]:
        curves = {field: [asdict(group) for group in groups] for field, groups in self.curves.items()}
        return {
            "cards": self.cards,
            "copies": self.copies,
            "by": next(iter(curves)),
            "groups": next(iter(curves.values())),
            "curves": curves,
            "totals": [asdict(total) for total in self.totals],
            "icons": dict(self.icons),
        }


def summarise(game: Game, cards: Sequence[Card], by: str | None, warnings: tuple[Problem, ...]) -> Statistics:
    """Totals and curves, weighted by copies: of the field or expression `by`, or else of all that suit."""
    scopes = Scopes(game)
    try:
        values = {field: values_of(scopes, cards, field) for field in ([by] if by else _fields(game, cards))}
    except ExpressionError as error:
        raise wrong_call(f"--by: {error}") from None
    totals = tuple(total for field, found in values.items() if (total := _total(field, found)))
    curves = {field: _groups(found) for field, found in values.items()}
    if not by:
        curves = {field: groups for field, groups in curves.items() if _tells(field, groups)}
        curves = curves or {"deck": _groups({card: [card.deck] for card in cards})}
    icons, doubts = _icons(scopes, [] if by else cards)
    copies = sum(card.count for card in cards)
    return Statistics(game, len(cards), copies, curves, totals, icons, warnings + doubts)


def _fields(game: Game, cards: Sequence[Card]) -> list[str]:
    decks = [game.decks[name] for name in dict.fromkeys(card.deck for card in cards)]
    columns = [column for deck in decks for column in deck.columns if column not in deck.hidden]
    fields = [field for field in ("type", "cost") if field in columns] + ["deck"] * (len(decks) > 1) + columns
    fields += [name for name, effect in game.effects.items() if effect.type in ("integer", "number")]
    return [field for field in dict.fromkeys(fields) if field not in _NOT_COUNTED]


def _groups(values: Mapping[Card, list[Any]]) -> tuple[Group, ...]:
    members: dict[Any, list[Card]] = {}
    for card, found in values.items():
        for value in found or [None]:
            members.setdefault(value, []).append(card)
    groups = [Group(value, len(cards), sum(card.count for card in cards)) for value, cards in members.items()]

    def order(group: Group) -> tuple[bool, bool, float]:
        number = as_number(group.value)
        return group.value is None, number is None, -group.copies if number is None else number

    return tuple(sorted(groups, key=order))


def _tells(field: str, groups: Sequence[Group]) -> bool:
    """Whether a table of a field says more than a list of the cards would."""
    given = [group for group in groups if group.value is not None]
    if field in ("type", "cost", "effects"):
        return bool(given)
    numbers = all(as_number(group.value) is not None for group in given)
    repeats = sum(group.cards for group in given) > len(given)
    short = all(len(show(group.value)) <= 40 for group in given)
    return 1 < len(given) <= _MOST_GROUPS and short and (numbers or repeats)


def _total(field: str, values: Mapping[Card, list[Any]]) -> Total | None:
    given = [(value, card.count) for card, found in values.items() for value in found]
    numbers = [
        (n, count) for v, count in given if not isinstance(v, bool) and (n := as_number(v)) is not None
    ]
    if len(numbers) * 2 <= len(given):
        return None
    total = round(sum(number * count for number, count in numbers), 9)
    counted = sum(count for _, count in numbers)
    left_out = sum(count for _, count in given) - counted
    return Total(field, total, total / counted, min(numbers)[0], max(numbers)[0], left_out)


def _icons(scopes: Scopes, cards: Iterable[Card]) -> tuple[dict[str, int], tuple[Problem, ...]]:
    icons, doubts = Counter[str](), []
    for card in cards:
        try:
            for text in _texts(scopes, card):
                for span in markup.spans(text):
                    icons[span.text] += card.count * span.icon
        except ExpressionError as error:
            doubts.append(Problem(card.at, "warning", "expression", f"icons were not counted here: {error}"))
    return dict((+icons).most_common()), tuple(doubts)


def _texts(scopes: Scopes, card: Card) -> Iterator[str]:
    yield scopes.rules_text(card)
    unprinted = ("id", "art", "front", "back", "text", *scopes.game.decks[card.deck].hidden)
    for field, value in card.fields.items():
        if isinstance(value, str) and field not in unprinted:
            yield scopes.title(value) if field == "name" else scopes.cell(value, card)
