"""Opening a game as the user named it: the start of every command."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from cardwright.core.files import file_hint, is_file
from cardwright.core.located import Map
from cardwright.core.messages import quote, suggest
from cardwright.core.problems import NOWHERE, CardwrightError, Problem, Problems, wrong_call
from cardwright.game.decklists.requirements import check_decklist, check_requirements
from cardwright.game.load import load_game
from cardwright.game.model import Game
from cardwright.game.selection import doubt_values
from cardwright.game.translation import translate
from cardwright.importers.columns import Reading
from cardwright.importers.links import is_link


@dataclass(frozen=True)
class Source:
    """A game, with all that may be said about how to read it."""

    game: str | Path
    """A folder, a `game.yaml`, a bare card list, or (as a string) a shipped game's name or a sheet's link."""
    reading: Reading = field(default_factory=Reading)
    allow: Sequence[Path] = ()
    """Folders outside the game's own that its files may refer to."""
    lang: str | None = None
    fonts: Sequence[str] = ()
    """The names or files of fonts to use in place of the game's. Later ones supply missing letters."""
    markup: str | None = None
    """`none` prints the tags and tokens in cells as they were typed, and `auto` reads them."""
    link: str | None = None
    """The Google Sheets link from which `game` was downloaded. Its pictures are in the current folder."""


GameLike = str | Path | Source
_FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2")
_MARKUPS = ("auto", "none")


def as_source(game: GameLike) -> Source:
    return game if isinstance(game, Source) else Source(game)


def downloaded(source: Source) -> Source:
    """Return the source with a workbook in place of a Google Sheets link, which is downloaded now."""
    if not is_link(source.game):
        return source
    from cardwright.game.downloads import save_sheet

    return replace(source, game=save_sheet(str(source.game)), link=str(source.game))


def open_game(game: GameLike, problems: Problems, *, strict_box: bool = True, draft: bool = False) -> Game:
    """Read a game and note its problems; `problems.check()` then stops on any error.

    Without `strict_box`, a box that breaks its `decklist` is a warning: trying out a changed count is
    what the referee and the lab are for. With `draft`, every error that leaves a card to print is a warning.
    """
    source = downloaded(as_source(game))
    root = Path() if source.link else None
    loaded = load_game(source.game, problems, source.reading, source.allow, partly=draft, root=root)
    loaded = _with_options(loaded, source)
    box = Problems()
    check_requirements(loaded, problems)
    check_decklist(loaded, box)
    problems.extend(p if strict_box or p.code != "decklist" else replace(p, severity="warning") for p in box)
    if source.lang:
        try:
            loaded = translate(loaded, source.lang, problems)
        except CardwrightError as error:
            raise CardwrightError([*problems, *error.problems]) from None
    return as_draft(loaded, problems) if draft else loaded


def as_draft(game: Game, problems: Problems) -> Game:
    """Forgive the game's errors, and all that follow, if it has a card to print."""
    if game.copies:
        problems.forgive()
    return replace(game, forgiven=tuple(problem for problem in problems if problem.forgiven))


def _with_options(game: Game, source: Source) -> Game:
    """Return the game as if its `game.yaml` said what the options do."""
    given = Map(game.spec.at)
    if source.markup:
        if source.markup not in _MARKUPS:
            raise wrong_call(f"--markup cannot be {quote(source.markup)}. {suggest(source.markup, _MARKUPS)}")
        given.put("markup", source.markup, NOWHERE)
    if source.fonts:
        # Whoever types a file's name allows that file, wherever it lies.
        files = {name: Path(name).resolve() for name in source.fonts if is_file(Path(name))}
        for name in source.fonts:
            if name not in files and Path(name).suffix.lower() in _FONT_SUFFIXES:
                raise wrong_call(f"--font: there is no file {quote(name)}. {file_hint(Path(name))}")
        game = replace(game, folder=replace(game.folder, allowed=(*game.folder.allowed, *files.values())))
        fonts = Map(NOWHERE)
        for role in ("body", "title"):
            fonts.put(role, [str(files.get(name, name)) for name in source.fonts], NOWHERE)
        given.put("fonts", game.spec.get("fonts", fonts).merged(fonts), NOWHERE)
    return replace(game, spec=game.spec.merged(given)) if given else game


def read_game(
    game: GameLike, *conditions: str | None, partly: bool = False
) -> tuple[Game, tuple[Problem, ...]]:
    """A game to look at, and its warnings. A wrong box is only a warning: looking is how one mends it.

    With `partly`, the errors of a bare list that has cards are returned with the warnings, and not raised.
    """
    problems = Problems()
    loaded = open_game(game, problems, strict_box=False)
    if not (partly and loaded.bare and loaded.cards):
        problems.check()
    for condition in conditions:
        doubt_values(loaded, condition, problems)
    return loaded, tuple(problems)
