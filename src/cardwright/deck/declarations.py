"""Effects, settings and variants: what `game.yaml` declares, and values checked against it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from cardwright.deck.located import Map
from cardwright.deck.model import Declaration

_JSON_TYPES = {"flag": "boolean", "text": "string", "card": "string", "card-numbers": "object"}


def declare(section: Map) -> dict[str, Declaration]:
    return {name: declaration(name, spec) for name, spec in section.items()}


def declaration(name: str, spec: Map) -> Declaration:
    kind = spec.get("type", "text" if "choices" in spec else "flag")
    title = spec.get("title", name.replace("-", " ").capitalize())
    return Declaration(name, title, spec.get("phrase", title + " {value}" * (kind != "flag")), kind, spec)


def value_schema(declared: Declaration) -> dict[str, Any]:
    """The JSON Schema for a value of this effect or setting."""
    schema: dict[str, Any] = {"type": _JSON_TYPES.get(declared.type, declared.type)}
    bounds = {key: declared.spec[key] for key in ("minimum", "maximum") if key in declared.spec}
    if declared.type == "card-numbers":
        return {**schema, "additionalProperties": {"type": "integer", **bounds}}
    return {**schema, **bounds, **({"enum": declared.spec["choices"]} if "choices" in declared.spec else {})}


def default_of(setting: Declaration, players: int) -> Any:
    """A setting's value when a log does not give one. `by-players` maps "this many or more" to a value."""
    steps: Mapping[str, Any] = setting.spec.get("by-players", {})
    reached = [fewest for fewest in steps if int(fewest) <= players]
    if steps:
        return steps[max(reached, key=int) if reached else min(steps, key=int)]
    return setting.spec.get("default", False if setting.type == "flag" else None)
