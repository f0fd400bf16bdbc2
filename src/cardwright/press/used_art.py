"""Which of the user's files a face was made from."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from cardwright.press.marks import Face, Picture, walk


def art_of(faces: Iterable[Face]) -> set[Path]:
    return {mark.file for face in set(faces) for mark, _ in walk(face.marks) if isinstance(mark, Picture)}
