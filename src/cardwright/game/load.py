"""A game's files to a Game: its decks, and the lists that they come from."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from cardwright.core import limits
from cardwright.core.files import Folder, is_file
from cardwright.core.located import Map
from cardwright.core.messages import quote
from cardwright.core.problems import CardwrightError, Place, Problems, carrying_on, fault, wrong_call
from cardwright.core.units import parse_size
from cardwright.core.values import slug
from cardwright.expressions.functions import ExpressionError
from cardwright.game.cards import CardList, read_cards
from cardwright.game.crosschecks import check_decks
from cardwright.game.edition import edition_of
from cardwright.game.effects import check_references
from cardwright.game.finding import find_game, is_game_file
from cardwright.game.game_file import bare_game, described_game
from cardwright.game.model import Deck, Game
from cardwright.game.schema.card_fields import own_schema
from cardwright.game.scopes import Scopes
from cardwright.importers.columns import Reading
from cardwright.importers.opening import LIST_SUFFIXES


def load_game(
    named: str | Path,
    problems: Problems,
    reading: Reading | None = None,
    allow: Iterable[Path] = (),
    *,
    partly: bool = False,
    root: Path | None = None,
) -> Game:
    """Read a game and note its problems. Raises only if too little could be read to go on.

    With `partly`, one deck that can be read is enough. `root` is the game's folder, if not the list's.
    """
    try:
        source = find_game(named)
        folder = Folder(root or (source if source.is_dir() else source.parent), tuple(allow))
        return _load(source, folder, problems, reading or Reading(), partly)
    except CardwrightError as error:
        problems.extend(error.problems)
        raise CardwrightError(problems) from None


def _load(source: Path, folder: Folder, problems: Problems, reading: Reading, partly: bool) -> Game:
    if is_game_file(source):
        game = described_game(source, folder, problems)
        decks, origins = _described_decks(game, reading, problems, partly)
    else:
        game = bare_game(source, folder)
        lists = read_cards(source, reading, problems, guess=True, bare=True)
        origins = dict(zip(deck_names(lists), lists, strict=True))
        decks = {}
        for name, listed in origins.items():
            spec = Map(game.spec.at)
            if len(lists) > 1:
                spec.put("title", listed.table.tab, spec.at)
            decks[name] = _deck(game, name, spec, source, listed, problems)
    notes = dict.fromkeys(note for listed in origins.values() for note in listed.notes)
    game = replace(game, decks=decks, notes=tuple(notes))
    if len(game.cards) > limits.CARDS:
        raise limits.too_many_cards(Place(source))
    if game.copies > limits.COPIES:
        raise limits.exceeded(Place(source), f"{limits.COPIES:,} copies")
    check_decks(game, reading, origins, problems)
    check_references(game, problems)
    return replace(game, edition=edition_of(game))


def deck_names(lists: Sequence[CardList]) -> list[str]:
    """What the decks of a bare list are called: `cards`, or else each after its tab."""
    names: list[str] = []
    for listed in lists:
        name = (slug(listed.table.tab) or "deck") if len(lists) > 1 else "cards"
        while name in names:
            name += "-2"
        names.append(name)
    return names


def _described_decks(
    game: Game, given: Reading, problems: Problems, partly: bool
) -> tuple[dict[str, Deck], dict[str, CardList]]:
    """Each deck, and the list that it comes from."""
    if given.all_tabs:
        raise wrong_call("--all-tabs is for a bare workbook. In game.yaml, give each deck its `tab`.")
    schema = own_schema(game.spec, game.folder, problems)
    specs = game.spec.get("decks", {"cards": Map(game.spec.at)})
    decks, origins, lists = dict[str, Deck](), dict[str, CardList](), dict[str, CardList]()
    if len(specs) > limits.DECKS:
        raise limits.exceeded(Place(game.source), f"{limits.DECKS:,} decks")
    for name, spec in specs.items():
        # Many decks may share one long list.
        if sum(len(deck.cards) for deck in decks.values()) > limits.CARDS:
            raise limits.too_many_cards(Place(game.source))
        # One bad file must not hide the problems of the others.
        with carrying_on(problems):
            path, way = _list_of(game, spec), deck_reading(spec, given)
            if (key := f"{path} {way} {spec.get('guess')}") not in lists:
                lists[key] = _read(game, path, way, schema, spec.get("guess"), problems)
            origins[name] = lists[key]
            decks[name] = _deck(game, name, spec, path, lists[key], problems)
    if not decks or (len(decks) < len(specs) and not partly):
        raise CardwrightError(problems)
    return decks, origins


def _read(
    game: Game, path: Path, way: Reading, schema: Mapping[str, Any], guess: bool | None, problems: Problems
) -> CardList:
    """A game's list is read strictly. With no schema, one that has no strict reading is guessed."""
    read = partial(read_cards, path, way, schema=schema, effects=game.effects)
    if guess is not None or schema or path.is_dir():
        return read(problems, guess=path.is_dir() if guess is None else guess)[0]
    try:
        (listed,) = read(found := Problems())
    except CardwrightError as error:
        if error.problems[0].code in ("no-name", "not-a-list") and not found.failed:
            return read(problems, guess=True)[0]
        problems.extend(found)
        raise
    problems.extend(found)
    return listed


def _list_of(game: Game, spec: Map) -> Path:
    """The list that a deck names, or else cards.yaml, or else the one list called `cards`."""
    if "from" in spec:
        path = game.folder.locate(spec.get("cards", "cards.xlsx"), spec.place("cards"))
        if not is_file(path):
            message = f"{quote(path.name)} is not downloaded yet. Run `cardwright pull` on this game."
            raise fault(spec.place("from"), "missing-file", message)
        return path
    if "cards" in spec and (path := game.folder.locate(spec["cards"], spec.place("cards"))).is_dir():
        return path
    if "cards" in spec or is_file(game.folder.root / "cards.yaml"):
        return game.folder.find(spec.get("cards", "cards.yaml"), spec.place("cards"))
    names = sorted(path.name for path in game.folder.root.glob("[cC][aA][rR][dD][sS].*"))
    found = [name for name in names if name[len("cards") :].lower() in LIST_SUFFIXES]
    if len(found) == 1:
        return game.folder.find(found[0], game.spec.at)
    lack = (
        f"both {' and '.join(found)} could hold the cards" if found else "there is no cards.yaml or cards.csv"
    )
    sheets = sorted(
        p.name for p in game.folder.root.glob("*") if p.suffix.lower() in (".csv", ".xlsx", ".ods")
    )
    example = [*found, *sheets, "my.csv"][0]
    message = f"{lack}. Name the list of cards, as in `decks: {{cards: {{cards: {example}}}}}`."
    raise fault(game.spec.key_place("decks"), "missing-file", message)


def deck_reading(spec: Map, given: Reading) -> Reading:
    """What the deck says, and where it is silent, what the call says."""
    return Reading(
        columns={**given.columns, **spec.get("columns", {})},
        header=spec.get("header", given.header),
        encoding=spec.get("encoding", given.encoding),
        tab=spec.get("tab", given.tab),
        hide=(*spec.get("hide", ()), *given.hide),
        header_row=spec.get("header-row", given.header_row),
        sideways=spec.get("sideways", given.sideways),
        all_rows=spec.get("all-rows", given.all_rows),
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
        headers=listed.table.headers,
        guessed=listed.table.unusual_headers,
        spec=spec,
        spare=tuple(replace(card, deck=name) for card in listed.cards if not card.count),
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
