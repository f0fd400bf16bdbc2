"""The files that no output may replace: a run's own inputs, games' sources and logs."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from cardwright.core import limits
from cardwright.core.files import GAME_FILES, is_file, real_path

_FOUND_BY_NAME = re.compile(
    r"rules\.(py|ya?ml)|rulebook\.md|cards\.(ya?ml|json|[ct]sv|txt|xls[xm]?|ods)|(lang|layouts)/[^/]+\.(ya?ml|md)"
)
_NAMING_SUFFIXES = (".yaml", ".yml", ".csv", ".tsv", ".md")
"""The files of a game in which it names its other files."""
_NEVER_SOURCES = (".pdf", ".html", ".htm")
_LOG_HEADER = re.compile(rb"(?im)^\W{0,6}(game|players) ?:")
_HEADER_BYTES = 400


class Protected:
    """Tells such files from all others, for one run."""

    def __init__(self, inputs: Iterable[Path]) -> None:
        self._inputs = list(inputs)
        self._texts: dict[Path, str] = {}

    def is_input(self, path: Path) -> bool:
        return (identity := _identity(path)) is not None and identity in self._identities

    @cached_property
    def _identities(self) -> set[object]:
        return set(map(_identity, self._inputs))

    def is_source(self, path: Path) -> bool:
        """Whether a game, even one that this run has not opened, finds this file by its name or names it."""
        real = real_path(path)
        if real.name.lower() in GAME_FILES:
            return True
        if real.suffix.lower() in _NEVER_SOURCES:
            return False
        for root in real.parents:
            if any(is_file(root / name) for name in GAME_FILES):
                name = real.relative_to(root).as_posix().casefold()
                mention = rf"(?<![\w./-])(\./)?{re.escape(name)}(?![\w/-])"
                return bool(_FOUND_BY_NAME.fullmatch(name) or re.search(mention, self._text_of(root)))
        return False

    def _text_of(self, root: Path) -> str:
        if root not in self._texts:
            texts = []
            for path in (*root.glob("*"), *root.glob("layouts/*"), *root.glob("lang/*")):
                if path.suffix.lower() in _NAMING_SUFFIXES:
                    texts.append(_start_of(path, limits.FILE_BYTES).decode(errors="replace"))
            self._texts[root] = "\n".join(texts).replace("\\", "/").casefold()
        return self._texts[root]


def is_log(path: Path) -> bool:
    """Whether a file is a game's log, by its name or by the header that it starts with."""
    suffix = path.suffix.lower()
    if suffix in (".yaml", ".yml", ".md", ".markdown", *_NEVER_SOURCES):
        return False
    # Without its zero bytes, UTF-16 reads as ASCII.
    return suffix == ".log" or bool(_LOG_HEADER.search(_start_of(path, _HEADER_BYTES).replace(b"\0", b"")))


def _start_of(path: Path, size: int) -> bytes:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(min(size, path.stat().st_size))
    return b""


def _identity(path: Path) -> object:
    """What is equal for two names of one file, whatever their links or letter case. None if there is none."""
    try:
        facts = path.stat()
    except (OSError, ValueError):
        return None
    # Some network drives give every file the number 0.
    return (facts.st_dev, facts.st_ino) if facts.st_ino else os.path.normcase(os.path.realpath(path))
