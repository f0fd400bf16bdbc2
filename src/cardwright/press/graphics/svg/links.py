"""The pictures that an SVG links to or holds. resvg would open any file, and skip a bad one in silence."""

from __future__ import annotations

import base64
import binascii
import io
import re
import zlib
from collections.abc import Callable, Container, Iterable
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes
from xml.etree.ElementTree import Element

from cardwright.core import limits
from cardwright.core.files import Folder, file_hint, is_file
from cardwright.core.messages import quote
from cardwright.core.problems import Place, fault
from cardwright.press.graphics.photos import check_photo, in_srgb, open_pixels, read_picture, stamp_of
from cardwright.press.graphics.svg.elements import link, link_keys, tag

_EMBEDDED = re.compile(r"data:([^,]*),", re.IGNORECASE)
_MEDIA_TYPES = {"PNG": "image/png", "JPEG": "image/jpeg", "GIF": "image/gif", "WEBP": "image/webp"}
"""What resvg reads."""
_MOST_PIXELS = 300_000_000
_MOST_CHARACTERS = 128 * 2**20

Inner = Callable[[bytes, Path], str]
"""Makes an SVG inside this one, whose links start from a folder, safe to draw."""


class Links:
    """The links of one drawing, and of those inside it."""

    def __init__(self, folder: Folder, owner: Path, at: Place) -> None:
        self.folder, self.owner, self.at = folder, owner, at
        self.files: dict[Path, str] = {}
        """Each linked file, and its stamp."""
        self._pixels = self._characters = 0

    def settle(
        self,
        root: Element,
        used: Iterable[Element],
        ids: Container[str],
        base: Path,
        inner: Inner,
        nested: bool,
    ) -> None:
        """Leave no link in `root` but to its own elements and to checked pictures."""
        shown, known = set(used), dict[str, str]()
        for element in root.iter():
            kind, target = tag(element), link(element)
            # To an <image>, even a link that starts with # is a file's name.
            pictured = kind == "image" or (kind == "feImage" and target.removeprefix("#") not in ids)
            if target.startswith("#") and not pictured:
                settled = target
            elif not target or element not in shown or kind == "a":
                settled = ""
            elif pictured:
                settled = known[target] = known.get(target) or self._picture(target, base, inner, nested)
                self._characters += len(settled)
                if self._pixels > _MOST_PIXELS or self._characters > _MOST_CHARACTERS:
                    limit = f"{_MOST_PIXELS // 10**6} megapixels and {_MOST_CHARACTERS // 2**20} MB"
                    raise ValueError(f"its pictures are together past the limit of {limit}")
            else:
                self._locate(target, base)
                if "#" in target or kind == "use":
                    raise ValueError(f"it uses {quote(target)}, in another file. Copy that into this one")
                settled = ""
            for key in link_keys(element):
                del element.attrib[key]
            if settled:
                element.set("href", settled)

    def _locate(self, target: str, base: Path) -> Path:
        written = self.folder.locate(target, self.at, base)
        decoded = self.folder.locate(unquote(target), self.at, base)
        return written if is_file(written) else decoded

    def _picture(self, target: str, base: Path, inner: Inner, nested: bool) -> str:
        file = None if _EMBEDDED.match(target) else self._locate(target, base)
        if file and not is_file(file):
            message = f"there is no picture {quote(target)}, which {quote(self.owner.name)} links to."
            raise fault(self.at, "missing-art", f"{message} {file_hint(file)}")
        try:
            data = read_picture(file) if file else _embedded(target)
            if file:
                self.files[file] = stamp_of(file)
            data = _unzipped(data) if data.startswith(b"\x1f\x8b") else data
            if data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
                return _address("image/svg+xml", inner(data, file.parent if file else base).encode())
            width, height, *_ = check_photo(data)
            self._pixels += width * height
        except ValueError as error:
            if nested:
                raise
            which = f"its picture {quote(target)}" if file else "a picture inside it"
            raise ValueError(f"{which} cannot be used: {error}") from None
        image = open_pixels(data)
        if image.format not in _MEDIA_TYPES or image.mode == "CMYK":
            in_srgb(image).save(png := io.BytesIO(), "PNG", compress_level=1)
            return _address("image/png", png.getvalue())
        # A path costs no memory, but resvg follows none from an inner SVG, and it trusts a suffix.
        path = str(file.resolve()) if file and not nested else ""
        if path.isprintable() and path.lower().endswith((".png", ".jpg", ".jpeg", ".gif", ".webp")):
            return path
        return _address(_MEDIA_TYPES[image.format], data)


def _embedded(address: str) -> bytes:
    header, _, content = address.partition(",")
    data = unquote_to_bytes(content)
    try:
        return base64.b64decode(data + b"==") if header.lower().endswith("base64") else data
    except binascii.Error:
        raise ValueError("it is damaged or cut off") from None


def _unzipped(svgz: bytes) -> bytes:
    """What is past the limit on a file's size is cut off, and so is not valid SVG."""
    try:
        return zlib.decompressobj(wbits=31).decompress(svgz, limits.FILE_BYTES)
    except zlib.error:
        raise ValueError("it is damaged or cut off") from None


def _address(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"
