from __future__ import annotations

from typing import TYPE_CHECKING

import click

from cardwright.cli.columns import cards_and_copies, show_reading, show_table
from cardwright.cli.options import game_argument, json_option, selection_options
from cardwright.cli.terminal import say, say_json
from cardwright.core.problems import CardwrightError
from cardwright.core.values import show

if TYPE_CHECKING:
    from cardwright.analysis.listing import Listing
    from cardwright.game.selection import Selection
    from cardwright.game.source import Source


@click.command("list")
@game_argument
@selection_options
@json_option
def command(source: Source, selection: Selection, as_json: bool) -> None:
    """Show the cards as they were read.

    \b
    Example:
      cardwright list chicken-fight --where "atk >= 2"
    """
    from cardwright.api.counting import list_cards

    listing = list_cards(source, selection, partly=True)
    show_reading(listing.game.notes, listing.warnings)
    if as_json:
        say_json(listing.to_json())
    else:
        _show_decks(listing)
    if errors := [problem for problem in listing.warnings if problem.severity == "error"]:
        click.get_current_context().exit(CardwrightError(errors).status)


def _show_decks(listing: Listing) -> None:
    from cardwright.game.effect_cells import as_cell

    for deck in listing.game.decks.values():
        if not (cards := [card for card in listing.cards if card.deck == deck.name]):
            continue
        if len(listing.game.decks) > 1:
            say(deck.title, bold=True, underline=True)
        rows = [{**card.fields, "count": card.count, "effects": as_cell(card.effects)} for card in cards]
        columns = dict.fromkeys(["count", "name", *deck.columns])
        filled = [column for column in columns if any(show(row.get(column)) for row in rows)]
        show_table(filled, ([show(row.get(column)) for column in filled] for row in rows))
        say()
    say(f"{cards_and_copies(len(listing.cards), listing.copies)}.")
