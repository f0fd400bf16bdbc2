"""The manual's commands run, and its links lead somewhere."""

import inspect
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cardwright import api
from cardwright.cli import COMMANDS

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
GUIDES = [page for page in PAGES if page.parent.name == "guides" or page.stem == "playtests"]


def commands_in(page):
    blocks = re.findall(r"```console\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    return [line[2:] for block in blocks for line in block.splitlines() if line.startswith("$ ")]


# The files of the game in Python are written between its commands, so it has a test of its own.
@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if commands_in(page) and page.stem != "rules-python" and page not in GUIDES],
    ids=lambda page: page.stem,
)
def test_the_commands_of_a_page_run_in_an_empty_folder(page, tmp_path):
    if not shutil.which("sh"):
        pytest.skip("there is no POSIX shell")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for command in commands_in(page):
        result = subprocess.run(
            ["sh", "-c", command],
            cwd=tmp_path,
            env={**os.environ, "PATH": path},
            capture_output=True,
            text=True,
        )
        assert result.returncode == 0, f"{command}\n{result.stderr}"


@pytest.mark.parametrize("page", GUIDES, ids=lambda page: page.stem)
def test_a_guide_can_be_followed(page, run, write):
    """A block that names a file is saved, and each command must print the lines that follow it."""
    for kind, file, body in re.findall(r"```(\w*) ?(\S*)\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
        if file:
            write(file, body)
        for step in re.split(r"(?m)^\$ cardwright ", body)[1:] if kind == "console" else ():
            command, *shown = step.splitlines()
            result = run(*shlex.split(command))
            assert result.exit_code == 0, result.output
            printed = " ".join(result.output.replace(os.sep, "/").split())
            assert [line for line in shown if " ".join(line.split()) not in printed] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_to_files_and_headings(page):
    prose = re.sub(r"(`{3,})\w*.*?\1", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    prose = re.sub(r"`[^`\n]*`", "", prose)
    for target, heading in re.findall(r"\]\((?!https?:|card:)([^)#]*)#?([^)]*)\)", prose):
        file = page.parent / target if target else page
        assert file.exists(), target
        if heading:
            titles = re.findall(r"^#+ (.*)", file.read_text(encoding="utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_an_example_and_the_manual_has_its_options(name, run):
    usage = run(name, "--help").stdout
    assert re.search(rf"Examples?:\n\s+cardwright {name}", usage)
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert [flag for flag in re.findall(r"^  (--[\w-]+)", usage, re.MULTILINE) if flag not in manual] == []


def test_the_public_api_is_what_its_page_says():
    page = (ROOT / "docs/scripting.md").read_text(encoding="utf-8")
    assert api.__all__ == sorted(re.findall(r" as (\w+)", inspect.getsource(api))), "typed as they are loaded"
    for name in api.__all__:
        value = getattr(api, name)
        assert re.search(rf"`{name}[`(]", page), name
        for arguments in re.findall(rf"`{name}\((.*?)\)`", page):
            written, real = re.findall(r"\w+", arguments), list(inspect.signature(value).parameters)
            assert written == [parameter for parameter in real if parameter in written], name


def test_the_python_example_runs(here):
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/scripting.md").read_text("utf-8"), re.DOTALL)
    exec(code, {"__name__": "__main__"})
    assert (here / "tonight/cards-a4.pdf").is_file()


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("bu", "plain,build"),
        ("build --low", "plain,--low-ink"),
        ("build cra", "plain,crazy-eights"),
        ("build ./", "file,./"),
    ],
)
def test_shell_completion(words, offered):
    asked = {"COMP_WORDS": f"cardwright {words}", "COMP_CWORD": str(len(words.split()))}
    environment = {**os.environ, **asked, "_CARDWRIGHT_COMPLETE": "bash_complete"}
    result = subprocess.run(
        [sys.executable, "-m", "cardwright"], env=environment, capture_output=True, text=True
    )
    assert offered in result.stdout.split()
