"""A bare list's cards, written out as a game: the fields and effects that they seem to have."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from cardwright.core.values import as_number, show
from cardwright.game.effects import as_written
from cardwright.game.model import Card, Effect
from cardwright.importers.columns import STANDARD_FIELDS
from cardwright.scaffolding.yaml_text import to_yaml

_MOST_CHOICES = 12


def infer_fields(cards: Sequence[Card], columns: Iterable[str]) -> dict[str, Any]:
    """JSON Schema properties that these cards meet, and that a slip in a later edit would not."""
    inferred = (c for c in dict.fromkeys(columns) if c in ("type", "cost") or c not in STANDARD_FIELDS)
    return {c: _field([card.fields[c] for card in cards if c in card.fields]) for c in inferred}


def infer_effects(cards: Sequence[Card]) -> dict[str, Any]:
    values: dict[str, list[Any]] = {}
    details: dict[str, dict[str, list[Any]]] = {}
    for effect in (effect for card in cards for effect in card.effects):
        values.setdefault(effect.name, []).append(effect.value)
        for key, value in effect.details.items():
            details.setdefault(effect.name, {}).setdefault(key, []).append(value)
    declared = {name: _declaration(found) for name, found in values.items()}
    for name, spec in declared.items():
        spec["phrase"] = name.replace("{", "{{").replace("}", "}}") + " {value}" * (spec["type"] != "flag")
        if name in details:
            spec["details"] = {key: _declaration(found) for key, found in details[name].items()}
    return declared


def _number_type(values: Sequence[Any]) -> str | None:
    """Only where the number prints as it was typed: `007`, `+2` and `1.10` stay text."""
    numbers = [as_number(value) for value in values]
    if not values or any(n is None or show(n) != value for n, value in zip(numbers, values, strict=True)):
        return None
    return "integer" if all(isinstance(number, int) for number in numbers) else "number"


def _field(values: Sequence[Any]) -> dict[str, Any]:
    if not values or not all(isinstance(value, str) for value in values):
        return {}
    if kind := _number_type(values):
        return {"type": kind}
    choices = list(dict.fromkeys(values))
    short = all(len(choice) <= 30 and as_number(choice) is None for choice in choices)
    if short and 1 < len(choices) <= min(_MOST_CHOICES, len(values) / 2):
        return {"type": "string", "enum": choices}
    return {"type": "string"}


def _declaration(values: Sequence[Any]) -> dict[str, Any]:
    given = [value for value in values if value not in (True, "true", "false")]
    unsigned = [value.removeprefix("+") if isinstance(value, str) else value for value in given]
    return {"type": _number_type(unsigned) or ("text" if given else "flag")}


def cards_yaml(cards: Iterable[Card], effects: Mapping[str, Any]) -> str:
    """The cards, with the values of their `effects` as those are declared."""

    def entry(effect: Effect) -> Any:
        numeric = (
            effects[effect.name]["type"] in ("integer", "number") and as_number(effect.value) is not None
        )
        return as_written(replace(effect, value=as_number(effect.value)) if numeric else effect)

    def row(card: Card) -> dict[str, Any]:
        fields = {"name": None, **card.fields, "effects": list(map(entry, card.effects))}
        return {key: value for key, value in fields.items() if value not in ([], None)} or {"count": 1}

    return "\n".join(to_yaml([row(card)]) for card in cards)
