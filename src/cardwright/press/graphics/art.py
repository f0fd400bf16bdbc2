"""Picture files: found, checked once, and measured."""

from __future__ import annotations

import hashlib
import io
import re
import warnings
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from unicodedata import normalize
from urllib.parse import unquote

from PIL import ExifTags, Image

from cardwright.core import limits
from cardwright.core.files import Folder, file_hint, is_file, read_bytes
from cardwright.core.problems import CardwrightError, Place, fault, quote
from cardwright.press.graphics import svg
from cardwright.press.graphics.drawings import is_drawing, read_drawing
from cardwright.press.marks import Box, Color, Picture

SUFFIXES = (".svg", ".png", ".jpg", ".jpeg", ".webp")
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")
_EMBEDDED = re.compile(r"data:[\w/+.;=-]*,")
_LARGEST_FILE = 512 * 2**20


@dataclass(frozen=True, slots=True)
class Art:
    file: Path
    stamp: str
    width: float
    height: float
    """Upright, in pixels or in a drawing's own units."""
    part: str = ""
    dpi: float = 0.0
    """What a file of pixels says of itself, if anything."""
    color: Color | None = None
    """An icon's own colour, where the game gives it one."""

    def picture(self, box: Box, color: Color | None = None, tint: bool = False) -> Picture:
        if self.color and not tint:
            color, tint = self.color, True
        return Picture(
            self.file, self.stamp, box, self.part, color if tint or is_drawing(self.file) else None, tint
        )


def open_pixels(data: bytes) -> Image.Image:
    """Open a picture without decoding it. Raises ValueError past the limit, and OSError if it is damaged."""
    too_large = ValueError(f"it is past the limit of {limits.PICTURE_PIXELS // 10**6} megapixels")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=FORMATS)
    except Image.DecompressionBombError:
        raise too_large from None
    if image.width * image.height > limits.PICTURE_PIXELS:
        raise too_large
    return image


def stamp_of(file: Path) -> str:
    status = file.stat()
    return _stamp(file, status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=4096)
def _stamp(file: Path, changed: int, size: int) -> str:
    return hashlib.sha256(read_bytes(file, _LARGEST_FILE)).hexdigest()[:20]


@lru_cache(maxsize=4096)
def inspect(file: Path, stamp: str, part: str = "") -> Art:
    """Raises ValueError with a message for the user."""
    if is_drawing(file):
        box = svg.view_box(read_drawing(file, stamp, part))
        assert box
        return Art(file, stamp, box[2], box[3], part)
    try:
        with open_pixels(file.read_bytes()) as image:
            width, height = image.size
            # Only decoding shows that a file is cut off. A JPEG can do it at an eighth of its size.
            image.draft(None, (1, 1))
            image.load()
            if image.getexif().get(ExifTags.Base.Orientation, 1) in (5, 6, 7, 8):
                width, height = height, width
            return Art(file, stamp, width, height, dpi=float(image.info.get("dpi", (0, 0))[0]))
    except (OSError, SyntaxError, EOFError):
        raise ValueError("it is damaged, cut off, or not a PNG, JPEG, WebP or SVG file") from None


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
                self._art[file, part] = self._with_links(art, at) if is_drawing(file) else art
            except ValueError as error:
                message = f"the picture {quote(file.name)} cannot be used: {error}".rstrip(".")
                raise fault(at, "bad-art", message + "." * (not message.endswith("?"))) from None
        return self._art[file, part]

    def _with_links(self, art: Art, at: Place) -> Art:
        """resvg opens any file that a drawing links to, so each must be the game's own."""
        stamps, root = [art.stamp], read_drawing(art.file, art.stamp, art.part)
        inside = {f"#{element.get('id')}" for element in root.iter() if "id" in element.attrib}
        for element in root.iter():
            for key, target in element.items():
                if not key.endswith("href") or svg.tag(element) == "a" or _EMBEDDED.match(target):
                    continue
                # To an <image>, even a link that starts with # is a file's name.
                pictured = svg.tag(element) == "image" or (
                    svg.tag(element) == "feImage" and target not in inside
                )
                if pictured or not target.startswith("#"):
                    self.folder.locate(unquote(target), at, art.file.parent)
                    stamps.append(stamp_of(self.folder.find(target, at, art.file.parent)))
        return Art(art.file, "+".join(stamps), art.width, art.height, art.part)


def _split(written: str) -> tuple[str, str]:
    """`icons.svg#wood` as its file and part. Other files may have a # in their names."""
    name, _, part = written.strip().rpartition("#")
    return (name, part) if name.lower().endswith(".svg") else (written.strip(), "")
