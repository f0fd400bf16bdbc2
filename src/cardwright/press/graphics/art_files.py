"""Finding the picture that a cell or a layout names, wherever in the game's folder it is kept."""

from __future__ import annotations

import os
import re
from collections import deque
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from unicodedata import normalize
from urllib.parse import unquote

from cardwright.core.files import is_file
from cardwright.core.messages import listed, nearest, quote
from cardwright.core.problems import CardwrightError, Place, fault
from cardwright.press.graphics.art import SUFFIXES, Art, open_art
from cardwright.press.graphics.photos import stamp_of
from cardwright.press.graphics.svg.surroundings import Surroundings

_ALL_SUFFIXES = (*SUFFIXES, ".gif", ".bmp", ".tif", ".tiff")
_SUFFIX = re.compile(rf"(?:{'|'.join(map(re.escape, _ALL_SUFFIXES))})(#\S*)?\s*\Z", re.IGNORECASE)
_WEB_ADDRESS = re.compile(r"\s*(?:https?://|www\.)\S+\s*", re.IGNORECASE)
_NOT_SEARCHED = ("build", "node_modules", "venv", "site-packages", "__pycache__")
# A list may lie in a home folder, which is too large to search whole.
_MOST_ENTRIES = 50_000
_LONGEST_NAME = 1000
_MOST_COMPARISONS = 100_000


def is_file_name(written: str) -> bool:
    """Return whether a cell holds the name of a picture file and nothing else."""
    suffix = _SUFFIX.search(written) if len(written) <= _LONGEST_NAME else None
    return suffix is not None and not re.search("[{<\n]", written[: suffix.start()])


def is_web_address(written: str) -> bool:
    return bool(_WEB_ADDRESS.fullmatch(written))


