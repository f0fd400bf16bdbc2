"""`list`: the cards as they were read."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from cardwright.api.games import GameLike, Selection, read_game, select
from cardwright.deck.columns import spare_column
from cardwright.deck.effects import as_written
from cardwright.deck.model import Card, Game
from cardwright.deck.problems import Problem


@dataclass(frozen=True)
class Listing:
    game: Game
    cards: tuple[Card, ...]
    warnings: tuple[Problem, ...]

    @property
    def copies(self) -> int:
        return sum(card.count for card in self.cards)

    def to_json(self) -> dict[str, Any]:
        return {"cards": [self._record(card) for card in self.cards], "copies": self.copies}

    def _record(self, card: Card) -> dict[str, Any]:
        record = {"name": card.name, "deck": card.deck, "count": card.count, **card.fields}
        if len(self.game.decks) > 1 and record["deck"] != card.deck:
            record |= {"deck": card.deck, spare_column("deck"): record["deck"]}
        if "effects" in record:
            record["effects"] = [as_written(effect) for effect in card.effects]
        return record


def list_cards(game: GameLike, selection: Selection | None = None) -> Listing:
    """The chosen cards of a game, with every field."""
    loaded, warnings = read_game(game, selection.where if selection else None)
    return Listing(loaded, tuple(select(loaded, selection)), warnings)
