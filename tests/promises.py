"""Describes what a release promises, so that a later one can be held to it.

To pin a release, install it and run: python tests/promises.py > tests/released/COMMIT/promises.json
"""

import dataclasses
import inspect
import json
import sys
import tempfile
from contextlib import chdir
from importlib import import_module
from pathlib import Path

import click
from click.testing import CliRunner

from cardwright.cli import cli

MODULES = ("cardwright.api", "cardwright.rules", "cardwright.preview")
FILES = {
    "old.csv": "name,count,cost\nAxe,2,1\nBow,1,2\n",
    "new.csv": "name,count,cost\nAxe,3,1\nCap,1,2\n",
    "slip.csv": "name,count\nAxe,many\nBow,2\n",
    "legal.log": "game: pig\nplayers: Ann, Bo\nAnn: roll 6, stop\n",
    "illegal.log": "game: pig\nplayers: Ann, Bo\nAnn: roll 7\n",
}
RUNS = (
    "list old.csv",
    "list chicken-fight",
    "validate pig",
    "validate slip.csv",
    "diff old.csv new.csv",
    "stats old.csv",
    "odds old.csv --draw 2 --of Axe",
    "referee legal.log",
    "referee illegal.log",
    "referee missing.log",
    "simulate chicken-fight --games 20 --jobs 1",
    "simulate pig --games 20 --jobs 1 --set target=20 --sweep target=10,15 --against pig",
    "solve pig --set target=10",
)


def commands():
    """Each command's flags, with whether one takes a value and may repeat."""
    context = click.Context(cli)
    return {
        name: {
            flag: [not option.is_flag, option.multiple]
            for option in cli.get_command(context, name).params
            if isinstance(option, click.Option)
            for flag in (*option.opts, *option.secondary_opts)
        }
        for name in cli.list_commands(context)
    }


def parameters(function):
    """Each parameter's name, whether it can be given by position, and whether it may be left out."""
    try:
        found = inspect.signature(function).parameters.values()
    except ValueError:
        return []
    return [
        [p.name, p.kind is p.POSITIONAL_OR_KEYWORD, p.default is not p.empty or "VAR" in p.kind.name]
        for p in found
    ]


def members(kind):
    fields = [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    return sorted(name for name in {*dir(kind), *fields} if not name.startswith("_"))


def python_names():
    names = {}
    for module in map(import_module, MODULES):
        for name in module.__all__:
            value = getattr(module, name)
            is_class = inspect.isclass(value)
            names[f"{module.__name__}.{name}"] = {
                "parameters": parameters(value) if is_class or inspect.isfunction(value) else [],
                "members": members(value) if is_class else [],
            }
    return names


def key_paths(value, path=""):
    if isinstance(value, dict):
        return {found for k, v in value.items() for found in (f"{path}.{k}", *key_paths(v, f"{path}.{k}"))}
    items = value if isinstance(value, list) else ()
    return {found for item in items for found in key_paths(item, f"{path}[]")}


def json_keys(command):
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for name, text in FILES.items():
            Path(name).write_text(text, encoding="utf-8")
        result = CliRunner().invoke(cli, [*command.split(), "--json"], catch_exceptions=False)
    return {"status": result.exit_code, "keys": sorted(key_paths(json.loads(result.stdout)))}


if __name__ == "__main__":
    promised = {"commands": commands(), "python": python_names(), "json": {r: json_keys(r) for r in RUNS}}
    sections = (
        f'"{title}": {{\n' + ",\n".join(f"{json.dumps(k)}: {json.dumps(v)}" for k, v in part.items()) + "\n}"
        for title, part in promised.items()
    )
    sys.stdout.write("{\n" + ",\n".join(sections) + "\n}\n")
