"""A press's colours: the profile that describes them, and RGB as its four inks."""

from __future__ import annotations

import io
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from PIL import Image, ImageCms

from cardwright.core.files import read_bytes
from cardwright.core.problems import Place, Problems, refusal
from cardwright.press.marks import Color
from cardwright.press.pdf.raster import Raster

Inks = tuple[float, ...]
"""Cyan, magenta, yellow and black, each from 0 to 1."""

_NEARLY_BLACK = 0.22
_TINGE_IN_BLACK = 0.1
_TINGE_IN_GREY = 0.02


@dataclass(frozen=True)
class Profile:
    name: str
    content: bytes
    transform: ImageCms.ImageCmsTransform
    ink_limit: int
    """The most ink on one spot, in percent."""
    _text_inks: dict[Color, Inks] = field(default_factory=dict)

    def separated(self, raster: Raster) -> Raster:
        """Where there would be too much ink, the three colours are thinned evenly and the black is kept."""
        inks = np.array(self.transform.apply(Image.fromarray(raster)))
        most = 255 * self.ink_limit // 100
        over = inks.sum(2, dtype=np.uint16) > most
        colors, black = (
            inks[over][:, :3].astype(np.int32),
            np.minimum(inks[over][:, 3:].astype(np.int32), most),
        )
        thinned = colors * (most - black) // np.maximum(colors.sum(1, keepdims=True), 1)
        inks[over] = np.hstack((thinned, black))
        return inks

    def text_inks(self, color: Color) -> Inks:
        """Black and grey letters take black ink alone, since four inks that are a hair apart blur them."""
        if color not in self._text_inks:
            inks: Inks
            lightest, darkest = max(color[:3]), min(color[:3])
            if lightest <= _NEARLY_BLACK and lightest - darkest <= _TINGE_IN_BLACK:
                inks = 0.0, 0.0, 0.0, 1.0
            elif lightest - darkest <= _TINGE_IN_GREY:
                inks = 0.0, 0.0, 0.0, 1 - lightest
            else:
                pixel = np.array([[color[:3]]]) * 255
                # Rounding down keeps the sum within the limit.
                inks = tuple(
                    int(ink / 0.255) / 1000 for ink in self.separated(pixel.round().astype(np.uint8))[0, 0]
                )
            self._text_inks[color] = inks
        return self._text_inks[color]


def read_profile(path: Path, ink_limit: int, problems: Problems) -> Profile:
    content = read_bytes(path)
    advice = "Give --profile the shop's CMYK .icc file."
    try:
        icc = ImageCms.ImageCmsProfile(io.BytesIO(content))
        if (space := icc.profile.xcolor_space.strip()) != "CMYK":
            raise refusal(Place(path), "profile", f"this is a profile for {space}. {advice}")
        transform = ImageCms.buildTransform(ImageCms.createProfile("sRGB"), icc, "RGB", "CMYK")
    except (OSError, ValueError, ImageCms.PyCMSError):
        raise refusal(Place(path), "profile", f"this is not a usable colour profile. {advice}") from None
    if icc.profile.version >= 3 or icc.profile.device_class != "prtr":
        message = (
            "PDF/X-1a expects a printer's profile of version 2, and this is another kind, so a strict check "
            "may refuse the PDF. Ask the shop for its version 2 profile."
        )
        problems.warn(Place(path), "profile", message)
    return Profile(icc.profile.profile_description or path.stem, content, transform, ink_limit)
