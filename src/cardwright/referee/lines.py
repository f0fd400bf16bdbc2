"""A log's text as numbered lines, each split at its first colon."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardwright.core import limits
from cardwright.core.problems import Place, refusal
from cardwright.core.words import fold, plain

LOG_BYTES = 16 * 2**20
LINE_CHARACTERS = 20_000

_UNCOMMENTED = re.compile(r'(?:"[^"]{0,500}"|[^#])*')
_KEY = re.compile(r'((?:"[^"]{0,200}"|[^:]){1,200}+):')
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


class Line(NamedTuple):
    number: int
    key: str
    """What stands before the colon; empty if there is none."""
    value: str


def split(number: int, text: str) -> Line:
    found = _KEY.match(text)
    return Line(number, found[1].strip(), text[found.end() :].strip()) if found else Line(number, "", text)


def read_lines(text: str, at: Place, first: int = 1) -> list[Line]:
    """The lines that say something. `first` is the number of the text's first line."""
    if len(_BINARY.findall(text[:4000])) > 8:
        raise refusal(at, "not-text", "this is not a text file. Save it as plain text in UTF-8.")
    if text.count("\n") > limits.LOG_LINES:
        message = f"the log is longer than the limit of {limits.LOG_LINES:,} lines. Keep one game to a log."
        raise refusal(at, "limit", message)
    return list(_lines(text, at, first))


def _lines(text: str, at: Place, first: int) -> Iterator[Line]:
    for number, typed in enumerate(text.split("\n"), first):
        if len(typed) > LINE_CHARACTERS:
            message = f"the line is longer than the limit of {LINE_CHARACTERS:,} characters. Break it up."
            raise refusal(Place(at.file, number), "limit", message)
        typed = plain(typed)
        if "#" in typed and (kept := _UNCOMMENTED.match(typed)):
            typed = kept[0]
        if typed := typed.strip():
            yield split(number, typed)


def find(lines: Sequence[Line], *keys: str) -> Line | None:
    """The first line with one of these keys."""
    return next((line for line in lines if fold(line.key) in keys), None)
