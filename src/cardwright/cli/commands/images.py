from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from cardwright.cli.columns import show_reading
from cardwright.cli.options import game_argument, selection_options
from cardwright.cli.print_options import jobs_option, look_options, out_option
from cardwright.cli.terminal import progress, say
from cardwright.core.messages import plural
from cardwright.core.problems import Place

if TYPE_CHECKING:
    from cardwright.api import Source


@click.command("images")
@out_option
@click.option("--dpi", type=int, default=300, show_default=True, help="Pixels to the inch.")
@click.option(
    "--bleed",
    metavar="[LENGTH]",
    is_flag=False,
    flag_value="1/8in",
    default="0",
    help="Add this much on each side; 1/8in if no length follows.",
)
@click.option(
    "--format",
    type=click.Choice(["png", "jpeg", "jpg", "webp"], case_sensitive=False),
    default="png",
    show_default=True,
    help="The kind of file.",
)
@click.option("--rounded", is_flag=True, help="Round the corners, on transparency.")
@click.option("--contact-sheet", is_flag=True, help="Also write all the cards in one picture, to share.")
@jobs_option
@look_options
@selection_options
@game_argument
def command(source: Source, **given: Any) -> None:
    """Write a picture of each different face and back, and a manifest.

    \b
    Examples:
      cardwright images chickens-and-wolves
      cardwright images pig --format webp --rounded --contact-sheet
    """
    from cardwright.api.imaging import images

    given["format"] = given["format"].replace("jpg", "jpeg")
    with progress("Drawing") as report:
        made = images(source, progress=report, **given)
    show_reading(made.notes, made.warnings)
    unchanged = len(made.files) + len(made.contact_sheets) - made.drawn
    reused = f" ({made.drawn:,} drawn, {unchanged:,} unchanged)" if unchanged else ""
    say(f"Wrote {plural(len(made.files), 'picture')} and manifest.json to {Place(made.folder).path}{reused}")
    for sheet in made.contact_sheets:
        say(f"Wrote {Place(sheet).path}")
