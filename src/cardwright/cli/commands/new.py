from __future__ import annotations

import shlex
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cardwright.cli.columns import cards_and_copies, show_reading
from cardwright.cli.options import source_options
from cardwright.cli.terminal import say
from cardwright.core.messages import plural

if TYPE_CHECKING:
    from cardwright.game.source import Source


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--from", "game", default="", metavar="LIST|GAME", help="Start from this card list, or this game."
)
@click.option("--keep", is_flag=True, help="Keep the list as the source, rather than write cards.yaml.")
@click.option("--draft", is_flag=True, help="Make the game even if the list has errors.")
@click.option("--rules", metavar="TEMPLATE", help="Give the list this template's rules, such as hearts.")
@source_options
def command(folder: Path, source: Source, keep: bool, draft: bool, rules: str | None) -> None:
    """Make a small, complete game to change. It overwrites nothing.

    \b
    Examples:
      cardwright new my-game
      cardwright new my-game --from cards.xlsx --keep
      cardwright new my-game --from hearts
      cardwright new my-game --from cards.csv --rules market-town
    """
    from cardwright.api.creating import new

    made = new(folder, source if source.game else None, keep=keep, draft=draft, rules=rules)
    show_reading(made.notes, made.warnings)
    say(f"Made a game of {cards_and_copies(made.cards, made.copies)}:")
    tops: dict[Path, list[Path]] = {}
    for path in made.files:
        tops.setdefault(folder / path.relative_to(folder).parts[0], []).append(path)
    for top, files in tops.items():
        say(f"  {files[0]}" if len(files) == 1 else f"  {top} ({plural(len(files), 'file')})")
    if keep:
        say(f"From now on, edit the list that is in {folder}.")
    # A bare name might be a shipped game's.
    say(f"Next: cardwright build {shlex.quote(str(folder) if folder.parent.name else f'./{folder}')}")
