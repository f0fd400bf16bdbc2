"""The HTML pages, as a browser shows and prints them."""

import re
import shutil
from pathlib import Path

import pypdfium2
import pytest

from cardwright import api

WON = "game: chickens-and-wolves\nplayers: Ann, Bo\ntarget: 4\nAnn: 4 chickens, stop\n"
FIGHT = """game: chicken-fight
players: Ann as Peter, Bo as Chicken
Ann: Car Door
Bo: Wrench, attack 7 vs 4
Ann: attack 4 vs 2, Crane north
"""
# The lowest contrast of any text on the page, with that text.
LOWEST_CONTRAST = """() => {
  const pen = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  const light = (colors) => {
    for (const color of ["#fff", ...colors]) { pen.fillStyle = color; pen.fillRect(0, 0, 1, 1); }
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((n) => n / 255)
      .map((n) => (n <= 0.04045 ? n / 12.92 : ((n + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (e) => (e ? [...behind(e.parentElement), getComputedStyle(e).backgroundColor] : []);
  return [...document.body.querySelectorAll("*")]
    .filter((e) => [...e.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
    .map((e) => {
      const ratio = light([...behind(e), getComputedStyle(e).color]) / light(behind(e));
      return [Math.max(ratio, 1 / ratio), e.textContent];
    })
    .sort((a, b) => a[0] - b[0])[0];
}"""


def report_on(*logs, game=None):
    verdicts = api.referee([api.Log(text, f"{number}.log") for number, text in enumerate(logs, 1)], game)
    api.write_report(verdicts, "report.html")
    return Path("report.html").read_text(encoding="utf-8")


def recolored(name, colors):
    folder = Path(shutil.copytree(Path(__file__).parents[2] / "cards" / name, name))
    spec = (folder / "game.yaml").read_text(encoding="utf-8")
    for key, color in colors.items():
        spec, changed = re.subn(rf'\b{key}: "#\w+"', f'{key}: "{color}"', spec, count=1)
        assert changed
    (folder / "game.yaml").write_text(spec, encoding="utf-8")
    return folder


def test_a_report_says_which_games_are_not_counted(here, page):
    typo, unfinished = WON.replace("chickens,", "chikcens,"), WON.replace("4 chickens", "2")
    page.set_content(report_on(WON, typo, unfinished, "game: nothing", WON + "score: Ann 3"))
    assert page.locator("#uncounted li").all_inner_texts() == [
        "2.log: it is certain only up to line 4.",
        "3.log: it is not finished.",
        "4.log: it cannot be read.",
    ]
    assert "in spite of a fault: 1 game" in page.inner_text("main")
    assert "uncounted" not in report_on(WON, WON)


@pytest.mark.parametrize(
    "colors",
    [
        {"ink": "#f4f4f4", "paper": "#101018", "primary": "#fff3b0", "accent": "#111111"},
        {"ink": "#666666", "paper": "#e4e4e4", "primary": "#ccccff", "accent": "#ff0000"},
    ],
)
def test_text_can_be_read_in_any_games_colors(here, page, colors):
    fight, wolves = recolored("chicken-fight", colors), recolored("chickens-and-wolves", colors)
    api.solve(wolves, settings={"target": 6}, chart="stops.html")
    api.write_simulation(api.simulate(wolves, games=20, jobs=1), "balance.html")
    pages = [Path(name).read_text(encoding="utf-8") for name in ("stops.html", "balance.html")]
    for html in (*pages, report_on(FIGHT, FIGHT.replace("7", "5"), game=fight)):
        page.set_content(html)
        ratio, text = page.evaluate(LOWEST_CONTRAST)
        assert ratio >= 4.5, text


def test_the_charts_heading_names_an_edit(here):
    api.solve("chickens-and-wolves", settings={"target": 5, "Wolf.count": 3}, chart="stops.html")
    heading = re.search("<h1>(.*)</h1>", Path("stops.html").read_text(encoding="utf-8"))[1]
    assert heading == "Chickens and Wolves with Wolf.count=3: when to stop"


def test_bars_are_printed_though_backgrounds_are_not(here, page):
    api.write_simulation(api.simulate("pig", games=40, jobs=1), "balance.html")
    page.set_content(Path("balance.html").read_text(encoding="utf-8"))
    page.add_style_tag(content=".track b { --own: #f0f; opacity: 1 } .bars i { --primary: #0f0 }")
    sheets = pypdfium2.PdfDocument(page.pdf(print_background=False))
    inks = {ink for sheet in sheets for _, ink in sheet.render().to_pil().convert("RGB").getcolors(10**6)}
    assert {(255, 0, 255), (0, 255, 0)} <= inks


@pytest.mark.parametrize("width", [1280, 360])
def test_a_report_fits_the_screen_and_names_the_people(here, page, width):
    page.set_viewport_size({"width": width, "height": 700})
    page.set_content(report_on(FIGHT))
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.locator("td:first-child").all_inner_texts() == ["Ann (Peter)", "Bo (Chicken)"]
