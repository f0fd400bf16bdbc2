"""The one way to write files: whole or not at all, and never losing what a person wrote.

An output that would replace one of the run's inputs, a game's source or a log is refused. Any other file
in its way is kept under another name, unless the ledger shows that it is ours and unchanged.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import BinaryIO

from cardwright.core.files import real_path
from cardwright.core.ledger import (
    LEDGER,
    Entry,
    checksum,
    file_checksum,
    has_checksum,
    ledger_text,
    read_ledger,
)
from cardwright.core.messages import listed, plural, quote
from cardwright.core.problems import Place, Problem, Problems, refusal
from cardwright.core.protected import Protected, is_log
from cardwright.core.run_record import current_record
from cardwright.core.staging import move_in, stage_in, write_failure

_ONE_FILE = "file"
"""The ledger's command for a file that the user named."""
_MOST_WARNINGS = 10


@dataclass(frozen=True)
class Contents:
    """Which of a game's cards a run's files hold."""

    copies: int | None = None
    language: str = ""
    partial: bool = False
    """Only some cards were chosen, so the run removes nothing."""
    for_upload: bool = False
    """The whole folder will be uploaded, so other runs' files in it would get into the deck."""


class Output:
    """The files of one run. They wait in `stage`, and reach `folder` together when the run ends well."""

    def __init__(self, stage: Path, command: str, sources: Iterable[Path], contents: Contents) -> None:
        self.folder, self.stage, self.command = stage.parent, stage, command
        self.warnings: tuple[Problem, ...] = ()
        """What the user must be told, once the files are in place."""
        self._contents = contents
        self._protected = Protected([*sources, *current_record().inputs])
        self._earlier = read_ledger(self.folder)
        self._staged: dict[str, Entry] = {}
        self._reused: dict[str, Entry] = {}
        self._guarded = True

    @property
    def files(self) -> tuple[Path, ...]:
        return tuple(self.folder / name for name in sorted({*self._staged, *self._reused}))

    def write(self, name: str, content: bytes | str | Iterable[bytes]) -> Path:
        """Add a file, whole or in pieces, and say where it will be."""
        content = content.encode() if isinstance(content, str) else content
        with self.open(name) as file:
            file.writelines([content] if isinstance(content, bytes) else content)
        return self.folder / name

    @contextmanager
    def open(self, name: str) -> Iterator[BinaryIO]:
        """Add a file that is written bit by bit, as a large PDF should be."""
        self.check(name)
        try:
            with (self.stage / name).open("wb") as file:
                yield file
            self._staged[name] = self._entry("", file_checksum(self.stage / name))
        except OSError as error:
            raise write_failure(self.folder / name, error) from None

    def adopt(self, name: str, shows: str, check: str) -> None:
        """Add a file that was written into `stage`. `shows` is equal for files that would be equal."""
        self.check(name)
        self._staged[name] = self._entry(shows, check)

    def reuse(self, name: str, shows: str) -> bool:
        """Keep the file from an earlier run if it shows the same and nobody has changed it."""
        old = self._earlier.get(name)
        if old and (old.command, old.shows) == (self.command, shows) and old.matches(self.folder / name):
            self._reused[name] = self._entry(shows, old.check)
        return name in self._reused

    def check(self, name: str) -> None:
        """Refuse a file that may not be written. Adding it does so too, but only after the work is done."""
        protected = self._protected if self._guarded else None
        _check_place(self.folder / name, self.command, self._earlier.get(name), protected)

    def _entry(self, shows: str, check: str) -> Entry:
        return Entry(self.command, shows, check, self._contents.language, self._contents.copies)

    def _deliver(self, covers: Callable[[str], bool]) -> None:
        # Another run may have delivered files here since this one began.
        ledger, current = read_ledger(self.folder), self._reused | self._staged
        others = [name for name, old in ledger.items() if old.command == self.command and name not in current]
        stale = [] if self._contents.partial else [name for name in others if covers(name)]
        # A file that was edited since, or that the game now uses, is the user's.
        removed = [
            name
            for name in stale
            if ledger[name].matches(self.folder / name) and not self._protected.is_input(self.folder / name)
        ]
        replaced, kept = self._in_the_way(ledger)
        entries = {
            name: ledger[name] for name in ledger.keys() - stale if os.path.lexists(self.folder / name)
        }
        left = [name for name in others if name in entries and covers(name)]
        (self.stage / LEDGER).write_bytes(ledger_text(entries | current).encode())
        move_in(self.stage, [*self._staged, LEDGER], removed, kept)
        self.warnings = (*_kept_warnings(self.folder, kept), *self._contents_warnings(replaced, left))

    def _in_the_way(self, ledger: dict[str, Entry]) -> tuple[dict[str, Entry], dict[str, str]]:
        """Our own files that this run changes, and a new name for each of the user's that is in its way."""
        # Where letter case is ignored, our own Axe.png is in the way of axe.png.
        folded = {name.casefold(): entry for name, entry in ledger.items()}
        replaced, kept = {}, {}
        for name, new in self._staged.items():
            path, old = self.folder / name, ledger.get(name) or folded.get(name.casefold())
            if not _holds_something(path) or new.matches(path):
                continue
            if old and old.matches(path):
                replaced[name] = old
            else:
                kept[name] = _spare_name(path)
        return replaced, kept

    def _contents_warnings(self, replaced: dict[str, Entry], left: list[str]) -> Iterator[Problem]:
        now, at = self._contents, Place(self.folder)
        advice = "To keep both, give --out another folder."
        if names := [name for name, old in replaced.items() if old.language != now.language]:
            was, new = _language(replaced[names[0]].language), _language(now.language)
            message = f"this run replaced {was} with {new}, in {listed(names, 3)}. {advice}"
            yield Problem(at, "warning", "replaced-language", message)
        if not now.partial or now.copies is None:
            return
        # A picture of one card, which has `shows`, is no deck.
        fuller = {
            name: old.copies
            for name, old in replaced.items()
            if not old.shows and (old.copies is None or old.copies > now.copies)
        }
        if fuller:
            before = f" of {plural(copies, 'card')}" if (copies := next(iter(fuller.values()))) else ""
            message = (
                f"this run replaced a fuller deck{before} with only the {plural(now.copies, 'card')} that "
                f"you chose, in {listed(fuller, 3)}. {advice}"
            )
            yield Problem(at, "warning", "replaced-fuller", message)
        if left and now.for_upload:
            message = (
                f"the folder also holds {plural(len(left), 'file')} from an earlier export, such as "
                f"{quote(left[0])}. To upload only the chosen cards, give --out an empty folder."
            )
            yield Problem(at, "warning", "earlier-files", message)


