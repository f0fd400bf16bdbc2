from __future__ import annotations

from pathlib import Path

import click

from cardwright.cli.columns import cards_and_copies
from cardwright.cli.commands.diff import show_changes
from cardwright.cli.options import allow_option, complete_game, json_option
from cardwright.cli.terminal import say, say_json, show_problems


@click.command("pull")
@click.argument("game", shell_complete=complete_game)
@allow_option
@json_option
def command(game: str, allow: tuple[Path, ...], as_json: bool) -> None:
    """Download a game's Google Sheets again, and show what changed.

    It follows the `from:` link of each deck in game.yaml. No other command does.

    \b
    Example:
      cardwright pull my-game
    """
    from cardwright.api.pulling import pull
    from cardwright.game.source import Source

    result = pull(Source(game, allow=allow))
    show_problems(result.warnings)
    for path in result.files:
        say(f"Downloaded {path}", err=True)
    if as_json:
        say_json(result.to_json())
    elif result.diff:
        show_changes(result.diff)
    else:
        say(f"{cards_and_copies(result.cards, result.copies)}.")
