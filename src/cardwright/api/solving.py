"""`solve`: perfect play for two, exactly."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from cardwright.bots import solver
from cardwright.bots.races import Unsolvable
from cardwright.bots.stop_tables import stop_count, stop_tables
from cardwright.core.problems import Problem, Problems
from cardwright.core.run_record import recorded_run
from cardwright.core.saving import check_output, write_whole
from cardwright.engine.rules import Terms
from cardwright.engine.ruleset import load_rules
from cardwright.game.source import GameLike, read_game
from cardwright.lab.setup import as_options, set_up


@dataclass(frozen=True)
class Solved:
    terms: Terms
    first_player_wins: float
    opening_stop: int | None
    """The count at which the first turn stops; None if it never does."""
    positions: int
    warnings: tuple[Problem, ...]
    label: str = ""
    """The game's title, with what `settings` changed besides the target."""

    def to_json(self) -> dict[str, object]:
        return {
            "first_player_wins": round(self.first_player_wins, 9),
            "game": self.terms.game.name,
            "edition": self.terms.game.edition,
            "settings": dict(self.terms.settings),
            "variants": sorted(self.terms.variants),
            "opening_stop": self.opening_stop,
            "positions": self.positions,
        }


@recorded_run()
def solve(
    game: GameLike,
    *,
    settings: Mapping[str, object] | None = None,
    variants: Sequence[str] = (),
    chart: str | Path | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Solved:
    """Solve a race game, and write to `chart` a page to print that says when to stop.

    `settings` are as for `simulate`. A game that is too large or of another kind is refused.
    """
    loaded, warnings = read_game(game)
    ruleset = load_rules(loaded)
    if not loaded.min_players <= 2 <= (loaded.max_players or 2):
        raise Unsolvable("it is not between two players").refusal(loaded)
    ruleset, terms = set_up(ruleset, 2, settings or {}, variants)
    if chart is not None:
        check_output(Path(chart))
    solution = solver.solve(ruleset, terms, progress)
    graph, wins = solution.graph, solution.first_player_wins
    changes = as_options({key: value for key, value in (settings or {}).items() if key != "target"})
    label = f"{loaded.title} with {', '.join(changes)}" if changes else loaded.title
    if chart is not None:
        from cardwright.reports.simulation import render_chart

        page = render_chart(terms, list(stop_tables(solution)), wins, label)
        warnings += write_whole(Path(chart), page, problems=Problems())
    opening = stop_count(solution, graph.nodes[0], *graph.scores)
    return Solved(terms, wins, opening, len(graph.nodes) * graph.target**2, warnings, label)
