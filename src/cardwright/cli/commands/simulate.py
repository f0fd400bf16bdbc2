from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cardwright.cli.columns import show_table
from cardwright.cli.lab_options import lab_options, present, split_at_commas, stages, terms_options
from cardwright.cli.options import complete_game, json_option, pairs
from cardwright.cli.terminal import say

if TYPE_CHECKING:
    from cardwright.lab.findings import Simulation

_CARDS_SHOWN = 12


@click.command("simulate")
@click.argument("game", shell_complete=complete_game)
@click.option("--games", type=int, default=1000, show_default=True, help="How many to play.")
@click.option("--seed", type=int, default=1, show_default=True, help="The same seed plays the same games.")
@click.option(
    "--bots",
    metavar="A,B",
    default="",
    help="In seat order: random (the default), learn, search, stop-at-N, perfect, or the game's own.",
)
@terms_options
@click.option("--against", metavar="OLD", help="Compare with this edition: a folder, or REV:PATH in git.")
@click.option(
    "--sweep",
    multiple=True,
    metavar="KEY=A,B,C",
    callback=pairs,
    help="Try each value of a --set key. May repeat.",
)
@click.option(
    "--logs", type=click.Path(file_okay=False, path_type=Path), help="Keep each game as a .log here."
)
@click.option("--trace", is_flag=True, help="Show one game step by step: the first that fails, if any does.")
@lab_options
@json_option
def command(
    game: str, bots: str, sweep: dict[str, str], report: Path | None, as_json: bool, trace: bool, **given: Any
) -> None:
    """Let bots play, to learn whether a game is fair and which cards decide it.

    \b
    Examples:
      cardwright simulate chicken-fight --games 10000 --report balance.html
      cardwright simulate chicken-fight --bots search,search --sweep Peter.hp=0,1,2
    """
    from cardwright.api.simulating import simulate, write_simulation

    if trace:
        if sweep or report or as_json or given["against"] or given["logs"]:
            raise click.UsageError(
                "--trace shows one game. Leave out --sweep, --against, --logs, --report and --json."
            )
        _trace(game, split_at_commas(bots), given)
        return
    values = {key: split_at_commas(typed) for key, typed in sweep.items()}
    with stages() as advance:
        playing, learning = partial(advance, "Playing"), partial(advance, "Learning the game")
        found = simulate(
            game, bots=split_at_commas(bots), sweep=values, progress=playing, learning=learning, **given
        )
    present(found, as_json, _show, report, write_simulation)


def _trace(game: str, bots: list[str], given: dict[str, Any]) -> None:
    from cardwright.api.simulating import trace

    chosen = {key: given[key] for key in ("games", "seed", "settings", "variants", "decks")}
    for line in trace(game, bots=bots, **chosen):
        say(line)


def _show(found: Simulation) -> None:
    result, length = found.result, f"{found.unit.capitalize()}s"
    say(f"{result.game.title}: {found.heading}", bold=True)
    for finding in found.findings:
        say(f"- {finding}")
    say()
    rows = [
        *((label, rate.percent) for label, rate in result.outcomes.items()),
        (length, result.length.plain),
    ]
    rows += [(f"Ends in {how}", rate.percent) for how, rate in result.ending_rates.items()]
    show_table(["Result", "Value (95% interval)"], rows)

    first = result.terms.players[0]
    for title, others in (
        ("Edition", [found.against, result] if found.against else []),
        ("Sweep", found.sweep),
    ):
        if others:
            say()
            changes = [None, others[0]] if title == "Edition" else others
            show_table(
                [
                    title,
                    *result.terms.players,
                    "No winner" if result.losses else "Draws",
                    length,
                    f"Change for {first}",
                ],
                (
                    [
                        other.label,
                        *(rate.percent for rate in other.win_rates.values()),
                        f"{other.draw_rate.value:.1%}",
                        f"{other.length.value:.1f}",
                        change.win_changes[0].points if change else "",
                    ]
                    for other, change in zip(others, changes, strict=True)
                ),
            )

    cards = [(card, card.main) for card in result.cards if card.main]
    if cards:
        say()
        show_table(
            ["Card", "Picked in", "Effect in points", "For", "Flag"],
            (
                [card.card.name, f"{card.appears.value:.0%}", main.effect.points, main.whose, card.remark]
                for card, main in cards[:_CARDS_SHOWN]
            ),
        )
    if len(cards) > _CARDS_SHOWN:
        say("--report and --json give every card.", dim=True)
