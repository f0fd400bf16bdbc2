"""A hidden folder in which files wait, and the step that moves them all into place or none."""

from __future__ import annotations

import errno
import os
import shutil
import stat
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

from cardwright.core.problems import CardwrightError, Place, refusal
from cardwright.core.processes import uninterrupted

_STAGE = ".cardwright-part-"
_LOCK = ".lock"
_OLD = ".old"
_ABANDONED_SECONDS = 3600
_PAUSES = (0.05, 0.1, 0.2, 0.4) if sys.platform == "win32" else ()
"""There a virus scanner or the search index may hold a new file for a moment."""


@contextmanager
def stage_in(folder: Path) -> Iterator[Path]:
    """A new stage, which is removed at the end. So is `folder`, if it was made for it and stays empty."""
    made = [parent for parent in (folder, *folder.parents) if not os.path.lexists(parent)]
    stage = folder / f"{_STAGE}{os.urandom(6).hex()}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for other in folder.glob(f"{_STAGE}*"):
            if _is_abandoned(other):
                _remove(other)
        # Not mkdtemp: on Windows its files would stay private to this account.
        stage.mkdir()
        with (stage / _LOCK).open("wb", buffering=0) as lock:
            if _take_lock(lock):
                lock.write(b"held")
            yield stage
    finally:
        with uninterrupted():
            _remove(stage)
            for parent in made:
                with suppress(OSError):
                    parent.rmdir()


def _take_lock(file: IO[bytes]) -> bool:
    """Lock a file until it is closed or the process dies. False if another has, or the disk has no locks."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        return False
    return True


def _is_abandoned(stage: Path) -> bool:
    """Whether the run that made a stage was killed."""
    try:
        if (stage / _LOCK).is_file() and (stage / _LOCK).stat().st_size:
            with (stage / _LOCK).open("rb") as lock:
                return _take_lock(lock)
        return time.time() - stage.stat().st_mtime > _ABANDONED_SECONDS
    except OSError:
        return False


def _remove(stage: Path) -> None:
    shutil.rmtree(stage, ignore_errors=True)
    if sys.platform == "win32" and stage.exists():
        # Windows does not delete a read-only file.
        with suppress(OSError):
            for path in stage.glob(f"{_OLD}/*"):
                path.chmod(stat.S_IWRITE)
        shutil.rmtree(stage, ignore_errors=True)


def move_in(
    stage: Path, added: Sequence[str], removed: Sequence[str] = (), renamed: Mapping[str, str] | None = None
) -> None:
    """Make every change to the stage's folder, or undo those already made."""
    folder, old, name = stage.parent, stage / _OLD, ""
    undo = ExitStack()
    try:
        old.mkdir()
        # Each step's undoing is noted first, since Ctrl-C may come just after the step.
        for name, other in (renamed or {}).items():
            undo.callback(_move_back, folder / other, folder / name)
            _move(folder / name, folder / other)
        # Removals come first: where letter case is ignored, a stale name may be a new file's too.
        for name in removed:
            undo.callback(_move_back, old / name, folder / name)
            _move(folder / name, old / name)
        for name in added:
            if os.path.lexists(folder / name):
                undo.callback(_move_back, old / name, folder / name)
                _set_aside(folder / name, old / name)
            else:
                undo.callback(_move_back, folder / name, stage / name)
            _move(stage / name, folder / name)
    except BaseException as error:
        with uninterrupted():
            undo.close()
        if isinstance(error, OSError):
            raise write_failure(folder / name, error) from None
        raise


def _move(path: Path, target: Path) -> None:
    for pause in _PAUSES:
        with suppress(PermissionError):
            path.replace(target)
            return
        time.sleep(pause)
    path.replace(target)


def _move_back(path: Path, origin: Path) -> None:
    with suppress(OSError):
        _move(path, origin)


def _set_aside(path: Path, spare: Path) -> None:
    # With a link the file is never missing, even if the power fails. But Windows would link a file that a
    # viewer has open, and then refuse to delete the link.
    if sys.platform != "win32":
        with suppress(OSError):
            os.link(path, spare)
            return
    _move(path, spare)


def write_failure(path: Path, error: OSError) -> CardwrightError:
    advice = {
        errno.EACCES: "Close any viewer that has it open, or write somewhere else.",
        errno.ENOSPC: "Make room on the disk, or write somewhere else.",
    }.get(error.errno or 0, "Write somewhere else.")
    message = f"this cannot be written: {error.strerror or error}. {advice} Earlier files are unchanged."
    return refusal(Place(path), "write-failed", message)
