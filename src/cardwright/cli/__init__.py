"""Parses options, calls the API and prints. Only this package prints or exits."""

from __future__ import annotations

import gc
from importlib import import_module
from typing import Any

import click

from cardwright.cli.process import Terminated, set_up_process
from cardwright.cli.terminal import say, show_problems
from cardwright.core.problems import CardwrightError
from cardwright.core.run_record import recorded_run

# Each command is `command` in the module of `commands` that has its name.
# A module imports the API inside its command, so that --help loads no heavy library.
COMMANDS = (
    *("build", "images", "export", "calibrate", "preview"),
    *("validate", "list", "diff", "stats", "odds", "new", "pull"),
    *("referee", "play", "table", "simulate", "balance", "solve", "playtests"),
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"cardwright.cli.commands.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with recorded_run() as record:
                try:
                    return super().invoke(ctx)
                finally:
                    show_problems(record.warnings)
        except CardwrightError as error:
            show_problems(error.problems)
            ctx.exit(error.status)
        except (KeyboardInterrupt, click.Abort) as stop:
            say("\nStopped.", err=True)
            ctx.exit(stop.status if isinstance(stop, Terminated) else 130)
        except MemoryError:
            say("error: the memory ran out. Close other programs, or work on fewer cards at once.", err=True)
            ctx.exit(2)
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            say(f"{where}error: {error.strerror or error}.", err=True)
            ctx.exit(2)


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(package_name="cardwright")
def cli() -> None:
    """Print, check, export and referee card games from one source.

    GAME is a game's folder, a card list (.csv, .xlsx, .yaml, ...) or the name of a shipped game.

    \b
    Example:
      cardwright build chickens-and-wolves
    """


def main() -> None:
    set_up_process()
    # A big deck is millions of small values that all stay in use; searching them for garbage is wasted time.
    gc.set_threshold(300_000, 20, 20)
    try:
        cli(prog_name="cardwright")
    finally:
        gc.freeze()
