from __future__ import annotations

from typing import TYPE_CHECKING

import click

from cardwright.cli.columns import bar, cards_and_copies, show_reading, show_table
from cardwright.cli.options import game_argument, json_option, selection_options
from cardwright.cli.terminal import say, say_json
from cardwright.core.messages import plural
from cardwright.core.values import show

if TYPE_CHECKING:
    from cardwright.game.selection import Selection
    from cardwright.game.source import Source


@click.command("stats")
@game_argument
@click.option("--by", metavar="FIELD", help="Group by this field or expression alone.")
@selection_options
@json_option
def command(source: Source, selection: Selection, by: str | None, as_json: bool) -> None:
    """Show totals, curves and icon counts, weighted by copies.

    \b
    Example:
      cardwright stats chicken-fight --deck actions --by atk
    """
    from cardwright.api.counting import stats

    result = stats(source, selection, by=by)
    show_reading(result.game.notes, result.warnings)
    if as_json:
        say_json(result.to_json())
        return
    say(f"{cards_and_copies(result.cards, result.copies)}.")
    for field, groups in result.curves.items() if result.cards else ():
        most = max(group.copies for group in groups)
        say()
        show_table(
            [field, "cards", "copies", "share", ""],
            (
                [
                    *("(none)" if group.value is None else show(group.value), str(group.cards)),
                    *(str(group.copies), f"{group.copies / result.copies:.0%}", bar(group.copies, most)),
                ]
                for group in groups
            ),
        )
    if result.totals:
        say()
        show_table(
            ["field", "total", "mean", "least", "most"],
            ([t.field, show(t.sum), f"{t.mean:.2f}", show(t.least), show(t.most)] for t in result.totals),
        )
        for total in (total for total in result.totals if total.left_out):
            say(
                f"Left out of {total.field}: {plural(total.left_out, 'copy', 'copies')} with no plain number."
            )
    if result.icons:
        say()
        most = max(result.icons.values())
        show_table(["icon", "times", ""], ([name, str(n), bar(n, most)] for name, n in result.icons.items()))
