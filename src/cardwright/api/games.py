"""Opening a game and picking its cards: the start of every command."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from cardwright.deck.columns import Reading
from cardwright.deck.decklist import check_decklist, check_rules
from cardwright.deck.functions import ExpressionError, same
from cardwright.deck.language import translate
from cardwright.deck.load import load_game
from cardwright.deck.model import Card, Game
from cardwright.deck.problems import (
    NOWHERE,
    CardwrightError,
    Problem,
    Problems,
    quote,
    suggest,
    wrong_call,
)
from cardwright.deck.scopes import Scopes
from cardwright.deck.values import fold, identifier, show


@dataclass(frozen=True)
class Source:
    """A game, with all that may be said about how to read it."""

    game: str | Path
    """A folder, a `game.yaml`, a bare card list, or (as a string) a shipped game's name."""
    reading: Reading = field(default_factory=Reading)
    allow: Sequence[Path] = ()
    """Folders outside the game's own that its files may refer to."""
    lang: str | None = None


GameLike = str | Path | Source


@dataclass(frozen=True)
class Selection:
    """Which cards to print, list or count. Empty parts pick every card."""

    only: Sequence[str] = ()
    """Names or ids."""
    where: str | None = None
    decks: Sequence[str] = ()


def open_game(game: GameLike, problems: Problems, *, strict_box: bool = True) -> Game:
    """Read a game and note its problems; `problems.check()` then stops on any error.

    Without `strict_box`, a box that breaks its `decklist` is a warning: trying out a changed count is
    what the referee and the lab are for.
    """
    source = game if isinstance(game, Source) else Source(game)
    loaded = load_game(source.game, problems, source.reading, source.allow)
    box = Problems()
    check_rules(loaded, problems)
    check_decklist(loaded, box)
    problems.extend(p if strict_box or p.code != "decklist" else replace(p, severity="warning") for p in box)
    if not source.lang:
        return loaded
    try:
        return translate(loaded, source.lang, problems)
    except CardwrightError as error:
        raise CardwrightError([*problems, *error.problems]) from None


def read_game(game: GameLike, *conditions: str | None) -> tuple[Game, tuple[Problem, ...]]:
    """A game to look at, and its warnings. A wrong box is only a warning: looking is how one mends it."""
    problems = Problems()
    loaded = open_game(game, problems, strict_box=False)
    problems.check()
    for condition in conditions:
        doubt_values(loaded, condition, problems)
    return loaded, tuple(problems)


def doubt_values(game: Game, condition: str | None, problems: Problems) -> None:
    """Warn of `type == "actoin"`, which is a sound condition that no card can meet."""
    for name, wanted in re.findall(r"""(\w+)\s*[=!]=\s*["']([^"']+)["']""", condition or ""):
        values = {show(v) for card in game.cards for k, v in card.fields.items() if identifier(k) == name}
        if values and not any(same(wanted, value) for value in values):
            message = f"no card has the {name} {quote(wanted)}. {suggest(wanted, sorted(values))}"
            problems.warn(NOWHERE, "unknown-value", message)


def select(game: Game, selection: Selection | None) -> list[Card]:
    cards = list(game.cards)
    if selection is None:
        return cards
    for deck in selection.decks:
        if deck not in game.decks:
            raise wrong_call(f"there is no deck {quote(deck)}. {suggest(deck, game.decks)}")
    if selection.where:
        try:
            cards = Scopes(game).where(selection.where)
        except ExpressionError as error:
            raise wrong_call(f"--where: {error}") from None
    known = {fold(key) for card in game.cards for key in _keys(card)} if selection.only else set()
    for name in selection.only:
        if fold(name) not in known:
            hint = suggest(name, dict.fromkeys(card.name for card in game.cards))
            raise wrong_call(f"there is no card {quote(name)}. {hint}")
    wanted = set(map(fold, selection.only))
    return [
        card
        for card in cards
        if (not selection.decks or card.deck in selection.decks)
        and (not wanted or not wanted.isdisjoint(map(fold, _keys(card))))
    ]


def _keys(card: Card) -> tuple[str, ...]:
    return card.name, card.id, f"{card.deck}/{card.id}"
