from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cardwright.cli.options import game_argument, pairs
from cardwright.cli.serving import report, server_options, stay_open
from cardwright.cli.terminal import say

if TYPE_CHECKING:
    from cardwright.api import OpenTable, Source


@click.command("table")
@click.option("--players", metavar="A,B", default="", help="Who plays, in order. Without it, the page asks.")
@click.option("--bot", multiple=True, metavar="NAME[=BOT]", help="A bot plays this name or seat. May repeat.")
@click.option(
    "--set", "settings", multiple=True, metavar="KEY=VALUE", callback=pairs, help="Change a setting."
)
@click.option("--variant", multiple=True, metavar="NAME", help="Play with this variant. May repeat.")
@click.option("--decks", metavar="A,B", default="", help="The players' own deck files, in order.")
@click.option("--seed", type=click.IntRange(0, 10**18), help="Deal the same cards as before.")
@click.option(
    "--log",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The log to write, to resume or to replay.  [default: GAME.log]",
)
@click.option(
    "--share", is_flag=True, help="Let other devices on your network take seats, each by its own link."
)
@click.option(
    "--share-on", metavar="ADDRESS", help="Share, but only on this one of the computer's addresses."
)
@server_options
@game_argument
def command(source: Source, no_open: bool, share: bool, share_on: str | None, **given: Any) -> None:
    """Play in a browser: alone, against bots, or with friends on their phones.

    A game with no rules plays too. The game is saved after every step, and the same command resumes it.

    \b
    Examples:
      cardwright table my-cards.csv
      cardwright table crazy-eights --players Ann,Bo,Cy --bot Cy --share
    """
    from cardwright.api.serving import table
    from cardwright.referee.seating import Table

    bots = (bot.partition("=") for bot in given.pop("bot"))
    seating = Table(
        players=[name.strip() for name in given.pop("players").split(",") if name.strip()],
        bots={name.strip(): kind.strip() or "random" for name, _, kind in bots},
        settings=given.pop("settings"),
        variants=given.pop("variant"),
        seed=given.pop("seed"),
        decks=[deck.strip() for deck in given.pop("decks").split(",") if deck.strip()],
    )
    with table(source, seating, share=share_on or share, report=report, **given) as opened:
        say(opened.address)
        _show_links(opened)
        for note in opened.notes:
            say(note, err=True, fg="yellow")
        say("The table is open. Press Ctrl-C to stop.", err=True)
        try:
            stay_open(opened.address, no_open)
        finally:
            if opened.log:
                say(f"\nThe log is in {opened.log}.", err=True)


def _show_links(opened: OpenTable) -> None:
    from cardwright.web.table.sharing import qr_text

    for name, link in opened.links.items():
        say(f"{name}: {link}")
        if sys.stderr.isatty() and "utf" in sys.stderr.encoding.lower():
            say(qr_text(link), err=True, fg="bright_white", bg="black")
    if opened.links:
        say("Whoever has a seat's link sees that seat's cards. The page shows each as a QR code.", err=True)
