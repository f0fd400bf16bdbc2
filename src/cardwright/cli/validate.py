from __future__ import annotations

import sys
from typing import TYPE_CHECKING

import click

from cardwright.cli.options import game_argument, json_option
from cardwright.cli.tables import show_reading
from cardwright.cli.terminal import say, say_json
from cardwright.deck.problems import plural

if TYPE_CHECKING:
    from cardwright.api.games import Source


@click.command("validate")
@game_argument
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@json_option
def command(source: Source, strict: bool, as_json: bool) -> None:
    """Report every problem in a game.

    \b
    Example:
      cardwright validate chicken-fight
    """
    from cardwright.api.validation import validate

    result = validate(source, strict=strict)
    if as_json:
        say_json(result.to_json())
    else:
        show_reading(result.notes, result.problems)
        say(f"{plural(result.cards, 'card')}, {plural(len(result.problems), 'problem')}.")
    sys.exit(result.status)
