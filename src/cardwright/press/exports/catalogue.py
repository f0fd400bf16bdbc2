"""One picture for each different face and back: their names, and the manifest that lists them."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from cardwright.game.model import Card, Game
from cardwright.press.file_names import FileNames, safe_name
from cardwright.press.marks import Face, Piece, copies_in

MANIFEST = "manifest.json"


@dataclass
class Entry:
    file: str
    face: Face
    side: Literal["front", "back"]
    cards: Counter[Card] = field(default_factory=Counter)
    """The copies that the file stands for."""
    back: str | None = None

    def to_json(self) -> dict[str, Any]:
        first = next(iter(self.cards))
        names = list(dict.fromkeys(card.name for card in self.cards))
        shared = self.side == "back" and len(names) > 1
        return {
            "file": self.file,
            "name": "Back" if shared else first.name,
            "deck": first.deck,
            "side": self.side,
            "count": self.cards.total(),
            **({"back": self.back} if self.back else {}),
            **({"names": names} if len(names) > 1 and not shared else {}),
        }


def alike(pieces: Iterable[Piece]) -> list[list[Piece]]:
    """The pieces, with those of one deck that look the same on both sides together."""
    groups: dict[tuple[str, str, str], list[Piece]] = {}
    for piece in pieces:
        groups.setdefault((piece.card.deck, piece.front.key, piece.back.key), []).append(piece)
    return list(groups.values())


def catalogue(game: Game, pieces: Sequence[Piece], suffix: str) -> list[Entry]:
    """The fronts in deck order, then the backs."""
    names = FileNames()
    stems = names.take_cards(game)
    groups = alike(pieces)
    faces_of = Counter(group[0].card for group in groups)
    backs_in = Counter(deck for deck, _ in {(piece.card.deck, piece.back.key) for piece in pieces})
    seen = Counter[Card]()
    fronts, backs = [], dict[str, Entry]()
    for group in groups:
        piece, card = group[0], group[0].card
        seen[card] += 1
        stem = stems[card] if faces_of[card] == 1 else names.take(f"{stems[card]}-{seen[card]}")
        if piece.back.key not in backs:
            common = backs_in[card.deck] == 1 and not card.fields.get("back")
            owner = stem if not common else safe_name(card.deck, "deck") if len(game.decks) > 1 else ""
            name = names.take(f"{owner}-back".lstrip("-"))
            backs[piece.back.key] = Entry(name + suffix, piece.back, "back")
        back = backs[piece.back.key]
        fronts.append(Entry(stem + suffix, piece.front, "front", copies_in(group), back.file))
        back.cards.update(fronts[-1].cards)
    return [*fronts, *backs.values()]


def json_text(value: object) -> str:
    # ASCII, so that a script reads it rightly whatever its system's encoding.
    return json.dumps(value, indent=2) + "\n"
