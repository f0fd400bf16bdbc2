"""`build`: card sheets and documents for a home printer."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from pathlib import Path

from cardwright.api.games import GameLike, Selection, Source, open_game
from cardwright.api.pressrun import compose_cards, folder_for, open_cards, sources_of
from cardwright.api.printouts import Extras, Made, Printouts
from cardwright.api.sheets import Printout, Sheets, setups_for
from cardwright.deck.model import Card, Game
from cardwright.deck.problems import NOWHERE, Problem, Problems, wrong_call
from cardwright.deck.saving import output_folder
from cardwright.press.compose import Look, compose
from cardwright.press.marks import Piece, copies_in
from cardwright.press.names import safe_name
from cardwright.press.progress import Report, between, ignore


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
        pieces = _player_deck(loaded, cards, Path(decklist), problems, look)
    else:
        pieces = compose_cards(loaded, cards, problems, look, between(progress, 0, 70))
    if since is not None:
        problems.check()
        part = "reprint-"
        pieces, take_out = _reprints(game, loaded, since, pieces, problems, look)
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


def _player_deck(game: Game, cards: list[Card], path: Path, problems: Problems, look: Look) -> list[Piece]:
    from cardwright.deck.playerdeck import read_player_deck

    wanted = read_player_deck(game, path, problems)
    problems.check()
    chosen = [card for card in cards if wanted.get(card)]
    if not chosen:
        raise wrong_call("no card of this player's deck is left to print.")
    boxed: dict[Card, list[Piece]] = {}
    for piece in compose(game, chosen, problems, look):
        boxed.setdefault(piece.card, []).append(piece)
    # Where each copy has a face of its own, a player may want more than the box holds: start over.
    return [
        replace(piece, count=count)
        for card, own in boxed.items()
        for piece, count in Counter(islice(cycle(own), wanted[card])).items()
    ]


def _reprints(
    source: GameLike, game: Game, since: str | Path, pieces: list[Piece], problems: Problems, look: Look
) -> tuple[list[Piece], list[Piece]]:
    from cardwright.api.editions import open_edition, reprints, titled_as

    chosen = {piece.card for piece in pieces}
    passed_over = {(card.deck, card.id) for card in game.cards if card.count and card not in chosen}
    with open_edition(str(since), source.game if isinstance(source, Source) else source) as path:
        faults = Problems()
        old = open_game(
            replace(source, game=path) if isinstance(source, Source) else path, faults, strict_box=False
        )
        cards = [card for card in old.cards if (card.deck, card.id) not in passed_over]
        on_the_table = compose(titled_as(old, game), cards, faults, look)
    # The old edition is printed already, so its errors stop nothing.
    if error := next((fault for fault in faults if fault.severity == "error"), None):
        message = f"{since} has errors, so some cards may be reprinted needlessly. The first: {error.text}"
        problems.warn(NOWHERE, "old-edition", message)
    return reprints(on_the_table, pieces)