@contextmanager
def output_folder(
    folder: Path,
    command: str,
    sources: Iterable[Path] = (),
    covers: Callable[[str], bool] = bool,
    *,
    contents: Contents | None = None,
    problems: Problems | None = None,
) -> Iterator[Output]:
    """Collect a run's files. An error or Ctrl-C leaves `folder` as it was.

    Files that `command` wrote earlier and this run did not are removed, if the run `covers` their names.
    `sources` are inputs besides those in the run's record. Warnings go to `problems`, or else to that
    record, from which the command line shows them.
    """
    try:
        if folder.is_file():
            raise refusal(Place(folder), "write-failed", "this is a file. Name a folder to write into.")
        with stage_in(folder) as stage:
            output = Output(stage, command, sources, contents or Contents())
            yield output
            output._deliver(covers)
    except OSError as error:
        raise write_failure(folder, error) from None
    (current_record().warnings if problems is None else problems).extend(output.warnings)


def write_whole(
    path: Path,
    content: bytes | str,
    sources: Iterable[Path] = (),
    *,
    problems: Problems | None = None,
    replaces_source: bool = False,
) -> tuple[Problem, ...]:
    """Write one file that the user named, as `output_folder` would, and return the warnings too.

    With `replaces_source`, as for a list that is downloaded again, a game's source is not refused. It is
    still kept under another name if a person wrote or changed it.
    """
    with output_folder(path.parent, _ONE_FILE, sources, lambda name: False, problems=problems) as output:
        output._guarded = not replaces_source
        output.write(path.name, content)
    return output.warnings


