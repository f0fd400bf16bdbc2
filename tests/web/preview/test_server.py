import io
import signal
import socket
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import numpy as np
import pypdfium2 as pdfium
import pytest
from PIL import Image

from cardwright.core.files import SHIPPED_GAMES
from cardwright.game.source import Source

LOG = {"log": "game: pig\nplayers: Ann, Bo\nAnn: roll 4, roll 5, stop\n"}
TELLTALE = "\nopen('ran', 'w').close()\n"


@pytest.fixture
def client(serve, write):
    client = serve(write("game/cards.csv", "name,count,cost\nAnt,10,1\nBee,1,3\n"))
    client.until()
    return client


def test_only_the_local_names_are_answered(client):
    for host in ("127.0.0.1", f"localhost:{client.port}", "LOCALHOST"):
        assert client.ask("/", Host=host)[0] == 200
    for host in ("example.com", "localhost.example.com", "127.0.0.1.example.com:80", "localhost:80@x", ""):
        assert [client.ask(path, Host=host)[0] for path in ("/", "/state", "/events")] == [403] * 3


def test_another_site_may_link_to_the_page_but_not_use_it(client):
    assert client.ask("/", Sec_Fetch_Site="cross-site")[0] == 200
    assert client.ask("/state", Sec_Fetch_Site="cross-site")[0] == 403
    assert client.ask("/referee", LOG, Origin="http://example.com")[0] == 403
    assert client.ask("/referee", LOG, Content_Type="text/plain")[0] == 415


def test_no_address_names_a_file(client, write):
    secret = write("secret.txt", "hidden")
    paths = (
        "/cards.csv",
        "/../secret.txt",
        "/%2e%2e/secret.txt",
        f"/{secret}",
        "/proof/../100.png",
        "/../server.py",
    )
    assert [client.ask(path)[0] for path in paths] == [404] * len(paths)


def test_a_link_out_of_the_game_shows_nothing_of_its_target(serve, write, here):
    write("game/game.yaml", "format: 1\n")
    write("game/cards.yaml", "- name: A\n")
    try:
        (here / "game/rulebook.md").symlink_to(write("secret.md", "hidden {1 +}\n"))
    except OSError:
        pytest.skip("this system makes no symbolic links")
    state = serve(here / "game").until()
    assert state["errors"] and not state["documents"] and "hidden" not in str(state)


def test_bad_requests_are_refused(client):
    key = client.until()["cards"][0]["pieces"][0]["front"]
    assert [client.ask(f"/proof/{key}/{pixels}.png")[0] for pixels in (0, 100, 9999)] == [404, 200, 404]
    assert [client.ask("/watch", body)[0] for body in (b"{", b"[" * 10**5, [], {"cards": 1})] == [400] * 4
    assert client.ask("/watch", b"", Content_Length=str(2**30))[0] == 413
    assert client.ask("/sheets", {"paper": "a4", "backs": "sideways"})[0] == 422
    assert [client.ask(path)[0] for path in ("/pdf/1", "/pdf/0?paper=huge")] == [404, 422]


def test_where_picks_cards_or_says_what_is_wrong(client):
    assert client.json("/where?condition=cost+>+2") == ["cards/Bee/1"]
    assert 'Did you mean "cost"' in client.json("/where?condition=cots")["problems"][0]["message"]


def test_the_download_is_what_build_writes_and_a_sheet_is_its_page(client, run, here):
    client.ask("/sheets", {"paper": "letter", "backs": "none"})
    sheets = client.until(lambda state: state["paper"] == "letter")["sheets"]
    _, pdf, headers = client.ask("/pdf/0")
    run("build", "game/cards.csv", "--paper", "letter", "--backs", "none", "--out", "out")
    assert pdf == (here / "out/cards-letter.pdf").read_bytes()
    assert headers.get_filename() == "cards-letter.pdf"
    document = pdfium.PdfDocument(pdf)
    assert len(document) == len(sheets) == 2
    for page, sheet in zip(document, sheets, strict=True):
        shown = Image.open(io.BytesIO(client.ask(f"/proof/{sheet['key']}/792.png")[1]))
        assert np.array_equal(np.asarray(shown), np.asarray(page.render().to_pil()))
    document.close()


def test_a_shipped_game_judges_logs_without_a_flag(serve):
    verdict = serve("pig").json("/referee", LOG)
    assert (verdict["verdict"], verdict["scores"]) == ("legal", {"Ann": 9, "Bo": 0})


def test_a_translation_does_not_change_a_verdict(serve, copy_game, write):
    copy_game("pig")
    write("copy/lang/es.yaml", "format: 1\ntitle: Cerdo\n")
    plain, spanish = (serve(Source("copy", lang=lang), run_rules=True) for lang in (None, "es"))
    assert spanish.until()["title"] == "Cerdo"
    assert spanish.json("/referee", LOG) == plain.json("/referee", LOG)


def test_other_rules_run_only_when_allowed(serve, copy_game, here):
    folder = copy_game("pig", to="pig")
    (folder / "rules.py").write_text((SHIPPED_GAMES / "pig/rules.py").read_text() + TELLTALE)
    wary = serve(Source("./pig"))
    assert wary.until()["rules"] == "untrusted"
    assert "--run-rules" in wary.json("/referee", LOG)["problems"][0]["message"]
    assert wary.ask("/pdf/1")[0] == 200
    assert serve("pig").json("/referee", {"log": "game: ./pig\nplayers: A, B\n"})["game"] == "pig"
    assert not (here / "ran").exists()
    assert serve(Source("./pig"), run_rules=True).json("/referee", LOG)["verdict"] == "legal"
    assert (here / "ran").exists()


def test_a_failure_of_our_own_is_shown_and_outlived(client, write, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("cardwright.web.preview.proofs.Composer", None)
        write("game/cards.csv", "name\nCat\n")
        state = client.until(lambda state: state["errors"])
    assert state["stale"] and "TypeError" in state["problems"][0]["message"]
    write("game/cards.csv", "name\nDog\n")
    client.until(lambda state: state["cards"][0]["name"] == "Dog" and not state["errors"])


def test_a_busy_port_gets_a_clear_message(run):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        result = run("preview", "pig", "--no-open", "--port", port)
    assert result.exit_code == 2
    assert f"port {port} is already in use. Choose another with --port" in result.stderr


@pytest.mark.parametrize(
    "words", [["nowhere.csv"], ["pigg"], ["pig", "--paper", "huge"], ["pig", "--lang", "xx"]]
)
def test_a_wrong_call_starts_nothing(run, words):
    result = run("preview", "--no-open", "--port", 0, *words)
    assert (result.exit_code, result.stdout) == (2, "")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_the_command_prints_its_address_and_problems_and_stops_at_ctrl_c(write, here):
    write("cards.csv", "name,art\nA,gone.png\n")
    command = [sys.executable, "-m", "cardwright", "preview", "cards.csv", "--no-open", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # A shell's background jobs inherit a deaf ear for Ctrl-C.
    with subprocess.Popen(
        command, **pipes, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        try:
            address = process.stdout.readline().strip()
            assert address.startswith("http://127.0.0.1:")
            with build_opener(ProxyHandler({})).open(address + "events") as events:
                assert any(line.startswith("cards.csv:2:2: error") for line in process.stderr)
                assert events.readline()
                process.send_signal(signal.SIGINT)
                assert process.wait(20) == 130
            assert "Traceback" not in process.stderr.read()
        finally:
            process.kill()
    assert [path.name for path in here.iterdir()] == ["cards.csv"]
