"""Drawing many picture files: only those that changed, on every core."""

from __future__ import annotations

import hashlib
import shutil
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path

from cardwright.core import limits
from cardwright.core.ledger import checksum
from cardwright.core.messages import quote
from cardwright.core.problems import NOWHERE, refusal
from cardwright.core.processes import WorkerLost, cores, in_workers
from cardwright.core.progress import Report, ignore
from cardwright.core.saving import Output
from cardwright.press.exports.encoding import LONGEST_SIDE, Format, encode
from cardwright.press.marks import Face, art_of
from cardwright.press.pdf.raster import Frame, rasters

_BATCH_PIXELS = 25_000_000
"""About 30 cards: enough to share fonts and art, and little to hold in memory."""
_PIXELS_FOR_A_PROCESS = 5_000_000
"""Less work than this is done sooner than a process starts."""


@dataclass(frozen=True)
class Shot:
    """One picture file to make."""

    file: str
    face: Face
    frame: Frame
    kind: Format = "png"

    @property
    def area(self) -> int:
        width, height = self.frame.size(self.face.size)
        return width * height


def draw_all(shots: Sequence[Shot], output: Output, jobs: int | None = None, report: Report = ignore) -> int:
    """Put every shot in `output`, and say how many had to be drawn."""
    for shot in shots:
        _check_size(shot)
    release = version("cardwright")
    shows = {
        shot.file: hashlib.sha256(f"{release} {shot.face.key} {shot.frame}".encode()).hexdigest()[:20]
        for shot in shots
    }
    wanted = [shot for shot in shots if not output.reuse(shot.file, shows[shot.file])]
    for shot in wanted:
        output.check(shot.file)
    # Faces with the same art go together, so that few batches need to load it.
    wanted.sort(key=lambda shot: (repr(shot.frame), sorted(art_of([shot.face]))))
    # A file for each copy is drawn once, and copied.
    originals = {(shows[shot.file], shot.kind): shot for shot in wanted}
    area = sum(shot.area for shot in originals.values())
    workers = max(min(jobs or cores(), area // _PIXELS_FOR_A_PROCESS, len(originals)), 1)
    batches = _batches(originals.values(), min(_BATCH_PIXELS, area // workers + 1))
    checks: dict[str, str] = {}
    with closing(_run(batches, output.stage, workers)) as results:
        for drawn in results:
            checks.update(drawn)
            report(len(checks), len(originals))
    for shot in wanted:
        original = originals[shows[shot.file], shot.kind].file
        if shot.file != original:
            shutil.copyfile(output.stage / original, output.stage / shot.file)
        output.adopt(shot.file, shows[shot.file], checks[original])
    return len(wanted)


def _check_size(shot: Shot) -> None:
    width, height = shot.frame.size(shot.face.size)
    if width * height > limits.PICTURE_PIXELS or max(width, height) > LONGEST_SIDE:
        message = (
            f"{quote(shot.file)} would be {width:,} × {height:,} pixels, past the limit of {LONGEST_SIDE:,} "
            f"a side or {limits.PICTURE_PIXELS // 10**6} megapixels. Use a lower --dpi."
        )
        raise refusal(NOWHERE, "limit", message)


def _batches(shots: Iterable[Shot], most: int) -> list[list[Shot]]:
    batches: list[list[Shot]] = []
    for shot in shots:
        if not batches or batches[-1][0].frame != shot.frame or (len(batches[-1]) + 1) * shot.area > most:
            batches.append([])
        batches[-1].append(shot)
    return batches


def _run(batches: list[list[Shot]], stage: Path, workers: int) -> Generator[dict[str, str]]:
    draw = partial(_draw, stage=stage)
    try:
        yield from map(draw, batches) if workers == 1 else in_workers(draw, batches, workers)
    except WorkerLost:
        message = "a drawing process was stopped, perhaps for want of memory. Try --jobs 1, or a lower --dpi."
        raise refusal(NOWHERE, "write-failed", message) from None


def _draw(batch: list[Shot], stage: Path) -> dict[str, str]:
    checks = {}
    for shot, raster in zip(batch, rasters([shot.face for shot in batch], batch[0].frame), strict=True):
        content = encode(raster, shot.kind, shot.frame.dpi)
        (stage / shot.file).write_bytes(content)
        checks[shot.file] = checksum(content)
    return checks
