from __future__ import annotations

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cardwright.cli.columns import cards_and_copies, show_reading
from cardwright.cli.options import game_argument, json_option
from cardwright.cli.terminal import say, say_json, show_cause
from cardwright.core.causes import by_cause
from cardwright.core.messages import plural
from cardwright.core.problems import Problem

if TYPE_CHECKING:
    from cardwright.api.validating import Validation
    from cardwright.game.source import Source


@click.command("validate")
@game_argument
@click.option(
    "--decklist", type=click.Path(path_type=Path), metavar="FILE", help="Also check this player's deck."
)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--all", "each", is_flag=True, help="List every problem, also those that share a cause.")
@click.option(
    "--format",
    "style",
    type=click.Choice(["text", "json", "github"]),
    default="text",
    help="github writes annotations for GitHub Actions.",
)
@click.option("--write-schemas", is_flag=True, help="Bring the schema files for editors up to date.")
@json_option
def command(
    source: Source,
    decklist: Path | None,
    strict: bool,
    each: bool,
    style: str,
    write_schemas: bool,
    as_json: bool,
) -> None:
    """Report every problem in a game: its cards, its box, its art and text, and its rulebook.

    \b
    Example:
      cardwright validate chicken-fight --strict
    """
    from cardwright.api.validating import validate

    result = validate(source, decklist=decklist, strict=strict)
    if as_json or style == "json":
        say_json(result.to_json())
    else:
        show_reading(result.notes, ())
        if style == "github":
            for problem in result.problems:
                say(_annotation(problem))
        else:
            for group in [[problem] for problem in result.problems] if each else by_cause(result.problems):
                show_cause(group, _excerpt(group[0], result))
        say(_summary(result))
    if write_schemas and result.valid:
        from cardwright.api import creating

        for path in creating.write_schemas(source):
            say(f"Wrote {path}", err=True)
    sys.exit(result.status)


def _excerpt(problem: Problem, result: Validation) -> Iterator[str]:
    if excerpt := result.excerpts.get(problem.at):
        yield f"{problem.at.line:>6} | {excerpt.text}"
        if excerpt.offset is not None:
            yield f"{'':>6} | {' ' * excerpt.offset}^"


def _summary(result: Validation) -> str:
    errors = sum(problem.severity == "error" for problem in result.problems)
    counts = {"error": errors, "warning": len(result.problems) - errors}
    found = " and ".join(plural(count, word) for word, count in counts.items() if count) or "no problems"
    size = f" in {cards_and_copies(result.cards, result.copies)}" if result.cards else ""
    if result.in_decklist is not None:
        size = f" in the deck of {plural(result.in_decklist, 'card')} and its game"
    return f"{'Valid' if result.valid else 'Not valid'}: {found}{size}."


def _annotation(problem: Problem) -> str:
    def escape(text: object, signs: str) -> str:
        return "".join(f"%{ord(c):02X}" if c in signs else c for c in str(text))

    at = problem.at
    # GitHub cannot point into a workbook, and the message names the cell.
    spot = {"line": at.line, "col": at.column} if not at.tab else {}
    given = {"file": Path(at.path).as_posix() if at.file else "", **spot, "title": problem.code}
    pairs = ",".join(f"{key}=" + escape(value, "%\r\n:,") for key, value in given.items() if value)
    return f"::{problem.severity} {pairs}::" + escape(problem.text, "%\r\n")
