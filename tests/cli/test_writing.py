"""Every command and every option that writes keeps the promises about files.

A new command, a new option that takes a path, or a new way of writing fails here until it is listed.
"""

import ast
import json
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import click
import pytest
from measuring import png

import cardwright
from cardwright.cli import cli
from cardwright.core.ledger import LEDGER

LOG = "game: pig\nplayers: Ann, Bo\nAnn: roll 6, stop\n"
RULES = """format: 1
zones: {supply: {piles: yes, starts-with: all}, won: {each: player}}
turn: {must take: a card from supply to won}
score: count(won, Axe)
ends: empty(supply)
"""
MINE = b"Typed by a person.\n"

# The command line for each option that writes, and one file that it then writes.
WRITERS = {
    "build --out": ("build g --paper a4 --out out", "out/cards-a4.pdf"),
    "images --out": ("images g --dpi 20 --out out", "out/manifest.json"),
    "export --out": ("export g --to mpc --only Axe --out out", "out/001-Axe.png"),
    "calibrate --out": ("calibrate --paper a4 --out out", "out/calibrate-a4.pdf"),
    "diff --notes": ("diff g g --notes out/notes.md", "out/notes.md"),
    "diff --picture": ("diff old.csv g --picture out/changes.png", "out/changes.png"),
    "referee --report": ("referee a.log --report out/report.html", "out/report.html"),
    "simulate --report": ("simulate pig --games 2 --jobs 1 --report out/report.html", "out/report.html"),
    "simulate --logs": ("simulate pig --games 2 --jobs 1 --logs out", "out/pig-1.log"),
    "balance --report": ("balance g --effort 0.05 --jobs 1 --report out/report.html", "out/report.html"),
    "playtests --report": ("playtests results.csv --report out/report.html", "out/report.html"),
    "solve --chart": ("solve pig --set target=5 --chart out/chart.html", "out/chart.html"),
}
# These save a game's log, and resume one that is there.
LOG_KEEPERS = {
    "play --log": "play pig --players Ann,Bo --log",
    "table --log": "table pig --players Ann,Bo --no-open --port 0 --log",
}
# These write by rules of their own, which the test that is named holds them to.
TESTED_APART = {
    "new": "test_new_replaces_nothing",
    "validate": "test_a_schema_for_editors_is_kept_only_if_it_was_edited",
    "pull": "test_pull_keeps_a_list_that_was_edited",
}
ONLY_READ = {"list", "stats", "odds", "preview"}
OPTIONS_THAT_READ = {
    "--allow",
    "--font",
    "--template",
    "--decklist",
    "--decks",
    "--to",
    "--profile",
    "--game",
}
# Outside `core`, these write only into a stage or a temporary folder, or create files that are not there.
WRITE_BY_THEMSELVES = {"press/exports/batch.py", "scaffolding/new_game.py", "game/downloads.py"}


@pytest.fixture
def game(write):
    write("a.log", LOG)
    write("results.csv", "Ann,Bo\n9,4\n")
    write("old.csv", "name,text\nAxe,Cut\n")
    write("g/game.yaml", "format: 1\ntitle: G\ndecks: {cards: {cards: cards.csv}}\n")
    write("g/cards.csv", "name,count,text\nAxe,1,Chop\nCat,2,Purr\n")
    write("g/rules.yaml", RULES)


def files():
    return {p.as_posix(): p.read_bytes() for p in Path().rglob("*") if p.is_file() and p.name != LEDGER}


def test_every_command_and_every_option_that_takes_a_path_is_listed():
    context, listed, unlisted = click.Context(cli), {*WRITERS, *LOG_KEEPERS}, []
    for name in cli.list_commands(context):
        if name not in {*ONLY_READ, *TESTED_APART, *(key.split()[0] for key in listed)}:
            unlisted.append(name)
        for option in cli.get_command(context, name).params:
            flag = max(option.opts, key=len)
            takes_path = isinstance(option.type, click.Path | click.File) or re.search(
                "FILE|DIR|PATH|--(out|report|logs?|save)$", f"{option.metavar} {flag}"
            )
            if takes_path and flag.startswith("-") and flag not in OPTIONS_THAT_READ:
                unlisted += {f"{name} {flag}"} - listed
    assert unlisted == []
    assert all(test in globals() for test in TESTED_APART.values())


