"""A shop's PDF: two pages for each copy, back first, with bleed and no marks."""

from __future__ import annotations

from collections.abc import Sequence

from cardwright.core.messages import quote
from cardwright.core.problems import Problems
from cardwright.core.progress import Report, ignore
from cardwright.core.units import Size
from cardwright.press.exports.flattening import flattened
from cardwright.press.exports.inks import Profile
from cardwright.press.exports.vendors import Vendor
from cardwright.press.graphics.paths import numbers
from cardwright.press.marks import Face, Piece
from cardwright.press.pdf.file import Reference, Text, Value
from cardwright.press.pdf.raster import Frame
from cardwright.press.pdf.writer import Pdf

STANDARD = "PDF/X-1a:2003"


def shop_pdf(
    title: str,
    pieces: Sequence[Piece],
    shop: Vendor,
    profile: Profile | None,
    problems: Problems,
    report: Report = ignore,
) -> Pdf:
    """For upright pieces of one size. With a profile it is PDF/X-1a, and without one it is RGB."""
    size, bleed = pieces[0].front.size, shop.bleed
    page = Size(size.width + 2 * bleed, size.height + 2 * bleed)
    # Shops' presses read PDF 1.4, and nothing here needs more.
    pdf = Pdf(title or "Cards", version=(1, 4))
    press = profile and _Press(pdf, profile, Frame(shop.dpi, bleed), problems)
    boxes = {
        "BleedBox": (0, 0, page.width, page.height),
        "TrimBox": (bleed, bleed, bleed + size.width, bleed + size.height),
    }
    for done, piece in enumerate(pieces, 1):
        for face in (piece.back, piece.front) * piece.count:
            if press:
                ground, face = press.separated(face, piece)
                pdf.write(f"q {numbers(page.width, 0, 0, page.height, 0, 0)} cm {pdf.page.do(ground)} Q")
            pdf.write(f"1 0 0 1 {numbers(bleed, bleed)} cm")
            pdf.place(face)
            pdf.end_page(page, boxes)
        report(done, len(pieces))
    return pdf


class _Press:
    """Makes a PDF into PDF/X-1a, provided that each face is drawn as `separated` gives it."""

    def __init__(self, pdf: Pdf, profile: Profile, frame: Frame, problems: Problems) -> None:
        self.pdf, self.profile, self.frame, self.problems = pdf, profile, frame, problems
        self._faces: dict[str, tuple[Reference, Face]] = {}
        self._warned = False
        pdf.text.inks = profile.text_inks
        pdf.info.update(GTS_PDFXVersion=Text(STANDARD), GTS_PDFXConformance=Text(STANDARD), Trapped="/False")
        intent: dict[str, Value] = {
            "Type": "/OutputIntent",
            "S": "/GTS_PDFX",
            "OutputConditionIdentifier": Text("Custom"),
            "Info": Text(profile.name),
            "DestOutputProfile": pdf.file.add_stream({"N": 4}, profile.content, compress=True),
        }
        pdf.catalog["OutputIntents"] = [intent]

    def separated(self, face: Face, piece: Piece) -> tuple[Reference, Face]:
        """The face as one CMYK picture, and the text to draw on it."""
        if face.key not in self._faces:
            flat = flattened(face, self.frame)
            inks = self.profile.separated(flat.ground)
            image: dict[str, Value] = {"Type": "/XObject", "Subtype": "/Image", "ColorSpace": "/DeviceCMYK"}
            image.update(Width=inks.shape[1], Height=inks.shape[0], BitsPerComponent=8)
            self._faces[face.key] = self.pdf.file.add_stream(image, inks.tobytes(), compress=True), flat.text
            if flat.in_pixels and not self._warned:
                self._warned = True
                message = (
                    f"the words {quote(flat.in_pixels[0])} on {quote(piece.card.name)} are covered or "
                    f"blended, so they and any like them print as part of the picture, at {self.frame.dpi:g} "
                    "dpi. For the sharpest letters, put them last in the layout."
                )
                self.problems.warn(piece.card.at, "text-in-picture", message)
        return self._faces[face.key]
