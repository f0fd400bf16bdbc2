"""Writing a file, or a run's whole output, completely or not at all."""

from __future__ import annotations

import errno
import json
import os
import shutil
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cardwright.core.problems import CardwrightError, Place, refusal

LEDGER = ".cardwright-files"
"""In each output folder: for each file, the command that wrote it, what it shows, and its checksum."""
_STAGE = ".cardwright-part-"
_ABANDONED_SECONDS = 3600


def write_whole(path: Path, content: bytes | str) -> None:
    """Replace `path`, so that a failure or Ctrl-C leaves what was there before."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
        draft.replace(path)
    except OSError as error:
        raise _failure(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def checksum(content: bytes) -> str:
    return f"{len(content)}:{zlib.crc32(content):08x}"


class Output:
    """The files of one run. They wait in `stage`, and reach `folder` together when the run ends well."""

    def __init__(self, folder: Path, stage: Path, command: str, sources: Iterable[Path]) -> None:
        self.folder, self.stage, self.command = folder, stage, command
        self._sources = {source.resolve() for source in sources}
        self._ledger = _read_ledger(folder / LEDGER)
        self._staged: list[str] = []
        self._current: set[str] = set()

    @property
    def files(self) -> tuple[Path, ...]:
        return tuple(self.folder / name for name in sorted(self._current))

    def write(self, name: str, content: bytes | str) -> Path:
        """Add a file, and say where it will be."""
        content = content.encode() if isinstance(content, str) else content
        try:
            (self.stage / name).write_bytes(content)
        except OSError as error:
            raise _failure(self.folder / name, error) from None
        self.adopt(name, "", checksum(content))
        return self.folder / name

    def adopt(self, name: str, shows: str, check: str) -> None:
        """Add a file that was written into `stage`. `shows` is equal for files that would be equal."""
        if (self.folder / name).resolve() in self._sources:
            message = "the game uses this file, and the output would replace it. Give --out another folder."
            raise refusal(Place(self.folder / name), "write-failed", message)
        self._ledger[name] = [self.command, shows, check]
        self._staged.append(name)
        self._current.add(name)

    def reuse(self, name: str, shows: str) -> bool:
        """Keep the file from an earlier run if it shows the same and nobody has changed it."""
        if self._ledger.get(name, [])[:2] == [self.command, shows] and self._untouched(name):
            self._current.add(name)
        return name in self._current

    def _untouched(self, name: str) -> bool:
        path = self.folder / name
        try:
            return path.is_file() and checksum(path.read_bytes()) == self._ledger[name][2]
        except OSError:
            return False

    def _deliver(self, covers: Callable[[str], bool]) -> None:
        stale = [
            name
            for name, (command, _, _) in self._ledger.items()
            if command == self.command and name not in self._current and covers(name)
        ]
        # A file that was edited since, or that the game now uses, is the user's.
        removed = [
            name
            for name in stale
            if self._untouched(name) and (self.folder / name).resolve() not in self._sources
        ]
        kept = {name: self._ledger[name] for name in sorted(self._ledger.keys() - stale)}
        (self.stage / LEDGER).write_text(json.dumps(kept, indent=0), encoding="utf-8")
        _swap(self.folder, self.stage, removed, [*self._staged, LEDGER])


@contextmanager
def output_folder(
    folder: Path, command: str, sources: Iterable[Path] = (), covers: Callable[[str], bool] = bool
) -> Iterator[Output]:
    """Collect a run's files. An error or Ctrl-C leaves `folder` as it was.

    Files that `command` wrote earlier and this run did not are removed, if the run `covers` their names.
    `sources` are the game's own files, which are never replaced.
    """
    made = [parent for parent in (folder, *folder.parents) if not os.path.lexists(parent)]
    stage = folder / f"{_STAGE}{os.urandom(6).hex()}"
    try:
        if folder.is_file():
            raise refusal(Place(folder), "write-failed", "this is a file. Give --out a folder.")
        folder.mkdir(parents=True, exist_ok=True)
        _sweep(folder)
        # Not mkdtemp: on Windows its files would stay private to this account.
        stage.mkdir()
        output = Output(folder, stage, command, sources)
        yield output
        output._deliver(covers)
    except OSError as error:
        raise _failure(folder, error) from None
    finally:
        shutil.rmtree(stage, ignore_errors=True)
        for parent in made:
            with suppress(OSError):
                parent.rmdir()


def _swap(folder: Path, stage: Path, removed: list[str], added: list[str]) -> None:
    """Make every change to `folder`, or undo those already made."""
    old = stage / ".old"
    old.mkdir()
    begun: list[tuple[str, bool]] = []
    name = ""
    try:
        # Removals come first: where letter case is ignored, a stale name may be a new file's too.
        for name in removed:
            begun.append((name, True))
            (folder / name).replace(old / name)
        for name in added:
            path = folder / name
            if path.is_dir():
                raise refusal(Place(path), "write-failed", "a folder is in this file's place. Move it away.")
            begun.append((name, os.path.lexists(path)))
            if begun[-1][1]:
                _set_aside(path, old / name)
            (stage / name).replace(path)
    except BaseException as error:
        for changed, existed in reversed(begun):
            with suppress(OSError):
                if existed:
                    (old / changed).replace(folder / changed)
                else:
                    (folder / changed).unlink()
        if isinstance(error, OSError):
            raise _failure(folder / name, error) from None
        raise


def _set_aside(path: Path, spare: Path) -> None:
    try:
        # With a link the file is never missing, even if the power fails.
        os.link(path, spare)
    except OSError:
        path.replace(spare)


def _sweep(folder: Path) -> None:
    """Clear away what runs that were killed left behind."""
    for stage in folder.glob(f"{_STAGE}*"):
        with suppress(OSError):
            if time.time() - stage.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(stage)


def _read_ledger(path: Path) -> dict[str, list[str]]:
    try:
        entries = json.loads(path.read_bytes()).items() if path.is_file() else ()
    except (OSError, ValueError, AttributeError, RecursionError):
        return {}
    # The folder may have come from a stranger, so a name that leads out of it is dropped.
    return {
        name: entry
        for name, entry in entries
        if Path(name).name == name and name.isprintable() and isinstance(entry, list) and len(entry) == 3
    }


def _failure(path: Path, error: OSError) -> CardwrightError:
    advice = {
        errno.EACCES: "Close any viewer that has it open, or write somewhere else.",
        errno.ENOSPC: "Make room on the disk, or write somewhere else.",
    }.get(error.errno or 0, "Write somewhere else.")
    message = f"this cannot be written: {error.strerror or error}. {advice} Earlier files are unchanged."
    return refusal(Place(path), "write-failed", message)
