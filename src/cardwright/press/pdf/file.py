"""A PDF as a file of numbered objects. This is the one module that uses ReportLab.

Each object goes to a temporary file as it is added, so a deck of photos is never whole in memory.
"""

from __future__ import annotations

import tempfile
import weakref
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from reportlab.pdfbase import pdfdoc

from cardwright.core.problems import Place, refusal
from cardwright.press.graphics.paths import numbers

Reference = str
"""How one object names another, such as `12 0 R`."""


@dataclass(frozen=True)
class Text:
    """Words, such as a title. They are escaped, where a plain `str` is PDF syntax."""

    words: str


Value = str | int | float | Text | Sequence["Value"] | Mapping[str, "Value"]

_IN_MEMORY = 16 * 2**20
_PIECE = 2**20


class PdfFile:
    def __init__(self, version: tuple[int, int] = (1, 7)) -> None:
        self._document = pdfdoc.PDFDocument(invariant=1, pdfVersion=version)
        self._names: dict[Reference, str] = {}
        self._file = tempfile.SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._write(pdfdoc.PDFFile(version).format(self._document))

    def reserve(self) -> Reference:
        """The reference of an object that others must name before it can be added."""
        reserved = self._document.Reference(pdfdoc.PDFDictionary())
        reference: Reference = reserved.format(self._document).decode()
        self._names[reference] = reserved.name
        return reference

    def add(self, value: Value, reference: Reference | None = None) -> Reference:
        return self._add(self._written(value), reference or self.reserve())

    def add_stream(
        self,
        entries: Mapping[str, Value],
        content: bytes,
        reference: Reference | None = None,
        compress: bool = False,
    ) -> Reference:
        if compress:
            entries, content = {**entries, "Filter": "/FlateDecode"}, _deflated(content)
        head = self._written({**entries, "Length": str(len(content))})
        return self._add(b"%b\nstream\n%b\nendstream" % (head, content), reference or self.reserve())

    def finish(self, catalog: Mapping[str, Value], info: Mapping[str, Value]) -> Iterator[bytes]:
        """End the file, and return its bytes, a piece at a time."""
        document = self._document
        root, about = self.add(catalog), self.add(info)
        names: list[str] = []
        # Writing one of ReportLab's own objects may register more.
        while name := document.numberToId.get(len(names) + 1):
            names.append(name)
            if name not in document.idToOffset:
                self._store(name, document.idToObject[name])
        table, start = pdfdoc.PDFCrossReferenceTable(), self._file.tell()
        table.addsection(0, names)
        self._write(index := table.format(document))
        document.updateSignature(index)
        trailer = pdfdoc.PDFTrailer(start, Size=len(names) + 1, Root=root, Info=about, ID=document.ID())
        self._write(trailer.format(document))
        return self._pieces()

    def _pieces(self) -> Iterator[bytes]:
        self._file.seek(0)
        with self._file:
            while piece := self._file.read(_PIECE):
                yield piece

    def _written(self, value: Value) -> bytes:
        if isinstance(value, str):
            return value.encode("latin-1")
        if isinstance(value, Mapping):
            return b"<< %b >>" % b"\n".join([_name(key) + self._written(item) for key, item in value.items()])
        if isinstance(value, bool):
            return b"true" if value else b"false"
        if isinstance(value, (int, float)):
            return numbers(value).encode()
        if isinstance(value, Text):
            return bytes(pdfdoc.PDFString(value.words).format(self._document))
        return b"[%b]" % b"\n".join(map(self._written, value))

    def _add(self, content: Any, reference: Reference) -> Reference:
        self._store(self._names[reference], content)
        return reference

    def _store(self, name: str, content: Any) -> None:
        self._document.idToOffset[name] = self._file.tell()
        self._write(pdfdoc.PDFIndirectObject(name, content).format(self._document))

    def _write(self, content: bytes) -> None:
        try:
            self._file.write(content)
        except OSError as error:
            message = f"a temporary file cannot be written: {error.strerror}. Make room on that disk."
            raise refusal(Place(Path(tempfile.gettempdir())), "write-failed", message) from None


def _deflated(content: bytes) -> bytes:
    """A card's operators are so few that clearing the usual tables would take longer than packing them."""
    window = min(max(len(content).bit_length(), 9), zlib.MAX_WBITS)
    packer = zlib.compressobj(4, zlib.DEFLATED, window, window - 7)
    return packer.compress(content) + packer.flush()


@lru_cache(maxsize=1024)
def _name(key: str) -> bytes:
    """Each card's form has much the same keys, and escaping them was most of the work of writing it."""
    return f"{pdfdoc.PDFName(key)} ".encode("latin-1")
