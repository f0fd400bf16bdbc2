"""A card's `effects`, checked against their declarations."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from cardwright.core.located import Map, Seq
from cardwright.core.messages import Hints, quote, suggest
from cardwright.core.problems import Place, Problems
from cardwright.core.words import either
from cardwright.expressions.functions import ExpressionError
from cardwright.game.declarations import details_of, value_schema
from cardwright.game.effect_cells import EffectCells, is_terse
from cardwright.game.model import Card, Declaration, Effect, Game
from cardwright.game.schema.checker import Checker
from cardwright.game.scopes import Scopes


class EffectReader:
    def __init__(self, declared: Mapping[str, Declaration], problems: Problems) -> None:
        self.declared, self.problems = declared, problems
        self.cells = EffectCells(declared, problems)
        self.checkers = {name: Checker(entry_schema(effect), cells=True) for name, effect in declared.items()}

    def entries(self, written: Any, at: Place) -> Seq:
        """One entry for each effect, from a list, a cell or a mapping of effects."""
        if isinstance(written, Map):
            return self.cells.from_columns(written) if self._all_declared(written) else self._each(written)
        entries = Seq(at)
        for item, place in written.located() if isinstance(written, Seq) else [(written, at)]:
            if isinstance(item, str) and (self.declared or is_terse(item)):
                for entry in self.cells.from_cell(item, place):
                    entries.put(entry, place)
            elif item is not None:
                entries.put(item, place)
        return entries

    def _all_declared(self, written: Map) -> bool:
        return all(key in self.cells.headers for key in written)

    def _each(self, written: Map) -> Seq:
        entries = Seq(written.at)
        for key, value in written.items():
            entries.put(entry := Map(at := written.key_place(key)), at)
            entry.put(key, value, written.place(key), at)
        return entries

    def read(self, entries: Seq, card: str) -> tuple[Effect, ...]:
        effects = (self._effect(entry, at, card) for entry, at in entries.located())
        return tuple(effect for effect in effects if effect and effect.value is not False)

    def _effect(self, entry: Any, at: Place, card: str) -> Effect | None:
        if isinstance(entry, str):
            return Effect(entry, at=at)
        if not isinstance(entry, Map) or not entry:
            message = f"an effect of {card} must look like `- atk: 2` or `- bust`."
            self.problems.error(at, "bad-value", message)
            return None
        name = next((key for key in entry if key in self.declared), next(iter(entry)))
        if name in self.declared:
            if (entry[name] is True or entry[name] is None) and self.declared[name].type != "flag":
                self.problems.error(at, "bad-value", f'"{name}" of {card} needs a value, as in `{name}: 2`.')
                return None
            entry, valid = self.checkers[name].conform(entry, at, self.problems, card)
            if not valid:
                return None
        elif self.declared:
            message = f"{card} has an unknown effect {quote(name)}. {suggest(name, self.declared)}"
            self.problems.error(entry.key_place(name), "unknown-effect", message)
            return None
        value = True if entry.get(name) is None else entry[name]
        return Effect(name, value, {key: detail for key, detail in entry.items() if key != name}, at)


def as_written(effect: Effect) -> str | dict[str, Any]:
    """The entry of `effects` that gives this effect."""
    if effect.value is True and not effect.details:
        return effect.name
    return {effect.name: effect.value, **effect.details}


def entry_schema(effect: Declaration) -> dict[str, Any]:
    """The JSON Schema for one entry of `effects`, such as `{atk: 2, who: peter}`."""
    parts = {effect.name: effect, **details_of(effect)}
    return {
        "type": "object",
        "properties": {name: value_schema(part) for name, part in parts.items()},
        "required": [name for name, part in parts.items() if part.spec.get("required")],
        "additionalProperties": False,
    }


def check_references(game: Game, problems: Problems) -> None:
    """Each effect must be on a card that may have it, and each `card` value must name one that it may."""
    hints, scopes = Hints(card.id for card in game.cards), Scopes(game)
    details = {name: details_of(effect) for name, effect in game.effects.items()}
    holders = {name: _allowed(scopes, effect, "only-on", problems) for name, effect in game.effects.items()}
    targets = {
        (name, part.name): _allowed(scopes, part, "names", problems)
        for name, effect in game.effects.items()
        for part in (effect, *details[name].values())
    }

    def refer(subject: str, part: Declaration, value: Any, at: Place, allowed: _Allowed | None) -> None:
        for key in _ids(part, value):
            if (named := game.find(key)) is None:
                message = f"{subject} refers to {quote(key)}, but no card has that id. {hints.suggest(key)}"
                problems.error(at, "unknown-card", message)
            elif allowed and named not in allowed.cards:
                hint = suggest(key, (card.id for card in game.cards if card in allowed.cards))
                message = f'"{part.name}" of {subject} names {named.name}, but must name {allowed.words}.'
                problems.error(at, "wrong-card", f"{message} {hint}")

    for card in game.cards:
        for effect in (effect for effect in card.effects if effect.name in game.effects):
            name, declared = effect.name, game.effects[effect.name]
            if (allowed := holders[name]) and card not in allowed.cards:
                message = f'"{name}" does nothing on {card.name}: it works only on {allowed.words}.'
                problems.error(effect.at, "misplaced-effect", f"{message} Remove it, or change the card.")
            refer(card.name, declared, effect.value, effect.at, targets[name, name])
            for key, value in effect.details.items():
                refer(card.name, details[name][key], value, effect.at, targets[name, key])
    for name, setting in game.settings.items():
        refer(
            f"the setting {name}", setting, setting.spec.get("default"), setting.spec.place("default"), None
        )


class _Allowed(NamedTuple):
    cards: set[Card]
    words: str


def _allowed(scopes: Scopes, declared: Declaration, key: str, problems: Problems) -> _Allowed | None:
    """The cards that `key` allows. It is a condition, or a mapping from words to conditions."""
    if not (written := declared.spec.get(key)):
        return None
    kinds = written if isinstance(written, Map) else {f"a card where {written}": written}
    cards = set[Card]()
    for words, condition in kinds.items():
        try:
            cards.update(scopes.where(condition))
        except ExpressionError as error:
            at = written.place(words) if isinstance(written, Map) else declared.spec.place(key)
            problems.error(at, "expression", str(error))
            return None
    return _Allowed(cards, either(kinds))


def _ids(declared: Declaration, value: Any) -> Iterable[str]:
    if declared.type == "card-numbers" and isinstance(value, Mapping):
        return value
    return [value] if declared.type == "card" and isinstance(value, str) else []
