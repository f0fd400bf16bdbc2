"""The line of a file at which a problem lies."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from cardwright.core.encoding import read_text
from cardwright.core.problems import CardwrightError, Place, Problems
from cardwright.importers.opening import TEXT_TABLES

_WIDTH = 100


@dataclass(frozen=True)
class Excerpt:
    text: str
    offset: int | None
    """Where in it to point. None in a table, whose columns are cells."""


def excerpts(places: Iterable[Place], encoding: str | None = None) -> dict[Place, Excerpt]:
    files: dict[Path, list[str]] = {}
    found = {}
    for at in places:
        if at.file is None or at.tab or not at.line:
            continue
        if at.file not in files:
            files[at.file] = []
            with suppress(CardwrightError):
                files[at.file] = read_text(at.file, Problems(), encoding).split("\n")
        if at.line <= len(files[at.file]):
            pointed = at.column and at.file.suffix.lower() not in TEXT_TABLES
            start = max(at.column - _WIDTH // 2, 0) if pointed and at.column > _WIDTH - 20 else 0
            line = files[at.file][at.line - 1]
            text = line[start : start + _WIDTH].replace("\t", "→") + "…" * (len(line) > start + _WIDTH)
            found[at] = Excerpt(text, at.column - 1 - start if pointed else None)
    return found
