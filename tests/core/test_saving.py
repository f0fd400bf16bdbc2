import errno
import json
import os
import tracemalloc
from pathlib import Path

import pytest

from cardwright.core.files import read_bytes
from cardwright.core.ledger import LEDGER
from cardwright.core.problems import CardwrightError
from cardwright.core.run_record import recorded_run
from cardwright.core.saving import LiveFile, output_folder, write_whole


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


def test_a_stage_is_cleared_at_once_if_its_run_is_dead_and_never_while_it_lives(here, write):
    dead = write(".cardwright-part-dead/.lock", "held").parent
    with output_folder(here, "build") as running:
        os.utime(running.stage, (0, 0))
        deliver(here, {"a": "1"})
        running.write("b", "2")
    assert (dead.exists(), contents(here)) == (False, {"a": "1", "b": "2"})


def test_each_file_of_the_users_is_kept_under_a_name_of_its_own(here, write):
    for text in ("first", "second"):
        write("a.png", text)
        (warning,) = write_whole(here / "a.png", "new")
    assert warning.message.endswith('It is kept as "a.kept-2.png".')
    assert contents(here) == {"a.png": "new", "a.kept.png": "first", "a.kept-2.png": "second"}


@pytest.mark.parametrize("old", ["", "new"])
def test_a_file_with_nothing_to_lose_is_just_replaced(here, write, old):
    assert write_whole(write("a.html", old), "new") == ()
    assert contents(here) == {"a.html": "new"}


def test_a_failure_gives_the_users_file_its_name_back(here, write, monkeypatch):
    def full(self, target):
        if target.name == LEDGER:
            raise OSError(errno.ENOSPC, "No space left on device")
        return replace(self, target)

    replace = Path.replace
    monkeypatch.setattr(Path, "replace", full)
    with pytest.raises(CardwrightError, match="Make room on the disk"):
        write_whole(write("a.md", "mine"), "new")
    assert contents(here) == {"a.md": "mine"}


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_an_input_is_known_by_any_of_its_names(here, write, link):
    link(art := write("art.png", "art"), here / "other.png")
    with recorded_run(), pytest.raises(CardwrightError, match="the game uses this file"):
        read_bytes(art)
        write_whole(here / "other.png", "new")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("g/game.yaml", None),
        ("g/rules.py", "x"),
        ("g/help/faq.md", "x"),
        ("g/art/wolf.png", "x"),
        ("friday.log", "x"),
        ("friday.txt", "# At Ann's\nGame: pig\n"),
        ("friday.txt", "game: pig\n".encode("utf-16")),
    ],
)
def test_a_source_or_log_that_the_run_never_read_is_refused(here, write, name, text):
    write("g/game.yaml", "documents: {faq: help/faq.md}")
    write("g/cards.csv", "name,art\nWolf,art\\Wolf.png")
    before = (write(name, text) if text else here / name).read_bytes()
    with pytest.raises(CardwrightError, match="would replace it"):
        write_whole(here / name, "new")
    assert (here / name).read_bytes() == before


def test_a_source_that_is_replaced_on_purpose_is_kept_only_if_a_person_wrote_it(here, write):
    write("game.yaml", "format: 1")
    for text in ("first", "second"):
        write_whole(
            write("cards.csv", "typed") if text == "first" else here / "cards.csv", text, replaces_source=True
        )
    assert contents(here) == {"game.yaml": "format: 1", "cards.csv": "second", "cards.kept.csv": "typed"}


def test_a_live_file_keeps_what_someone_else_wrote_to_it(here, write):
    log = LiveFile(write("a.log", "resumed"))
    assert log.save("one") == log.save("two") == ()
    write("a.log", "edited")
    assert [warning.code for warning in log.save("three")] == ["kept-file"]
    assert contents(here) == {"a.log": "three", "a.kept.log": "edited"}


def test_a_large_file_is_never_held_in_memory(here):
    part = b"x" * 2**20
    tracemalloc.start()
    try:
        for _ in range(2):
            with output_folder(here, "build") as output, output.open("cards.pdf") as file:
                file.writelines([part] * 20)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert (output.warnings, (here / "cards.pdf").stat().st_size) == ((), 20 * 2**20)
    assert peak < 4 * 2**20
