"""The options with which `play` and `table` seat their players."""

from __future__ import annotations

from functools import wraps
from typing import Any

import click

from cardwright.cli.lab_options import split_at_commas
from cardwright.cli.options import Command, pairs


def seating_options(command: Command) -> Command:
    """Who plays, and how, as `seating`."""

    @click.option(
        "--players", metavar="A,B", default="", help="Who plays, in order. Without it, you are asked."
    )
    @click.option(
        "--bot", multiple=True, metavar="NAME[=BOT]", help="A bot plays this name or seat. May repeat."
    )
    @click.option("--seed", type=click.IntRange(0, 10**18), help="Deal the same cards as before.")
    @click.option(
        "--set", "settings", multiple=True, metavar="KEY=VALUE", callback=pairs, help="Change a setting."
    )
    @click.option("--variant", multiple=True, metavar="NAME", help="Play with this variant. May repeat.")
    @click.option("--decks", metavar="A,B", default="", help="The players' own deck files, in order.")
    @wraps(command)
    def with_seating(**given: Any) -> Any:
        from cardwright.referee.seating import Table

        bots = (bot.partition("=") for bot in given.pop("bot"))
        seating = Table(
            players=split_at_commas(given.pop("players")),
            bots={name.strip(): kind.strip() or "random" for name, _, kind in bots},
            settings=given.pop("settings"),
            variants=given.pop("variant"),
            deal=given.pop("deal", False),
            seed=given.pop("seed"),
            decks=split_at_commas(given.pop("decks")),
        )
        return command(seating=seating, **given)

    return with_seating
