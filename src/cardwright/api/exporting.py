"""`export`: files to upload to a shop or a virtual table."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from cardwright.core.problems import Problem, Problems
from cardwright.core.progress import Report, between, ignore
from cardwright.core.run_record import recorded_run
from cardwright.core.saving import output_folder
from cardwright.game.selection import Selection
from cardwright.game.source import GameLike
from cardwright.press.chosen_cards import compose_cards, contents_of, folder_for, open_cards, sources_of
from cardwright.press.compose import Look
from cardwright.press.exports.batch import draw_all
from cardwright.press.exports.combined_faces import upright
from cardwright.press.exports.inks import read_profile
from cardwright.press.exports.upload import check_options, shop_shots, table_shots, write_pdfs
from cardwright.press.exports.vendors import check_faces, check_sizes, read_vendor
from cardwright.press.file_names import safe_name


@dataclass(frozen=True)
class Export:
    vendor: str
    folder: Path
    files: tuple[Path, ...]
    copies: int
    upload: tuple[str, ...]
    """What to do with the files."""
    notes: tuple[str, ...]
    warnings: tuple[Problem, ...]


@recorded_run()
def export(
    game: GameLike,
    to: str | Path,
    selection: Selection | None = None,
    *,
    base_url: str | None = None,
    profile: str | Path | None = None,
    draft: bool = False,
    out: str | Path | None = None,
    jobs: int | None = None,
    progress: Report = ignore,
) -> Export:
    """Check the cards against what a vendor wants, then write its files.

    `to` is a shipped vendor's name, or a YAML file of another's figures. Large decks are drawn by `jobs`
    processes, so a script calls this under `if __name__ == "__main__"`.
    """
    problems = Problems()
    vendor = read_vendor(to, problems)
    check_options(vendor, base_url, profile, draft, problems)
    press = None if profile is None else read_profile(Path(profile), vendor.ink_limit, problems)
    look, drawing = Look(draft=draft and not vendor.prints), between(progress, 15, 100)
    loaded, cards = open_cards(game, selection, problems, look)
    pieces = compose_cards(loaded, cards, problems, look, between(progress, 0, 15))
    if vendor.prints:
        check_sizes(loaded, dict.fromkeys(card.deck for card in cards), vendor, problems)
        check_faces(pieces, vendor, problems)
    problems.check()

    if vendor.kind != "grid":
        pieces = [upright(piece) for piece in pieces]
    folder = folder_for(loaded, out, safe_name(vendor.name, "export"))
    sources = sources_of(loaded, pieces)
    contents = contents_of(loaded, pieces, selection, for_upload=True)
    command = f"export {vendor.name}"
    with output_folder(folder, command, sources, contents=contents, problems=problems) as output:
        if vendor.kind == "pdf":
            write_pdfs(loaded, pieces, vendor, press, output, problems, drawing)
        elif vendor.kind == "pictures":
            draw_all(shop_shots(loaded, pieces, vendor, output), output, jobs, drawing)
        else:
            draw_all(table_shots(loaded, pieces, vendor, base_url, output), output, jobs, drawing)
    doubts = [f"Not confirmed by {vendor.title}: {vendor.unconfirmed}."] if vendor.unconfirmed else []
    copies = sum(piece.count for piece in pieces)
    return Export(
        vendor.title, folder, output.files, copies, (*vendor.upload, *doubts), loaded.notes, tuple(problems)
    )
