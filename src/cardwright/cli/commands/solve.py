from __future__ import annotations

from pathlib import Path

import click

from cardwright.cli.lab_options import html_file, terms_options
from cardwright.cli.options import complete_game, json_option
from cardwright.cli.terminal import progress, say, say_json, show_problems


@click.command("solve")
@click.argument("game", shell_complete=complete_game)
@terms_options
@click.option(
    "--chart",
    type=click.Path(dir_okay=False, path_type=Path),
    callback=html_file,
    help="Write an HTML page to print, which says when to stop.",
)
@json_option
def command(
    game: str, settings: dict[str, str], variants: tuple[str, ...], chart: Path | None, as_json: bool
) -> None:
    """Find perfect play for two in a race game, exactly.

    \b
    Example:
      cardwright solve pig --set target=50 --chart stops.html
    """
    from cardwright.api.solving import solve

    with progress("Solving") as advance:
        solved = solve(game, settings=settings, variants=variants, chart=chart, progress=advance)
    show_problems(solved.warnings)
    if as_json:
        say_json(solved.to_json())
    else:
        terms = solved.terms
        say(f"{solved.label}, to {terms.settings['target']}: {solved.positions:,} positions", bold=True)
        say(f"With perfect play the first player wins {solved.first_player_wins:.6f} of games.")
        if solved.opening_stop is not None:
            say(f"The opening turn stops at a count of {solved.opening_stop}.")
    if chart:
        say(f"Wrote {chart}", err=True)
