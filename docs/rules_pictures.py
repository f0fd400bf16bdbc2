"""Draws the pictures of guides/my-rules.md. It needs the dev extra, and chromium on the PATH."""

import io
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from gallery_pictures import DOCS, cut_out, strip
from guide_pictures import pieces_of, save
from PIL import Image
from playwright.sync_api import sync_playwright
from table_pictures import OFFLINE


def main(scratch: Path) -> None:
    guide = (DOCS / "guides/my-rules.md").read_text(encoding="utf-8")
    for kind, file, body in re.findall(r"```(\w*) ?(\S*)\n(.*?)```", guide, re.DOTALL):
        if file:
            (scratch / file).write_text(body, encoding="utf-8")
        elif kind == "console" and (command := re.match(r"\$ cardwright ((new|referee) .*)", body)):
            subprocess.run([sys.executable, "-m", "cardwright", *command[1].split()], cwd=scratch, check=True)
    sheet = scratch / "beach.csv"
    pieces = pieces_of(sheet.read_text(encoding="utf-8"), sheet)
    save("rules-cards", strip(cut_out([piece.front for piece in pieces], 100)))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        page = browser.new_page(viewport={"width": 900, "height": 711})
        page.goto((scratch / "friday.html").as_uri())
        save("rules-report", Image.open(io.BytesIO(page.screenshot())))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
