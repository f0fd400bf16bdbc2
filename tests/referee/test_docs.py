import re
import shlex
from pathlib import Path

from cardwright.api.refereeing import referee
from cardwright.cli.commands import play as play_command
from cardwright.cli.commands import referee as referee_command
from cardwright.core.files import STARTER

DOCS = Path(__file__).resolve().parents[2] / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def test_the_game_in_python_runs(run, write):
    printed = ""
    for kind, file, body in re.findall(r"```(\w+) ?(\S*)\n(.*?)```", page("rules-python.md"), re.DOTALL):
        if file:
            write(file, body)
        for command in re.findall(r"^\$ cardwright (.*)", body, re.MULTILINE) if kind == "console" else ():
            result = run(*shlex.split(command))
            assert result.exit_code == 0, result.output
            printed += result.stdout
    assert re.search(r"ends with `(.*?)`", page("rules-python.md"))[1] in printed
    assert run("validate", "fishmongers").exit_code == 0


def test_the_starters_sample_log_is_a_whole_legal_game():
    (verdict,) = referee([STARTER / "sample.log"], STARTER)
    assert (verdict.verdict, verdict.standing.winners) == ("legal", ("Ann",))


def test_the_example_log_is_legal():
    assert [verdict.standing.winners for verdict in referee([DOCS / "logs.md"])] == [("Ann",)]


def test_every_fault_code_and_option_is_documented():
    folder = Path(__file__).resolve().parents[2] / "src/cardwright/referee"
    source = "".join(path.read_text(encoding="utf-8") for path in folder.glob("*.py"))
    codes = set(
        re.findall(r'(?:[Ff]ault\(\s*[\w.\[\]]+,|found\(|rule = \(|"deck": \()\s*"([a-z-]+)"', source)
    ) - {"option"}
    assert codes == set(
        re.findall(r"^\| `([a-z-]+)` \|", page("logs.md").split("| Code |")[1].split("##")[0], re.M)
    )
    for parameter in (*referee_command.command.params, *play_command.command.params):
        assert parameter.param_type_name == "argument" or parameter.opts[0] in page("logs.md")
