from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cardwright.cli.columns import show_reading
from cardwright.cli.options import complete_game, json_option, selection_options, source_options
from cardwright.cli.terminal import say, say_json

if TYPE_CHECKING:
    from cardwright.analysis.diff import Diff
    from cardwright.game.selection import Selection
    from cardwright.game.source import Source

_FILE = click.Path(dir_okay=False, path_type=Path)
_COLORS = {"Added": "green", "Removed": "red", "Changed": "yellow"}


@click.command("diff")
@click.argument("old", shell_complete=complete_game)
@click.argument("game", metavar="NEW", shell_complete=complete_game)
@source_options
@click.option("--notes", type=_FILE, metavar="FILE.md", help="Write patch notes, in Markdown.")
@click.option("--picture", type=_FILE, metavar="FILE.png", help="Draw the old and new faces side by side.")
@selection_options
@json_option
def command(
    old: str, source: Source, selection: Selection, notes: Path | None, picture: Path | None, as_json: bool
) -> None:
    """Show what an edit changed, and what to reprint.

    OLD and NEW are games or lists, or REV:PATH for one in git.

    \b
    Example:
      cardwright diff HEAD:my-game my-game --notes changes.md --picture changes.png
    """
    from cardwright.api.comparing import diff

    result = diff(replace(source, game=old, link=None), source, selection, notes=notes, picture=picture)
    show_reading(result.new.notes, result.warnings)
    for path in filter(None, (notes, picture)):
        say(f"Wrote {path}", err=True)
    if as_json:
        say_json(result.to_json())
    else:
        show_changes(result)


def show_changes(result: Diff) -> None:
    for heading, items in (outline := result.outline()).items():
        say(heading, bold=True)
        for item, details in items:
            say(f"  {item}", fg=_COLORS.get(heading))
            for detail in details:
                say(f"    {detail}")
    if not outline:
        say("No changes.")