def writes_a_file(call):
    name = getattr(call.func, "attr", getattr(call.func, "id", ""))
    words = [
        arg.value for arg in (*call.args, *(k.value for k in call.keywords)) if isinstance(arg, ast.Constant)
    ]
    if name == "open":
        return any(re.fullmatch(r"[wax][bt+]*|r[bt]?\+b?", str(word)) for word in words)
    return name in {
        "write_text",
        "write_bytes",
        "copyfile",
        "copy2",
        "copytree",
        "rename",
        "unlink",
        "rmtree",
    }


def test_no_other_code_writes_files_by_itself():
    top = Path(cardwright.__file__).parent
    writing = {
        path.relative_to(top).as_posix()
        for path in top.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and writes_a_file(node)
    }
    assert {name for name in writing if not name.startswith("core/")} <= WRITE_BY_THEMSELVES


@pytest.mark.parametrize("option", WRITERS)
def test_only_our_own_unchanged_file_is_replaced(game, run, write, option):
    line, target = WRITERS[option]

    def spares_after_a_run():
        result = run(*line.split())
        assert result.exit_code == 0, result.output
        spares = {name: content for name, content in files().items() if ".kept" in name}
        return spares, [Path(name).name for name in spares if Path(name).name in result.stderr]

    write(target, MINE)
    if target.endswith(".log"):
        before = files()
        assert (run(*line.split()).exit_code, files()) == (2, before)
        Path(target).unlink()
        assert spares_after_a_run() == spares_after_a_run() == ({}, [])
        write(target, Path(target).read_bytes() + MINE)
        assert run(*line.split()).exit_code == 2
        return
    spares, told = spares_after_a_run()
    assert (list(spares.values()), len(told)) == ([MINE], 1)
    assert spares_after_a_run() == (spares, [])
    edited = write(target, Path(target).read_bytes() + MINE).read_bytes()
    spares, told = spares_after_a_run()
    assert (set(spares.values()), len(told)) == ({MINE, edited}, 1)


@pytest.mark.parametrize("option", WRITERS)
def test_no_output_replaces_a_games_source(game, run, write, option):
    line, target = WRITERS[option]
    write("out/game.yaml", "format: 1\n")
    # A page or a PDF is never a source, but a link of that name may lead to one.
    Path(target).symlink_to("game.yaml")
    before = files()
    result = run(*line.split())
    assert (result.exit_code, files()) == (2, before)
    assert Path(target).name in result.stderr


@pytest.mark.parametrize(
    "line",
    [
        "referee --report a.log b.log",
        "referee --report friday.txt b.log",
        "referee b.log --report b.log",
        "referee b.log --report g/cards.csv",
        "diff g g --notes g/rulebook.md",
        "diff old.csv old.csv --notes g/rulebook.md",
        "diff list.txt g --notes list.txt",
        "diff other.yaml other.yaml --notes rulebook.md",
        "diff old.csv art.csv --picture art/axe.png",
    ],
)
def test_a_slip_that_names_a_log_or_a_source_is_refused_before_any_work(game, run, write, line):
    for name, text in {
        "b.log": LOG,
        "friday.txt": LOG,
        "g/rulebook.md": "# G",
        "list.txt": "name\nA",
    }.items():
        write(name, text)
    write("other.yaml", "format: 1\ndecks: {cards: {cards: old.csv}}\n")
    write("rulebook.md", "# Other")
    write("art.csv", "name,art\nAxe,art/axe.png\n")
    write("art/axe.png", png((9, 9), "red"))
    before, result = files(), run(*line.split())
    assert (result.exit_code, result.stdout, files()) == (2, "", before)


