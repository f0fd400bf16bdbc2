from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from cardwright.cli.options import game_argument, selection_options
from cardwright.cli.print_options import look_options
from cardwright.cli.serving import report, server_options, stay_open
from cardwright.cli.terminal import say

if TYPE_CHECKING:
    from cardwright.api import Source


@click.command("preview")
@server_options
@click.option("--paper", metavar="SIZE", default="a4", show_default=True, help="The paper to start with.")
@look_options
@selection_options
@game_argument
def command(source: Source, no_open: bool, paper: str, **given: Any) -> None:
    """Show the cards in a browser, and redraw them at every save.

    \b
    Example:
      cardwright preview my-cards.csv
    """
    from cardwright.press.imposition.options import Sheets
    from cardwright.preview import preview

    with preview(source, sheets=Sheets([paper]), report=report, **given) as address:
        say(address)
        say("The page follows every save. Press Ctrl-C to stop.", err=True)
        stay_open(address, no_open)