class ArtFiles:
    """The pictures that one game can reach."""

    def __init__(self, around: Surroundings) -> None:
        self.around, self.folder = around, around.folder
        self._files: dict[tuple[str, tuple[Path, ...]], Path | None] = {}
        self._art: dict[tuple[Path, str], Art | CardwrightError] = {}
        self._found: dict[tuple[str, tuple[Path, ...]], Art] = {}
        self._listings: dict[Path, dict[str, list[str]]] = {}
        self._hints: dict[str, str] = {}

    def locate(self, written: str, bases: tuple[Path, ...], at: Place) -> Path | None:
        """Return the file that `written` names from the first of `bases` that has it.

        The suffix may be left out, and the letter case may differ.
        """
        if (written, bases) not in self._files:
            name = _split(written)[0]
            exact = self._locate(name, bases, at, any_case=False)
            self._files[written, bases] = exact or self._locate(name, bases, at, any_case=True)
        return self._files[written, bases]

    def _locate(self, name: str, bases: tuple[Path, ...], at: Place, any_case: bool) -> Path | None:
        # Words on a back are tried as names too, and a folder's listing answers far sooner than the disk.
        is_plain = not re.search(r"[/\\:\0]|^\.\.$", name)
        for base in bases:
            for suffix in ("",) if name.lower().endswith(SUFFIXES) else ("", *SUFFIXES):
                if is_plain and _folded(name + suffix) not in self._listing(base):
                    continue
                try:
                    path = self.folder.locate(name + suffix, at, base)
                except CardwrightError:
                    if base is bases[0]:
                        raise
                    continue
                if any_case:
                    path = self._as_spelt(path, base)
                if is_file(path) and self.folder.holds(path):
                    return path
        return None

    def _as_spelt(self, path: Path, base: Path) -> Path:
        """Windows and macOS forgive the wrong letter case, and a game must print the same on Linux."""
        if not path.is_relative_to(base):
            return path
        for part in path.relative_to(base).parts:
            names = self._listing(base).get(_folded(part), [part])
            base /= part if part in names else names[0]
        return base

    def _listing(self, folder: Path) -> dict[str, list[str]]:
        if folder not in self._listings:
            self._listings[folder] = {}
            for entry in _entries(folder):
                self._listings[folder].setdefault(_folded(entry.name), []).append(entry.name)
        return self._listings[folder]

    def search(self, written: str, bases: tuple[Path, ...], at: Place) -> Path | None:
        """As `locate`, and then in every subfolder. A web address finds the picture saved from it."""
        name = _split(written)[0].replace("\\", "/")
        if is_web_address(name):
            saved = unquote(re.split("[?#]", name)[0].rpartition("/")[2])
            return self._in_subfolders(saved, at) if is_file_name(saved) else None
        # A whole path was most likely typed on another computer, or before the folder was moved.
        if re.match(r"/|[A-Za-z]:/", name) and not is_file(Path(name)):
            return self._in_subfolders(name, at)
        return self.locate(written, bases, at) or self._in_subfolders(name, at)

    def _in_subfolders(self, name: str, at: Place) -> Path | None:
        *folders, last = [part for part in _folded(name).split("/") if part not in ("", ".")] or [""]
        names = [last] if last.endswith(_ALL_SUFFIXES) else [last + suffix for suffix in _ALL_SUFFIXES]
        ranked: dict[tuple[int, int], dict[Path, Path]] = {}
        for file in (file for name in names for file in self._index.get(name, ())):
            own = _folded(file.relative_to(self.folder.root).as_posix()).split("/")[:-1]
            # One path must end as the other does: red/back.png is not blue/back.png.
            shared = min(len(own), len(folders))
            if own[len(own) - shared :] == folders[len(folders) - shared :] and self.folder.holds(file):
                ranked.setdefault((-shared, len(own)), {}).setdefault(file.parent, file)
        best = list(ranked[min(ranked)].values()) if ranked else []
        if len(best) > 1 and len({stamp_of(file) for file in best}) > 1:
            paths = listed((file.relative_to(self.folder.root).as_posix() for file in best), 4)
            raise fault(at, "ambiguous-art", f"{quote(name)} could be any of {paths}. Write its folder too.")
        return best[0] if best else None

    @cached_property
    def _index(self) -> dict[str, list[Path]]:
        """Every picture under the game's folder by its name, but for those that cardwright made."""
        index: dict[str, list[Path]] = {}
        waiting, seen = deque([self.folder.root]), 0
        while waiting and seen < _MOST_ENTRIES:
            entries = _entries(folder := waiting.popleft())
            seen += len(entries)
            if folder != self.folder.root and any(entry.name == ".cardwright-files" for entry in entries):
                continue
            for entry in (entry for entry in entries if not entry.name.startswith(".")):
                if entry.is_dir(follow_symlinks=False):
                    waiting += [] if entry.name in _NOT_SEARCHED else [folder / entry.name]
                elif entry.name.lower().endswith(_ALL_SUFFIXES) and is_file(folder / entry.name):
                    index.setdefault(_folded(entry.name), []).append(folder / entry.name)
        return index

    def find(self, written: str, bases: tuple[Path, ...], at: Place) -> Art:
        """Return the picture, or raise an error that offers the nearest name."""
        if art := self._found.get((written, bases)):
            return art
        name, part = _split(written)
        if file := self.search(written, bases, at):
            return self._found.setdefault((written, bases), self.open(file, part, at))
        if is_web_address(name):
            raise fault(at, "outside-game", f"{quote(name)} is an address. Save the file in the game.")
        raise fault(at, "missing-art", f"there is no picture {quote(name)}. {self._hint(name)}")

    def _hint(self, name: str) -> str:
        last = _folded(name.replace("\\", "/").rpartition("/")[2])
        if last not in self._hints and len(self._hints) * len(self._index) < _MOST_COMPARISONS:
            # Every picture's suffix is much the same, and would make any two names look alike.
            stems = {Path(known).stem: files[0] for known, files in self._index.items()}
            close = nearest(Path(last).stem, stems, 0.75)
            self._hints[last] = stems[close].relative_to(self.folder.root).as_posix() if close else ""
        if close := self._hints.get(last):
            return f"Did you mean {quote(close)}?"
        return "Put it in the same folder as the cards, or in any folder inside that."

    def open(self, file: Path, part: str, at: Place) -> Art:
        if (file, part) not in self._art:
            try:
                self._art[file, part] = open_art(file, part, self.around, at)
            except CardwrightError as error:
                self._art[file, part] = error
        if isinstance(art := self._art[file, part], CardwrightError):
            raise CardwrightError(replace(problem, at=at) for problem in art.problems)
        return art


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return sorted(entries, key=lambda entry: entry.name)
    except OSError:
        return []


def _folded(name: str) -> str:
    return normalize("NFC", name).casefold()


def _split(written: str) -> tuple[str, str]:
    """`icons.svg#wood` as its file and part. Other files may have a # in their names."""
    name, _, part = written.strip().rpartition("#")
    return (name, part) if name.lower().endswith(".svg") else (written.strip(), "")
