"""The edits that may mend a card. A ladder changes the same numbers further and further."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import gcd

from cardwright.bots.card_numbers import key_of, numbers_of
from cardwright.core.values import identifier, show
from cardwright.engine.data.rules import DataRules
from cardwright.engine.ruleset import Ruleset
from cardwright.game.model import Card, Game
from cardwright.lab.balance.essentials import declared_numbers

_RUNGS = 12
_MOST_NUMBERS = 4


@dataclass(frozen=True)
class Edit:
    key: str
    name: str
    """What `--set` calls the card."""
    changes: Mapping[str, tuple[str, str]]
    """Each number's old and new value, as they are typed."""
    size: float
    """In steps, with the share of the old value to break ties."""

    @property
    def settings(self) -> dict[str, str]:
        return {f"{self.name}.{number}": new for number, (_, new) in self.changes.items()}


def _edit(game: Game, card: Card, changes: Mapping[str, tuple[str, str]], size: float) -> Edit:
    names = (name for name in (card.name, card.id) if game.find(name) is card and "=" not in name)
    return Edit(key_of(card), next(names, key_of(card)), changes, size)


def ladders_for(ruleset: Ruleset, card: Card, price: str, weaken: bool) -> Iterator[list[list[Edit]]]:
    """The ladders to try first, and those to try if none of them works."""
    game, numbers = ruleset.game, _changeable(ruleset, card, price)
    usual, reverse = [], []
    for name, value in numbers.items():
        if name in game.effects and game.effects[name].type == "flag":
            usual += [[_edit(game, card, {name: ("yes", "no")}, 3)]] * weaken
            continue
        up, down = (_ladder(game, card, name, value, rising) for rising in (True, False))
        # A higher price is worse for a card's owner, and more of anything else is most likely better.
        rises = weaken == (name == price or value < 0)
        usual.append(up if rises else down)
        reverse += [down if rises else up] * (name != price)
    usual = [ladder for ladder in usual if ladder]
    yield usual
    yield [ladder for ladder in (_together(game, card, usual), *reverse) if ladder]


def _changeable(ruleset: Ruleset, card: Card, price: str) -> dict[str, float]:
    game, rules, numbers = ruleset.game, ruleset.rules, numbers_of(card)
    if "change" in game.spec.get("balance", {}):
        return {name: numbers[name] for name in declared_numbers(game, "change") if name in numbers}

    def matters(name: str) -> bool:
        if name in game.effects:
            return game.effects[name].type in ("flag", "integer", "number")
        return not issubclass(rules, DataRules) or game.runs_code or identifier(name) in rules.sections.reads

    def oddness(name: str) -> tuple[bool, float]:
        others = [abs(numbers_of(other).get(name, 0)) for other in game.cards if other is not card]
        return name != price, -abs(numbers[name]) / (max(others, default=0) or 1)

    return {name: numbers[name] for name in sorted(filter(matters, numbers), key=oddness)[:_MOST_NUMBERS]}


def _ladder(game: Game, card: Card, name: str, value: float, rising: bool) -> list[Edit]:
    """Up to a little past any card's value, or down to 0."""
    values = [numbers_of(other).get(name, 0) for other in game.cards]
    whole = all(number == int(number) for number in values)
    step = 0.5 if not whole else next(n for n in (100, 10, 1) if gcd(*map(int, values)) % n == 0 or n == 1)
    step = step if any(values) else 1
    if rising:
        end = 0 if value < 0 else max(max(values) + 3 * step, 6 * step)
    else:
        end = 0 if value > 0 else min(values) - 3 * step * (value < 0)
    steps = int(abs(end - value) / step)
    counts = range(1, steps + 1) if steps <= _RUNGS else _spread(steps)
    edits = []
    for count in counts:
        change = count * step
        changes = {name: (show(value), show(value + change if rising else value - change))}
        edits.append(_edit(game, card, changes, count + change / (abs(value) + change) / 2))
    return edits


def _spread(steps: int) -> list[int]:
    """Close together at both ends, since a card that is far out of line must come most of the way back."""
    half = [round((steps / 2) ** (rung / (_RUNGS - 1))) for rung in range(_RUNGS)]
    return sorted({*half, *(steps + 1 - count for count in half)})


def _together(game: Game, card: Card, ladders: list[list[Edit]]) -> list[Edit]:
    """All the numbers at once, each by the same share of its way."""
    edits: list[Edit] = []
    for rung in range(1, 7) if len(ladders) > 1 else ():
        parts = [ladder[count - 1] for ladder in ladders if (count := len(ladder) * rung // 6)]
        changes = {name: change for part in parts for name, change in part.changes.items()}
        if len(changes) > 1 and not (edits and edits[-1].changes == changes):
            edits.append(_edit(game, card, changes, sum(part.size for part in parts)))
    return edits
