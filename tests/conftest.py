import json
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from browsing import Client
from click.testing import CliRunner

from cardwright.cli import cli
from cardwright.core.files import SHIPPED_GAMES
from cardwright.preview import preview


@pytest.fixture
def shared():
    """Test data that is kept beside the checkout, not in it."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("there is no shared/ folder beside the checkout")
    return folder


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty current folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def run(here):
    """Run the command in an empty folder. An exception that escapes it fails the test."""

    def run(*words, input=None):
        return CliRunner().invoke(cli, [str(word) for word in words], input=input, catch_exceptions=False)

    return run


@pytest.fixture
def write(here):
    """Write a file in the current folder, and give its path."""

    def write(name, content):
        path = here / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def copy_game(here):
    """Copy a shipped game to the current folder, making each (file, old, new) edit at its first match."""

    def copy_game(name, *edits, to="copy"):
        folder = shutil.copytree(
            SHIPPED_GAMES / name, here / to, ignore=shutil.ignore_patterns("__pycache__")
        )
        for file, old, new in edits:
            text = (folder / file).read_text(encoding="utf-8")
            assert old in text
            (folder / file).write_text(text.replace(old, new, 1), encoding="utf-8")
        return folder

    return copy_game


@pytest.fixture
def serve(here):
    """Start a preview that lasts for the test, and give a client of it."""
    with ExitStack() as stack:
        yield lambda game, **options: Client(stack.enter_context(preview(game, port=0, **options)))


@pytest.fixture
def answer(run):
    """The JSON of a command that must succeed."""

    def answer(*words):
        result = run(*words, "--json")
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    return answer


@pytest.fixture
def refused(run):
    """The message of a command that must be refused."""

    def refused(*words):
        result = run(*words)
        assert result.exit_code == 2, result.output
        return result.stderr

    return refused


@pytest.fixture
def own_game(write):
    """A small game of plain cards, with the body of its rules' class given."""

    def own_game(body, cards="A, B, C"):
        write("own/game.yaml", "format: 1\ntitle: Own\nplayers: 2\ndecks: {cards: {}}\n")
        write("own/cards.yaml", "".join(f"- name: {name}\n" for name in cards.split(", ")))
        verbs = '    verbs = [Verb("draw"), Verb("pick"), Verb("roll")]\n'
        return write(
            "own/rules.py", f"from cardwright.rules import *\nclass Own(Rules):\n{verbs}{body}"
        ).parent

    return own_game
