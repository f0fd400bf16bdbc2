"""GAME, as a user names it, to a Game."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from cardwright.deck import limits
from cardwright.deck.cardlist import CardList, read_cards
from cardwright.deck.columns import Reading, find_header
from cardwright.deck.edition import edition_of
from cardwright.deck.effects import check_references
from cardwright.deck.encoding import read_text
from cardwright.deck.fields import own_schema
from cardwright.deck.files import SHIPPED_GAMES, Folder, is_file, shipped_games
from cardwright.deck.functions import ExpressionError
from cardwright.deck.gamefile import bare_game, carrying_on, described_game
from cardwright.deck.located import Map
from cardwright.deck.model import Card, Deck, Game
from cardwright.deck.problems import CardwrightError, Place, Problems, fault, quote, refusal, suggest
from cardwright.deck.scopes import Scopes
from cardwright.deck.sizes import parse_size

_GAME_FILES = ("game.yaml", "game.yml")


def find_game(named: str | Path) -> Path:
    """The `game.yaml` or bare list that `named` stands for. Only a bare string can be a shipped name."""
    if isinstance(named, str) and named in shipped_games():
        return SHIPPED_GAMES / named / "game.yaml"
    path = Path(named)
    if path.is_dir():
        for name in _GAME_FILES:
            if is_file(path / name):
                return path / name
        raise refusal(Place(path), "no-game", "this folder has no game.yaml. Add one, or name a card list.")
    if not path.exists() and not path.suffix:
        message = f"there is no folder or shipped game {quote(named)}. {suggest(path.name, shipped_games())}"
        raise refusal(Place(), "no-game", message)
    return path


def is_game_file(path: Path) -> bool:
    """Whether a file describes a game, or is a bare list."""
    if path.name in _GAME_FILES or path.suffix.lower() not in (".yaml", ".yml"):
        return path.name in _GAME_FILES
    return bool(re.search(r"(?m)^(format|decks) *:", read_text(path, Problems())))


def load_game(
    named: str | Path, problems: Problems, reading: Reading | None = None, allow: Iterable[Path] = ()
) -> Game:
    """Read a game and note its problems. Raises only if too little could be read to go on."""
    try:
        return _load(find_game(named), problems, reading or Reading(), tuple(allow))
    except CardwrightError as error:
        problems.extend(error.problems)
        raise CardwrightError(problems) from None


def _load(source: Path, problems: Problems, reading: Reading, allow: tuple[Path, ...]) -> Game:
    folder, described = Folder(source.parent, allow), is_game_file(source)
    game = described_game(source, folder, problems) if described else bare_game(source, folder)
    schema = own_schema(game.spec, folder, problems)
    specs = game.spec.get("decks", {"cards": Map(game.spec.at)})
    decks, origins, lists = {}, dict[str, CardList](), dict[str, CardList]()
    for name, spec in specs.items():
        # One bad file must not hide the problems of the others.
        with carrying_on(problems):
            path = folder.find(spec.get("cards", "cards.yaml"), spec.place("cards")) if described else source
            way = _reading(spec, reading)
            if (key := f"{path} {way}") not in lists:
                lists[key] = read_cards(path, way, schema, game.effects, problems)
            origins[name] = lists[key]
            decks[name] = _deck(game, name, spec, path, lists[key], problems)
    if len(decks) < len(specs):
        raise CardwrightError(problems)
    notes = {
        f"{Place(decks[name].source)}: {note}.": None
        for name, listed in origins.items()
        for note in listed.notes
    }
    game = replace(game, decks=decks, notes=tuple(notes))
    if len(game.cards) > limits.CARDS:
        raise limits.too_many_cards(Place(source))
    if game.copies > limits.COPIES:
        raise limits.exceeded(Place(source), f"{limits.COPIES:,} copies")
    _check_hidden(game, reading, origins, problems)
    _check_picks(game, origins, problems)
    _check_identities(game, origins, problems)
    check_references(game, problems)
    return replace(game, edition=edition_of(game))


def _reading(spec: Map, given: Reading) -> Reading:
    """What the deck says, and where it is silent, what the call says."""
    return Reading(
        columns={**given.columns, **spec.get("columns", {})},
        header=spec.get("header", given.header),
        encoding=spec.get("encoding", given.encoding),
        tab=spec.get("tab", given.tab),
        hide=(*spec.get("hide", ()), *given.hide),
    )


def _deck(game: Game, name: str, spec: Map, path: Path, listed: CardList, problems: Problems) -> Deck:
    try:
        size = parse_size(spec.get("size", "poker"))
    except ValueError as error:
        problems.error(spec.place("size"), "bad-value", str(error))
        size = parse_size("poker")
    present = (card for card in listed.cards if card.count)
    deck = Deck(
        name=name,
        title=spec.get("title", name.replace("-", " ").capitalize()),
        cards=tuple(replace(card, deck=name, number=n) for n, card in enumerate(present, 1)),
        size=size,
        shape=spec.get("shape", "rectangle"),
        front=spec.get("front"),
        back=spec.get("back"),
        source=path,
        columns=listed.columns,
        hidden=listed.table.hidden,
        spec=spec,
    )
    if "where" in spec:
        try:
            picked = Scopes(replace(game, decks={name: deck})).where(spec["where"])
        except ExpressionError as error:
            raise fault(spec.place("where"), "expression", str(error)) from None
        deck = replace(deck, cards=tuple(replace(card, number=n) for n, card in enumerate(picked, 1)))
    if not deck.cards and "where" in spec and not listed.faulty:
        message = f"the deck {quote(name)} has no cards: none meets its condition. Check the spelling."
        problems.warn(spec.place("where"), "empty", message)
    elif not deck.cards and "where" not in spec:
        problems.error(Place(path), "empty", "there are no cards here. Add some, with a count of 1 or more.")
    return deck


def _check_hidden(game: Game, given: Reading, origins: Mapping[str, CardList], problems: Problems) -> None:
    def missing(written: str, lists: Iterable[CardList]) -> str | None:
        known: dict[str, Place] = {}
        for table in (listed.table for listed in lists):
            if written in table.headers or find_header(written, table.header_places):
                return None
            known |= table.header_places
        return f"there is no column {quote(written)} to hide. {suggest(written, known)}"

    for written in given.hide:
        if message := missing(written, origins.values()):
            raise refusal(Place(game.source), "option", message)
    for deck in game.decks.values():
        for written in deck.spec.get("hide", ()):
            if written not in deck.columns and (message := missing(written, [origins[deck.name]])):
                problems.warn(deck.spec.place("hide"), "unknown-field", message)


def _check_picks(game: Game, origins: Mapping[str, CardList], problems: Problems) -> None:
    """Where conditions share out a list, each card should land in one deck."""
    picks: dict[Place, list[str]] = {}
    for card in game.cards:
        picks.setdefault(card.at, []).append(card.deck)
    for listed in (origin for name, origin in origins.items() if "where" in game.decks[name].spec):
        for card in listed.cards:
            decks = list(dict.fromkeys(picks.get(card.at, [])))
            if card.count and not decks and card.at not in listed.faulty:
                message = (
                    f"{card.name} is in no deck, so it is left out. Check it against each deck's `where`."
                )
                problems.warn(card.at, "no-deck", message)
            elif len(decks) > 1:
                message = f"{card.name} is in the decks {' and '.join(decks)}. Check each deck's `where`."
                problems.warn(card.at, "two-decks", message)


def _check_identities(game: Game, origins: Mapping[str, CardList], problems: Problems) -> None:
    report = problems.error if game.rules else problems.warn
    for deck in game.decks.values():
        first: dict[str, Card] = {}
        for card in deck.cards:
            if card.at in origins[deck.name].faulty and "name" not in card.fields:
                continue
            if (other := first.setdefault(card.id, card)) is not card:
                word = "id" if "id" in card.fields else "name"
                message = (
                    f"the {word} {quote(card.id)} is repeated: the card on line {other.at.line} has it too. "
                    "Give each its own id, or make them one card with a count."
                )
                report(card.at, "duplicate", message)
