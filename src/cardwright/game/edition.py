"""The fingerprint that tells one edition of a game from another."""

from __future__ import annotations

import hashlib
import json

from cardwright.game.model import Game

# These change how a card looks or is typed in a log, never how it plays.
_LOOKS = frozenset({"art", "front", "back", "flavor", "aliases", "effects", "count", "id"})


def edition_of(game: Game) -> str:
    cards = [
        [
            *(card.deck, card.id, card.count),
            {key: value for key, value in card.fields.items() if key not in _LOOKS},
            [[effect.name, effect.value, effect.details] for effect in card.effects],
        ]
        for card in sorted(game.cards, key=lambda card: (card.deck, card.id))
    ]
    settings = {name: [s.spec.get("default"), s.spec.get("by-players")] for name, s in game.settings.items()}
    text = json.dumps([cards, settings, sorted(game.variants)], sort_keys=True, default=str)
    return hashlib.sha256(text.encode()).hexdigest()[:8]
