"""Google Sheets links and `pull`, against a local server that answers as Google's export does."""

import io
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from typing import ClassVar

import pytest
from cardlists import workbook
from PIL import Image

from cardwright.importers.links import export_address

PAGE = b"<!DOCTYPE html><html><title>Google Sheets: Sign-in</title></html>"


def saved(*rows):
    workbook(Cards=[["Name", "Qty"], *rows]).save(content := io.BytesIO())
    return content.getvalue()


class Sheets(BaseHTTPRequestHandler):
    """A shared sheet's export redirects to its file, and a private one's to the sign-in page."""

    state: ClassVar[dict] = {}

    def do_GET(self):
        state, mode = self.state, self.state["mode"]
        state["asked"].append(self.path)
        if self.path.startswith("/ServiceLogin"):
            self.answer(200, PAGE, {"Content-Type": "text/html; charset=utf-8"})
        elif self.path.startswith("/export/"):
            named = "attachment; filename=\"NightMarket.xlsx\"; filename*=UTF-8''Night%20Market.xlsx"
            content = b"PK\3\4 no workbook" if mode == "damaged" else state["content"]
            length = len(content) + 100 * (mode == "cut")
            self.answer(200, content, {"Content-Disposition": named, "Content-Length": length})
        elif mode == "private":
            self.answer(302, b"", {"Location": "/ServiceLogin?service=wise"})
        elif isinstance(mode, int):
            self.answer(mode, PAGE, {"Content-Type": "text/html"})
        else:
            self.answer(307, b"", {"Location": "/export/abc"})

    def answer(self, status, content, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


@pytest.fixture
def sheet(here, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Sheets) as server:
        link = f"http://127.0.0.1:{server.server_port}/spreadsheets/d/1Ab_c-9/edit?usp=sharing#gid=0"
        Sheets.state = {"mode": "shared", "content": saved(["Axe", 2]), "asked": [], "link": link}
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        yield Sheets.state
        server.shutdown()
        thread.join()


@pytest.mark.parametrize(
    ("link", "suffix", "address"),
    [
        ("d/1Ab/edit#gid=7", ".xlsx", "d/1Ab/export?format=xlsx"),
        ("u/1/d/1Ab/edit?gid=7#gid=7", ".csv", "d/1Ab/export?format=csv&gid=7"),
        ("d/e/2PACX-1v/pubhtml", ".xlsx", "d/e/2PACX-1v/pub?output=xlsx"),
    ],
)
def test_the_address_of_an_export(link, suffix, address):
    site = "https://docs.google.com/spreadsheets/"
    assert export_address(site + link, suffix) == site + address


def test_a_link_is_a_list(run, sheet):
    assert json.loads(run("list", sheet["link"], "--json").stdout)["copies"] == 2
    assert sheet["asked"] == ["/spreadsheets/d/1Ab_c-9/export?format=xlsx", "/export/abc"]


def test_a_links_pictures_are_in_the_current_folder(run, sheet):
    workbook(Cards=[["Name", "Art"], ["Axe", "axe.png"]]).save(content := io.BytesIO())
    sheet["content"] = content.getvalue()
    Image.new("RGB", (800, 800), "red").save("axe.png")
    assert run("build", sheet["link"], "--paper", "a4").exit_code == 0
    assert Path("build/Night Market/cards-a4.pdf").exists()


def test_pull_shows_what_changed(run, sheet):
    assert run("new", "mine", "--from", sheet["link"], "--keep").exit_code == 0
    sheet["content"], sheet["asked"] = saved(["Axe", 2], ["Bow", 3]), []
    assert "2 copies" in run("list", "mine").stdout
    assert sheet["asked"] == []
    pulled = run("pull", "mine")
    assert (pulled.exit_code, pulled.stdout.split()[0], "Bow" in pulled.stdout) == (0, "Added", True)
    assert "5 copies" in run("list", "mine").stdout
    assert json.loads(run("pull", "mine", "--json").stdout)["copies"] == 5
    assert [path.name for path in Path("mine").glob("*.xlsx")] == ["cards.xlsx"]


def test_the_first_pull(run, sheet, write):
    write("mine/game.yaml", f"format: 1\ndecks:\n  cards:\n    from: {sheet['link']}\n")
    assert "cardwright pull" in run("list", "mine").stderr
    assert run("pull", "mine").stdout == "1 card, 2 copies.\n"


@pytest.mark.parametrize(
    ("mode", "advice"),
    [
        ("private", "Anyone with the link"),
        (401, "Anyone with the link"),
        (404, "copy its whole address"),
        (500, "try again"),
        ("cut", "try again"),
        ("damaged", "cannot be read"),
    ],
)
def test_a_failed_download_leaves_the_last_good_copy(run, sheet, mode, advice):
    run("new", "mine", "--from", sheet["link"], "--keep")
    before = {path: path.read_bytes() for path in Path().rglob("*.xlsx")}
    sheet["mode"], sheet["content"] = mode, saved(["Bow", 3])
    for result in (run("pull", "mine"), run("list", sheet["link"])):
        assert (result.exit_code, advice in result.stderr, "last good copy" in result.stderr) == (
            2,
            True,
            True,
        )
    assert {path: path.read_bytes() for path in Path().rglob("*.xlsx")} == before


def test_what_cannot_be_pulled(run, sheet, write):
    write("mine/cards.csv", "name\nAxe\n")
    game = write("mine/game.yaml", "format: 1\n")
    assert "no deck has a link" in run("pull", "mine").stderr
    for deck, words in (("cards: game.yaml", "cards.xlsx"), ("cards: ../out.xlsx", "outside")):
        game.write_text(f"format: 1\ndecks:\n  a:\n    {deck}\n    from: {sheet['link']}\n")
        assert words in run("pull", "mine").stderr
    assert (
        "not a link to a Google Sheet"
        in run("list", sheet["link"].replace("spreadsheets", "document")).stderr
    )
    assert sheet["asked"] == []
