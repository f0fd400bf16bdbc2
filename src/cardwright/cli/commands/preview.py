from __future__ import annotations

import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from cardwright.cli.options import game_argument, selection_options
from cardwright.cli.print_options import look_options
from cardwright.cli.terminal import say, show_problems
from cardwright.core.problems import Problem

if TYPE_CHECKING:
    from cardwright.api import Source


@click.command("preview")
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="[default: the first free one from 8765]"
)
@click.option("--no-open", is_flag=True, help="Print the address, but open no browser.")
@click.option("--run-rules", is_flag=True, help="Let the log box run this game's rules.py, if you trust it.")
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
    import webbrowser
    from threading import Thread

    from cardwright.press.imposition.options import Sheets
    from cardwright.preview import preview

    with preview(source, sheets=Sheets([paper]), report=_report, **given) as address:
        say(address)
        say("The page follows every save. Press Ctrl-C to stop.", err=True)
        if not no_open:
            # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        while True:
            time.sleep(3600)


def _report(problems: Sequence[Problem]) -> None:
    show_problems(problems)
    if not problems:
        say("No problems now.", err=True, fg="green")
