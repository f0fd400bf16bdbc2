"""One run of printing: from a game to its sheets and documents on disk, or to a draft if it has errors."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from cardwright.core.problems import CardwrightError, Problem, Problems, carrying_on
from cardwright.core.progress import Report, between
from cardwright.core.saving import output_folder
from cardwright.game.model import Card
from cardwright.game.selection import Selection
from cardwright.game.source import GameLike, as_draft, open_game
from cardwright.press.chosen_cards import (
    choose_cards,
    compose_cards,
    contents_of,
    folder_for,
    player_deck,
    sources_of,
)
from cardwright.press.compose import Look
from cardwright.press.file_names import safe_name
from cardwright.press.imposition.options import Printout, Sheets, setups_for
from cardwright.press.imposition.pages import Setup
from cardwright.press.marks import Piece, copies_in
from cardwright.press.print_files import Extras, Made, Printouts
from cardwright.press.reprints import since_edition

_DRAFT = "draft-"


@dataclass(frozen=True)
class Build:
    printouts: tuple[Printout, ...]
    printed: tuple[tuple[Card, int], ...]
    """Each card on the sheets, and its copies."""
    take_out: tuple[tuple[Card, int], ...]
    """With `since`: the old edition's copies that no longer belong in the box."""
    notes: tuple[str, ...]
    warnings: tuple[Problem, ...]


class DraftWritten(CardwrightError):
    """A bare list has errors, so only a draft of its cards was written."""

    def __init__(self, problems: Iterable[Problem], draft: Build) -> None:
        super().__init__(problems)
        self.draft = draft

    @property
    def status(self) -> int:
        return 1


def print_game(
    game: GameLike,
    selection: Selection | None,
    sheets: Sheets,
    extras: Extras,
    look: Look,
    *,
    since: str | Path | None,
    decklist: str | Path | None,
    out: str | Path | None,
    progress: Report,
) -> Build:
    problems = Problems()
    setups = setups_for(sheets, problems)
    loaded = open_game(game, problems, draft=look.draft)
    # A card without errors looks the same in a draft, so a bare list is composed only once.
    if may_fall_back := loaded.bare and not look.draft and since is None and decklist is None:
        loaded, look = as_draft(loaded, problems), replace(look, draft=True)
    cards = choose_cards(loaded, selection, problems)
    part, take_out = "", list[Piece]()
    if decklist is not None:
        part = f"deck-{safe_name(Path(decklist).stem, 'list')}-"
        pieces = player_deck(loaded, cards, Path(decklist), problems, look)
    else:
        pieces = compose_cards(loaded, cards, problems, look, between(progress, 0, 70))
    if since is not None:
        problems.check()
        part = "reprint-"
        pieces, take_out = since_edition(game, loaded, since, pieces, problems, look)
    if fell_back := may_fall_back and any(problem.forgiven for problem in problems):
        part, extras = _DRAFT, Extras()
    files = _files(Printouts(loaded, pieces, part, extras, look, problems), setups, problems, progress)
    if may_fall_back and not fell_back and any(problem.forgiven for problem in problems):
        raise CardwrightError(_unforgiven(problems))  # The cards are sound, but a sheet or a box is not.
    covers = partial(_may_be_stale, part=part, papers=setups)
    # The draft counts as the whole deck's, so that the first good run clears it away.
    command = "build" if fell_back else f"build {part}".rstrip(" -")
    folder, sources = folder_for(loaded, out), sources_of(loaded, pieces)
    contents = contents_of(loaded, pieces, selection)
    with output_folder(folder, command, sources, covers, contents=contents, problems=problems) as output:
        written = tuple(replace(about, file=output.write(about.file.name, data)) for about, data in files)
    built = Build(written, _tally(pieces), _tally(take_out), loaded.notes, tuple(problems))
    if fell_back:
        raise DraftWritten(_unforgiven(problems), built)
    return built


def _files(run: Printouts, setups: Mapping[str, Setup], problems: Problems, progress: Report) -> list[Made]:
    # Documents are typeset first, so that one run reports their problems with the cards'.
    documents: list[Made] = []
    with carrying_on(problems):
        documents = [file for paper, setup in setups.items() for file in run.documents(paper, setup)]
        documents += run.web_pages()
    problems.check()
    files: list[Made] = []
    share = 30 / len(setups)
    for index, (paper, setup) in enumerate(setups.items()):
        files += run.cards(paper, setup, between(progress, 70 + index * share, 70 + (index + 1) * share))
    files += documents + [file for paper, setup in setups.items() for file in run.boxes(paper, setup)]
    problems.check()
    return files


def _may_be_stale(name: str, part: str, papers: Iterable[str]) -> bool:
    """Files for other papers, and extras that were not asked for this time, are not."""
    extra = name.startswith((f"box-{part}", "rulebook-booklet-"))
    extra |= part == _DRAFT and not name.startswith("cards-draft-")
    return not extra and name.endswith((".html", *(f"-{paper}.pdf" for paper in papers)))


def _unforgiven(problems: Problems) -> list[Problem]:
    return [replace(p, severity="error", forgiven=False) if p.forgiven else p for p in problems]


def _tally(pieces: Sequence[Piece]) -> tuple[tuple[Card, int], ...]:
    return tuple(copies_in(pieces).items())
