from __future__ import annotations

from typing import TYPE_CHECKING

import click

from cardwright.cli.columns import bar, show_reading, show_table
from cardwright.cli.options import game_argument, json_option, selection_options
from cardwright.cli.terminal import say, say_json

if TYPE_CHECKING:
    from cardwright.game.selection import Selection
    from cardwright.game.source import Source

_NUMBER = click.IntRange(min=0)
_MOST_ROWS = 15


@click.command("odds")
@game_argument
@click.option("--draw", required=True, type=_NUMBER, metavar="N", help="How many cards are drawn.")
@click.option("--of", required=True, metavar="EXPR", help="The cards to hope for: a condition or a name.")
@click.option(
    "--at-least", type=_NUMBER, metavar="K", help="The fewest that will do: 1, or 0 with --at-most."
)
@click.option("--at-most", type=_NUMBER, metavar="K", help="The most that will do.")
@selection_options
@json_option
def command(
    source: Source,
    selection: Selection,
    draw: int,
    of: str,
    at_least: int | None,
    at_most: int | None,
    as_json: bool,
) -> None:
    """Give the exact chance of a draw from the shuffled cards.

    \b
    Example:
      cardwright odds chickens-and-wolves --draw 5 --of "type == 'wolf'"
    """
    from cardwright.api.counting import odds

    if at_least is None:
        at_least = 1 if at_most is None else 0
    if at_most is not None and at_most < at_least:
        raise click.UsageError("--at-most is less than --at-least. Swap them.")
    result = odds(source, selection, draw=draw, of=of, at_least=at_least, at_most=at_most)
    show_reading(result.game.notes, result.warnings)
    if len(result.decks) > 1:
        say(f"The decks {', '.join(result.decks)} are shuffled together; --deck picks one.", err=True)
    if as_json:
        say_json(result.to_json())
        return
    wanted = f"at least {at_least}" if at_most is None else f"from {at_least} to {at_most}"
    wanted = f"exactly {at_least}" if at_least == at_most else wanted
    say(f"{_percent(result.chance)} that a draw of {draw:,} holds {wanted}.", bold=True)
    say(f"Of the {result.copies:,} copies, {result.matching:,} match {of}.\n")
    likeliest = sorted(result.exactly, key=result.exactly.__getitem__, reverse=True)[:_MOST_ROWS]
    rows, or_more = [], 0.0
    for hits, chance in reversed(list(result.exactly.items())):
        or_more += chance
        if hits in likeliest:
            rows.append(
                [str(hits), _percent(chance), _percent(or_more), bar(chance, result.exactly[likeliest[0]])]
            )
    show_table(["matches", "exactly", "or more", ""], reversed(rows))


def _percent(chance: float) -> str:
    """What is possible never shows as 0%."""
    return f"{chance * 100:.2g}%" if 0 < chance < 0.0001 else f"{chance:.2%}"