def check_output(path: Path) -> None:
    """Refuse now, before long work, a file that `write_whole` would refuse."""
    old = read_ledger(path.parent).get(path.name)
    _check_place(path, _ONE_FILE, old, Protected(current_record().inputs))


class LiveFile:
    """A file that is saved again and again, such as the log of a game in play.

    What it holds when this is made may be replaced. What someone else writes to it later is kept.
    """

    def __init__(self, path: Path) -> None:
        self.path, self._check = path, checksum(b"")
        with suppress(OSError):
            if path.is_file():
                self._check = file_checksum(path)
        self.is_new = self._check == checksum(b"")

    def save(self, content: bytes | str) -> tuple[Problem, ...]:
        """Replace the file, and return the warnings, which the command line shows by itself at its end."""
        data = content.encode() if isinstance(content, str) else content
        # A log that is a link is saved where the link leads.
        path = real_path(self.path) if self.path.is_symlink() else self.path
        try:
            _check_place(path, _ONE_FILE, None, None)
            edited = _holds_something(path) and not has_checksum(path, self._check)
            kept = {path.name: _spare_name(path)} if edited else {}
            with stage_in(path.parent) as stage:
                (stage / path.name).write_bytes(data)
                move_in(stage, [path.name], renamed=kept)
        except OSError as error:
            raise write_failure(path, error) from None
        self._check = checksum(data)
        current_record().warnings += (warnings := tuple(_kept_warnings(path.parent, kept)))
        return warnings


def _check_place(path: Path, command: str, old: Entry | None, protected: Protected | None) -> None:
    if path.name in ("", "..") or path.name.casefold() == LEDGER:
        raise refusal(Place(path), "write-failed", "an output cannot have this name. Choose another.")
    if not os.path.lexists(path):
        return
    if path.is_dir():
        raise refusal(Place(path), "write-failed", "a folder is in this file's place. Move it away.")
    if path.exists() and not path.is_file():
        raise refusal(Place(path), "write-failed", "this is a device or a pipe. Name an ordinary file.")
    if protected is None:
        return
    if protected.is_input(path):
        what = "this is a log that the run reads" if is_log(path) else "the game uses this file"
    elif not _holds_something(path) or (old and old.command == command and old.matches(path)):
        return
    elif is_log(path):
        what = "this is a game's log"
    elif protected.is_source(path):
        what = "this is one of a game's own files"
    else:
        return
    advice = "Give the output a new name." if command == _ONE_FILE else "Write to another folder."
    raise refusal(Place(path), "write-failed", f"{what}, and the output would replace it. {advice}")


def _holds_something(path: Path) -> bool:
    return path.is_symlink() or (path.exists() and path.stat().st_size > 0)


def _spare_name(path: Path) -> str:
    """`Axe.kept.png`, or else `Axe.kept-2.png`: a name that is free, and still opens as a picture."""
    names = (f"{path.stem}.kept{f'-{n}' if n > 1 else ''}{path.suffix}" for n in count(1))
    return next(name for name in names if not os.path.lexists(path.with_name(name)))


def _kept_warnings(folder: Path, kept: dict[str, str]) -> Iterator[Problem]:
    for name, spare in list(kept.items())[:_MOST_WARNINGS]:
        message = f'a file that you wrote or changed was in the way. It is kept as "{spare}".'
        yield Problem(Place(folder / name), "warning", "kept-file", message)
    if (more := len(kept) - _MOST_WARNINGS) > 0:
        message = f'{plural(more, "more file")} of yours had to make way. Each has ".kept" in its new name.'
        yield Problem(Place(folder), "warning", "kept-file", message)


def _language(code: str) -> str:
    return f"the language {quote(code)}" if code else "the game's own language"
