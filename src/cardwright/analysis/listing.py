"""The cards as they were read."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from cardwright.core.problems import Problem
from cardwright.game.effects import as_written
from cardwright.game.model import Card, Game
from cardwright.importers.columns import spare_column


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
        guessed = self.game.decks[card.deck].guessed.items()
        record |= {header: card.fields[name] for header, name in guessed if name in card.fields}
        if len(self.game.decks) > 1 and record["deck"] != card.deck:
            record |= {"deck": card.deck, spare_column("deck"): record["deck"]}
        if "effects" in record:
            record["effects"] = [as_written(effect) for effect in card.effects]
        return record