@pytest.mark.parametrize("option", LOG_KEEPERS)
@pytest.mark.parametrize("target", ["g/cards.csv", "g/game.yaml", "notes.txt", "other.log"])
def test_a_log_is_never_saved_over_another_file(game, run, write, option, target):
    write("notes.txt", MINE)
    write("other.log", "game: crazy-eights\nplayers: Ann, Bo\n")
    before = files()
    assert (run(*LOG_KEEPERS[option].split(), target, input="quit\n").exit_code, files()) == (2, before)


def test_new_replaces_nothing(game, run):
    before = files()
    assert (run("new", "g", "--from", "old.csv").exit_code, files()) == (2, before)


def test_a_schema_for_editors_is_kept_only_if_it_was_edited(game, run, write):
    assert run("validate", "g", "--write-schemas").exit_code == 0
    path = Path("g/schemas/layout.schema.json")
    edited = write(path, json.dumps({**json.loads(path.read_bytes()), "title": "Mine"})).read_bytes()
    write("g/game.yaml", Path("g/game.yaml").read_text().replace("title: G", "title: H"))
    assert "layout.schema.kept.json" in run("validate", "g", "--write-schemas").stderr
    assert [content for name, content in files().items() if ".kept" in name] == [edited]


def test_pull_keeps_a_list_that_was_edited(game, run, write, monkeypatch):
    link = "https://docs.google.com/spreadsheets/d/" + "a" * 44
    write("g/game.yaml", f"format: 1\ndecks: {{cards: {{cards: cards.csv, from: '{link}'}}}}\n")
    typed = Path("g/cards.csv").read_bytes()
    for content in (b"name\nOne\n", b"name\nTwo\n"):
        monkeypatch.setattr("cardwright.game.downloads._pulled", lambda *_, content=content: content)
        assert run("pull", "g").exit_code == 0
    assert [content for name, content in files().items() if ".kept" in name] == [typed]


PRINTERS = ["build g --paper a4", "images g --dpi 20", "export g --to screentop", "export g --to mpc"]


@pytest.mark.parametrize("line", PRINTERS)
def test_a_partial_run_removes_nothing_and_says_what_it_replaces(game, run, write, line):
    write("g/rulebook.md", "# Rules\n")
    assert "warning" not in run(*line.split()).stderr
    before = files()
    said = run(*line.split(), "--only", "Cat").stderr
    assert files().keys() >= before.keys()
    assert "a fuller deck of 3 cards" in said and "rulebook" not in said
    assert ("from an earlier export" in said) == line.endswith("mpc")
    assert "fuller" not in run(*line.split(), "--only", "Cat").stderr
    assert "warning" not in run(*line.split()).stderr
    assert files() == before


@pytest.mark.parametrize("line", PRINTERS[:3])
def test_a_run_says_when_it_replaces_another_language(game, run, write, line):
    write("g/lang/es.yaml", "format: 1\ncards:\n  Axe: {text: Corta}\n")
    said = [run(*line.split(), *more).stderr for more in ([], ["--lang", "es"], ["--lang", "es"], [])]
    assert ['language "es"' in text for text in said] == [False, True, False, True]


@pytest.mark.skipif(sys.platform == "win32", reason="sends signals")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGHUP", 129)])
def test_a_run_that_is_stopped_leaves_the_old_files_and_no_litter(game, run, name, status):
    run("simulate", "pig", "--games", 2, "--logs", "out")
    before = files()
    # A shell may have started the tests with these signals ignored.
    handler = "default_int_handler" if name == "SIGINT" else "SIG_DFL"
    script = f"import signal, cardwright.cli as c; signal.signal(signal.{name}, signal.{handler}); c.main()"
    command = [sys.executable, "-c", script, "simulate", "pig"]
    with subprocess.Popen([*command, "--games=10000000", "--jobs=2", "--logs=out"], stderr=-1) as process:
        while process.poll() is None and len(list(Path("out").glob(".cardwright-part-*/*.log"))) < 200:
            time.sleep(0.05)
        process.send_signal(getattr(signal, name))
        assert (process.stderr.read().strip(), process.wait()) == (b"Stopped.", status)
    assert files() == before
    assert not list(Path("out").glob(".cardwright-part-*"))
