from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cardwright.cli.columns import show_reading, show_table
from cardwright.cli.lab_options import html_file, split_at_commas
from cardwright.cli.options import complete_game, json_option, pairs
from cardwright.cli.terminal import progress, say, say_json, show_problems
from cardwright.core.messages import plural

if TYPE_CHECKING:
    from cardwright.analysis.playtests.findings import Playtests
    from cardwright.analysis.playtests.summary import Summary
    from cardwright.analysis.playtests.tallies import Tally


@click.command("playtests")
@click.argument("files", nargs=-1, required=True, metavar="FILE...", type=click.Path(readable=False))
@click.option("--lowest-wins", is_flag=True, help="The lowest score wins, where no winner is named.")
@click.option(
    "--column",
    multiple=True,
    metavar="FACT=HEADER",
    callback=pairs,
    help="Which column is which. May repeat.",
)
@click.option(
    "--only", multiple=True, metavar="COLUMN=VALUE", callback=pairs, help="Count just these rows. May repeat."
)
@click.option("--tab", metavar="NAME", help="The workbook's tab that holds the results.")
@click.option("--all-tabs", is_flag=True, help="Read every tab that holds results.")
@click.option("--header-row", type=click.IntRange(1), metavar="N", help="The row that holds the headers.")
@click.option("--encoding", metavar="NAME", help="The sheet's encoding, such as cp1252.")
@click.option("--game", shell_complete=complete_game, help="Set this game's bots beside the people.")
@click.option("--bots", metavar="A,B", default="", help="As for simulate.  [default: random]")
@click.option("--games", type=int, default=500, show_default=True, help="How many the bots play.")
@click.option("--seed", type=int, default=1, show_default=True, help="The same seed plays the same games.")
@click.option("--run-rules", is_flag=True, help="Run the game's rules.py, which is a program.")
@click.option(
    "--report",
    type=click.Path(dir_okay=False, path_type=Path),
    callback=html_file,
    help="Also write an HTML page.",
)
@json_option
def command(files: tuple[str, ...], bots: str, as_json: bool, **given: Any) -> None:
    """Sum up games that people played, from results sheets or logs.

    A FILE is a spreadsheet or other list of results, a log, or a folder of them.

    \b
    Example:
      cardwright playtests results.csv --report playtests.html
    """
    from cardwright.api.playtesting import playtests
    from cardwright.importers.columns import Reading

    if bots and not given["game"]:
        raise click.UsageError("--bots needs a game for them to play. Name it with --game.")
    reading = Reading(
        columns=given.pop("column"),
        encoding=given.pop("encoding"),
        tab=given.pop("tab"),
        all_tabs=given.pop("all_tabs"),
        header_row=given.pop("header_row"),
    )
    with progress("Playing") as advance:
        found = playtests(files, reading=reading, bots=split_at_commas(bots), progress=advance, **given)
    show_reading(found.notes, ())
    # Each row that is not counted is named, even if many have one cause.
    for warning in found.warnings:
        show_problems([warning])
    if as_json:
        say_json(found.to_json())
    else:
        _tell(found)
    if given["report"]:
        say(f"Wrote {given['report']}", err=True)


def _tell(found: Playtests) -> None:
    summary = found.summary
    say(f"{plural(summary.games, 'game')}, {plural(summary.draws, 'draw')}", bold=True)
    for finding in found.findings:
        say(finding)
    for part in () if summary.is_cooperative else summary.sizes:
        _show_tallies(part.name, part.seats)
    _show_tallies("Role or deck", summary.roles)
    _show_tallies("Player", summary.players)
    if summary.editions:
        _show_editions(summary)
    if found.bots:
        _show_bots(found)


def _show_tallies(title: str, tallies: Sequence[Tally]) -> None:
    if not tallies:
        return
    scored = any(tally.scores for tally in tallies)
    rows = (
        [
            *(tally.name, str(tally.games), str(tally.wins), f"{tally.rate.value:.0%}"),
            f"{tally.rate.low:.0%} to {tally.rate.high:.0%}",
            *["" if tally.mean_score is None else f"{tally.mean_score:.1f}"] * scored,
        ]
        for tally in tallies
    )
    say()
    show_table([title, "Games", "Wins", "Share", "True chance", *["Mean score"] * scored], rows)


def _show_editions(summary: Summary) -> None:
    def wins(part: Summary) -> str:
        return f"{part.won_together.value:.0%}" if summary.is_cooperative else " / ".join(map(str, part.wins))

    rows = (
        [part.name, str(part.games), wins(part), str(part.draws)]
        + [str(part.spreads.get(name, "")) for name in summary.spreads]
        for part in summary.editions
    )
    won = "Won" if summary.is_cooperative else "Wins by seat"
    say()
    show_table(["Edition", "Games", won, "Draws", *map(str.capitalize, summary.spreads)], rows)


def _show_bots(found: Playtests) -> None:
    assert found.bots
    result, people = found.bots.result, found.like_the_bots
    rows = [[one.people.name, one.people.rate.percent, one.bots.percent] for one in found.comparisons]
    rows = rows or [[name, "", rate.percent] for name, rate in result.win_rates.items()]
    turns = people.spreads.get("turns") if people else None
    rows.append(
        ["Draws", f"{people.draws / people.games:.1%}" if people else "", f"{result.draw_rate.value:.1%}"]
    )
    rows.append(
        [f"Mean {found.bots.unit}s", f"{turns.mean:.1f}" if turns else "", f"{result.length.value:.1f}"]
    )
    say(f"\nBots: {found.bots.heading}")
    show_table(["", "People", "Bots"], rows)
