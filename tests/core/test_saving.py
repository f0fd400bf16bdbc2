import errno
import json
import os
from pathlib import Path

import pytest

from cardwright.core.ledger import LEDGER
from cardwright.core.problems import CardwrightError
from cardwright.core.saving import output_folder


def deliver(folder, files, command="images", **options):
    with output_folder(folder, command, **options) as output:
        for name, content in files.items():
            output.write(name, content)


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir() if path.name != LEDGER}


def test_only_the_same_commands_untouched_files_are_removed(here):
    deliver(here, {"gone": "1", "edited": "1", "kept": "1"})
    deliver(here, {"sheet": "1"}, "build")
    (here / "edited").write_text("2")
    (here / "mine").write_text("3")
    deliver(here, {"kept": "4"})
    assert contents(here) == {"edited": "2", "kept": "4", "mine": "3", "sheet": "1"}


@pytest.mark.parametrize("links", [True, False])
@pytest.mark.parametrize("trouble", [PermissionError(errno.EACCES, "Permission denied"), KeyboardInterrupt()])
def test_trouble_at_the_last_file_undoes_the_others(here, monkeypatch, trouble, links):
    before = {"first": "old", "locked": "old", "stale": "old"}
    deliver(here, before)
    replace = Path.replace

    def locked(self, target):
        if target.name == "locked" and self.read_text() == "new":
            raise trouble
        return replace(self, target)

    def no_links(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(Path, "replace", locked)
    if not links:
        monkeypatch.setattr(os, "link", no_links)
    with pytest.raises((CardwrightError, KeyboardInterrupt)) as caught:
        deliver(here, {"first": "new", "added": "new", "locked": "new"})
    assert contents(here) == before
    if isinstance(trouble, OSError):
        assert str(caught.value).startswith("locked: error: this cannot be written: Permission denied. Close")
        assert caught.value.status == 2


def test_a_failed_first_run_leaves_no_folder(here):
    with pytest.raises(KeyboardInterrupt), output_folder(here / "build" / "game", "build") as output:
        output.write("cards.pdf", "x")
        raise KeyboardInterrupt
    assert not list(here.iterdir())


def test_a_folder_or_a_source_in_a_files_place_is_kept(here, write):
    art, inner = write("wolf.png", "art"), write("cards.pdf/notes", "mine")
    with pytest.raises(CardwrightError, match="the game uses this file"):
        deliver(here, {"wolf.png": "x"}, sources=[art])
    with pytest.raises(CardwrightError, match="a folder is in this file's place"):
        deliver(here, {"cards.pdf": "x"})
    assert (art.read_text(), inner.read_text()) == ("art", "mine")


def test_a_ledger_cannot_remove_a_file_outside_its_folder(here, write):
    deliver(here, {"mine": "1"})
    entry = json.loads((here / LEDGER).read_text())["mine"]
    write(f"out/{LEDGER}", json.dumps({"../mine": entry, str(here / "mine"): entry, "x": 3}))
    deliver(here / "out", {"new": "1"})
    assert (here / "mine").exists()


@pytest.mark.parametrize("ledger", ["", "[1]", "{broken"])
def test_a_damaged_ledger_is_started_again(here, write, ledger):
    write(LEDGER, ledger)
    deliver(here, {"a": "1"})
    deliver(here, {"b": "1"})
    assert contents(here) == {"b": "1"}


def test_what_a_killed_run_left_is_cleared_once_it_is_old(here, write):
    old, running = (write(f".cardwright-part-{name}/x", "x").parent for name in ("old", "running"))
    os.utime(old, (0, 0))
    deliver(here, {"a": "1"})
    assert (old.exists(), running.exists()) == (False, True)
