"""A game on the disk: its log, and beside it a hidden file with all that is needed to carry on."""

from __future__ import annotations

import hashlib
import json
import os
from contextlib import suppress
from glob import escape
from itertools import count
from pathlib import Path

from cardwright.core.saving import LiveFile
from cardwright.web.table.play import Json

_FORMAT = 1
_SUFFIX = ".table"


class SavedGame:
    def __init__(self, log: Path) -> None:
        """Whatever `log` holds now is replaced at the first save."""
        self.log = log
        self._log, self._record = LiveFile(log), LiveFile(_record_path(log))
        self._digest = _digest_of(log)

    def save(self, log: str, record: Json) -> None:
        # The record is written first and knows both logs, so a stop between the two writes loses nothing.
        digests = [self._digest, _digest(log.encode())]
        self._record.save(json.dumps({"format": _FORMAT, "logs": digests, **record}))
        if digests[0] != digests[1]:
            self._log.save(log)
            self._digest = digests[1]


def read_record(log: Path) -> Json | None:
    """What was saved beside a log, if that can be read."""
    with suppress(OSError, ValueError, RecursionError):
        record = json.loads(_record_path(log).read_bytes())
        if isinstance(record, dict) and record.get("format") == _FORMAT:
            return record
    return None


def was_edited(log: Path, record: Json) -> bool:
    return _digest_of(log) not in record["logs"]


def latest_log(name: str) -> Path | None:
    """The log that the table saved last in the current folder for the game of this name."""
    records = Path().glob(f".{escape(name)}*.log{_SUFFIX}")
    logs = {record: Path(record.name[1 : -len(_SUFFIX)]) for record in records}
    own = [r for r, log in logs.items() if log.is_file() and (read_record(log) or {}).get("game") == name]
    return logs[max(own, key=lambda record: record.stat().st_mtime_ns)] if own else None


def free_name(log: Path) -> Path:
    """`pig.log` if nothing is there, or else the first of `pig-2.log`, `pig-3.log` and so on that is free."""
    names = (log if number == 1 else log.with_stem(f"{log.stem}-{number}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name) or _is_empty(name))


def _is_empty(path: Path) -> bool:
    return path.is_file() and not path.stat().st_size


def _record_path(log: Path) -> Path:
    return log.with_name(f".{log.name}{_SUFFIX}")


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:20]


def _digest_of(log: Path) -> str:
    return _digest(log.read_bytes() if log.is_file() else b"")
