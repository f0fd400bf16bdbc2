"""Which card each of a draft's errors is on, and the few words that mark it there."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from pathlib import Path

from cardwright.core.problems import Place, Problem
from cardwright.game.model import Card, Game

# A box where the picture would be, and a red frame around the text, show these already.
_SHOWN_IN_PLACE = ("missing-art", "bad-art", "ambiguous-art", "overflow")
_LABELS = {
    "expression": "braces",
    "unknown-icon": "braces",
    "missing-letter": "a missing letter",
    "bad-font": "the font",
    "layout": "the layout",
    "front": "the front's picture",
    "cell-error": "a formula",
    "formula": "a formula",
    "repeated-key": "a repeated key",
    "yaml": "the YAML",
}
_NESTED_FORMATS = (".yaml", ".yml", ".json")


def faults_by_row(game: Game) -> dict[Place, list[Problem]]:
    """Return the errors in the game's lists, under the place of the card that each lies in."""
    if not game.forgiven:
        return {}
    tables: dict[tuple[Path | None, str], list[Card]] = {}
    for card in sorted((c for d in game.decks.values() for c in (*d.cards, *d.spare)), key=_start):
        tables.setdefault((card.at.file, card.at.tab), []).append(card)
    cells = {at: card for card in game.cards for at in card.places.values()}
    found: dict[Place, list[Problem]] = {}
    for problem in game.forgiven:
        table = tables.get((problem.at.file, problem.at.tab), [])
        if owner := cells.get(problem.at) or _around(problem.at, table):
            found.setdefault(owner.at, []).append(problem)
    return found


def _start(card: Card) -> tuple[int, int]:
    return card.at.line, card.at.column


def _around(at: Place, table: Sequence[Card]) -> Card | None:
    if not table or not at.file or not at.line:
        return table[0] if len(table) == 1 else None
    nested = at.file.suffix.lower() in _NESTED_FORMATS
    if not nested and len(table) > 1 and table[0].at.line == table[1].at.line:
        return next((card for card in table if card.at.column == at.column), None)  # It runs sideways.
    after = bisect_right(table, (at.line, at.column or 10**9), key=_start)
    # The place may be the dash or the indent before a card's first key.
    if (
        after < len(table)
        and table[after].at.line == at.line
        and (not after or table[after - 1].at.line < at.line)
    ):
        return table[after]
    card = table[after - 1] if after else None
    if card is None or nested:
        return card
    return card if at.line <= max(place.line for place in (card.at, *card.places.values())) else None


def mark_for(card: Card, problems: Iterable[Problem]) -> str:
    """Return what to check on a card, or nothing if its errors can be seen without a mark."""
    fields = {at: key for key, at in card.places.items()}
    labels = (
        _LABELS.get(problem.code) or fields.get(problem.at) or "this card"
        for problem in problems
        if problem.code not in _SHOWN_IN_PLACE
    )
    return ", ".join(list(dict.fromkeys(label[:20] for label in labels))[:3])
