"""What is wrong with a user's files, and where."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal


# It is never changed. `frozen` would make it several times as slow to create, and each value has one.
@dataclass(slots=True, unsafe_hash=True)
class Place:
    """A spot in a file. Lines and columns count from 1; 0 means the whole file or line."""

    file: Path | None = None
    line: int = 0
    column: int = 0
    tab: str = ""

    @property
    def path(self) -> str:
        """The file, written so that it opens from the current folder."""
        if self.file is None:
            return ""
        whole = Path(os.path.normpath(self.file.absolute()))
        return str(whole.relative_to(Path.cwd()) if whole.is_relative_to(Path.cwd()) else whole)

    @property
    def cell(self) -> str:
        """The cell as a spreadsheet names it, such as B7."""
        return f"{column_letters(self.column)}{self.line}"

    def __str__(self) -> str:
        return f"{self.path}:{self.line}:{self.column or 1}" if self.line else self.path


NOWHERE = Place()


def column_letters(column: int) -> str:
    letters = ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return letters


@dataclass(frozen=True, slots=True)
class Problem:
    """One mistake: its message says what is wrong and what to do."""

    at: Place
    severity: Literal["error", "warning"]
    code: str
    message: str
    unreadable: bool = False
    """The input could not be read at all, a write failed, or the call is wrong."""
    forgiven: bool = False
    """It is an error that a draft has turned into a warning."""

    @property
    def text(self) -> str:
        """The message, led by the tab and cell in a workbook."""
        if self.at.tab and self.at.line:
            spot = "cell" if self.at.column else "row"
            return f'tab "{self.at.tab}", {spot} {self.at.cell}: {self.message}'
        return self.message

    def __str__(self) -> str:
        return f"{self.at}: {self.severity}: {self.text}".removeprefix(": ")

    def to_json(self) -> dict[str, object]:
        return {
            "file": self.at.path or None,
            "line": self.at.line or None,
            "column": self.at.column or (1 if self.at.line else None),
            "severity": self.severity,
            "code": self.code,
            "message": self.text,
        }


class CardwrightError(Exception):
    """The work could not be done; `problems` says why."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))

    @property
    def status(self) -> int:
        """The command's exit status."""
        return 2 if any(problem.unreadable for problem in self.problems) else 1


def fault(at: Place, code: str, message: str) -> CardwrightError:
    """An error to raise for input that was read and is wrong."""
    return CardwrightError([Problem(at, "error", code, message)])


def refusal(at: Place, code: str, message: str) -> CardwrightError:
    """An error to raise for input that cannot be read, a failed write or a wrong call."""
    return CardwrightError([Problem(at, "error", code, message, unreadable=True)])


def wrong_call(message: str) -> CardwrightError:
    """An error to raise for an option or argument that cannot be right."""
    return refusal(NOWHERE, "option", message)


# A draft cannot go past a limit, or guess what a wrong option meant.
_NEVER_FORGIVEN = ("limit", "option")


def forgiven(problem: Problem) -> Problem:
    """Return the problem as a draft reports it: an error becomes a warning."""
    if problem.severity == "warning" or problem.code in _NEVER_FORGIVEN:
        return problem
    return replace(problem, severity="warning", forgiven=True)


class Problems:
    """Collects problems, each once, so that one run reports them all."""

    def __init__(self) -> None:
        self._found: dict[Problem, None] = {}
        self._forgiving = False

    def forgive(self) -> None:
        """Turn errors into warnings, as a draft does: those found so far, and all that follow."""
        self._found, self._forgiving = dict.fromkeys(map(forgiven, self._found)), True

    def error(self, at: Place, code: str, message: str) -> None:
        self.extend([Problem(at, "error", code, message)])

    def warn(self, at: Place, code: str, message: str) -> None:
        self.extend([Problem(at, "warning", code, message)])

    def extend(self, problems: Iterable[Problem]) -> None:
        self._found.update(dict.fromkeys(map(forgiven, problems) if self._forgiving else problems))

    def __iter__(self) -> Iterator[Problem]:
        return iter(sorted(self._found, key=lambda p: (str(p.at.file), p.at.tab, p.at.line, p.at.column)))

    def __len__(self) -> int:
        return len(self._found)

    @property
    def failed(self) -> bool:
        return any(problem.severity == "error" for problem in self._found)

    def check(self) -> None:
        """Raise all that was found if any of it is an error."""
        if self.failed:
            raise CardwrightError(self)


@contextmanager
def carrying_on(problems: Problems) -> Iterator[None]:
    """Note an error, and go on to the next thing."""
    try:
        yield
    except CardwrightError as error:
        problems.extend(error.problems)
