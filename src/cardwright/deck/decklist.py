"""The game's `decklist` rules: what the box must hold."""

from __future__ import annotations

from collections import Counter

from cardwright.deck.model import Game
from cardwright.deck.problems import Problems
from cardwright.deck.values import show


def check_decklist(game: Game, problems: Problems) -> None:
    for rule in game.spec.get("decklist", []):
        if "total" in rule and rule["total"] != game.copies:
            message = f"the box should hold {rule['total']} cards, but holds {game.copies}."
            problems.error(rule.at, "decklist", message)
        found: Counter[str] = Counter()
        for card in game.cards if "by" in rule else ():
            found[show(card.fields.get(rule["by"]))] += card.count
        for group, wanted in rule.get("counts", {}).items():
            if found[group] != wanted:
                message = (
                    f"the box should hold {wanted} cards of {rule['by']} {group}, but holds {found[group]}."
                )
                problems.error(rule["counts"].place(group), "decklist", message)
