"""The files that one shop or virtual table takes."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from cardwright.core.problems import NOWHERE, Problems, wrong_call
from cardwright.core.progress import Report
from cardwright.core.saving import Output
from cardwright.game.model import Game
from cardwright.press.exports.batch import Shot
from cardwright.press.exports.catalogue import MANIFEST, json_text
from cardwright.press.exports.inks import Profile
from cardwright.press.exports.shop_pdf import shop_pdf
from cardwright.press.exports.shop_pictures import shop_catalogue
from cardwright.press.exports.vendors import Vendor
from cardwright.press.exports.virtual_tables import grid_manifest, saved_object, table_sheets
from cardwright.press.file_names import safe_name
from cardwright.press.imposition.pages import by_size
from cardwright.press.marks import Piece


def check_options(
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


def write_pdfs(
    game: Game,
    pieces: Sequence[Piece],
    shop: Vendor,
    press: Profile | None,
    output: Output,
    problems: Problems,
    progress: Report,
) -> None:
    for size, own in by_size(pieces).items():
        pdf = shop_pdf(game.title, own, shop, press, problems, progress)
        with output.open(f"cards-{size}.pdf") as file:
            file.writelines(pdf.finish_in_pieces())


def shop_shots(game: Game, pieces: Sequence[Piece], shop: Vendor, output: Output) -> list[Shot]:
    entries = shop_catalogue(game, pieces, shop)
    output.write(MANIFEST, json_text([entry.to_json() for entry in entries]))
    return [Shot(entry.file, entry.face, shop.frame(entry.face.size)) for entry in entries]


def table_shots(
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
