from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from cardwright.cli.print_options import out_option, paper_option, shift_option, show_printouts
from cardwright.cli.terminal import say


@click.command("calibrate")
@out_option
@paper_option
@click.option(
    "--backs",
    type=click.Choice(["long-edge", "short-edge", "manual"]),
    default="long-edge",
    show_default=True,
    help="As you will print the cards.",
)
@shift_option
def command(out: Path | None, **given: Any) -> None:
    """Write a test sheet that shows how far a printer shifts the backs.

    \b
    Example:
      cardwright calibrate --paper a4
    """
    from cardwright.api.calibrating import calibrate
    from cardwright.press.imposition.options import Sheets

    show_printouts(calibrate(Sheets(**given), out))
    say("Hold side two against a light, read X and Y, and give them to build: --shift-backs 1.5mm,-0.5mm")
