"""`balance`: bots learn the game, weigh its cards and try edits."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from cardwright.bots.survey import survey
from cardwright.core.problems import Problem, Problems, wrong_call
from cardwright.core.saving import write_whole
from cardwright.engine.rules import Terms
from cardwright.engine.ruleset import Ruleset, load_rules
from cardwright.game.source import GameLike, read_game
from cardwright.lab.balance.findings import Balance
from cardwright.lab.balance.inquiry import Inquiry
from cardwright.lab.setup import as_options, blaming_options, read_decks, seats_for, set_up
from cardwright.lab.workers import workers_for

LEAST_EFFORT, MOST_EFFORT = 0.05, 20


def balance(
    game: GameLike,
    *,
    seed: int = 1,
    players: int | None = None,
    settings: Mapping[str, object] | None = None,
    variants: Sequence[str] = (),
    decks: Sequence[str | Path] = (),
    effort: float = 1,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Callable[[str, int, int], None] | None = None,
) -> Balance:
    """Find the cards that are too strong or too weak, and the smallest edits that were seen to mend them.

    `effort` multiplies the games that are played. `jobs` processes play, so a script calls this under
    `if __name__ == "__main__"`.
    """
    if not LEAST_EFFORT <= effort <= MOST_EFFORT or (jobs is not None and jobs < 1):
        raise wrong_call(f"--effort must be from {LEAST_EFFORT} to {MOST_EFFORT}, and --jobs 1 or more.")
    loaded, warnings = read_game(game)
    ruleset, given, reading = load_rules(loaded), dict(settings or {}), Problems()
    seats = len(seats_for(ruleset, (), (len(decks) or None) if players is None else players))

    def with_edits(edits: Mapping[str, str]) -> tuple[Ruleset, Terms]:
        return set_up(ruleset, seats, {**given, **edits}, variants, decks=decks)

    def play_unedited() -> None:
        survey(*set_up(ruleset, seats, {}, variants, decks=decks))

    read_decks(ruleset, seats, decks, reading)
    options = [f"--set {pair}" for pair in as_options(given)]
    with blaming_options(options, play_unedited), workers_for(jobs, cluster) as workers:
        found = Inquiry(with_edits, seed, effort, workers, progress or (lambda *_: None)).run()
    return replace(found, given=(*as_options(given), *variants), warnings=(*warnings, *reading))


def write_balance(found: Balance, path: str | Path) -> tuple[Problem, ...]:
    """Write one self-contained HTML page: what to change, then the charts. Returns any warnings."""
    from cardwright.press.exports.thumbnails import thumbnails
    from cardwright.reports.balance import render_balance

    pictures = thumbnails(found.game, [card.card for card in found.cards])
    return write_whole(Path(path), render_balance(found, pictures))
