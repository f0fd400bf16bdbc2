"""`build`: card sheets and documents for a home printer."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from cardwright.core.problems import Problem, Problems, wrong_call
from cardwright.core.progress import Report, between, ignore
from cardwright.core.saving import output_folder
from cardwright.game.model import Card
from cardwright.game.selection import Selection
from cardwright.game.source import GameLike
from cardwright.press.chosen_cards import compose_cards, folder_for, open_cards, player_deck, sources_of
from cardwright.press.compose import Look
from cardwright.press.file_names import safe_name
from cardwright.press.imposition.options import Printout, Sheets, setups_for
from cardwright.press.marks import Piece, copies_in
from cardwright.press.print_files import Extras, Made, Printouts
from cardwright.press.reprints import since_edition


@dataclass(frozen=True)
class Build:
    printouts: tuple[Printout, ...]
    printed: tuple[tuple[Card, int], ...]
    """Each card on the sheets, and its copies."""
    take_out: tuple[tuple[Card, int], ...]
    """With `since`: the old edition's copies that no longer belong in the box."""
    notes: tuple[str, ...]
    warnings: tuple[Problem, ...]


def build(
    game: GameLike,
    selection: Selection | None = None,
    sheets: Sheets | None = None,
    extras: Extras | None = None,
    *,
    look: Look | None = None,
    since: str | Path | None = None,
    decklist: str | Path | None = None,
    out: str | Path | None = None,
    progress: Report = ignore,
) -> Build:
    """Check a game, then write its card sheets and documents for each paper, or nothing at all.

    `since` names an older edition, and `decklist` a player's deck. Each prints only those cards, to a file
    of its own name.
    """
    problems, look, extras = Problems(), look or Look(), extras or Extras()
    setups = setups_for(sheets or Sheets(), problems)
    if since is not None and decklist is not None:
        raise wrong_call("--since and --decklist each choose the cards. Give one of them.")
    loaded, cards = open_cards(game, selection, problems)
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
    run = Printouts(loaded, pieces, part, extras, look, problems)
    # Documents are typeset first, so that one run reports their problems with the cards'.
    documents = [file for paper, setup in setups.items() for file in run.documents(paper, setup)]
    problems.check()
    files: list[Made] = []
    share = 30 / len(setups)
    for index, (paper, setup) in enumerate(setups.items()):
        files += run.cards(paper, setup, between(progress, 70 + index * share, 70 + (index + 1) * share))
    files += documents + [file for paper, setup in setups.items() for file in run.boxes(paper, setup)]
    problems.check()

    def covers(name: str) -> bool:
        """Files for other papers, and extras that were not asked for this time, are not stale."""
        extra = name.startswith((f"box-{part}", "rulebook-booklet-"))
        return not extra and name.endswith(tuple(f"-{paper}.pdf" for paper in setups))

    command = f"build {part}".rstrip(" -")
    with output_folder(folder_for(loaded, out), command, sources_of(loaded, pieces), covers) as output:
        written = tuple(replace(about, file=output.write(about.file.name, data)) for about, data in files)
    return Build(written, _tally(pieces), _tally(take_out), loaded.notes, tuple(problems))


def _tally(pieces: Sequence[Piece]) -> tuple[tuple[Card, int], ...]:
    return tuple(copies_in(pieces).items())
