"""The options and messages that the commands which draw cards have in common."""

from __future__ import annotations

from collections.abc import Sequence
from functools import wraps
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import click

from cardwright.cli.options import Command
from cardwright.cli.terminal import say
from cardwright.core.messages import plural
from cardwright.core.problems import Place

if TYPE_CHECKING:
    from cardwright.press.imposition.options import Printout

out_option = click.option(
    "--out", metavar="DIR", type=click.Path(path_type=Path), help="Write straight into this folder."
)
jobs_option = click.option(
    "--jobs", type=click.IntRange(min=1), metavar="N", help="How many processes draw.  [default: every core]"
)
draft_option = click.option(
    "--draft", is_flag=True, help="Print in spite of errors, and mark them on the cards."
)
paper_option = click.option(
    "--paper",
    "papers",
    multiple=True,
    metavar="SIZE",
    help="a4, letter, a3, a5, 200x300mm, a4-landscape, ... May repeat.  [default: a4 and letter]",
)
shift_option = click.option(
    "--shift-backs", metavar="X,Y", help="Move the backs right and down, as in 1.5mm,-0.5mm. See calibrate."
)


def look_options(command: Command) -> Command:
    """--draft, --low-ink, --guides and --run-on, as `look`."""

    @draft_option
    @click.option("--low-ink", is_flag=True, help="Save ink, for a playtest.")
    @click.option("--guides", is_flag=True, help="Show the cut line and the safe zone.")
    @click.option(
        "--run-on",
        type=click.Choice(["back", "card"]),
        help="Continue text that is too long on the card's back, or on another card.",
    )
    @wraps(command)
    def with_look(
        draft: bool, low_ink: bool, guides: bool, run_on: Literal["back", "card"] | None, **given: Any
    ) -> Any:
        from cardwright.press.compose import Look

        return command(look=Look(draft=draft, low_ink=low_ink, guides=guides, run_on=run_on or ""), **given)

    return with_look


def show_printouts(printouts: Sequence[Printout]) -> None:
    """What was written, with the printer's settings under the files that share them."""
    width = max((len(Place(printout.file).path) for printout in printouts), default=0)
    order = [printout.settings for printout in printouts]
    ordered = sorted(printouts, key=lambda printout: order.index(printout.settings))
    for settings, group in groupby(ordered, lambda printout: printout.settings):
        for printout in group:
            sheets = f" on {plural(printout.sheets, 'sheet')}" if printout.sheets else ""
            say(f"Wrote {Place(printout.file).path:<{width}}  {printout.holds}{sheets}")
        if settings:
            say(f"  Print at {settings}.", bold=True)
