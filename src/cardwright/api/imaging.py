"""`images`: one picture for each different face and back."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from cardwright.core.messages import quote, suggest
from cardwright.core.problems import Problem, Problems, wrong_call
from cardwright.core.progress import Report, between, ignore
from cardwright.core.run_record import recorded_run
from cardwright.core.saving import output_folder
from cardwright.core.units import option_length
from cardwright.game.selection import Selection
from cardwright.game.source import GameLike
from cardwright.press.chosen_cards import compose_cards, contents_of, folder_for, open_cards, sources_of
from cardwright.press.compose import Look
from cardwright.press.exports.batch import Shot, draw_all
from cardwright.press.exports.catalogue import MANIFEST, catalogue, json_text
from cardwright.press.exports.combined_faces import CORNER
from cardwright.press.exports.contact import contact_sheets
from cardwright.press.exports.encoding import SUFFIXES, Format
from cardwright.press.marks import MAX_BLEED
from cardwright.press.pdf.raster import Frame


@dataclass(frozen=True)
class Images:
    folder: Path
    files: tuple[Path, ...]
    """The fronts, then the backs."""
    contact_sheets: tuple[Path, ...]
    drawn: int
    """How many files were not there already from an earlier run."""
    notes: tuple[str, ...]
    warnings: tuple[Problem, ...]


@recorded_run()
def images(
    game: GameLike,
    selection: Selection | None = None,
    *,
    dpi: int = 300,
    bleed: str = "0",
    format: Format = "png",
    rounded: bool = False,
    contact_sheet: bool = False,
    look: Look | None = None,
    out: str | Path | None = None,
    jobs: int | None = None,
    progress: Report = ignore,
) -> Images:
    """Write the pictures and `manifest.json`, drawing only those that have changed.

    Large decks are drawn by `jobs` processes, so a script calls this under `if __name__ == "__main__"`.
    """
    margin = option_length("--bleed", bleed, MAX_BLEED)
    if format not in SUFFIXES:
        raise wrong_call(f"--format cannot be {quote(format)}. {suggest(format, SUFFIXES)}")
    if not 10 <= dpi <= 4800:
        raise wrong_call("--dpi must be from 10 to 4800.")
    if rounded and margin:
        raise wrong_call("--rounded cuts the card out, which leaves no bleed. Leave out one of the two.")
    if rounded and format == "jpeg":
        raise wrong_call("--rounded needs transparency, which JPEG lacks. Use --format png or webp.")
    problems, look = Problems(), look or Look()
    loaded, cards = open_cards(game, selection, problems, look)
    pieces = compose_cards(loaded, cards, problems, look, between(progress, 0, 15))
    problems.check()

    entries = catalogue(loaded, pieces, SUFFIXES[format])
    shots = []
    for entry in entries:
        token = entry.face.shape != "rectangle" and not margin and format != "jpeg"
        frame = Frame(dpi, margin, radius=CORNER if rounded or token else None)
        shots.append(Shot(entry.file, entry.face, frame, format))
    sheets = contact_sheets(loaded, entries, format) if contact_sheet else []
    folder = folder_for(loaded, out, "images")
    sources, contents = sources_of(loaded, pieces), contents_of(loaded, pieces, selection)
    with output_folder(folder, "images", sources, contents=contents, problems=problems) as output:
        drawn = draw_all([*shots, *sheets], output, jobs, between(progress, 15, 100))
        output.write(MANIFEST, json_text([entry.to_json() for entry in entries]))
    files, contacts = (tuple(folder / shot.file for shot in made) for made in (shots, sheets))
    return Images(folder, files, contacts, drawn, loaded.notes, tuple(problems))
