"""Reading rules.yaml, and the ready decks that it names."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from cardwright.core.located import Map, Seq
from cardwright.core.problems import Place, Problems, carrying_on, refusal
from cardwright.game.model import Card, Game
from cardwright.game.schema.checker import shipped_schema
from cardwright.importers.formats.yaml import read_yaml


def read_rules(game: Game, problems: Problems) -> Map | None:
    """None if its shape is wrong, which `problems` then says."""
    assert game.rules_data
    found = Problems()
    written = read_yaml(game.rules_data, found)
    if not isinstance(written, Map):
        message = "this must describe the rules, starting with `format: 1`, and then `zones:` and `turn:`."
        raise refusal(Place(game.rules_data, 1), "rules-error", message)
    if str(written.get("format")).isdecimal() and int(written["format"][:9]) > 1:
        message = (
            f"these rules have format {written['format']}, and this cardwright reads format 1. Upgrade it."
        )
        raise refusal(written.place("format"), "format", message)
    _keep_empty_keys(written)
    spec, _ = shipped_schema("rules").conform(written, written.at, found)
    problems.extend(found)
    return None if found.failed else spec


def _keep_empty_keys(value: Any) -> None:
    """`must stop:` and `discard:` say something by being there, but the checker drops what has no value."""
    for key, item in (
        value.items() if isinstance(value, Map) else enumerate(value) if isinstance(value, Seq) else ()
    ):
        if isinstance(key, str) and item is None and key.lower().startswith(("may ", "must ")):
            value[key] = ""
        elif key in ("zones", "counters") and isinstance(item, Map):
            item.update({name: Map(item.key_place(name)) for name, own in item.items() if own is None})
        else:
            _keep_empty_keys(item)


def ready_decks(game: Game, spec: Map, problems: Problems) -> tuple[tuple[Card, ...], ...]:
    # Most games start sooner without the readers of decks.
    if "decks" not in spec:
        return ()
    from cardwright.game.decklists.deck_file import read_player_deck

    decks = []
    for name, at in spec["decks"].located():
        with carrying_on(problems):
            decks.append(copies_of(read_player_deck(game, game.folder.find(name, at), problems)))
    return tuple(decks)


def copies_of(deck: Mapping[Card, int]) -> tuple[Card, ...]:
    return tuple(card for card, count in deck.items() for _ in range(count))
