"""What the commands that serve a page share."""

from __future__ import annotations

import time
from collections.abc import Sequence
from typing import NoReturn

import click

from cardwright.cli.options import Command
from cardwright.cli.terminal import say, show_problems
from cardwright.core.problems import Problem


def server_options(command: Command) -> Command:
    """--port, --no-open and --run-rules."""
    options = (
        click.option(
            "--port",
            type=click.IntRange(0, 65535),
            metavar="N",
            help="[default: the first free one from 8765]",
        ),
        click.option("--no-open", is_flag=True, help="Print the address, but open no browser."),
        click.option("--run-rules", is_flag=True, help="Run this game's rules.py, if you trust it."),
    )
    for option in reversed(options):
        command = option(command)
    return command


def report(problems: Sequence[Problem]) -> None:
    show_problems(problems)
    if not problems:
        say("No problems now.", err=True, fg="green")


def stay_open(address: str, no_open: bool) -> NoReturn:
    """Open the page, and wait for Ctrl-C."""
    import webbrowser
    from threading import Thread

    if not no_open:
        # Some browsers do not return until they are closed.
        Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    while True:
        time.sleep(3600)
