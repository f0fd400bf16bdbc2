"""The one renderer: pages of faces. Each face is a form, drawn once and placed many times."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from urllib.parse import quote

from cardwright.core.units import Size
from cardwright.press.graphics.paths import numbers, rectangle
from cardwright.press.graphics.pixels import PRINT_DPI
from cardwright.press.marks import MAX_BLEED, Box, Face
from cardwright.press.pdf.content import Content
from cardwright.press.pdf.file import PdfFile, Reference, Text, Value
from cardwright.press.pdf.pictures import Pictures
from cardwright.press.pdf.text import PdfText

_UNDATED = Text("D:20000101000000Z")
"""A real date would make each build of the same cards a different file."""


@dataclass
class _Bookmark:
    reference: Reference
    entries: dict[str, Value]
    children: list[_Bookmark] = field(default_factory=list)


class Pdf:
    """A PDF, drawn a page at a time. The same calls give the same bytes.

    Places on a page are in points from its bottom left corner.
    """

    def __init__(
        self, title: str, dpi: float = PRINT_DPI, version: tuple[int, int] = (1, 7), fleeting: bool = False
    ) -> None:
        """Pictures made of pixels are scaled down to about `dpi`.

        A `fleeting` PDF is only read back at once, so no time is spent on making it small.
        """
        self.file, self.dpi, self.fleeting = PdfFile(version), dpi, fleeting
        self.text = PdfText(self.file)
        self.pictures = Pictures(self)
        self.lattices: dict[object, Reference] = {}
        self.catalog: dict[str, Value] = {"Type": "/Catalog"}
        self.info: dict[str, Value] = {
            "Title": Text(title),
            "Creator": Text("cardwright"),
            "Producer": Text("ReportLab PDF Library"),
            "CreationDate": _UNDATED,
            "ModDate": _UNDATED,
        }
        self.page = Content(self)
        self._faces: dict[str, Reference] = {}
        self._tree = self.file.reserve()
        self._pages: dict[int, Reference] = defaultdict(self.file.reserve)
        self._finished_pages = 0
        self._links: list[Value] = []
        self._bookmarks: list[_Bookmark] = []

    def write(self, operators: str) -> None:
        """Add PDF operators to the page."""
        self.page.code.append(operators)

    def place(self, face: Face) -> None:
        """Draw `face` with the bottom left corner of its cut at the origin, and all of its bleed."""
        if face.key not in self._faces:
            width, height = face.size.width, face.size.height
            form = Content(self, f"1 0 0 -1 0 {numbers(height)} cm")
            form.draw(face.marks)
            box = (-MAX_BLEED, -MAX_BLEED, width + 2 * MAX_BLEED, height + 2 * MAX_BLEED)
            if form.blends:
                # Viewers disagree on how to mix a colour with bare paper.
                form.code.insert(1, f"q 1 g {rectangle(box)} f Q")
            self._faces[face.key] = form.as_form(box)
        self.write(self.page.do(self._faces[face.key]))

    @staticmethod
    def sketch(face: Face) -> bytes:
        """A fleeting PDF of one face, with its pictures as sharp as a shadow needs."""
        pdf = Pdf("", dpi=150, fleeting=True)
        pdf.place(face)
        pdf.end_page(face.size)
        return pdf.finish()

    def bookmark(self, title: str, level: int, y: float) -> None:
        """List this page in the viewer's sidebar. Levels count from 0, and a skipped one is closed up."""
        siblings = self._bookmarks
        for _ in range(level):
            siblings = siblings[-1].children if siblings else siblings
        entries = {"Title": Text(title), "Dest": self._destination(self._finished_pages, y)}
        siblings.append(_Bookmark(self.file.reserve(), entries))

    def link(self, box: Box, target: str | tuple[int, float]) -> None:
        """Make `box` lead to a web address, or to a page (from 0) and a height on it."""
        x, y, width, height = box
        link: dict[str, Value] = {"Type": "/Annot", "Subtype": "/Link", "Border": "[0 0 0]"}
        link["Rect"] = (x, y, x + width, y + height)
        if isinstance(target, str):
            link["A"] = {"S": "/URI", "URI": Text(quote(target, safe="%/:=&?~#+!$,;'@()*[]"))}
        else:
            link["Dest"] = self._destination(*target)
        self._links.append(self.file.add(link))

    def _destination(self, page: int, y: float) -> Value:
        return [self._pages[page], "/FitH", y]

    def end_page(self, size: Size, entries: Mapping[str, Value] | None = None) -> None:
        """`entries` are more keys of the page, such as its `TrimBox`."""
        page = {"Type": "/Page", "Parent": self._tree, **self.page.as_page(), **(entries or {})}
        page["MediaBox"] = (0, 0, size.width, size.height)
        if self._links:
            page["Annots"] = self._links
        self.file.add(page, self._pages[self._finished_pages])
        self._finished_pages += 1
        self.page, self._links = Content(self), []

    def finish(self) -> bytes:
        return b"".join(self.finish_in_pieces())

    def finish_in_pieces(self) -> Iterator[bytes]:
        """As `finish`, for a file that may be too large to hold."""
        self.text.finish()
        pages = [self._pages[number] for number in range(self._finished_pages)]
        self.catalog["Pages"] = self.file.add(
            {"Type": "/Pages", "Kids": pages, "Count": len(pages)}, self._tree
        )
        if self._bookmarks:
            root = _Bookmark(self.file.reserve(), {"Type": "/Outlines"}, self._bookmarks)
            self._store_bookmark(root)
            self.catalog["Outlines"] = root.reference
        return self.file.finish(self.catalog, self.info)

    def _store_bookmark(self, bookmark: _Bookmark) -> int:
        """Store it and those under it, and return how many those are."""
        children, count = bookmark.children, 0
        for index, child in enumerate(children):
            child.entries["Parent"] = bookmark.reference
            if index:
                child.entries["Prev"] = children[index - 1].reference
            if index + 1 < len(children):
                child.entries["Next"] = children[index + 1].reference
            count += 1 + self._store_bookmark(child)
        if children:
            bookmark.entries.update(First=children[0].reference, Last=children[-1].reference, Count=count)
        self.file.add(bookmark.entries, bookmark.reference)
        return count
