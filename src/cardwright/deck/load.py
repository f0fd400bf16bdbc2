"""GAME, as a user names it, to a Game."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from cardwright.deck.cardlist import CardList, Reading, read_cards
from cardwright.deck.declarations import declare, value_schema
from cardwright.deck.edition import edition_of
from cardwright.deck.effects import check_references
from cardwright.deck.files import SHIPPED_GAMES, Folder, shipped_games
from cardwright.deck.functions import ExpressionError
from cardwright.deck.located import Map
from cardwright.deck.model import Deck, Game
from cardwright.deck.problems import CardwrightError, Place, Problems, quote, refusal, suggest
from cardwright.deck.readers.yaml import read_yaml
from cardwright.deck.schema import Checker, shipped_schema
from cardwright.deck.scopes import Scopes
from cardwright.deck.sizes import parse_size


def find_game(named: str | Path) -> Path:
    """The `game.yaml` or bare list that `named` stands for. Only a bare string can be a shipped name."""
    if isinstance(named, str) and named in shipped_games():
        return SHIPPED_GAMES / named / "game.yaml"
    path = Path(named)
    if path.is_dir():
        if not (path / "game.yaml").is_file():
            raise refusal(
                Place(path), "no-game", "this folder has no game.yaml. Add one, or name a card list."
            )
        return path / "game.yaml"
    if not path.exists() and not path.suffix:
        message = f"there is no folder or shipped game {quote(named)}. {suggest(path.name, shipped_games())}"
        raise refusal(Place(), "no-game", message)
    return path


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
    folder, bare = Folder(source.parent, allow), source.name != "game.yaml"
    spec = Map(Place(source)) if bare else _read_spec(source, problems)
    name = source.stem if bare else source.resolve().parent.name
    players = spec.get("players", {})
    players = {"min": players, "max": players} if isinstance(players, int) else players
    documents = {Path(d).stem: folder.find(d, spec.place("documents")) for d in spec.get("documents", [])}
    if not bare and (folder.root / "rulebook.md").is_file():
        documents = {"rulebook": folder.find("rulebook.md", spec.at), **documents}
    game = Game(
        name=name,
        title=spec.get("title", name.replace("-", " ").replace("_", " ").title()),
        source=source,
        folder=folder,
        decks={},
        min_players=players.get("min", 1),
        max_players=players.get("max"),
        effects=declare(spec.get("effects", Map())),
        settings=declare(spec.get("settings", Map())),
        variants=declare(spec.get("variants", Map())),
        tables=spec.get("tables", {}),
        documents=documents,
        rules=folder.root / "rules.py" if not bare and (folder.root / "rules.py").is_file() else None,
        spec=spec,
    )
    for setting in game.settings.values():
        if "default" in setting.spec:
            checker = Checker(value_schema(setting))
            setting.spec["default"], _ = checker.conform(setting.spec["default"], setting.spec.at, problems)
    decks, lists = {}, dict[Path, CardList]()
    for deck_name, deck_spec in spec.get("decks", {"cards": Map(spec.at)}).items():
        path = source if bare else folder.find(deck_spec.get("cards", "cards.yaml"), deck_spec.place("cards"))
        if path not in lists:
            lists[path] = read_cards(path, reading, spec.get("schema", {}), game.effects, problems)
        decks[deck_name] = _deck(game, deck_name, deck_spec, path, lists[path], problems)
    game = replace(game, decks=decks)
    check_references(game, problems)
    return replace(game, edition=edition_of(game))


def _read_spec(source: Path, problems: Problems) -> Map:
    spec, valid = shipped_schema("game").conform(read_yaml(source, problems), Place(source, 1), problems)
    if not valid:
        problems.check()
    assert isinstance(spec, Map)
    return spec


def _deck(game: Game, name: str, spec: Map, path: Path, listed: CardList, problems: Problems) -> Deck:
    try:
        size = parse_size(spec.get("size", "poker"))
    except ValueError as error:
        problems.error(spec.place("size"), "bad-value", str(error))
        size = parse_size("poker")
    deck = Deck(
        name=name,
        title=spec.get("title", name.replace("-", " ").capitalize()),
        cards=tuple(replace(card, deck=name) for card in listed.cards),
        size=size,
        shape=spec.get("shape", "rectangle"),
        front=spec.get("front"),
        back=spec.get("back"),
        source=path,
        columns=listed.columns,
        hidden=listed.hidden,
        spec=spec,
    )
    picked = list(deck.cards)
    if "where" in spec:
        try:
            picked = Scopes(replace(game, decks={name: deck})).where(spec["where"])
        except ExpressionError as error:
            problems.error(spec.place("where"), "expression", str(error))
    return replace(deck, cards=tuple(replace(card, number=n) for n, card in enumerate(picked, 1)))
