from __future__ import annotations

import shutil
import sys
import textwrap
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cardwright.cli.commands.referee import position_lines, scores_text
from cardwright.cli.options import complete_game
from cardwright.cli.seating_options import seating_options
from cardwright.cli.terminal import say, show_problems

if TYPE_CHECKING:
    from cardwright.referee.live_game import Sitting
    from cardwright.referee.seating import Table

_COMMANDS = "Also: undo, ? for the options, hint, look, quit."


@click.command("play")
@click.argument("game", shell_complete=complete_game)
@seating_options
@click.option("--deal", is_flag=True, help="Let cardwright deal and roll, as it does with a bot.")
@click.option(
    "--log",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The log to write, or to resume.  [default: GAME.log]",
)
def command(game: str, seating: Table, log: Path | None) -> None:
    """Keep the score at the table, or play against a bot.

    The log is saved after every step, and the same command resumes it.

    \b
    Examples:
      cardwright play chickens-and-wolves --players Ann,Bo
      cardwright play crazy-eights --players Ann,Bo --bot Bo
    """
    from cardwright.api.playing import play

    with suppress(ImportError):
        import readline  # noqa: F401  (gives `input` its arrow keys, where there is one)

    sitting = play(game, seating, log, lambda: _ask("Who is playing, in order? ") or "")
    show_problems(sitting.verdict.problems)
    resumed = "Resuming" if sitting.resumed else "Keeping the log in"
    say(f"{sitting.ruleset.game.title}. {resumed} {sitting.path}.", bold=True)
    say(f"Enter steps as in a log. {_COMMANDS}")
    say(f"  {sitting.verdict.score_name}: {scores_text(sitting.verdict.standing).rstrip('.')}")
    try:
        _keep(sitting)
    finally:
        unfinished = " Run the same command to go on." if sitting.match.request else ""
        say(f"\nThe log is in {sitting.path}.{unfinished}")


def _ask(prompt: str) -> str | None:
    """A line from the user, or None if there will be no more."""
    try:
        return input("".join(letter for letter in prompt if letter.isprintable()))
    except (EOFError, UnicodeError):
        return None


def _command(typed: str) -> str:
    """What was typed, without the capital or full stop that a phone adds."""
    word = typed.strip().casefold()
    return word.rstrip(".!?") or word


def _wrapped(text: str) -> str:
    return textwrap.fill(text, shutil.get_terminal_size().columns - 1) if sys.stdout.isatty() else text


def _hand_over(name: str) -> bool:
    """Wipe the last player's secrets from the screen, and wait for the next to take their place."""
    click.clear()
    click.echo("\x1b[3J", nl=False)  # What has scrolled away goes too.
    return _ask(f"Pass the keyboard to {name}, and press Enter when nobody else is looking. ") is not None


def _keep(sitting: Sitting) -> None:
    shown: list[str] = []
    changed, at_screen = True, ""
    unread: dict[str, list[str]] = {}
    while True:
        news, question, standing = sitting.news(), sitting.question, sitting.standing
        for lines in unread.values():
            lines += news
        unread = unread or {name: list(news) for name in sitting.terms.players}
        if question and question.is_private and question.who != at_screen and sys.stdin.isatty():
            if not _hand_over(question.who):
                return
            at_screen, shown, news = question.who, [], unread.get(question.who, news)
        unread[at_screen] = []
        for line in news:
            say(line)
        if changed and question:
            position = position_lines(standing)
            for paragraph in position:
                if paragraph not in shown:
                    say(paragraph)
            shown = position
            if question.hand:
                say(f"{question.who}, your cards: {', '.join(question.hand)}")
            for line in question.known:
                say(line)
            say(_wrapped(question.wanted + " Press Enter to go on." * question.may_go_on), fg="cyan")
        elif changed:
            say(f"{standing.result} {scores_text(standing)}", bold=True, fg="green")
        if not sitting.has_people:
            return
        typed = _ask(f"{question.who}> " if question else "Press Enter to finish, or undo> ")
        word, changed = _command(typed or ""), True
        if typed is None or word in ("quit", "exit") or not (word or question):
            return
        if word == "undo":
            say("Taken back." if sitting.undo() else "There is nothing to take back.")
            word = "look"
        if word in ("look", "score"):
            say(f"  {sitting.verdict.score_name}: {scores_text(sitting.standing).rstrip('.')}")
            shown = []
        elif word in ("hint", "hints"):
            say(sitting.hint(), fg="yellow")
            changed = False
        elif word in ("?", "help"):
            say("\n".join([*(f"  {option}" for option in sitting.options()), _COMMANDS]))
        elif fault := sitting.enter(typed):
            rule = sitting.ruleset.cite(fault.rule or "")
            say(_wrapped(f"Refused: {fault.message}" + f' See "{rule}".' * bool(rule)), fg="red")
            changed = False
