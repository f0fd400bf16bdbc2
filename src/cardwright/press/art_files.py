"""Finding the picture that a cell or a layout names."""

from __future__ import annotations

from pathlib import Path
from unicodedata import normalize

from cardwright.core.files import Folder, file_hint, is_file
from cardwright.core.problems import CardwrightError, Place, fault, quote
from cardwright.press.graphics.art import SUFFIXES, Art, inspect, stamp_of, with_links
from cardwright.press.graphics.drawings import is_drawing


class ArtFiles:
    """The pictures that one game can reach."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self._files: dict[tuple[str, tuple[Path, ...]], Path | None] = {}
        self._art: dict[tuple[Path, str], Art] = {}
        self._listings: dict[Path, set[str]] = {}

    def locate(self, written: str, bases: tuple[Path, ...], at: Place) -> Path | None:
        """The file that `written` names from the first of `bases` that has it. The suffix may be left out."""
        if (written, bases) not in self._files:
            self._files[written, bases] = self._locate(_split(written)[0], bases, at)
        return self._files[written, bases]

    def _locate(self, name: str, bases: tuple[Path, ...], at: Place) -> Path | None:
        suffixes = ("",) if name.lower().endswith(SUFFIXES) else ("", *SUFFIXES)
        for base in bases:
            for suffix in suffixes:
                try:
                    path = self.folder.locate(name + suffix, at, base)
                except CardwrightError:
                    if base is bases[0]:
                        raise
                    continue
                if is_file(path) and path.name in self._listing(path.parent):
                    return path
        return None

    def _listing(self, folder: Path) -> set[str]:
        # Windows and macOS forgive the wrong letter case; the game would then break on Linux.
        if folder not in self._listings:
            self._listings[folder] = {
                normalize(form, p.name) for p in folder.iterdir() for form in ("NFC", "NFD")
            }
        return self._listings[folder]

    def find(self, written: str, bases: tuple[Path, ...], at: Place) -> Art:
        name, part = _split(written)
        if (file := self.locate(written, bases, at)) is None:
            hint = file_hint(self.folder.locate(name, at, bases[0]))
            raise fault(at, "missing-art", f"there is no picture {quote(name)}. {hint}")
        return self.open(file, part, at)

    def open(self, file: Path, part: str, at: Place) -> Art:
        if (file, part) not in self._art:
            try:
                art = inspect(file, stamp_of(file), part)
                self._art[file, part] = with_links(art, self.folder, at) if is_drawing(file) else art
            except ValueError as error:
                message = f"the picture {quote(file.name)} cannot be used: {error}".rstrip(".")
                raise fault(at, "bad-art", message + "." * (not message.endswith("?"))) from None
        return self._art[file, part]


def _split(written: str) -> tuple[str, str]:
    """`icons.svg#wood` as its file and part. Other files may have a # in their names."""
    name, _, part = written.strip().rpartition("#")
    return (name, part) if name.lower().endswith(".svg") else (written.strip(), "")
