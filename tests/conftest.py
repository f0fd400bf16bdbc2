import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from browsing import Client
from click.testing import CliRunner

from cardwright.cli import cli
from cardwright.deck.files import SHIPPED_GAMES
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
