"""What the lab's commands share: their options, their progress bars, and how they give a result."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from cardwright.cli.options import Command, pairs
from cardwright.cli.output_file import OutputFile
from cardwright.cli.terminal import progress, say, say_json, show_problems

if TYPE_CHECKING:
    from cardwright.lab.balance.findings import Balance
    from cardwright.lab.findings import Simulation

_Found = TypeVar("_Found", "Simulation", "Balance")


def html_file(ctx: click.Context, param: click.Parameter, path: Path | None) -> Path | None:
    if path and path.suffix.lower() not in (".html", ".htm", ""):
        raise click.BadParameter(
            f'this is a web page, so call it "{path.stem}.html". A browser can print it.'
        )
    return path


def terms_options(command: Command) -> Command:
    """--set and --variant, as `settings` and `variants`."""
    what = "Change a setting, or a card's number, as in Wolf.count=8. May repeat."
    settings = click.option(
        "--set", "settings", multiple=True, metavar="KEY=VALUE", callback=pairs, help=what
    )
    what = "Play with this variant. May repeat."
    return settings(click.option("--variant", "variants", multiple=True, metavar="NAME", help=what)(command))


def lab_options(command: Command) -> Command:
    """--decks, --report, --jobs and --cluster."""
    for option in (
        click.option("--cluster", metavar="ADDRESS", help="Play on this Dask scheduler's workers."),
        click.option("--jobs", type=int, metavar="N", help="How many processes play.  [default: every core]"),
        click.option("--report", type=OutputFile(), callback=html_file, help="Also write an HTML page."),
        click.option(
            "--decks",
            metavar="A,B",
            default="",
            callback=lambda ctx, param, typed: split_at_commas(typed),
            help="The players' own deck files, in seat order.",
        ),
    ):
        command = option(command)
    return command


@contextmanager
def stages() -> Iterator[Callable[[str, int, int], None]]:
    """A `report(label, done, total)` that draws a new bar for each new label."""
    with ExitStack() as stack:
        bars: dict[str, Callable[[int, int], None]] = {}

        def report(label: str, done: int, total: int) -> None:
            if label not in bars:
                bars.clear()
                stack.close()
                bars[label] = stack.enter_context(progress(label))
            bars[label](done, total)

        yield report


def present(
    found: _Found,
    as_json: bool,
    show: Callable[[_Found], None],
    report: Path | None,
    write: Callable[[_Found, Path], object],
) -> None:
    """Print what the lab found, and write its report if one is asked for."""
    show_problems(found.warnings)
    if as_json:
        say_json(found.to_json())
    else:
        show(found)
    if report:
        write(found, report)
        say(f"Wrote {report}", err=True)


def split_at_commas(typed: str) -> list[str]:
    return [part.strip() for part in typed.split(",") if part.strip()]
