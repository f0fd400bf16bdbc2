"""Which of the user's files a face was made from."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from cardwright.press.marks import Face, pictures_in


def art_of(faces: Iterable[Face]) -> set[Path]:
    pictures = [picture for face in set(faces) for picture in pictures_in(face.marks)]
    linked = {file for picture in pictures if picture.svg for file in picture.svg.links}
    return linked | {picture.file for picture in pictures}
