from __future__ import annotations

import sys
from collections.abc import Sequence
from dataclasses import fields
from typing import TYPE_CHECKING, Any

import click

from cardwright.cli.columns import show_reading
from cardwright.cli.options import game_argument, selection_options
from cardwright.cli.print_options import (
    look_options,
    out_option,
    paper_option,
    shift_option,
    show_printouts,
)
from cardwright.cli.terminal import progress, say
from cardwright.core.messages import plural

if TYPE_CHECKING:
    from cardwright.api import Card, Source


@click.command("build")
@out_option
@paper_option
@click.option(
    "--backs",
    type=click.Choice(["long-edge", "short-edge", "manual", "fold", "none"]),
    default="long-edge",
    show_default=True,
    help="How the backs get behind the fronts.",
)
@shift_option
@click.option("--margin", metavar="LENGTH", help="Keep cards this far from the edge.  [default: 0.25in]")
@click.option("--gap", metavar="LENGTH", help="Space between cards, outside their bleed.  [default: 0]")
@click.option("--bleed", metavar="LENGTH", help="Bleed around every card, not only around the block.")
@click.option("--overlap", metavar="LENGTH", help="Of the tiles of a large board.  [default: 10mm]")
@click.option("--marks/--no-marks", default=None, help="Cut marks.  [default: on, or as the template says]")
@click.option("--template", metavar="NAME|FILE", help="Fixed places for the cards, as on pre-cut stock.")
@click.option("--cut-lines", is_flag=True, help="Also write the cuts as an SVG, for a cutting machine.")
@click.option("--corner", metavar="LENGTH", default="3mm", show_default=True, help="The cut lines' corners.")
@click.option("--booklet", is_flag=True, help="Also write the rulebook as a booklet to fold.")
@click.option("--tuck-box", is_flag=True, help="Also write a box that fits the cards.")
@click.option("--sleeved", is_flag=True, help="Write the box with room for sleeves.")
@click.option("--card-thickness", metavar="LENGTH", default="0.32mm", show_default=True, help="For the box.")
@click.option("--since", metavar="OLD", help="Only what must be reprinted since this folder or REV:PATH.")
@click.option("--decklist", metavar="FILE", help="Only this player's deck.")
@look_options
@selection_options
@game_argument
def command(source: Source, **given: Any) -> None:
    """Check a game, then write its card sheets and rulebook as PDFs.

    \b
    Examples:
      cardwright build chickens-and-wolves
      cardwright build my.xlsx --paper a4 --backs none --low-ink
    """
    from cardwright.api.building import DraftWritten, build
    from cardwright.press.imposition.options import Sheets
    from cardwright.press.print_files import Extras

    given["tuck_box"] |= given["sleeved"]
    sheets = Sheets(**{field.name: given.pop(field.name) for field in fields(Sheets)})
    extras = Extras(**{field.name: given.pop(field.name) for field in fields(Extras)})
    try:
        with progress("Printing") as report:
            built = build(source, sheets=sheets, extras=extras, progress=report, **given)
    except DraftWritten as error:
        show_reading(error.draft.notes, error.problems)
        say("The list has errors, so this is only a draft, with the errors marked on the cards.", bold=True)
        show_printouts(error.draft.printouts)
        sys.exit(error.status)
    show_reading(built.notes, built.warnings)
    if given["since"] is not None:
        _show_cards("Take out", built.take_out)
        _show_cards("Reprint", built.printed)
    show_printouts(built.printouts)


def _show_cards(verb: str, cards: Sequence[tuple[Card, int]]) -> None:
    copies = sum(count for _, count in cards)
    say(f"{verb} {plural(copies, 'card')}:" if cards else f"Nothing to {verb.lower()}.")
    for card, count in cards:
        say(f"  {count} × {' '.join(card.name.split())}")
