from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from cardwright.cli.columns import show_reading
from cardwright.cli.options import game_argument, selection_options
from cardwright.cli.print_options import draft_option, jobs_option, out_option
from cardwright.cli.terminal import progress, say
from cardwright.core.messages import plural
from cardwright.core.problems import Place

if TYPE_CHECKING:
    from cardwright.api import Source


@click.command("export")
@click.option(
    "--to",
    required=True,
    metavar="NAME|FILE",
    help="tts, screentop, gamecrafter, mpc, drivethru, or a YAML file of another shop's figures.",
)
@out_option
@click.option("--base-url", metavar="URL", help="For tts: where on the web the pictures will be.")
@click.option("--profile", metavar="FILE", help="For drivethru: the shop's CMYK profile (.icc).")
@draft_option
@jobs_option
@selection_options
@game_argument
def command(source: Source, **given: Any) -> None:
    """Write the files to upload to a print shop or a virtual table.

    \b
    Examples:
      cardwright export chickens-and-wolves --to gamecrafter
      cardwright export pig --to tts --base-url https://example.com/pig/
    """
    from cardwright.api.exporting import export

    with progress("Drawing") as report:
        made = export(source, progress=report, **given)
    show_reading(made.notes, made.warnings)
    files, cards = plural(len(made.files), "file"), plural(made.copies, "card")
    say(f"Wrote {files} for {cards} to {Place(made.folder).path}")
    if made.upload:
        say(f"To upload to {made.vendor}:", bold=True)
    for step in made.upload:
        say(f"  {step}")
