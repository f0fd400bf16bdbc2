"""From a save to the changed card on the screen, in a real browser, for a deck of 500.

Usage: python bench/preview.py [LIST.csv]

LIST needs the columns name, art and text; a copy of its folder is edited. Without it, a deck is made up.
Needs the dev extra, and chromium on the PATH.
"""

import csv
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

CARDS, ROUNDS = 500, 7
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
WORDS = "draw discard deal damage gain gold restore health enemy ally card turn each when then your"
LAYOUT = "format: 1\nextends: classic\nadd:\n  - {text: v%d, x: 5mm, y: 20mm, height: 8mm, size: 14pt}\n"

# Resolves to the time of the first frame in which all these tiles have a new picture.
AWAIT_REDRAW = """(tiles) => {
  const pictures = () => tiles.map((tile) => tile.querySelector("img").src);
  const old = pictures();
  window.redrawn = new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      if (pictures().some((src, index) => src === old[index])) return;
      observer.disconnect();
      requestAnimationFrame(() => resolve(Date.now()));
    }).observe(document.body, { childList: true, subtree: true });
  });
}"""
ON_SCREEN = """() => [...document.querySelectorAll(".tile")].filter((tile) => {
  const box = tile.getBoundingClientRect();
  return box.top < innerHeight && box.bottom > 120;
})"""


def make_up(folder):
    rng = random.Random(1)
    for number in range(20):
        grain = Image.frombytes("RGB", (165, 120), rng.randbytes(165 * 120 * 3))
        grain.resize((660, 480)).save(folder / f"{number}.jpg")
    words = WORDS.split()
    return [
        {
            "name": f"Card {n}",
            "cost": n % 10,
            "art": f"{n % 20}.jpg",
            "text": " ".join(rng.choices(words, k=22)),
        }
        for n in range(CARDS)
    ]


def save(folder, rows):
    with (folder / "cards.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)


def measure(page, label, tiles, edit):
    times = []
    for round in range(1, ROUNDS + 1):
        page.wait_for_selector("body:not(.checking)")
        time.sleep(1)
        page.evaluate(AWAIT_REDRAW, page.evaluate_handle(tiles))
        edit(round)
        saved = time.time() * 1000
        times.append(page.evaluate("redrawn") - saved)
    print(f"{label:<42} median {statistics.median(times):4.0f} ms, {min(times):.0f} to {max(times):.0f}")


def run(folder, rows, page):
    middle = len(rows) // 2
    page.locator(".tile").nth(middle).scroll_into_view_if_needed()
    one = f"() => [document.querySelectorAll('.tile')[{middle}]]"

    def edit_text(round):
        rows[middle]["text"] = f"Draw {round} cards."
        save(folder, rows)

    def edit_art(round):
        with Image.open(art := folder / rows[middle]["art"]) as picture:
            picture.rotate(5).save(art)

    def edit_layout(round):
        (folder / "front.yaml").write_text(LAYOUT % round)

    measure(page, "One card's text", one, edit_text)
    measure(page, "One picture", one, edit_art)
    measure(page, "The layout, to the first card", f"() => ({ON_SCREEN})().slice(0, 1)", edit_layout)
    measure(
        page,
        f"The layout, to all {len(page.evaluate(ON_SCREEN))} cards on the screen",
        ON_SCREEN,
        edit_layout,
    )


def main():
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch)
        if sys.argv[1:]:
            shutil.copytree(Path(sys.argv[1]).parent, folder, dirs_exist_ok=True)
            rows = list(csv.DictReader(Path(sys.argv[1]).read_text(encoding="utf-8").splitlines(True)))
        else:
            rows = make_up(folder)
        save(folder, rows)
        (folder / "front.yaml").write_text(LAYOUT % 0)
        (folder / "game.yaml").write_text(
            "format: 1\ndecks:\n  cards: {cards: cards.csv, front: front.yaml}\n"
        )
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        page = browser.new_page(viewport={"width": 1360, "height": 850})
        command = [sys.executable, "-m", "cardwright", "preview", scratch, "--no-open"]
        started = time.time()
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                page.goto(server.stdout.readline())
                page.wait_for_selector(".tile img[src]")
                print(
                    f"{len(rows)} cards: the first is shown {time.time() - started:.1f} s after the command"
                )
                run(folder, rows, page)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
