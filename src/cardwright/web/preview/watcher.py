"""Noticing that a file was saved."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread

from watchfiles import Change, DefaultFilter, watch

MOST_FOLDERS = 2000
_NO_SOURCES = ("__pycache__", "node_modules", "venv")
_SCRATCH = (r"^~\$", r"^\.~lock\.", r"^\.cardwright-", r"^\..*\.table$")
"""Spreadsheets' lock files, and the hidden files that cardwright saves."""
_Filter = Callable[[Change, str], bool]
_QUIET_MS = 15
"""A save is over once its files have rested this long."""


@contextmanager
def watching(
    roots: Sequence[Path], saved: Callable[[], None], is_ours: Callable[[Path], bool] = lambda path: False
) -> Iterator[None]:
    """Call `saved` once the watch has begun, and after each change in these folders that is not our own."""
    scratch = DefaultFilter(
        ignore_dirs=(), ignore_entity_patterns=(*DefaultFilter.ignore_entity_patterns, *_SCRATCH)
    )

    def matters(change: Change, path: str) -> bool:
        return scratch(change, path) and not is_ours(Path(path))

    stop = Event()
    thread = Thread(target=_keep_watch, args=(roots, matters, saved, stop), daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def folders_in(roots: Sequence[Path]) -> list[Path]:
    """The nearest folders first, up to a limit: a bare list may lie at the top of someone's whole disk."""
    found = list(dict.fromkeys(root.resolve() for root in roots if root.is_dir()))
    for folder in found:
        with suppress(OSError), os.scandir(folder) as entries:
            inner = (entry for entry in entries if entry.is_dir(follow_symlinks=False))
            found += (
                Path(entry) for entry in inner if entry.name[0] != "." and entry.name not in _NO_SOURCES
            )
        if len(found) >= MOST_FOLDERS:
            break
    return found[:MOST_FOLDERS]


def _keep_watch(roots: Sequence[Path], matters: _Filter, saved: Callable[[], None], stop: Event) -> None:
    polling = None
    while not stop.is_set():
        try:
            if folders := folders_in(roots):
                _watch_until_rearranged(folders, matters, saved, stop, polling)
                continue
        except FileNotFoundError:
            pass  # A folder went away while the watch was being set.
        except (OSError, RuntimeError):
            polling = True  # The system has no more watches to give.
        stop.wait(0.2)


def _watch_until_rearranged(
    folders: Sequence[Path], matters: _Filter, saved: Callable[[], None], stop: Event, polling: bool | None
) -> None:
    # Folders are watched, not files: many editors save by putting a new file in the old one's place.
    batches = watch(
        *folders,
        watch_filter=matters,
        step=_QUIET_MS,
        debounce=500,
        stop_event=stop,
        rust_timeout=50,
        yield_on_timeout=True,
        force_polling=polling,
        recursive=False,
        ignore_permission_denied=True,
    )
    known = set(folders)
    for number, changes in enumerate(batches):
        # The first call covers whatever was saved while nothing watched.
        if changes or number == 0:
            saved()
        moved = [Path(path) for change, path in changes if change != Change.modified]
        if any(path in known or path.is_dir() for path in moved):
            return
