"""The list, kept in each output folder, of the files that cardwright wrote there."""

from __future__ import annotations

import json
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

LEDGER = ".cardwright-files"


class Entry(NamedTuple):
    """One file as it was written."""

    command: str
    shows: str
    """Equal for files that would be equal, where a command can tell that without making them."""
    check: str
    language: str = ""
    copies: int | None = None
    """How many cards its run printed, if that is known."""

    def matches(self, path: Path) -> bool:
        """Whether nobody has changed the file since."""
        return has_checksum(path, self.check)


def checksum(content: bytes) -> str:
    return f"{len(content)}:{zlib.crc32(content):08x}"


def file_checksum(path: Path) -> str:
    """As `checksum`, without holding the whole file in memory."""
    size = crc = 0
    with path.open("rb") as file:
        while part := file.read(2**20):
            size, crc = size + len(part), zlib.crc32(part, crc)
    return f"{size}:{crc:08x}"


def has_checksum(path: Path, check: str) -> bool:
    """Whether `path` is an ordinary file, and no link, with this checksum."""
    try:
        if path.is_symlink() or not path.is_file():
            return False
        return check.startswith(f"{path.stat().st_size}:") and file_checksum(path) == check
    except OSError:
        return False


def read_ledger(folder: Path) -> dict[str, Entry]:
    """The entries by file name. A damaged ledger has none."""
    path = folder / LEDGER
    try:
        entries = json.loads(path.read_bytes()).items() if path.is_file() else ()
    except (OSError, ValueError, AttributeError, RecursionError):
        return {}
    # The folder may have come from a stranger, so a name that leads out of it is dropped.
    return {
        name: Entry(*values)
        for name, values in entries
        if Path(name).name == name and name.isprintable() and _is_entry(values)
    }


def _is_entry(values: Any) -> bool:
    if not isinstance(values, list) or not 3 <= len(values) <= 5:
        return False
    return all(isinstance(v, str) for v in values[:4]) and all(isinstance(v, int | None) for v in values[4:])


def ledger_text(entries: Mapping[str, Entry]) -> str:
    lines = (f"{json.dumps(name)}: {json.dumps(entries[name])}" for name in sorted(entries))
    return "{\n" + ",\n".join(lines) + "\n}\n"
