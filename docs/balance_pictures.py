"""Draw the pictures of guides/balance.md, by following it, and that of lab.md. `make pictures` runs this."""

import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

DOCS = Path(__file__).parent
FIGHT = "cardwright simulate chicken-fight --games 20000 --report fight.html"
PANELS = {
    "seats": ("games.html", "Who wins"),
    "advice": ("cards.html", "What to change"),
    "cards": ("cards.html", "Every card"),
}


def main(scratch: Path) -> None:
    guide = (DOCS / "guides/balance.md").read_text(encoding="utf-8")
    (scratch / "harbour").mkdir()
    for name, content in re.findall(r"```\w+ (\S+)\n(.*?)```", guide, re.DOTALL):
        (scratch / name).write_text(content, encoding="utf-8")
    for command in [*re.findall(r"(?m)^\$ (.* --report .*)", guide), FIGHT]:
        subprocess.run([sys.executable, "-m", *shlex.split(command)], cwd=scratch, check=True)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 860, "height": 900})
        for name, (file, heading) in PANELS.items():
            page.goto((scratch / file).as_uri())
            panel = page.locator(f".panel:has(h2:text-is('{heading}'))")
            panel.screenshot(path=DOCS / "pictures" / f"balance-{name}.png")
        page.set_viewport_size({"width": 860, "height": 1180})
        page.goto((scratch / "fight.html").as_uri())
        page.screenshot(path=DOCS / "pictures/lab-report.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
