"""The XML parts of a workbook, read within the limits.

Workbook libraries hand over an error cell or an unsaved formula as an empty cell, forget number formats, and
fill memory for a sheet with one far cell. So the two formats are read from their XML.
"""

from __future__ import annotations

import io
import zipfile
import zlib
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from xml.parsers import expat

from cardwright.core import limits
from cardwright.core.problems import CardwrightError, Place, refusal

Attributes = dict[str, str]


@lru_cache(maxsize=512)
def local(name: str) -> str:
    """An element's name without its prefix, which each writer chooses for itself."""
    return name.rpartition(":")[2]


def damaged(path: Path) -> CardwrightError:
    message = "this workbook is damaged, locked or of another kind. Save it again as .xlsx, .ods or .csv."
    return refusal(Place(path), "unreadable", message)


class Archive:
    def __init__(self, data: bytes, path: Path) -> None:
        self.path = path
        self._bytes = self._elements = 0
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except (zipfile.BadZipFile, ValueError, NotImplementedError):
            raise self.damaged() from None
        self._parts = {part.filename.replace("\\", "/").lower(): part for part in self._zip.infolist()}

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._parts

    def damaged(self) -> CardwrightError:
        return damaged(self.path)

    def parse(
        self,
        name: str,
        start: Callable[[str, Attributes], None],
        end: Callable[[str], None] | None = None,
        text: Callable[[str], None] | None = None,
    ) -> None:
        def refuse_doctype(*_: object) -> None:
            message = "the workbook declares XML entities, which could expand past any limit. Save it again."
            raise refusal(Place(self.path), "limit", message)

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = refuse_doctype
        parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, text
        try:
            parser.Parse(self._unpack(name), True)
        except (
            *(expat.ExpatError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError),
            *(LookupError, ValueError, ArithmeticError),
        ):
            raise self.damaged() from None

    def elements(self, name: str) -> list[tuple[str, Attributes]]:
        """The elements of a small part, in order and without prefixes."""
        found: list[tuple[str, Attributes]] = []

        def start(tag: str, attributes: Attributes) -> None:
            found.append((local(tag), {local(key): value for key, value in attributes.items()}))
            if len(found) > limits.VALUES:
                raise limits.exceeded(Place(self.path), f"{limits.VALUES:,} values")

        self.parse(name, start)
        return found

    def _unpack(self, name: str) -> bytes:
        part = self._parts[name.lower()]
        self._bytes += part.file_size
        if self._bytes > limits.UNPACKED_BYTES:
            raise limits.exceeded(Place(self.path), f"{limits.UNPACKED_BYTES // 2**20} MB, once unpacked")
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise self.damaged()
        with self._zip.open(part) as file:
            # With a size, no more is unpacked than the archive admitted to.
            data = file.read(part.file_size + 1)
        self._elements += data.count(b"<") - data.count(b"</")
        if self._elements > limits.XML_ELEMENTS:
            raise limits.exceeded(Place(self.path), f"{limits.XML_ELEMENTS:,} XML elements, once unpacked")
        return data
