"""File names made from users' words: valid on every system, and the same from run to run."""

from __future__ import annotations

import hashlib
import re
import unicodedata
from collections import Counter

from cardwright.game.model import Card, Game

_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]", re.IGNORECASE)
_MOST_BYTES = 80


def safe_name(text: str, otherwise: str = "card") -> str:
    """`text` with only its letters and digits, in any script, and hyphens between its words."""
    text = unicodedata.normalize("NFC", text).replace("'", "").replace("’", "")
    words = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in text).split()
    name = "-".join(words).encode()[:_MOST_BYTES].decode(errors="ignore").rstrip("-")
    return f"{name}-{otherwise}" if _DEVICES.fullmatch(name) else name or otherwise


class FileNames:
    """Hands out names for one folder, no two of which differ only in letter case."""

    def __init__(self) -> None:
        self._taken: Counter[str] = Counter()

    def take(self, wanted: str) -> str:
        name = wanted
        while self._taken[_folded(name)]:
            self._taken[_folded(wanted)] += 1
            name = f"{wanted}-{self._taken[_folded(wanted)]}"
        self._taken[_folded(name)] += 1
        return name

    def take_cards(self, game: Game) -> dict[Card, str]:
        """A name for every card, which depends neither on their order nor on which of them are printed."""
        several = len(game.decks) > 1
        wanted = {card: safe_name(f"{card.deck} {card.id}" if several else card.id) for card in game.cards}
        uses = Counter(map(_folded, wanted.values()))
        return {
            card: self.take(name if uses[_folded(name)] == 1 else f"{name}-{_tag(card)}")
            for card, name in wanted.items()
        }


def _folded(name: str) -> str:
    # Windows compares names in capitals, and macOS folded.
    return unicodedata.normalize("NFD", name.upper().casefold())


def _tag(card: Card) -> str:
    return hashlib.sha256(f"{card.deck}/{card.id}".encode()).hexdigest()[:6]
