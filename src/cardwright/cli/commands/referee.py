from __future__ import annotations

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cardwright.cli.options import json_option
from cardwright.cli.output_file import OutputFile
from cardwright.cli.terminal import say, say_json, show_problems, styled
from cardwright.core.messages import plural
from cardwright.core.problems import Problem

if TYPE_CHECKING:
    from cardwright.referee.log_files import Log
    from cardwright.referee.verdict import Deed, Fault, Standing, Turn, Verdict


@click.command("referee")
@click.argument("logs", nargs=-1, required=True, metavar="LOG...", type=click.Path(readable=False))
@click.option("--game", metavar="PATH", help="Use this game in place of the one that the log names.")
@click.option("--brief", is_flag=True, help="Give the faults and the result, but not each turn.")
@click.option(
    "--coach", is_flag=True, help="Mark the decisions that cost most, in a game that can be solved."
)
@click.option(
    "--trace", is_flag=True, help="Show each step of rules.yaml, with its line and what it changed."
)
@click.option("--report", type=OutputFile(), help="Also write an HTML page.")
@json_option
def command(
    logs: tuple[str, ...],
    game: str | None,
    brief: bool,
    coach: bool,
    trace: bool,
    report: Path | None,
    as_json: bool,
) -> None:
    """Check logged games against the rules, and keep the score.

    A LOG is a text file, - for standard input, or a rulebook whose worked examples are to be checked.

    \b
    Example:
      cardwright referee friday.log --report friday.html
    """
    from cardwright.api.refereeing import referee, write_report

    status, verdicts = 0, []
    shown: set[Problem] = set()
    for verdict in referee(
        _logs(logs), game, tell=bool(report) or not (as_json or brief), coach=coach, trace=trace
    ):
        status = max(status, verdict.status)
        verdicts += [verdict] if report else []
        show_problems(problem for problem in verdict.problems if problem not in shown)
        shown.update(verdict.problems)
        if as_json:
            say_json(verdict.to_json())
        else:
            _tell(verdict, brief)
    if report:
        write_report(verdicts, report)
        say(f"Wrote {report}", err=True)
    raise click.exceptions.Exit(status)


def _logs(names: tuple[str, ...]) -> Iterator[str | Log]:
    from cardwright.referee.lines import LOG_BYTES
    from cardwright.referee.log_files import Log

    return (Log(sys.stdin.buffer.read(LOG_BYTES + 1)) if name == "-" else name for name in names)


def _tell(verdict: Verdict, brief: bool) -> None:
    from cardwright.referee.verdict import Fault

    if verdict.game is None:
        say(f"{verdict.log}: unreadable", fg="red")
        return
    standing = verdict.standing
    if not brief:
        say(f"{verdict.game.title}: {verdict.log}", bold=True)
    parts = verdict.faults if brief else verdict.telling
    told = (_fault_text(verdict, p) if isinstance(p, Fault) else _turn_text(verdict, p) for p in parts)
    # Each write is flushed, so a log's lines go out together.
    if text := "\n".join(told):
        click.echo(text)
    if not brief:
        say()
    found = f"illegal, {plural(len(verdict.faults), 'fault')}" if verdict.faults else "legal"
    say(
        f"{verdict.log}: {found}. {verdict.summary} {scores_text(standing)}",
        fg="red" if verdict.faults else "green",
    )
    if not brief and not standing.finished:
        say("\n".join([*position_lines(standing), f"Next: {standing.next}"]))
    if verdict.coaching:
        say(f"Coach: {verdict.coaching.summary}", bold=True)
        for slip in verdict.coaching.worst:
            say(f"  line {slip.line}: {slip}")


def _turn_text(verdict: Verdict, turn: Turn) -> str:
    title = styled(f"\n{turn.title}" + f" ({turn.caveat})" * bool(turn.caveat), bold=True)
    name = verdict.standing.name
    lines = [f"  {name(who)}: " + ", ".join(map(_deed_text, deeds)) for who, deeds in turn.by_player]
    lines += [f"    {sentence}" for sentence in turn.story]
    slips = [styled(f"    Coach: {slip}", fg="yellow") for slip in verdict.slips_in(turn)]
    scores = zip(map(name, verdict.standing.scores), turn.scores, strict=True)
    what = verdict.score_name + ", if the guess is right" * verdict.unsure(turn)
    last = f"  {what}: " + ", ".join(f"{who} {score}" for who, score in scores)
    return "\n".join([title, *map(styled, lines), *slips, styled(last)])


def _deed_text(deed: Deed) -> str:
    text = f"{deed.verb} {deed.object}".strip()
    return f"[the referee's guess: {text}]" if deed.guessed else text


def _fault_text(verdict: Verdict, fault: Fault) -> str:
    notes = [fault.code, *[f'see "{fault.rule}"'] * bool(fault.rule), *["provisional"] * fault.provisional]
    message = f"{verdict.file}:{fault.line}:1: error: {fault.message} [{'; '.join(notes)}]"
    return styled(message, fg="red") + styled(f"\n  {fault.line} | {fault.text}")


def scores_text(standing: Standing) -> str:
    return f"{standing.tally}."


def position_lines(standing: Standing) -> list[str]:
    """What lies on the table; the map, if there is one, is a single paragraph."""
    from cardwright.referee.narration import draw_board

    board = ["\n".join(f"  {row}" for row in draw_board(standing.board))] if standing.board else []
    return [*standing.position, *board]
