"""`export`: files to upload to a shop or a virtual table."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from cardwright.api.games import GameLike, Selection
from cardwright.api.pressrun import compose_cards, folder_for, open_cards, sources_of
from cardwright.deck.model import Game
from cardwright.deck.problems import NOWHERE, Problem, Problems, wrong_call
from cardwright.deck.saving import Output, output_folder
from cardwright.press.compose import Look
from cardwright.press.exports.arrange import upright
from cardwright.press.exports.batch import Shot, draw_all
from cardwright.press.exports.catalogue import MANIFEST, json_text
from cardwright.press.exports.shop_pdf import Profile, read_profile, shop_pdf
from cardwright.press.exports.shop_pictures import shop_catalogue
from cardwright.press.exports.tables import grid_manifest, saved_object, table_sheets
from cardwright.press.exports.vendors import Vendor, check_faces, check_sizes, read_vendor
from cardwright.press.marks import Piece
from cardwright.press.names import safe_name
from cardwright.press.progress import Report, between, ignore
from cardwright.press.sheets.imposition import by_size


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
    _check_options(vendor, base_url, profile, draft, problems)
    press = None if profile is None else read_profile(Path(profile))
    loaded, cards = open_cards(game, selection, problems)
    look, drawing = Look(draft=draft and not vendor.prints), between(progress, 15, 100)
    pieces = compose_cards(loaded, cards, problems, look, between(progress, 0, 15))
    if vendor.prints:
        check_sizes(loaded, dict.fromkeys(card.deck for card in cards), vendor, problems)
        check_faces(pieces, vendor, problems)
    problems.check()

    pieces = [upright(piece) for piece in pieces]
    folder = folder_for(loaded, out, safe_name(vendor.name, "export"))
    with output_folder(folder, f"export {vendor.name}", sources_of(loaded, pieces)) as output:
        if vendor.kind == "pdf":
            _write_pdfs(loaded, pieces, vendor, press, output, drawing)
        elif vendor.kind == "pictures":
            draw_all(_shop_shots(loaded, pieces, vendor, output), output, jobs, drawing)
        else:
            draw_all(_table_shots(loaded, pieces, vendor, base_url, output), output, jobs, drawing)
    doubts = [f"Not confirmed by {vendor.title}: {vendor.unconfirmed}."] if vendor.unconfirmed else []
    copies = sum(piece.count for piece in pieces)
    return Export(
        vendor.title, folder, output.files, copies, (*vendor.upload, *doubts), loaded.notes, tuple(problems)
    )


def _check_options(
    vendor: Vendor, base_url: str | None, profile: str | Path | None, draft: bool, problems: Problems
) -> None:
    if base_url is not None and vendor.kind != "saved-object":
        raise wrong_call(f"the files for {vendor.title} hold no addresses. Leave out --base-url.")
    if base_url is not None and not re.fullmatch(r"(https?|file)://[^\s?#]+", base_url):
        raise wrong_call("--base-url must be a folder's address, such as https://example.com/cards/")
    if profile is not None and vendor.kind != "pdf":
        raise wrong_call(f"{vendor.title} takes RGB pictures. Leave out --profile.")
    if profile is None and vendor.wants:
        message = (
            f"{vendor.title} asks for {vendor.wants}, but these files are RGB. "
            "To convert them, give --profile the shop's .icc file."
        )
        problems.warn(NOWHERE, "rgb", message)
    if draft and vendor.prints:
        problems.warn(NOWHERE, "option", "a shop gets only finished cards, so --draft does nothing here.")


def _write_pdfs(
    game: Game, pieces: Sequence[Piece], shop: Vendor, press: Profile | None, output: Output, progress: Report
) -> None:
    for size, own in by_size(pieces).items():
        output.write(f"cards-{size}.pdf", shop_pdf(game.title, own, shop, press, progress))


def _shop_shots(game: Game, pieces: Sequence[Piece], shop: Vendor, output: Output) -> list[Shot]:
    entries = shop_catalogue(game, pieces, shop)
    output.write(MANIFEST, json_text([entry.to_json() for entry in entries]))
    return [Shot(entry.file, entry.face, shop.frame(entry.face.size)) for entry in entries]


def _table_shots(
    game: Game, pieces: Sequence[Piece], table: Vendor, base_url: str | None, output: Output
) -> list[Shot]:
    sheets = table_sheets(game, pieces, table)
    if table.kind == "grid":
        output.write(MANIFEST, json_text(grid_manifest(sheets)))
    else:
        base = (base_url or output.folder.resolve().as_uri()).rstrip("/")
        saved = saved_object(game, sheets, lambda file: f"{base}/{quote(file)}")
        output.write(f"{safe_name(game.name, 'game')}.json", json_text(saved))
    return list({shot.file: shot for sheet in sheets for shot in (sheet.front, sheet.back)}.values())
