"""Writing to the terminal: results to standard output, all else to standard error."""

from __future__ import annotations

import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click

from cardwright.core.causes import by_cause, other_places
from cardwright.core.problems import Problem

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def say(text: str = "", *, err: bool = False, **style: Any) -> None:
    click.echo(styled(text, **style), err=err)


def styled(text: str, **style: Any) -> str:
    """A line as it is printed. Control characters in users' text never reach the terminal."""
    text = _CONTROLS.sub("\ufffd", text)
    return click.style(text, **style) if style and not os.environ.get("NO_COLOR") else text


def say_json(value: object) -> None:
    click.echo(json.dumps(value))


def show_problems(problems: Iterable[Problem], *, err: bool = True) -> None:
    """Print one message for each cause."""
    for group in by_cause(problems):
        show_cause(group, err=err)


def show_cause(group: Sequence[Problem], excerpt: Iterable[str] = (), *, err: bool = True) -> None:
    """Print the first problem whole, any `excerpt` of its file, and where the others are."""
    say(str(group[0]), err=err, fg="red" if group[0].severity == "error" else "yellow")
    for line in (*excerpt, *other_places(group)):
        say(line, err=err)


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """A `report(done, total)` that draws a bar, on a terminal only."""
    drawn = -1

    def report(done: int, total: int) -> None:
        nonlocal drawn
        percent = 100 * done // max(total, 1)
        if percent != drawn and sys.stderr.isatty():
            drawn = percent
            click.echo(f"\r{label} [{'#' * (percent // 4):<25}] {done:,}/{total:,}", nl=False, err=True)

    try:
        yield report
    finally:
        if drawn >= 0:
            click.echo("\r\x1b[K", nl=False, err=True)
