"""Options that several commands share. Each decorator hands its command one value."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

Command = Callable[..., Any]

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")
allow_option = click.option(
    "--allow",
    multiple=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Let the game use files in this folder too.",
)


def pairs(ctx: click.Context, param: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    """The callback for a repeated KEY=VALUE option."""
    for value in values:
        if "=" not in value:
            raise click.BadParameter(f'"{value}" must be written {param.metavar}.')
    return {key.strip(): value.strip() for key, _, value in (pair.partition("=") for pair in values)}


def complete_game(ctx: click.Context, param: click.Parameter, typed: str) -> list[Any]:
    """Shipped names that fit; the shell's own file names otherwise, since bash cannot mix the two."""
    from click.shell_completion import CompletionItem

    from cardwright.core.files import shipped_games

    here = [path.name for path in Path().iterdir() if path.name.startswith(typed)]
    names = [name for name in shipped_games() if name.startswith(typed)]
    return [*names, *here] if names else [CompletionItem(typed, type="file")]


def game_argument(command: Command) -> Command:
    """GAME and how to read it, as `source`."""
    return click.argument("game", shell_complete=complete_game)(source_options(command))


def source_options(command: Command) -> Command:
    """How to read the game that the parameter `game` names, with it as `source`."""

    @click.option(
        "--column",
        multiple=True,
        metavar="FIELD=HEADER",
        callback=pairs,
        help="Which column is which. May repeat.",
    )
    @click.option("--no-header", is_flag=True, help="The list has no header; its first column is the name.")
    @click.option("--header-row", type=click.IntRange(1), metavar="N", help="The row that is the header.")
    @click.option("--sideways", is_flag=True, help="Each column of the list is a card.")
    @click.option("--all-rows", is_flag=True, help="Take no row for a heading, a note or totals.")
    @click.option("--all-tabs", is_flag=True, help="Make a deck of each tab that holds cards.")
    @click.option("--encoding", metavar="NAME", help="The list's encoding, such as cp1252.")
    @click.option("--tab", metavar="NAME", help="The workbook's tab that holds the cards.")
    @click.option("--hide", multiple=True, metavar="COLUMN", help="Do not print this column.")
    @click.option("--font", multiple=True, metavar="NAME|FILE", help="Print in this font. May repeat.")
    @click.option(
        "--markup", type=click.Choice(["auto", "none"]), help="none prints tags and tokens in cells as typed."
    )
    @click.option("--lang", metavar="CODE", help="Use the game's translation lang/CODE.yaml.")
    @allow_option
    @wraps(command)
    def with_source(**given: Any) -> Any:
        from cardwright.game.source import Source, downloaded
        from cardwright.importers.columns import Reading

        take = given.pop
        reading = Reading(
            columns=take("column"),
            header=not take("no_header"),
            encoding=take("encoding"),
            tab=take("tab"),
            hide=take("hide"),
            all_tabs=take("all_tabs"),
            header_row=take("header_row"),
            sideways=take("sideways"),
            all_rows=take("all_rows"),
        )
        source = Source(
            take("game"), reading, take("allow"), take("lang"), fonts=take("font"), markup=take("markup")
        )
        return command(source=downloaded(source), **given)

    return with_source


def selection_options(command: Command) -> Command:
    """--only, --where and --deck, as `selection`."""

    @click.option("--only", multiple=True, metavar="NAME", help="Just this card. May repeat.")
    @click.option("--where", metavar="EXPR", help="Just the cards for which this holds.")
    @click.option("--deck", multiple=True, metavar="NAME", help="Just this deck. May repeat.")
    @wraps(command)
    def with_selection(only: tuple[str, ...], where: str | None, deck: tuple[str, ...], **given: Any) -> Any:
        from cardwright.game.selection import Selection

        return command(selection=Selection(only, where, deck), **given)

    return with_selection
