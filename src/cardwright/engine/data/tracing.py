"""What `--trace` tells of each step."""

from __future__ import annotations

from typing import Any

from cardwright.core.problems import Place
from cardwright.core.values import show
from cardwright.engine.data.rules import DataRules
from cardwright.engine.zones import Copy, Unshown


def traced(table: DataRules, at: Place, text: str, *values: Any) -> Any:
    """Tell of a step, with its value and all that has changed since the last one."""
    state = _snapshot(table)
    places, numbers = table.traced_state or state
    moves: dict[str, list[str]] = {}
    for copy, zone in state[0].items():
        if places.get(copy, zone) != zone:
            moves.setdefault(f"from {places[copy]} to {zone}", []).append(_named(copy))
    changes = [
        f"{', '.join(cards) if len(cards) < 14 else f'{len(cards)} cards'} {way}"
        for way, cards in moves.items()
    ]
    changes += [
        f"{name} is {value}" for name, value in state[1].items() if numbers and numbers.get(name) != value
    ]
    table.traced_state = state
    result = "; ".join([*map(_named, values), *changes])
    table.say(f"{at.file.name if at.file else ''}:{at.line}: {text}" + f"  → {result}" * bool(result))
    return values[0] if values else None


def _snapshot(table: DataRules) -> tuple[dict[Copy, str], dict[str, str]]:
    numbers = {
        f"{player}'s score": show(score) for player, score in zip(table.everyone, table.scores, strict=True)
    }
    if table.goes_next is not None:
        numbers["the next player"] = str(table.goes_next)
    numbers.update({str(player): "out" if player in table.out else "in" for player in table.everyone})
    for name, values in table.counters.items():
        owners = [f"{player}'s " for player in table.everyone] if len(values) > 1 else [""]
        numbers.update({owner + name: _named(value) for owner, value in zip(owners, values, strict=True)})
    copies = [copy for zone in table.all_zones() for copy in zone.copies]
    for copy in copies:
        numbers.update({f"{_named(copy)}'s {n}": _named(v) for n, v in (copy.counters or {}).items()})
    return {copy: str(copy.zone) for copy in copies}, numbers


def _named(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_named, value)) or "none"
    return "a hidden card" if type(value) is Unshown else "none" if value is None else show(value)
