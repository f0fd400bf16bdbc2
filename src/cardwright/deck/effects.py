"""A card's `effects`, checked against their declarations."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from cardwright.deck.declarations import declaration, value_schema
from cardwright.deck.located import Map, Seq
from cardwright.deck.model import Declaration, Effect, Game
from cardwright.deck.problems import Place, Problems, quote, suggest
from cardwright.deck.schema import Checker
from cardwright.deck.values import show


class EffectReader:
    def __init__(self, declared: Mapping[str, Declaration], problems: Problems) -> None:
        self.declared, self.problems = declared, problems
        self.checkers = {name: Checker(entry_schema(effect)) for name, effect in declared.items()}

    def read(self, entries: Seq, card: str) -> tuple[Effect, ...]:
        effects = (self._effect(entry, at, card) for entry, at in entries.located())
        return tuple(effect for effect in effects if effect and effect.value is not False)

    def _effect(self, written: Any, at: Place, card: str) -> Effect | None:
        entry = written
        if isinstance(written, str):
            entry = Map(at)
            entry.put(written, True, at)
        if not isinstance(entry, Map) or not entry:
            self.problems.error(
                at, "bad-value", f"an effect of {card} must look like `- atk: 2` or `- bust`."
            )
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
        return Effect(name, entry.get(name, True), {k: v for k, v in entry.items() if k != name}, at)


def as_written(effect: Effect) -> str | dict[str, Any]:
    """The entry of `effects` that gives this effect."""
    if effect.value is True and not effect.details:
        return effect.name
    return {effect.name: effect.value, **effect.details}


def as_cell(effects: Iterable[Effect]) -> str:
    """Effects as one cell of a spreadsheet: `atk 2, who peter; item`."""
    entries = ({effect.name: effect.value, **effect.details} for effect in effects)
    return "; ".join(
        ", ".join(key if value is True else f"{key} {show(value)}" for key, value in entry.items())
        for entry in entries
    )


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
    for card in game.cards:
        for effect in card.effects:
            for key in _references(game, effect):
                if game.find(key) is None:
                    hint = suggest(key, [other.id for other in game.cards])
                    message = f"{card.name} refers to {quote(key)}, but no card has that id. {hint}"
                    problems.error(effect.at, "unknown-card", message)


def _references(game: Game, effect: Effect) -> Iterable[str]:
    if declared := game.effects.get(effect.name):
        if declared.type == "card":
            yield effect.value
        details = details_of(declared)
        yield from (value for name, value in effect.details.items() if details[name].type == "card")
