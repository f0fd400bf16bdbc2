"""Effects, settings and variants: what `game.yaml` declares, and values checked against it."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

from cardwright.core.located import Map
from cardwright.core.messages import quote, suggest
from cardwright.core.problems import Problems
from cardwright.game.model import Declaration, Game
from cardwright.game.schema.checker import Checker

_JSON_TYPES = {"flag": "boolean", "text": "string", "card": "string", "card-numbers": "object"}


def declare(section: Map) -> dict[str, Declaration]:
    return {name: _declaration(name, spec) for name, spec in section.items()}


def _declaration(name: str, spec: Map) -> Declaration:
    kind = spec.get("type", "text" if "choices" in spec else "flag")
    title = spec.get("title", name.replace("-", " ").capitalize())
    return Declaration(name, title, spec.get("phrase", title + " {value}" * (kind != "flag")), kind, spec)


def details_of(effect: Declaration) -> dict[str, Declaration]:
    return declare(effect.spec.get("details", Map()))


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


def check_declarations(game: Game, problems: Problems) -> None:
    """Check what the schema of game.yaml cannot, and convert choices and defaults to their types."""
    details = [detail for effect in game.effects.values() for detail in details_of(effect).values()]
    for declared in (*game.effects.values(), *details, *game.settings.values()):
        spec, checker = declared.spec, Checker(value_schema(declared))
        for bound in ("minimum", "maximum"):
            if bound in spec and declared.type not in ("integer", "number", "card-numbers"):
                message = f'"{declared.name}" has a {bound}, but is no number. Add `type: integer`.'
                problems.error(spec.key_place(bound), "bad-value", message)
        if "names" in spec and declared.type not in ("card", "card-numbers"):
            message = f'"{declared.name}" has `names`, but its value is no card. Add `type: card`.'
            problems.error(spec.key_place("names"), "bad-value", message)
        if spec.get("minimum", -math.inf) > spec.get("maximum", math.inf):
            message = f'the minimum of "{declared.name}" is more than its maximum. Swap them.'
            problems.error(spec.place("minimum"), "bad-value", message)
        if declared.variant and declared.variant not in game.variants:
            message = (
                f"there is no variant {quote(declared.variant)}. {suggest(declared.variant, game.variants)}"
            )
            problems.error(spec.place("variant"), "bad-value", message)
        choices, steps = spec.get("choices", ()), spec.get("by-players", {})
        slots: list[tuple[Any, Any, str]] = [(choices, index, "a choice") for index in range(len(choices))]
        slots += [(steps, players, "a default") for players in steps]
        for holder, key, role in slots + [(spec, "default", "the default")] * ("default" in spec):
            subject = f'{role} of "{declared.name}"'
            holder[key], _ = checker.conform(holder[key], holder.place(key), problems, subject)
