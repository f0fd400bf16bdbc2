from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cardwright.cli.columns import show_table
from cardwright.cli.lab_options import lab_options, present, stages, terms_options
from cardwright.cli.options import complete_game, json_option
from cardwright.cli.terminal import say

if TYPE_CHECKING:
    from cardwright.lab.balance.findings import Balance

_CARDS_SHOWN = 20


@click.command("balance")
@click.argument("game", shell_complete=complete_game)
@click.option("--seed", type=int, default=1, show_default=True, help="The same seed gives the same result.")
@click.option("--players", type=int, metavar="N", help="How many play.  [default: 2, if the game allows]")
@terms_options
@click.option(
    "--effort", type=float, default=1, show_default=True, help="0.5 plays half as many games, and 2 twice."
)
@lab_options
@json_option
def command(game: str, report: Path | None, as_json: bool, **given: Any) -> None:
    """Find the cards that are too strong or too weak, and small edits that mend them.

    Bots learn the game first, so this takes a few minutes.

    \b
    Examples:
      cardwright balance market-town --report balance.html
      cardwright balance picnic --set Stilton.points=9
    """
    from cardwright.api.balancing import balance, write_balance

    with stages() as advance:
        found = balance(game, progress=advance, **given)
    present(found, as_json, _show, report, write_balance)


def _show(found: Balance) -> None:
    say(f"{found.game.title}: {found.heading}", bold=True)
    say(found.verdict, bold=True)
    for card in found.flagged:
        say(f"\n{card.card.name} is {card.flag}. {found.evidence(card)}")
        for advice in found.advice(card):
            say(f"- {advice}")
    cards, half = found.measured, _CARDS_SHOWN // 2
    if cards:
        say()
        shown = cards if len(cards) <= _CARDS_SHOWN else [*cards[:half], *cards[-half:]]
        rows = ([card.card.name, card.estimate.points, card.remark] for card in shown)
        show_table(["Card", "Edge in points (95% interval)", "Flag"], rows)
    if len(cards) > _CARDS_SHOWN:
        say("These are the strongest and the weakest. --report and --json give every card.", dim=True)
    say()
    for note in (found.bots, *found.notes):
        say(note)
