"""A shop's PDF: two pages for each copy, back first, with bleed and no marks."""

from __future__ import annotations

import io
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import Image, ImageCms, ImageMath

from cardwright.core.files import read_bytes
from cardwright.core.problems import Place, refusal
from cardwright.core.progress import Report, ignore
from cardwright.core.units import Size
from cardwright.press.exports.vendors import Vendor
from cardwright.press.graphics.paths import numbers
from cardwright.press.marks import Face, Piece
from cardwright.press.pdf.file import Reference, Text, Value
from cardwright.press.pdf.raster import picture
from cardwright.press.pdf.writer import Pdf


@dataclass(frozen=True)
class Profile:
    """A press's CMYK colours."""

    name: str
    content: bytes
    transform: ImageCms.ImageCmsTransform


def read_profile(path: Path) -> Profile:
    content = read_bytes(path)
    advice = "Give --profile the shop's CMYK .icc file."
    try:
        icc = ImageCms.ImageCmsProfile(io.BytesIO(content))
        if (space := icc.profile.xcolor_space.strip()) != "CMYK":
            raise refusal(Place(path), "profile", f"this is a profile for {space}. {advice}")
        transform = ImageCms.buildTransform(ImageCms.createProfile("sRGB"), icc, "RGB", "CMYK")
    except (OSError, ValueError, ImageCms.PyCMSError):
        raise refusal(Place(path), "profile", f"this is not a usable colour profile. {advice}") from None
    return Profile(icc.profile.profile_description or path.stem, content, transform)


def shop_pdf(
    title: str, pieces: Sequence[Piece], shop: Vendor, profile: Profile | None, report: Report = ignore
) -> bytes:
    """For upright pieces of one size. With a profile, each face becomes one flat CMYK picture."""
    size, bleed = pieces[0].front.size, shop.bleed
    page = (0, 0, size.width + 2 * bleed, size.height + 2 * bleed)
    # Shops' presses read PDF 1.4, and nothing here needs more.
    pdf = Pdf(title, version=(1, 4))
    boxes = {"BleedBox": page, "TrimBox": (bleed, bleed, bleed + size.width, bleed + size.height)}
    separated: dict[str, Reference] = {}
    for done, piece in enumerate(pieces, 1):
        for face in (piece.back, piece.front) * piece.count:
            if profile:
                if face.key not in separated:
                    separated[face.key] = _separated(pdf, face, shop, profile)
                pdf.write(f"{numbers(page[2], 0, 0, page[3], 0, 0)} cm {pdf.page.do(separated[face.key])}")
            else:
                pdf.write(f"1 0 0 1 {numbers(bleed, bleed)} cm")
                pdf.place(face)
            pdf.end_page(Size(*page[2:]), boxes)
        report(done, len(pieces))
    if profile:
        _name_press(pdf, profile)
    return pdf.finish()


def _separated(pdf: Pdf, face: Face, shop: Vendor, profile: Profile) -> Reference:
    inks = limit_ink(profile.transform.apply(picture(face, shop.dpi, shop.bleed)), shop.ink_limit)
    entries: dict[str, Value] = {"Type": "/XObject", "Subtype": "/Image", "ColorSpace": "/DeviceCMYK"}
    entries.update(Width=inks.width, Height=inks.height, BitsPerComponent=8)
    return pdf.file.add_stream(entries, inks.tobytes(), compress=True)


def limit_ink(image: Image.Image, percent: int) -> Image.Image:
    """Where there is more ink than `percent`, thin the three colours evenly and keep the black."""
    *colours, black = image.split()
    most = 255 * percent // 100
    total = ImageMath.lambda_eval(
        lambda a: a["c"] + a["m"] + a["y"], **dict(zip("cmy", colours, strict=True))
    )

    def thin(a: dict[str, Any]) -> Any:
        return a["convert"](a["min"](a["ink"], a["ink"] * (most - a["k"]) / a["max"](a["total"], 1)), "L")

    thinned = [ImageMath.lambda_eval(thin, ink=ink, k=black, total=total) for ink in colours]
    return Image.merge("CMYK", [*thinned, black])


def _name_press(pdf: Pdf, profile: Profile) -> None:
    """Embed the profile as the output intent, which says what the inks mean but claims no conformance."""
    intent: dict[str, Value] = {
        "Type": "/OutputIntent",
        "S": "/GTS_PDFX",
        "OutputConditionIdentifier": Text("Custom"),
        "Info": Text(profile.name),
        "DestOutputProfile": pdf.file.add_stream({"N": 4}, profile.content, compress=True),
    }
    pdf.catalog["OutputIntents"] = [intent]
