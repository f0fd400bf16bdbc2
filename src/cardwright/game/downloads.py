"""Lists that are kept in Google Sheets: a link as GAME, and the decks that have a `from:` link."""

from __future__ import annotations

import tempfile
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from cardwright.core.files import Folder
from cardwright.core.located import Map
from cardwright.core.messages import quote
from cardwright.core.problems import NOWHERE, CardwrightError, Place, Problems, refusal
from cardwright.core.saving import write_whole
from cardwright.game.finding import find_game, is_game_file
from cardwright.game.game_file import described_game
from cardwright.game.load import deck_reading
from cardwright.importers.columns import Reading
from cardwright.importers.links import EXPORTS, download, is_link, sheet_id
from cardwright.importers.read import read_lists

_DOWNLOADS = Path("build", "downloads")


def save_sheet(link: str) -> Path:
    """Download a sheet into `build/downloads`, and return the workbook's path."""
    folder = _DOWNLOADS / sheet_id(link)[-12:]
    try:
        sheet = download(link)
        _check(sheet.content, ".xlsx", [Reading()], NOWHERE)
    except CardwrightError as error:
        raise _with_last_copy(error, max(folder.glob("*.xlsx"), key=_changed, default=None)) from None
    write_whole(path := folder / f"{sheet.title}.xlsx", sheet.content, replaces_source=True)
    return path


def _changed(path: Path) -> float:
    return path.stat().st_mtime


def pull_lists(named: str | Path, problems: Problems) -> list[Path]:
    """Download each list whose deck has a `from:` link. If one fails, no file is changed."""
    if is_link(named) or not is_game_file(source := find_game(named)):
        message = "only a game's folder can be pulled. Make one with `cardwright new DIR --from LINK --keep`."
        raise refusal(NOWHERE, "option", message)
    game = described_game(source, Folder(source.parent), Problems())
    decks: dict[Path, list[Map]] = {}
    for spec in game.spec.get("decks", {}).values():
        if "from" in spec:
            path = game.folder.locate(spec.get("cards", "cards.xlsx"), spec.place("cards"))
            decks.setdefault(path, []).append(spec)
    if not decks:
        message = (
            "no deck has a link to pull. Give one `from:` with its sheet's link, and `cards: cards.xlsx`."
        )
        raise refusal(game.spec.key_place("decks"), "no-link", message)
    contents = {path: _pulled(path, specs) for path, specs in decks.items()}
    for path, content in contents.items():
        if not path.is_file() or path.read_bytes() != content:
            write_whole(path, content, problems=problems, replaces_source=True)
    return list(contents)


def _pulled(path: Path, specs: list[Map]) -> bytes:
    link, at, suffix = specs[0]["from"], specs[0].place("from"), path.suffix.lower()
    if suffix not in EXPORTS:
        message = f"a sheet cannot be saved as {quote(path.name)}. Name a file such as cards.xlsx."
        raise refusal(specs[0].place("cards"), "link", message)
    for other in specs:
        if sheet_id(other["from"], other.place("from")) != sheet_id(link, at) or (
            suffix in (".csv", ".tsv") and other["from"] != link
        ):
            message = f"two links would be saved as {quote(path.name)}. Give each its own `cards` file."
            raise refusal(other.place("from"), "link", message)
    try:
        content = download(link, suffix, at).content
        _check(content, suffix, [deck_reading(spec, Reading()) for spec in specs], at)
    except CardwrightError as error:
        raise _with_last_copy(error, path if path.is_file() else None) from None
    return content


def _check(content: bytes, suffix: str, readings: Iterable[Reading], at: Place) -> None:
    """A download that cannot be read must not replace one that can."""
    with tempfile.TemporaryDirectory(prefix="cardwright-") as scratch:
        (trial := Path(scratch, f"sheet{suffix}")).write_bytes(content)
        try:
            for reading in readings:
                read_lists(trial, reading, Problems(), guess=True)
        except CardwrightError as error:
            message = f"the sheet was downloaded, but cannot be read: {error.problems[0].text}"
            raise refusal(at, "download", message) from None


def _with_last_copy(error: CardwrightError, copy: Path | None) -> CardwrightError:
    more = f" The last good copy is still there: {Place(copy)}" if copy else ""
    return CardwrightError(replace(problem, message=problem.message + more) for problem in error.problems)
