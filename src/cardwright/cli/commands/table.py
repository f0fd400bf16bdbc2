from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cardwright.cli.options import game_argument
from cardwright.cli.seating_options import seating_options
from cardwright.cli.serving import report, server_options, stay_open
from cardwright.cli.terminal import say

if TYPE_CHECKING:
    from cardwright.api import OpenTable, Source, Table


@click.command("table")
@seating_options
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
def command(
    source: Source, seating: Table, no_open: bool, share: bool, share_on: str | None, **given: Any
) -> None:
    """Play in a browser: alone, against bots, or with friends on their phones.

    A game with no rules plays too. The game is saved after every step, and the same command resumes it.

    \b
    Examples:
      cardwright table my-cards.csv
      cardwright table crazy-eights --players Ann,Bo,Cy --bot Cy --share
    """
    from cardwright.api.serving import table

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
