"""A card's `effects`, checked against their declarations."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from cardwright.deck.declarations import declaration, value_schema
from cardwright.deck.effectcells import EffectCells, is_terse
from cardwright.deck.located import Map, Seq
from cardwright.deck.model import Declaration, Effect, Game
from cardwright.deck.problems import Hints, Place, Problems, quote, suggest
from cardwright.deck.schema import Checker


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


def details_of(effect: Declaration) -> dict[str, Declaration]:
    return {name: declaration(name, spec) for name, spec in effect.spec.get("details", {}).items()}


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
    """Every value of the type `card` must be a card's id."""
    hints = Hints(card.id for card in game.cards)
    wanted = [
        (card.name, effect.at, key)
        for card in game.cards
        for effect in card.effects
        if (declared := game.effects.get(effect.name))
        for part, value in (
            (declared, effect.value),
            *((details_of(declared)[name], detail) for name, detail in effect.details.items()),
        )
        for key in _ids(part, value)
    ]
    wanted += [
        (f"the setting {setting.name}", setting.spec.place("default"), key)
        for setting in game.settings.values()
        for key in _ids(setting, setting.spec.get("default"))
    ]
    for subject, at, key in wanted:
        if game.find(key) is None:
            message = f"{subject} refers to {quote(key)}, but no card has that id. {hints.suggest(key)}"
            problems.error(at, "unknown-card", message)


def _ids(declared: Declaration, value: Any) -> Iterable[str]:
    if declared.type == "card-numbers" and isinstance(value, Mapping):
        return value
    return [value] if declared.type == "card" and isinstance(value, str) else []
